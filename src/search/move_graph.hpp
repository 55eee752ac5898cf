// Every position that play can reach, and the moves between them. Games with cycles are solved on it.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <numeric>
#include <span>
#include <vector>

#include "core/budget.hpp"
#include "core/rule_error.hpp"
#include "core/stack.hpp"
#include "model/ruleset.hpp"
#include "search/state_index.hpp"

namespace nimber {

/// Lists of ids, one for each position, in one array.
struct Adjacency {
  explicit Adjacency(Budget& budget) : starts(1, 0, &budget), ids(budget) {}

  [[nodiscard]] std::size_t size() const { return starts.size() - 1; }
  std::span<const StateId> operator[](StateId id) const {
    return {ids.data() + starts[id], starts[id + 1] - starts[id]};
  }

  /// Sorts items into `count` lists: item i goes to list `keys[i]` as `id_of(i)`, last item first.
  void group(std::size_t count, std::span<const StateId> keys, auto id_of) {
    starts.assign(count + 1, 0);
    ids.clear();
    ids.extend(keys.size());
    for (const StateId key : keys) ++starts[key];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::size_t i = keys.size(); i-- > 0;) {
      // Keys may be all over the place, so memory is asked for well ahead.
      constexpr std::size_t kAhead = 16;
      if (i >= 2 * kAhead) __builtin_prefetch(&starts[keys[i - 2 * kAhead]]);
      if (i >= kAhead) __builtin_prefetch(&ids[starts[keys[i - kAhead]] - 1]);
      ids[--starts[keys[i]]] = id_of(i);
    }
  }

  std::pmr::vector<std::size_t> starts;
  Stack<StateId> ids;
};

struct MoveGraph {
  explicit MoveGraph(Budget& budget) : options(budget), ends_in_win(&budget) {}

  [[nodiscard]] std::size_t size() const { return options.size(); }

  /// `list_moves(id)` pushes the ids of the next position's options, and says whether it ends in a win.
  void add_next(auto list_moves, Budget& budget) {
    budget.report(translatable("positions"), size());
    // An error may have left some of this position's options behind.
    options.ids.pop(options.ids.size() - options.starts.back());
    ends_in_win.resize(size());
    ends_in_win.push_back(list_moves(static_cast<StateId>(size())));
    options.starts.push_back(options.ids.size());
  }

  /// In the order of the rules' moves.
  Adjacency options;
  std::pmr::vector<bool> ends_in_win;
};

/// The MoveGraph of single states of one game, which must not split.
class GameGraph {
 public:
  virtual ~GameGraph() = default;

  /// Adds a state and all that follow from it.
  virtual StateId add(StateView state) = 0;
  [[nodiscard]] virtual const MoveGraph& graph() const = 0;
};

/// For any impartial rules, which must outlive the graph.
std::unique_ptr<GameGraph> make_general_graph(const Ruleset& rules, Budget& budget);

[[noreturn, gnu::cold]] inline void refuse_split_in_cycle() {
  throw RuleError(tr("a game that splits must have no cycle"));
}

/// Builds the MoveGraph of a Space, as depth_first.hpp describes it. The space must not split.
template <typename Space>
class Explorer {
 public:
  using Key = std::span<const typename Space::Number>;

  Explorer(Space& space, Budget& budget) : space_(space), budget_(budget), states_(budget), graph_(budget) {}

  /// Adds a state and all that follow from it.
  StateId add(Key state) {
    const StateId root = states_.id_of(state);
    while (graph_.size() < states_.size())
      graph_.add_next([&](StateId id) { return space_.list_moves(states_[id], *this); }, budget_);
    return root;
  }

  [[nodiscard]] const MoveGraph& graph() const { return graph_; }

  // The space's sink.
  bool move(Key state, std::int64_t /*gain*/) {
    graph_.options.ids.push(states_.id_of(state));
    return true;
  }
  bool split(const States& /*states*/) { refuse_split_in_cycle(); }

 private:
  Space& space_;
  Budget& budget_;
  StateIndex<typename Space::Number> states_;
  MoveGraph graph_;
};

}  // namespace nimber
