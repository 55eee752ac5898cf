// Trees and graphs in a problem's input.
#include <numeric>
#include <set>

#include "problems/cases/field_limits.hpp"

namespace nimber {
namespace {

using Ends = std::pair<Word, Word>;

/// Union-find: the connected components, as edges are added.
class Forest {
 public:
  explicit Forest(Word vertices) : leaders_(vertices) { std::iota(leaders_.begin(), leaders_.end(), 0); }

  /// Says whether the two were apart.
  bool join(Word a, Word b) {
    a = leader_of(a);
    b = leader_of(b);
    leaders_[a] = b;
    return a != b;
  }

 private:
  Word leader_of(Word vertex) {
    while (leaders_[vertex] != vertex) vertex = leaders_[vertex] = leaders_[leaders_[vertex]];
    return vertex;
  }

  Words leaders_;
};

bool has_cycle(const std::vector<Ends>& edges) {
  std::map<Word, Word> edges_into;
  std::multimap<Word, Word> next(edges.begin(), edges.end());
  for (const auto& [from, to] : edges) {
    edges_into.try_emplace(from);
    ++edges_into[to];
  }
  Words sources;
  for (const auto& [vertex, count] : edges_into) {
    if (count == 0) sources.push_back(vertex);
  }
  for (std::size_t i = 0; i < sources.size(); ++i) {
    for (auto [edge, end] = next.equal_range(sources[i]); edge != end; ++edge) {
      if (--edges_into[edge->second] == 0) sources.push_back(edge->second);
    }
  }
  return sources.size() < edges_into.size();
}

/// The vertices count from 0.
void repair(std::vector<Ends>& edges, Word vertices, Shape shape) {
  const bool is_connected = shape == Shape::tree || shape == Shape::connected;
  std::set<Ends> taken;
  const auto take = [&](Ends ends) {
    const auto [a, b] = ends;
    return a != b && taken.insert(shape == Shape::digraph || a < b ? ends : Ends{b, a}).second;
  };
  // 1. Find the edges that must change, and the spare ones, which close a cycle.
  Forest forest(is_connected ? vertices : 0);
  std::vector<Ends*> faulty;
  std::vector<Ends*> spare;
  for (Ends& ends : edges) {
    if (!take(ends)) {
      faulty.push_back(&ends);
    } else if (is_connected && !forest.join(ends.first, ends.second)) {
      spare.push_back(&ends);
    }
  }
  // 2. Use those edges to join the components.
  for (Word vertex = 1; is_connected && vertex < vertices; ++vertex) {
    if (!forest.join(vertex - 1, vertex)) continue;
    std::vector<Ends*>& source = faulty.empty() ? spare : faulty;
    take(*source.back() = {vertex - 1, vertex});
    source.pop_back();
  }
  // 3. The rest get the first ends that are free.
  for (Ends next{0, 0}; Ends* ends : faulty) {
    while (!take(next))
      next = next.second + 1 < vertices ? Ends{next.first, next.second + 1} : Ends{next.first + 1, 0};
    *ends = next;
  }
  if (shape != Shape::dag || !has_cycle(edges)) return;
  for (auto& [from, to] : edges) {
    if (from > to) std::swap(from, to);
  }
}

}  // namespace

std::optional<std::string> conform_edges(Rows& edges, const Allowed& vertices, Shape shape) {
  const Integer count = std::max<Word>(vertices.count(), 0);
  const Integer least =
      shape == Shape::tree || shape == Shape::connected ? std::max<Integer>(count - 1, 0) : 0;
  const Integer most = shape == Shape::tree ? least : count * (count - 1) / (shape == Shape::digraph ? 1 : 2);
  if (edges.size() < least || edges.size() > most) {
    return least == most
               ? tr("on {} vertices, the number of edges must be {}, not {}", count, most, edges.size())
               : tr("on {} vertices, the number of edges must be {} to {}, not {}", count, least, most,
                    edges.size());
  }
  std::vector<Ends> ends;
  const auto vertex_of = [&](Word end) { return vertices.choice_of(end) - vertices.first; };
  for (const Words& edge : edges) ends.emplace_back(vertex_of(edge[0]), vertex_of(edge[1]));
  repair(ends, word_in(count), shape);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    edges[i][0] = vertices.first + ends[i].first;
    edges[i][1] = vertices.first + ends[i].second;
  }
  return std::nullopt;
}

void conform_targets(Rows& targets, Word first) {
  enum class Mark : std::uint8_t { unseen, on_path, done };
  std::vector<Mark> marks(targets.size(), Mark::unseen);
  const auto place_of = [&](Word vertex) {
    return static_cast<std::size_t>(vertex) - static_cast<std::size_t>(first);
  };
  const auto is = [&](Word vertex, Mark mark) {
    return place_of(vertex) < marks.size() && marks[place_of(vertex)] == mark;
  };
  // A vertex, and how many of its targets have been followed.
  std::vector<std::pair<std::size_t, std::size_t>> path;
  const auto enter = [&](std::size_t place) {
    marks[place] = Mark::on_path;
    std::set<Word> seen;
    std::erase_if(targets[place], [&](Word to) { return is(to, Mark::on_path) || !seen.insert(to).second; });
    path.emplace_back(place, 0);
  };
  for (std::size_t root = 0; root < targets.size(); ++root) {
    if (marks[root] == Mark::unseen) enter(root);
    while (!path.empty()) {
      const auto [place, next] = path.back();
      if (++path.back().second > targets[place].size()) {
        marks[place] = Mark::done;
        path.pop_back();
      } else if (is(targets[place][next], Mark::unseen)) {
        enter(place_of(targets[place][next]));
      }
    }
  }
}

void scatter_edges(Rows& edges, const Allowed& vertices, Shape shape, Dice& dice) {
  const Word count = std::min<Word>(vertices.count(), 2 * std::ssize(edges) + 8);
  if (count < 1) return;
  Words labels(count);
  std::iota(labels.begin(), labels.end(), vertices.first);
  const bool is_shuffled = !dice.one_in(3);
  if (is_shuffled) dice.shuffle(labels);
  const Word style = dice.below(6);
  const bool starts_as_tree = shape == Shape::tree || shape == Shape::connected || dice.one_in(2);
  for (Word child = 1; Words& edge : edges) {
    Ends ends{dice.below(count), dice.below(count)};
    if (starts_as_tree && child < count) {
      const std::array parents{child - 1,         Word{0},
                               (child - 1) / 2,   dice.between(std::max<Word>(child - 3, 0), child - 1),
                               dice.below(child), dice.below(child)};
      ends = {parents[style], child++};
    }
    if (shape == Shape::dag ? ends.first > ends.second : is_shuffled && dice.one_in(2))
      std::swap(ends.first, ends.second);
    edge[0] = labels[ends.first];
    edge[1] = labels[ends.second];
  }
  if (is_shuffled) dice.shuffle(edges);
}

}  // namespace nimber
