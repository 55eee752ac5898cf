// The depth-first search: from the moves alone, memoised, on a stack of its own. Portable.
//
// It goes over a state's moves once, and folds in each option whose result is known. Mostly that is all.
// Otherwise the state waits, with a summary of what it has seen and a list of the unknown options. Those
// lists could add up to all the moves of the game, so together they may only be as long as the number of
// states solved. A state whose list was cut short goes over its moves again; since each option solved
// lengthens the next list, that happens only a logarithmic number of times.
//
// A Space has the moves. Its `list_moves(state, sink)` says whether the state ends in a win, and calls the
// sink as if it were a MoveSink. If it has `twin_of(state)`, that is an equal state to solve in this one's
// place, or else null. A Fold makes results from those of the options: see folds.hpp. A Store keeps an entry,
// at first 0, under an id for each state that was met: see ArrayStore, PackedStore and HashStore.
#pragma once

#include "search/folds.hpp"

namespace nimber {

template <typename Fold, typename Store>
class DepthFirst {
 public:
  using Entry = typename Fold::Entry;

  DepthFirst(Fold&& fold, Store& store, Meter& meter)
      : fold_(static_cast<Fold&&>(fold)), store_(store), meter_(meter), path_(meter), unknown_(meter) {}

  /// Returns the state to visit first. A descent from this root that was stopped goes on where it was.
  StateId begin(StateId root) {
    if (root != root_) abandon();
    root_ = root;
    // The visit that was stopped may have listed some options.
    std::size_t listed = 0;
    for (const Frame& frame : path_) listed += frame.waiting < 0 ? -frame.waiting : frame.waiting;
    unknown_.pop(unknown_.size() - listed);
    return next_to_visit(root);
  }

  /// Visits states from `next` on, and returns the state that would come next. Stops once the root is solved,
  /// when play has come back to a state on the path, or when the space hands over to machine code.
  template <typename Space>
  StateId descend(Space& space, StateId root, StateId next) {
    while (store_[root] < kLeastResult && store_[next] != kOnPath) {
      if constexpr (requires { space.hands_over(); }) {
        if (space.hands_over()) break;
      }
      next = visit(space, next, root);
    }
    return next;
  }

  /// Forgets the path. All that was solved stays.
  void abandon() {
    for (; !path_.empty(); path_.pop()) store_[path_.top().id] = kUnvisited;
    unknown_.clear();
  }

  void conclude(StateId id, Entry result) {
    fold_.note(result);
    store_[id] = result;
    if (++solved_ % 1024 == 0) meter_.report_positions(solved_);
  }

  [[nodiscard]] std::uint64_t states_solved() const { return solved_; }
  [[nodiscard]] std::size_t depth() const { return path_.size(); }
  Fold& fold() { return fold_; }

  /// Options are then visited from the last move on.
  bool goes_backwards = false;

 private:
  using Gain = typename Fold::Gain;
  /// Reading along a row of an array is this much quicker than a step.
  static constexpr std::size_t kCellsPerStep = 8;
  /// The lists of unknown options may be this much longer than the number of states solved or on the path.
  static constexpr std::size_t kFreeOptions = 1 << 16;
  /// A pass begins with room for at least this many unknown options.
  static constexpr std::size_t kLeastRoom = 1 << 10;

  struct Option {
    StateId id;
    [[no_unique_address]] Gain gain;
  };

  /// A state on the path. It waits for the top options of `unknown_`.
  struct Frame {
    StateId id;
    /// How many options it waits for, negated if its list was cut short and it needs another pass.
    /// One plain word, since a bit field would stall the read that follows each write.
    std::int32_t waiting;
    typename Fold::Summary summary;
  };

  /// One pass over the moves of a state.
  class Pass {
   public:
    Pass(DepthFirst& search, StateId id)
        : tally(search.fold_.begin()), search_(search), store_(search.store_), own_id_(id) {}

    [[gnu::always_inline]] bool move(const auto& state, Word gain) { return move_to(id_of(state), gain); }

    [[gnu::always_inline]] bool move_to(std::size_t id, Word gain) {
      const Entry entry = store_[id];
      has_moves = true;
      if (entry < kLeastResult) [[unlikely]]
        return wait_for(static_cast<StateId>(id), Gain(gain));
      tally.add(entry, Gain(gain));
      return !tally.is_settled();
    }

