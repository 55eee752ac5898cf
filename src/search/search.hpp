// The depth-first search: from the moves alone, memoised, on a stack of its own.
//
// It goes over a state's moves once, and folds in each option whose result is known. Mostly that is all.
// Otherwise the state waits, with a summary of what it has seen and a list of the unknown options. Those
// lists could add up to all the moves of the game, so together they may only be as long as the number of
// states solved. A state whose list was cut short goes over its moves again; since each option solved
// lengthens the next list, that happens only a logarithmic number of times.
//
// A Space has the moves. Its `list_moves(state, sink)` says whether the state ends in a win, and calls
//   sink.move(state, gain)                   for a move that leaves one state,
//   sink.split(states)                       for one that leaves any number, and
//   sink.run(states, steps, count, gain)     for moves whose numbers change in equal steps,
// until one of them returns false. Folds are in folds.hpp, and stores in stores.hpp.
#pragma once

#include <algorithm>
#include <cstdint>
#include <stdexcept>

#include "core/stack.hpp"
#include "model/word_states.hpp"
#include "search/folds.hpp"
#include "search/row_walks.hpp"
#include "search/searcher.hpp"
#include "search/stores.hpp"

namespace nimber {

template <typename Space, typename Fold, typename Store>
class Search {
 public:
  using Key = std::span<const typename Space::Number>;

  template <typename... StoreArguments>
  Search(Space& space, Fold fold, Budget& budget, StoreArguments... arguments)
      : space_(space),
        fold_(std::move(fold)),
        budget_(budget),
        store_(arguments..., budget),
        path_(budget),
        unknown_(budget) {}

  /// Throws CycleError if it meets a state again. After any error, all that was solved stays.
  Cell evaluate(Key state) {
    const StateId root = store_.id_of(state);
    try {
      for (StateId next = root; store_[root] < kLeastResult; next = next_to_visit(root)) visit(next);
    } catch (...) {
      abandon();
      throw;
    }
    return Fold::cell(store_[root]);
  }

  /// Lets the search solve states that play may not reach, where that is quicker. Each must have few moves.
  void allow_sweeps() { walks_.emplace(); }

  Store& store() { return store_; }
  [[nodiscard]] std::uint64_t states_solved() const { return solved_; }

 private:
  using Entry = Fold::Entry;
  using Gain = Fold::Gain;
  static constexpr bool kAddsUp = requires(Entry entry) { Fold::sum(entry, entry); };
  static constexpr bool kMaySweep = Store::kIsArray && !std::is_same_v<Fold, WinFold>;
  static constexpr std::size_t kFreeOptions = 1 << 16;

  struct Option {
    StateId id;
    [[no_unique_address]] Gain gain;
  };

  /// A state on the path. It waits for the top options of `unknown_`.
  struct Frame {
    StateId id;
    /// How many, negated if the summary and those options are not all that there is to know.
    /// One plain word, since a bit field would stall the read that follows each write.
    std::int32_t waiting;
    Fold::Summary summary;
  };

  /// One pass over the moves of a state.
  class Pass {
   public:
    static constexpr std::size_t kLength = Store::kLength;

    explicit Pass(Search& search) : tally(search.fold_.begin()), search_(search), store_(search.store_) {}

    [[gnu::always_inline]] bool move(Key state, std::int64_t gain) {
      has_moves = true;
      const StateId id = store_.id_of(state);
      if (store_[id] < kLeastResult) return wait_for(id, Gain(gain));
      tally.add(store_[id], Gain(gain));
      return !tally.is_settled();
    }

    bool split(const auto& states) {
      if (states.size() == 1) return move(states[0], 0);
      if constexpr (kAddsUp) {
        has_moves = true;
        Entry sum = kLeastResult;
        for (std::size_t i = 0; i < states.size(); ++i) {
          const StateId id = store_.id_of(states[i]);
          if (store_[id] >= kLeastResult) {
            sum = Fold::sum(sum, store_[id]);
          } else if (is_complete = false; !wait_for(id, Gain(0))) {
            return false;
          }
        }
        tally.add(sum, Gain(0));
        return true;
      } else {
        throw std::logic_error("only values add up over the states that a move leaves");
      }
    }

