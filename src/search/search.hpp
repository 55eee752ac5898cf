// The depth-first search with a store of its own, and the folds that answer each goal.
#pragma once

#include <absl/cleanup/cleanup.h>

#include <vector>

#include "search/depth_first.hpp"
#include "search/searcher.hpp"
#include "search/state_index.hpp"

namespace nimber {

/// Runs `descend`, which is `DepthFirst::descend` or its machine code, and gives the root's code.
/// Throws CycleError if it meets a state again. After any error, all that was solved stays.
template <typename Fold, typename Store>
Word solve_root(DepthFirst<Fold, Store>& search, Store& store, StateId root, const auto& space,
                auto descend) {
  if (store[root] >= kLeastResult) return Fold::code_of(store[root]);
  absl::Cleanup abandon = [&] { search.abandon(); };
  try {
    for (StateId next = search.begin(root); store[root] < kLeastResult; next = descend(next)) {
      if (store[next] == kOnPath) throw_cycle(space.describe(store.state(next)));
    }
  } catch (const OutOfSteps&) {
    // The path stays for the next turn.
    std::move(abandon).Cancel();
    throw;
  }
  return Fold::code_of(store[root]);
}

/// The store for states of any kind: see depth_first.hpp.
template <typename Number, typename Entry>
class HashStore {
 public:
  using Key = std::span<const Number>;
  using Handle = HashStore&;
  static constexpr bool kIsArray = false;

  explicit HashStore(Budget& budget) : states_(budget), entries_(&budget) {}

  StateId id_of(Key state) {
    const StateId id = states_.id_of(state);
    if (id >= entries_.size()) entries_.resize(states_.size());
    return id;
  }
  [[nodiscard]] Key state(StateId id) const { return states_[id]; }
  Entry& operator[](std::size_t id) { return entries_[id]; }

 private:
  StateIndex<Number> states_;
  std::pmr::vector<Entry> entries_;
};

template <typename Space, typename Fold,
          typename Store = HashStore<typename Space::Number, typename Fold::Entry>>
class HashSearch {
 public:
  HashSearch(Space& space, Fold fold, Budget& budget)
      : space_(space), store_(budget), search_(std::move(fold), store_, budget) {}

  Word evaluate(Store::Key state) {
    const StateId root = store_.id_of(state);
    return solve_root(search_, store_, root, space_,
                      [&](StateId next) { return search_.descend(space_, root, next); });
  }

  /// Empty if the state has not been solved.
  std::optional<Word> known(Store::Key state) {
    const typename Fold::Entry entry = store_[store_.id_of(state)];
    return entry < kLeastResult ? std::nullopt : std::optional(Fold::code_of(entry));
  }

  [[nodiscard]] std::uint64_t states_solved() const { return search_.states_solved(); }

 private:
  Space& space_;
  Store store_;
  DepthFirst<Fold, Store> search_;
};

using ValueFold = MexFold<std::uint32_t>;
using LeadFold = ScoreFold<std::uint64_t>;

/// Calls `use` with a function that makes the fold for a goal.
template <typename Use>
auto with_fold(Goal goal, Budget& budget, Use use) {
  if (goal.quantity == Quantity::value) return use([&budget] { return ValueFold(budget); });
  if (goal.quantity == Quantity::score) return use([] { return LeadFold(); });
  if (goal.counts_moves) return use([goal] { return LengthFold(goal.misere); });
  return use([goal] { return WinFold(goal.misere, !goal.sees_every_move); });
}

}  // namespace nimber