    /// Only values add up, so no other fold is given a move that leaves several states.
    [[gnu::always_inline]] bool split(const auto& states) {
      if (states.size() == 1) return move(states[0], 0);
      if constexpr (Fold::kAddsUp) {
        has_moves = true;
        Entry sum = kLeastResult;
        for (std::size_t i = 0; i < states.size(); ++i) {
          const std::size_t id = id_of(states[i]);
          if (store_[id] >= kLeastResult) {
            sum = Fold::sum(sum, store_[id]);
            continue;
          }
          is_complete = false;
          if (!wait_for(static_cast<StateId>(id), Gain(0))) return false;
        }
        tally.add(sum, Gain(0));
        return true;
      } else {
        __builtin_trap();
      }
    }

    [[gnu::always_inline]] bool run(const MoveRun& moves) {
      if constexpr (Store::kIsArray) {
        if (moves.first.size() == 1) return run_along(stride_of(moves, 0), moves.count, Gain(moves.gain));
        if (add_known_pairs(moves)) return true;
      }
      return moves.each_move([&](const WordStates& after) {
        search_.meter_.spend();
        return after.size() == 1 ? move(after[0], moves.gain) : split(after);
      });
    }

    Store& store() { return store_; }

    typename Fold::Tally tally;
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

    [[gnu::always_inline]] std::size_t id_of(const auto& state) {
      if constexpr (Store::kIsArray) {
        if (!store_.holds(state)) [[unlikely]]
          search_.store_.stop_outside(state);
        return static_cast<std::size_t>(store_.offset_by(state.data()));
      } else {
        return store_.id_of(state);
      }
    }

    [[gnu::always_inline]] bool wait_for(StateId id, Gain gain) {
      Stack<Option>& unknown = search_.unknown_;
      // A call to grow the list would cost the loop over the moves most of its registers.
      if (unknown.is_full() ||
          (waiting > 0 && unknown.size() >= kFreeOptions + search_.path_.size() + search_.solved_))
        return is_complete = false;
      unknown.push_in_room({id, gain});
      ++waiting;
      return true;
    }

    [[gnu::always_inline]] Stride stride_of(const MoveRun& moves, std::size_t part) {
      const std::size_t start = part * store_.size();
      Word last[kMostArraySides];  // NOLINT(modernize-avoid-c-arrays)
      for (std::size_t i = 0; i < store_.size(); ++i) last[i] = moves.word_after(moves.count - 1, start + i);
      id_of(WordRow(last, store_.size()));
      return {id_of(moves.first[part]), static_cast<std::uint64_t>(store_.offset_by(moves.steps + start))};
    }

    [[gnu::always_inline]] bool run_along(Stride ids, std::uint64_t count, Gain gain) {
      if (distance(ids.at(count - 1), own_id_) > distance(ids.at(0), own_id_))
        ids = {ids.at(count - 1), -ids.step};
      has_moves = true;
      const Entry* entries = store_.entries;
      typename Fold::Tally local = tally;
      if constexpr (Fold::kAddsUp) {
        // Mostly all options are known, so the test for unknown ones is left until after the loop.
#pragma GCC unroll 4
        for (std::uint64_t i = 0, id = ids.first; i < count; ++i, id += ids.step)
          local.add(entries[id], gain);
        search_.meter_.spend(count / kCellsPerStep);
        if (!local.clear_marks()) return true;
      }
      std::uint64_t i = 0;
      for (std::uint64_t id = ids.first; i < count && !local.is_settled(); ++i, id += ids.step) {
        const Entry entry = entries[id];
        if (entry >= kLeastResult) [[likely]] {
          local.add(entry, gain);
        } else if (!wait_for(static_cast<StateId>(id), gain)) {
          break;
        }
      }
      tally = local;
      search_.meter_.spend(i / kCellsPerStep);
      return i == count && !tally.is_settled();
    }

