// The depth-first search of a program's positions in a hash table.
//
// A long search that needs every position goes on in rounds. In each, two workers start at the root, one with
// the first move and one with the last, and keep their results apart until the round ends. A round is a
// number of steps, so nothing depends on whether the second worker has a thread of its own.
#pragma once

#include "core/parallel.hpp"
#include "language/search/program_space.hpp"
#include "planner/tuning.hpp"
#include "search/layered_store.hpp"
#include "search/search.hpp"

namespace nimber {

template <typename Fold>
class PackedSearch {
 public:
  PackedSearch(ProgramPointer program, TwinFinder* twins, Fold fold, Budget& budget)
      : space(program, twins, budget),
        program_(std::move(program)),
        budget_(budget),
        // A symmetry is tested in the order of the search, so that must stay.
        strikes_(twins != nullptr || fold.stops_early() ? kMostStrikes : 0),
        store_(budget),
        search_(std::move(fold), store_, budget) {}

  Word evaluate(WordRow position) { return evaluate_own_moves(space.stand_in(position)); }

  Word evaluate_own_moves(WordRow position) {
    const StateId root = store_.id_of(position);
    const auto alone = [&] {
      return solve_root(search_, store_, root, space,
                        [&](StateId next) { return search_.descend(space, root, next); });
    };
    if (strikes_ < kMostStrikes && store_[root] < kLeastResult) {
      if (std::exchange(root_, root) != root)
        steps_alone_ = budget_.steps_to_share().value_or(tuning::kBeforeSharing);
      const absl::Cleanup count = [&, before = budget_.steps()] {
        steps_alone_ -= std::min(steps_alone_, budget_.steps() - before);
      };
      if (steps_alone_ == 0 || !budget_.finishes_within(steps_alone_, alone)) share(root);
    }
    return alone();
  }

  /// Empty if the position has not been solved.
  std::optional<Word> known(WordRow position) {
    const Entry entry = store_[store_.id_of(space.stand_in(position))];
    return entry < kLeastResult ? std::nullopt : std::optional(Fold::code_of(entry));
  }

  [[nodiscard]] std::uint64_t states_solved() const { return search_.states_solved(); }

  ProgramSpace space;

 private:
  using Entry = Fold::Entry;
  /// Rounds in a row that gained too little from the second worker.
  static constexpr int kMostStrikes = 4;

  struct Worker {
    Worker(PackedSearch& owner, ProgramSpace& own_space, Budget& own_budget)
        : space(own_space),
          budget(own_budget),
          store(owner.store_, budget),
          search(owner.fold_for(budget), store, budget) {}

    void run_round(WordRow position, Steps most) {
      const Steps steps_before = budget.steps();
      const std::uint64_t solved_before = search.states_solved();
      search.abandon();
      store.clear();
      const auto root = static_cast<StateId>(store.id_of(position));
      try {
        budget.finishes_within(most, [&] {
          solve_root(search, store, root, space,
                     [&](StateId next) { return search.descend(space, root, next); });
        });
      } catch (const InputError&) {
        // The search alone then meets the first fault or cycle in the order of the rules.
        has_failed = true;
      } catch (const LimitError&) {
        has_failed = true;
      }
      steps = budget.steps() - steps_before;
      solved = search.states_solved() - solved_before;
    }

    ProgramSpace& space;
    Budget& budget;
    LayeredStore<Entry> store;
    DepthFirst<Fold, LayeredStore<Entry>> search;
    // In the last round.
    Steps steps = 0;
    std::uint64_t solved = 0;
    bool has_failed = false;
  };

  struct Team {
    explicit Team(PackedSearch& owner)
        : budget(owner.budget_.for_helper()),
          space(owner.program_, nullptr, budget),
          first(owner, owner.space, owner.budget_),
          second(owner, space, budget) {
      second.search.goes_backwards = true;
    }

    Budget budget;
    ProgramSpace space;
    alignas(64) Worker first;
    alignas(64) Worker second;
  };

  Fold fold_for(Budget& budget) {
    if constexpr (Fold::kAddsUp) {
      return Fold(budget);
    } else {
      return search_.fold();
    }
  }

  void share(StateId root) {
    const WordRow stored = store_.state(root);
    const Words position(stored.begin(), stored.end());
    search_.abandon();
    if (!team_) team_ = std::make_unique<Team>(*this);
    for (Crew crew; store_[root] < kLeastResult && strikes_ < kMostStrikes;) run_round(crew, position);
    if (strikes_ == kMostStrikes) team_.reset();
  }

  void run_round(Crew& crew, WordRow position) {
    Worker& first = team_->first;
    Worker& second = team_->second;
    const Steps steps = budget_.steps_to_share().value_or(tuning::kSharedRound);
    for (Worker* worker : {&first, &second}) worker->search.fold().catch_up_with(search_.fold());
    std::atomic<bool> is_second_begun = false;
    crew.run(std::min(budget_.threads(), 2U), [&](unsigned thread) {
      if (thread == 0) budget_.without_counting([&] { first.run_round(position, steps); });
      if (!is_second_begun.exchange(true)) second.run_round(position, steps);
    });

    const std::uint64_t before = states_solved();
    for (Worker* worker : {&first, &second})
      worker->store.hand_down([&](StateId id, Entry result) { search_.conclude(id, result); });
    // They may have solved the same positions, or spent the round on the way down from the root.
    const std::uint64_t gain = states_solved() - before;
    const bool has_paid = 4 * gain > 3 * (first.solved + second.solved) &&
                          gain > 4 * (first.search.depth() + second.search.depth());
    strikes_ = first.has_failed || second.has_failed ? kMostStrikes : has_paid ? 0 : strikes_ + 1;
    budget_.spend(first.steps + second.steps);
  }

  ProgramPointer program_;
  Budget& budget_;
  int strikes_;
  PackedStore<Entry> store_;
  DepthFirst<Fold, PackedStore<Entry>> search_;
  /// The last root, and what it has left before it is shared.
  StateId root_ = 0;
  Steps steps_alone_ = 0;
  std::unique_ptr<Team> team_;
};

}  // namespace nimber
