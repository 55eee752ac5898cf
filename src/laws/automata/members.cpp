#include "laws/automata/members.hpp"

namespace nimber::automata {

Members::Members(Automaton set, const Tracks& given, Numeration numeration, Budget& budget)
    : set_(std::move(set)),
      numeration_(numeration),
      budget_(budget),
      open_count_(set_.tracks().size() - given.size()),
      edges_(budget),
      has_edges_(set_.size(), false, &budget) {
  for (const Track track : set_.tracks()) is_given_.push_back(std::ranges::binary_search(given, track));
  if (!is_word(power(numeration.radix(), given.size())))
    throw LimitError(tr("a column of digits is past the limit of 62 bits"));
  for (const Integer& place : numeration.places(64)) {
    if (is_word(place * numeration.radix())) places_.push_back(word(place));
  }
}

std::uint64_t Members::letter_at(std::span<const Digits> rows, std::size_t place) const {
  std::uint64_t letter = 0;
  for (const Digits& row : rows) letter = letter * numeration_.radix() + row[place];
  return letter;
}

std::span<const Members::Edge> Members::edges(StateId state, std::uint64_t letter) {
  if (!has_edges_[state]) {
    std::pmr::map<std::uint64_t, Edges> by_letter(&budget_);
    set_.each_edge(state, [&](const Column& column, StateId to) {
      std::uint64_t given_letter = 0;
      Edge edge{{}, to};
      for (std::size_t i = 0; i < column.size(); ++i) {
        if (is_given_[i]) {
          given_letter = given_letter * numeration_.radix() + column[i];
        } else {
          edge.digits.push_back(column[i]);
        }
      }
      by_letter[given_letter].push_back(std::move(edge));
    });
    for (auto& [given_letter, some] : by_letter) edges_.set({state, given_letter}, std::move(some));
    has_edges_[state] = true;
  }
  const Edges* found = edges_.find({state, letter});
  return found == nullptr ? std::span<const Edge>() : *found;
}

/// While the given tracks have zeros, a cycle would make infinitely many members. If there is no cycle, the
/// longest such path gives the extra digits.
bool Members::are_finite() {
  constexpr std::size_t kUnseen = SIZE_MAX;
  constexpr std::size_t kOnPath = SIZE_MAX - 1;
  if (extra_digits_) return true;
  std::pmr::vector<std::size_t> longest(set_.size(), kUnseen, &budget_);
  const auto is_padding = [&](StateId state, const Edge& edge) {
    return state == 0 && edge.digits == Column(open_count_);
  };
  for (std::pmr::vector<StateId> open(1, 0, &budget_); !open.empty();) {
    const StateId state = open.back();
    const bool is_new = longest[state] == kUnseen;
    // A state is on top twice: first to push its successors, and then to take their lengths.
    if (is_new) longest[state] = kOnPath;
    if (!is_new) open.pop_back();
    std::size_t length = 0;
    for (const Edge& edge : edges(state, 0)) {
      budget_.spend(4);
      if (is_padding(state, edge)) continue;
      if (longest[edge.to] == kOnPath) return false;
      if (longest[edge.to] == kUnseen) {
        open.push_back(edge.to);
      } else {
        length = std::max(length, longest[edge.to] + 1);
      }
    }
    if (!is_new) longest[state] = length;
  }
  extra_digits_ = longest[0];
  return true;
}

std::size_t Members::extra_digits() {
  if (!are_finite()) throw std::logic_error("infinitely many members");
  return *extra_digits_;
}

Members::Found Members::with(NumberSpan given, std::size_t most) {
  std::vector<Digits> rows = aligned_digits(given, numeration_, budget_);
  for (Digits& row : rows) row.insert(row.begin(), extra_digits(), 0);
  const std::size_t length = rows[0].size();

  // 1. Forwards: count the paths, and note the states that they reach at each place.
  std::pmr::vector<std::pmr::vector<StateId>> layers(&budget_);
  std::map<StateId, Integer> paths{{0, 1}};
  for (std::size_t place = 0; place <= length; ++place) {
    layers.emplace_back();
    for (const auto& [state, count] : paths) layers.back().push_back(state);
    if (place == length) break;
    std::map<StateId, Integer> after;
    for (const auto& [state, count] : paths) {
      for (const Edge& edge : edges(state, letter_at(rows, place))) {
        budget_.spend(8 + boxed_bytes(count) / 64);
        after[edge.to] += count;
      }
    }
    paths = std::move(after);
  }
  Found found;
  for (const auto& [state, count] : paths) found.count += set_.accepts(state) ? count : 0;
  if (found.count == 0 || most == 0) return found;

  // 2. Backwards: keep the states that go on to be accepted.
  const auto goes_on = [&](const Edge& edge, std::size_t place) {
    return std::ranges::binary_search(layers[place + 1], edge.to);
  };
  std::erase_if(layers[length], [&](StateId state) { return !set_.accepts(state); });
  for (std::size_t place = length; place-- > 0;) {
    budget_.spend(8 * layers[place].size());
    std::erase_if(layers[place], [&](StateId state) {
      return std::ranges::none_of(edges(state, letter_at(rows, place)),
                                  [&](const Edge& edge) { return goes_on(edge, place); });
    });
  }

  // 3. Depth first, from the largest digits. The last edge of each span is the one that is taken.
  std::vector<std::span<const Edge>> path;
  const auto step = [&] {
    budget_.spend(4);
    if (path.size() < length)
      return path.push_back(edges(path.empty() ? 0 : path.back().back().to, letter_at(rows, path.size())));
    Numbers& member = found.listed.emplace_back();
    for (std::size_t i = 0; i < open_count_; ++i) {
      Digits digits;
      for (const std::span<const Edge> taken : path) digits.push_back(taken.back().digits[i]);
      member.push_back(numeration_.number_of(digits, budget_));
      budget_.require_room(found.listed.size(), open_count_ * (64 + boxed_bytes(member.back())));
    }
    if (length > 0) path.back() = path.back().first(path.back().size() - 1);
  };
  for (step(); !path.empty() && found.listed.size() < most;) {
    if (!path.back().empty() && goes_on(path.back().back(), path.size() - 1)) {
      step();
      continue;
    }
    if (path.back().empty()) path.pop_back();
    if (!path.empty()) path.back() = path.back().first(path.back().size() - 1);
  }
  return found;
}

void Members::each_below(WordSpan given, WordSpan ends, absl::FunctionRef<void(WordSpan)> visit) {
  const std::int64_t largest =
      std::max(std::ranges::max(ends) - 1, given.empty() ? 0 : std::ranges::max(given));
  const auto length = static_cast<std::size_t>(std::ranges::upper_bound(places_, largest) - places_.begin());
  absl::InlinedVector<std::uint64_t, 64> letters(length);
  for (std::int64_t rest : given) {
    for (std::size_t place = length; place-- > 0; rest %= places_[place])
      letters[place] = letters[place] * numeration_.radix() + rest / places_[place];
  }
  absl::InlinedVector<std::int64_t, 8> numbers(open_count_);
  const auto walk = [&](const auto& self, StateId state, std::size_t places) -> void {
    if (places == 0) return set_.accepts(state) ? visit(numbers) : void();
    budget_.spend(4);
    const std::int64_t worth = places_[places - 1];
    for (const Edge& edge : edges(state, letters[places - 1])) {
      bool is_inside = true;
      for (std::size_t i = 0; i < open_count_; ++i)
        is_inside &= (numbers[i] += edge.digits[i] * worth) < ends[i];
      if (is_inside) self(self, edge.to, places - 1);
      for (std::size_t i = 0; i < open_count_; ++i) numbers[i] -= edge.digits[i] * worth;
    }
  };
  walk(walk, 0, length);
}

}  // namespace nimber::automata
