// A factor is a sum of digits times places, which is read as in atoms.cpp: as two numbers u and w. A
// product's *moments* add up, over all paths to a node, each way to take u, w or nothing from each of its
// factors. A column changes them linearly, one factor at a time.
#include "laws/automata/tally.hpp"

#include "laws/automata/members.hpp"

namespace nimber::automata {

DigitTally::DigitTally(Automaton set, const Box& box, std::vector<Product> products, Integer modulus,
                       Numeration numeration, Budget& budget)
    : set_(std::move(set)),
      products_(std::move(products)),
      modulus_(std::move(modulus)),
      numeration_(numeration),
      budget_(budget),
      letters_(&budget),
      columns_(budget),
      nodes_(budget),
      edges_(&budget),
      slots_(&budget),
      choices_(numeration.is_plain() ? 2 : 3) {
  Tracks tracks;
  Numbers bounds;
  for (const auto& [track, bound] : box) {
    tracks.push_back(track);
    bounds.push_back(bound);
    bounded_.push_back(index_among(set_.tracks(), track));
  }
  letters_.assign(Members(set_, tracks, numeration, budget).extra_digits(), columns_(Column(box.size())));
  const std::vector<Digits> rows = aligned_digits(bounds, numeration, budget);
  Column column(box.size());
  for (std::size_t place = 0; !rows.empty() && place < rows[0].size(); ++place) {
    budget.spend(4);
    for (std::size_t i = 0; i < rows.size(); ++i) column[i] = rows[i][place];
    letters_.push_back(columns_(column));
  }
  edges_.resize(columns_.size());
  nodes_({0, (std::uint64_t{1} << box.size()) - 1});
  for (const Product& product : products_) {
    const std::size_t moments = saturated_size(power(choices_, product.size()));
    budget.require_room(moments, set_.size() * sizeof(Integer));
    starts_.push_back(starts_.back() + moments);
  }
}

void DigitTally::each_factor(auto visit) const {
  for (std::size_t i = 0, factor = 0; i < products_.size(); ++i) {
    for (std::size_t stride = 1; starts_[i] + stride < starts_[i + 1]; stride *= choices_, ++factor) {
      for (std::size_t block = starts_[i]; block < starts_[i + 1]; block += stride * choices_) {
        for (std::size_t moment = block; moment < block + stride; ++moment) visit(moment, stride, factor);
      }
    }
  }
}

DigitTally::Layer DigitTally::first_layer() const {
  Layer layer{{0}, Numbers(starts_.back())};
  for (std::size_t i = 0; i < products_.size(); ++i) layer.moments[starts_[i]] = 1;
  return layer;
}

const std::pmr::vector<DigitTally::Edge>& DigitTally::edges(std::int32_t node, std::int32_t letter) {
  auto& known = edges_[letter];
  if (std::ssize(known) <= node) known.resize(nodes_.size());
  if (known[node]) return *known[node];
  const auto [state, at_bound] = nodes_[node];
  std::map<std::pair<std::int32_t, Numbers>, std::pair<Integer, Integer>> alike;
  set_.each_edge(state, [&, at_bound = at_bound](const Column& column, Automaton::StateId to) {
    budget_.spend(16);
    std::uint64_t still_at_bound = 0;
    for (std::size_t i = 0; i < bounded_.size(); ++i) {
      if ((at_bound >> i & 1) == 0) continue;
      if (column[bounded_[i]] > columns_[letter][i]) return;
      if (column[bounded_[i]] == columns_[letter][i]) still_at_bound |= std::uint64_t{1} << i;
    }
    Numbers gains;
    for (const Product& product : products_) {
      for (const Linear& factor : product) {
        Integer& gain = gains.emplace_back();
        for (const auto& [track, times] : factor.factors)
          gain += times * column[index_among(set_.tracks(), track)];
      }
    }
    auto& [columns, with_one] = alike[{nodes_({to, still_at_bound}), std::move(gains)}];
    ++columns;
    if (transformed_ < column.size()) with_one += column[transformed_];
  });
  std::pmr::vector<Edge> all(&budget_);
  for (const auto& [key, counts] : alike) all.push_back({key.first, key.second, counts.first, counts.second});
  slots_.resize(nodes_.size(), -1);
  return known[node].emplace(std::move(all));
}

/// Reads one place: fills `after`, and spoils `layer`.
void DigitTally::advance(Layer& layer, Layer& after, std::size_t place, bool is_masked) {
  const std::size_t width = starts_.back();
  after.nodes.clear();
  after.moments.clear();
  Numbers gained(width);
  for (std::size_t i = 0; i < layer.nodes.size(); ++i) {
    Integer* const own = &layer.moments[i * width];
    each_factor([&](std::size_t moment, std::size_t stride, std::size_t /*factor*/) {
      Integer& u = own[moment + stride];
      if (numeration_.is_plain()) return void(u *= numeration_.p);
      Integer& w = own[moment + 2 * stride];
      w = std::exchange(u, numeration_.p * u + numeration_.q * w);
    });
    for (const Edge& edge : edges(layer.nodes[i], letters_[place])) {
      budget_.spend(width * (2 + boxed_bytes(own[width - 1]) / 32));
      if (slots_[edge.to] < 0) {
        slots_[edge.to] = static_cast<std::int32_t>(after.nodes.size());
        after.nodes.push_back(edge.to);
        after.moments.resize(after.nodes.size() * width);
      }
      std::copy_n(own, width, gained.begin());
      each_factor([&](std::size_t moment, std::size_t stride, std::size_t factor) {
        gained[moment + stride] += edge.gains[factor] * gained[moment];
      });
      const Integer times = is_masked ? edge.columns - 2 * edge.with_one : edge.columns;
      for (std::size_t j = 0; j < width; ++j) after.moments[slots_[edge.to] * width + j] += times * gained[j];
    }
  }
  for (const std::int32_t node : after.nodes) slots_[node] = -1;
  for (Integer& moment : after.moments) {
    if (modulus_ != 0) moment = moment % modulus_;
    if (!is_word(moment)) budget_.require_room(2 * after.moments.size(), boxed_bytes(moment));
  }
}

Numbers DigitTally::totals_of(const Layer& layer) const {
  const std::size_t width = starts_.back();
  Numbers moments(width);
  for (std::size_t i = 0; i < layer.moments.size(); ++i) {
    if (set_.accepts(nodes_[layer.nodes[i / width]].first)) moments[i % width] += layer.moments[i];
  }
  // A factor is its constant, plus u, plus w.
  Numbers constants;
  for (const Product& product : products_) {
    for (const Linear& factor : product) constants.push_back(factor.constant);
  }
  each_factor([&](std::size_t moment, std::size_t stride, std::size_t factor) {
    moments[moment] *= constants[factor];
    for (std::size_t choice = 1; choice < choices_; ++choice)
      moments[moment] += moments[moment + choice * stride];
  });
  Numbers totals;
  for (std::size_t i = 0; i < products_.size(); ++i) totals.push_back(reduced(moments[starts_[i]]));
  return totals;
}

/// Each place of the run applies one linear map, whose matrix can be squared. False if that would be slower.
bool DigitTally::skip_by_squaring(Layer& layer, std::size_t place, std::size_t run) {
  const std::size_t width = starts_.back();
  Numbering<std::int32_t> nodes(budget_);
  for (const std::int32_t node : layer.nodes) nodes(node);
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    for (const Edge& edge : edges(nodes[i], letters_[place])) nodes(edge.to);
  }
  const std::size_t size = nodes.size() * width;
  if (size * size * std::bit_width(run) > 4 * run) return false;