    bool run(WordStates states, WordSpan steps, std::uint64_t count, std::int64_t gain) {
      if constexpr (Store::kIsArray) {
        if (states.size() == 1) return run_along(stride_of(states[0], steps, count), count, Gain(gain));
        if (add_known_pairs(states, steps, count)) return true;
      } else {
        search_.budget_.require_room(count / states.size(), Store::kLeastBytesPerState);
      }
      return each_move_of_run(states, steps, count, [&](WordStates after) {
        search_.budget_.spend();
        return after.size() == 1 ? move(after[0], gain) : split(after);
      });
    }

    Fold::Tally tally;
    std::int32_t waiting = 0;
    bool has_moves = false;
    bool is_complete = true;

   private:
    /// The ids of a run in an array.
    struct Stride {
      [[nodiscard]] StateId at(std::uint64_t i) const { return static_cast<StateId>(first + i * step); }

      std::uint64_t first;
      std::uint64_t step;
    };

    [[gnu::always_inline]] bool wait_for(StateId id, Gain gain) {
      Stack<Option>& unknown = search_.unknown_;
      if (waiting > 0 && unknown.size() >= kFreeOptions + search_.path_.size() + search_.solved_)
        return is_complete = false;
      unknown.push({id, gain});
      ++waiting;
      return true;
    }

    Stride stride_of(WordSpan first, WordSpan steps, std::uint64_t count) {
      absl::InlinedVector<std::int64_t, 4> last(first.begin(), first.end());
      for (std::size_t i = 0; i < last.size(); ++i) last[i] = after_steps(first[i], steps[i], count - 1);
      const std::int64_t start = store_.id_of(first);
      const std::int64_t step = (store_.id_of(last) - start) / static_cast<std::int64_t>(count - 1);
      return {static_cast<std::uint64_t>(start), static_cast<std::uint64_t>(step)};
    }

    bool run_along(Stride ids, std::uint64_t count, Gain gain) {
      // Low ids first: most games lead downwards, and each state then finds all of its options solved.
      if (static_cast<std::int64_t>(ids.step) < 0) ids = {ids.at(count - 1), -ids.step};
      has_moves = true;
      const Entry* entries = store_.entries();
      typename Fold::Tally local = tally;
      if constexpr (kAddsUp) {
        // Mostly all are known, so the test is left until after.
#pragma GCC unroll 4
        for (std::uint64_t i = 0, id = ids.first; i < count; ++i, id += ids.step)
          local.add(entries[id], gain);
        search_.budget_.spend(count);
        if (!local.takes_back_marks()) return true;
      }
      std::uint64_t i = 0;
      for (std::uint64_t id = ids.first; i < count && !local.is_settled(); ++i, id += ids.step) {
        if (const Entry entry = entries[id]; entry >= kLeastResult) [[likely]] {
          local.add(entry, gain);
        } else if (!wait_for(static_cast<StateId>(id), gain)) {
          break;
        }
      }
      tally = local;
      search_.budget_.spend(i);
      return i == count && !tally.is_settled();
    }

    /// The quick way through a run of splits in two. False if it is not one, or has an unknown state.
    bool add_known_pairs(WordStates states, WordSpan steps, std::uint64_t count) {
      if constexpr (kAddsUp) {
        if (states.size() != 2) return false;
        const Stride a = stride_of(states[0], steps, count);
        const Stride b = stride_of(states[1], steps.subspan(states.length), count);
        const Entry* entries = store_.entries();
        const typename Fold::Tally local = tally;
        search_.budget_.spend(count);
        for (std::uint64_t i = 0; i < count; ++i) {
          const Entry first = entries[a.at(i)];
          const Entry second = entries[b.at(i)];
          if (first < kLeastResult || second < kLeastResult) return false;
          local.add(Fold::sum(first, second), Gain(0));
        }
        has_moves = true;
      }
      return kAddsUp;
    }

    Search& search_;
    Store& store_;
  };

  /// Solves a state if its known options are enough. If not, the pass has left the others in `unknown_`.
  [[gnu::always_inline]] bool solves(StateId id, Pass& pass) {
    budget_.spend();
    const bool ends_in_win = space_.list_moves(store_.state(id), pass);
    if (pass.waiting > 0 && !pass.tally.is_settled()) return false;
    unknown_.pop(pass.waiting);
    conclude(id, pass.has_moves ? fold_.result(pass.tally) : fold_.without_moves(ends_in_win));
    return true;
  }

