// Every position that play can reach, and the moves between them. Games with cycles are solved on it.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "core/budget.hpp"
#include "core/rules.hpp"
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

class MoveGraph {
 public:
  /// The rules must not split a component.
  MoveGraph(const Rules& rules, Budget& budget)
      : rules_(rules), budget_(budget), states_(budget), options_(budget) {}

  /// Adds a position and all that follow from it.
  StateId add(NumberSpan component) { return add_within(component, UINT64_MAX / 2).value_or(0); }

  /// As `add`, but gives up after about `steps` steps, and leaves the graph unfinished.
  std::optional<StateId> add_within(NumberSpan component, std::uint64_t steps);

  [[nodiscard]] std::size_t size() const { return options_.size(); }

  /// In the order of the rules' moves.
  [[nodiscard]] std::span<const StateId> options(StateId id) const { return options_[id]; }
  [[nodiscard]] bool ends_in_win(StateId id) const { return rules_.ends_in_win(states_[id]); }

  /// For each position, those that can move to it.
  [[nodiscard]] Adjacency reversed() const;

 private:
  const Rules& rules_;
  Budget& budget_;
  StateIndex states_;
  Adjacency options_;
};

}  // namespace nimber