  std::vector<Numbers> matrix(size, Numbers(size));
  for (std::size_t from = 0; from < size; ++from) {
    Layer unit{{nodes[from / width]}, Numbers(width)};
    unit.moments[from % width] = 1;
    Layer after;
    advance(unit, after, place, false);
    for (std::size_t i = 0; i < after.moments.size(); ++i)
      matrix[from][nodes(after.nodes[i / width]) * width + i % width] = after.moments[i];
  }
  const auto times_matrix = [&](const Numbers& row) {
    Numbers product(size);
    for (std::size_t from = 0; from < size; ++from) {
      budget_.spend(row[from] == 0 ? 1 : size);
      for (std::size_t to = 0; row[from] != 0 && to < size; ++to)
        product[to] = reduced(product[to] + row[from] * matrix[from][to]);
      budget_.require_room(2 * size * size, 8 + boxed_bytes(row[from]));
    }
    return product;
  };
  while (layer.nodes.size() < nodes.size()) layer.nodes.push_back(nodes[layer.nodes.size()]);
  layer.moments.resize(size);
  for (; run > 0; run /= 2) {
    if (run % 2 == 1) layer.moments = times_matrix(layer.moments);
    std::vector<Numbers> squared;
    if (run > 1) std::ranges::transform(matrix, std::back_inserter(squared), times_matrix);
    matrix = std::move(squared);
  }
  return true;
}

Numbers DigitTally::totals() {
  constexpr std::size_t kLongRun = 1000;
  Layer layer = first_layer();
  Layer after;
  for (std::size_t place = 0, end = 0; place < places(); place = end) {
    while (end < places() && letters_[end] == letters_[place]) ++end;
    if (end - place >= kLongRun && skip_by_squaring(layer, place, end - place)) continue;
    for (; place < end; ++place) {
      advance(layer, after, place, false);
      std::swap(layer, after);
    }
  }
  return totals_of(layer);
}

/// Masks that have given the same layer so far go on together. That leaves few layers.
std::map<Numbers, Integer> DigitTally::transform(Track track) {
  transformed_ = index_among(set_.tracks(), track);
  for (auto& known : edges_) known.clear();
  std::map<Layer, Integer> layers{{first_layer(), 1}};
  for (std::size_t place = 0; place < places(); ++place) {
    std::map<Layer, Integer> next;
    for (const auto& [layer, masks] : layers) {
      for (const bool is_masked : {false, true}) {
        Layer used = layer;
        Layer after;
        advance(used, after, place, is_masked);
        budget_.require_room(next.size(), 256 + 2 * after.moments.size() * (8 + boxed_bytes(masks)));
        next[std::move(after)] += masks;
      }
    }
    layers = std::move(next);
  }
  std::map<Numbers, Integer> results;
  for (const auto& [layer, masks] : layers) results[totals_of(layer)] += masks;
  return results;
}

}  // namespace nimber::automata
