// Every position that play can reach, and the moves between them. Games with cycles are solved on it.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <numeric>
#include <span>
#include <vector>

#include "core/budget.hpp"
#include "model/state.hpp"
#include "search/state_index.hpp"

namespace nimber {

/// Lists of ids, one for each position, in one array.
struct Adjacency {
  explicit Adjacency(Budget& budget) : starts(1, 0, &budget), ids(&budget) {}

  [[nodiscard]] std::size_t size() const { return starts.size() - 1; }
  std::span<const StateId> operator[](StateId id) const {
    return std::span(ids).subspan(starts[id], starts[id + 1] - starts[id]);
  }

  /// Sorts items into `count` lists: item i goes to list `keys[i]` as `id_of(i)`, last item first.
  template <typename IdOf>
  void group(std::size_t count, std::span<const StateId> keys, IdOf id_of) {
    starts.assign(count + 1, 0);
    ids.resize(keys.size());
    for (const StateId key : keys) ++starts[key];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::size_t i = keys.size(); i-- > 0;) ids[--starts[keys[i]]] = id_of(i);
  }

  std::pmr::vector<std::size_t> starts;
  std::pmr::vector<StateId> ids;
};

struct MoveGraph {
  explicit MoveGraph(Budget& budget) : options(budget), ends_in_win(&budget) {}

  [[nodiscard]] std::size_t size() const { return options.size(); }

  /// In the order of the rules' moves.
  Adjacency options;
  std::pmr::vector<bool> ends_in_win;
};

/// Builds the MoveGraph of a Space, as search.hpp describes it. The space must not split.
template <typename Space>
class Explorer {
 public:
  using Key = std::span<const typename Space::Number>;

  Explorer(Space& space, Budget& budget) : space_(space), budget_(budget), states_(budget), graph_(budget) {}

  /// Adds a state and all that follow from it.
  StateId add(Key state) {
    const StateId root = states_.id_of(state);
    Adjacency& options = graph_.options;
    options.ids.resize(options.starts.back());
    while (graph_.size() < states_.size()) {
      budget_.report("positions", graph_.size());
      graph_.ends_in_win.resize(graph_.size());
      graph_.ends_in_win.push_back(space_.list_moves(states_[static_cast<StateId>(graph_.size())], *this));
      options.starts.push_back(options.ids.size());
    }
    return root;
  }

  [[nodiscard]] const MoveGraph& graph() const { return graph_; }

  // The space's sink.
  bool move(Key state, std::int64_t /*gain*/) {
    graph_.options.ids.push_back(states_.id_of(state));
    return true;
  }
  bool split(const States& /*states*/) { throw InputError("a game that splits must have no cycle"); }

 private:
  Space& space_;
  Budget& budget_;
  StateIndex<typename Space::Number> states_;
  MoveGraph graph_;
};

}  // namespace nimber