  /// Solves a state, or puts it on the path.
  [[gnu::always_inline]] void visit(StateId id) {
    if constexpr (kMaySweep) {
      if (walks_ && !path_.empty() && path_.top().id == id + 1 && sweeps_up_to(id)) return;
    }
    Pass pass(*this);
    if (solves(id, pass)) return;
    if (pass.waiting > 1) std::ranges::reverse(unknown_.top(pass.waiting));
    path_.push({id, pass.is_complete ? pass.waiting : -pass.waiting, fold_.summarise(pass.tally)});
    store_[id] = kOnPath;
  }

  /// Solves what it can of the row below a state, and says whether that solved the state.
  /// Play may never reach those states, so an error in the rules only puts an end to sweeping.
  [[gnu::noinline]] bool sweeps_up_to(StateId last) {
    const StateId length = walks_->expected_length(last);
    if (length == 0) return false;
    const StateId first = last - std::min(length, static_cast<StateId>(store_.state(last).back()));
    const std::size_t depth = unknown_.size();
    const std::uint64_t solved_before = solved_;
    try {
      for (StateId id = first; id <= last; ++id) {
        budget_.spend();
        Pass pass(*this);
        if (store_[id] == kUnvisited && !solves(id, pass)) unknown_.pop(pass.waiting);
      }
      // Sweeps that solve little get shorter, so their cost stays in proportion to the states solved.
      if (store_[last] == kUnvisited || 8 * (solved_ - solved_before) < last - first) walks_->expect_less();
    } catch (const InputError&) {
      walks_.reset();
    } catch (const OutsideArray&) {
      walks_.reset();
    }
    unknown_.pop(unknown_.size() - depth);
    return store_[last] != kUnvisited;
  }

  /// Takes solved states off the path, up to one that needs a visit or has an option that does.
  StateId next_to_visit(StateId root) {
    while (!path_.empty()) {
      Frame& frame = path_.top();
      const bool is_complete = frame.waiting > 0;
      auto summary = frame.summary;
      // 1. Fold in the options that have been solved, up to the first that has not.
      std::int32_t waiting = std::abs(frame.waiting);
      for (; waiting > 0 && !summary.is_settled(); --waiting, unknown_.pop()) {
        const Option& option = unknown_.top();
        const Entry entry = store_[option.id];
        if (entry == kOnPath) throw_cycle(space_.describe(store_.state(option.id)));
        if (entry == kUnvisited) {
          frame.waiting = is_complete ? waiting : -waiting;
          frame.summary = summary;
          return option.id;
        }
        summary.add(entry, option.gain);
      }
      // 2. The summary may tell the result. If not, go over the moves again.
      const StateId id = frame.id;
      unknown_.pop(waiting);
      path_.pop();
      const auto result = is_complete || summary.is_settled() ? summary.result() : std::nullopt;
      if (!result) {
        store_[id] = kUnvisited;
        return id;
      }
      conclude(id, *result);
    }
    return root;
  }

  void conclude(StateId id, Entry result) {
    fold_.note(result);
    store_[id] = result;
    if (++solved_ % 1024 == 0) budget_.report("positions", solved_);
  }

  void abandon() {
    for (; !path_.empty(); path_.pop()) store_[path_.top().id] = kUnvisited;
    unknown_.pop(unknown_.size());
  }

  Space& space_;
  Fold fold_;
  Budget& budget_;
  Store store_;
  Stack<Frame> path_;
  Stack<Option> unknown_;
  std::optional<RowWalks> walks_;
  std::uint64_t solved_ = 0;
};

template <typename Space, typename Fold>
using HashSearch = Search<Space, Fold, HashStore<typename Space::Number, typename Fold::Entry>>;

/// Calls `use` with the fold for a goal.
template <typename Use>
auto with_fold(Goal goal, Budget& budget, Use use) {
  if (goal.quantity == Quantity::value) return use(MexFold(budget));
  if (goal.quantity == Quantity::score) return use(ScoreFold());
  if (goal.counts_moves) return use(LengthFold(goal.misere));
  return use(WinFold(goal.misere, !goal.sees_every_move));
}

}  // namespace nimber