    /// The quick way through a run of splits in two. False if it is not one, or has an unknown state.
    [[gnu::always_inline]] bool add_known_pairs(const MoveRun& moves) {
      if constexpr (Fold::kAddsUp) {
        if (moves.first.size() != 2) return false;
        const Stride a = stride_of(moves, 0);
        const Stride b = stride_of(moves, 1);
        const Entry* entries = store_.entries;
        const typename Fold::Tally local = tally;
        search_.meter_.spend(2 * moves.count / kCellsPerStep);
        for (std::uint64_t i = 0, count = moves.count; i < count; ++i) {
          const Entry first = entries[a.at(i)];
          const Entry second = entries[b.at(i)];
          if (first < kLeastResult || second < kLeastResult) return false;
          local.add(Fold::sum(first, second), Gain(0));
        }
        has_moves = true;
      }
      return Fold::kAddsUp;
    }

    DepthFirst& search_;
    /// For an array this is a copy of the store, which stays in registers.
    Store::Handle store_;
    StateId own_id_;
  };

  static StateId distance(StateId a, StateId b) { return a > b ? a - b : b - a; }

  /// Solves a state, or puts it on the path. Gives the next to visit.
  template <typename Space>
  [[gnu::always_inline]] StateId visit(Space& space, StateId id, StateId root) {
    meter_.spend();
    const auto state = store_.state(id);
    if constexpr (requires { space.twin_of(state); }) {
      if (const WordRow twin = space.twin_of(state); twin.data() != nullptr)
        return follow(id, store_.id_of(twin), root);
    }
    unknown_.make_room(kLeastRoom);
    Pass pass(*this, id);
    if constexpr (Store::kIsArray) {
      // This tells the compiler that numbers which a move leaves unchanged need no test of their bounds.
      if (!pass.store().holds(state)) __builtin_unreachable();
    }
    const bool ends_in_win = space.list_moves(state, pass);
    if (pass.waiting == 0 || pass.tally.is_settled()) {
      unknown_.pop(pass.waiting);
      // An empty tally gives the value of a state without moves too.
      conclude(id,
               Fold::kAddsUp || pass.has_moves ? fold_.result(pass.tally) : fold_.without_moves(ends_in_win));
    } else {
      order_options(id, unknown_.end() - pass.waiting, unknown_.end() - 1);
      path_.push({id, pass.is_complete ? pass.waiting : -pass.waiting, fold_.summarise(pass.tally)});
      store_[id] = kOnPath;
    }
    return next_to_visit(root);
  }

  /// The top option is visited first. It is the first move's option, or in an array the farthest one: play
  /// there is mostly nearer its end, so the other options then find their own options solved.
  void order_options(StateId id, Option* first, Option* last) const {
    if (!Store::kIsArray && goes_backwards) return;
    if (Store::kIsArray && !fold_.stops_early() && distance(last->id, id) > distance(first->id, id)) return;
    for (; first < last; ++first, --last) {
      const Option other = *last;
      *last = *first;
      *first = other;
    }
  }

  /// Gives a state the result of its twin, or has it wait for the twin.
  StateId follow(StateId id, StateId twin, StateId root) {
    if (store_[twin] >= kLeastResult) {
      conclude(id, store_[twin]);
      return next_to_visit(root);
    }
    path_.push({id, 0, fold_.begin_summary()});
    store_[id] = kOnPath;
    return twin;
  }

  /// Takes solved states off the path, up to one that needs a visit or has an option that does.
  [[gnu::always_inline]] StateId next_to_visit(StateId root) {
    while (!path_.empty()) {
      Frame& frame = path_.top();
      const bool is_complete = frame.waiting > 0;
      auto summary = frame.summary;
      // 1. Fold in the options that have been solved, up to the first that has not.
      std::int32_t waiting = is_complete ? frame.waiting : -frame.waiting;
      for (; waiting > 0 && !summary.is_settled(); --waiting, unknown_.pop()) {
        const Option& option = unknown_.top();
        const Entry entry = store_[option.id];
        if (entry < kLeastResult) {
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
      store_[id] = kUnvisited;
      const Entry result = is_complete || summary.is_settled() ? summary.result() : Entry{kUnvisited};
      if (result == kUnvisited) return id;
      conclude(id, result);
    }
    return root;
  }

  Fold fold_;
  Store& store_;
  Meter& meter_;
  Stack<Frame> path_;
  Stack<Option> unknown_;
  std::uint64_t solved_ = 0;
  StateId root_ = 0;
};

}  // namespace nimber
