// The search on positions that are a few small numbers. Its machine code has the whole descent in it.
#pragma once

#include "language/search/program_space.hpp"
#include "search/search.hpp"
#include "search/state_array.hpp"

namespace nimber {

/// Adapts a search's own sink to the MoveSink that the interpreter calls.
template <typename Sink>
class SinkOf final : public MoveSink {
 public:
  explicit SinkOf(Sink& sink) : sink_(sink) {}

  bool move(WordRow state, Word gain) override { return sink_.move(state, gain); }
  bool split(const WordStates& states) override { return sink_.split(states); }
  bool run(const MoveRun& moves) override { return sink_.run(moves); }

 private:
  Sink& sink_;
};

/// The fold's type, as generated C++ spells it.
template <typename Fold>
std::string name_of_fold() {
  if (std::is_same_v<Fold, WinFold>) return "WinFold";
  if (std::is_same_v<Fold, LengthFold>) return "LengthFold";
  return fmt::format("{}Fold<std::uint{}_t>", Fold::kAddsUp ? "Mex" : "Score",
                     8 * sizeof(typename Fold::Entry));
}

template <typename Fold>
class ArraySearch {
 public:
  using Entry = typename Fold::Entry;

  ArraySearch(const ProgramPointer& program, TwinFinder* twins, Fold fold, Budget& budget)
      : budget_(budget),
        interpreter_(program, budget, Listing::for_search),
        twins_(twins),
        module_([this] { return translate(interpreter_, name_of_fold<Fold>()); }, budget),
        array_(program->arity(), budget),
        search_(std::move(fold), array_.store, budget) {}

  /// Enlarges the array to hold the position. False if it would not fit.
  bool reach(WordRow position) {
    if (store().find(position) != ArrayStore<Entry>::kOutside) return true;
    search_.abandon();
    return array_.lay_out(array_.sides_for(position), store(),
                          [&](StateId id, Entry entry) { store()[id] = entry; });
  }

  /// Takes over all that a search with narrower entries has solved.
  template <typename OldFold>
  bool take_over(ArraySearch<OldFold>& old) {
    old.abandon();
    ArraySides sides{};
    std::ranges::copy(old.store().sides, sides.begin());
    return array_.lay_out(sides, old.store(), [&](StateId id, typename OldFold::Entry entry) {
      search_.conclude(id, Fold::entry_of(OldFold::code_of(entry)));
    });
  }

  /// Empty if play leaves every array that would fit. Throws Stop::narrow_entry.
  std::optional<Word> evaluate(WordRow position) {
    // A search that leaves the array starts again in a larger one. Play rarely goes far beyond its start.
    for (Words outside; reach(outside.empty() ? position : WordRow(outside));) {
      try {
        return descend(store().id_of(position));
      } catch (const Stop reason) {
        if (reason == Stop::narrow_entry) throw;
        if (reason == Stop::fault) report_fault();
        if (reason == Stop::outside_array) outside.assign(store().numbers, store().numbers + position.size());
      } catch (const Fault&) {
        report_fault();
      }
    }
    return std::nullopt;
  }

  std::optional<Word> known(WordRow position) {
    const StateId id = store().find(position);
    if (id == ArrayStore<Entry>::kOutside || store()[id] < kLeastResult) return std::nullopt;
    return Fold::code_of(store()[id]);
  }

  [[nodiscard]] std::uint64_t states_solved() const { return search_.states_solved(); }
  ArrayStore<Entry>& store() { return array_.store; }
  void abandon() { search_.abandon(); }

  // The rest is the Space that DepthFirst uses while the rules are interpreted.

  bool hands_over() { return module_.template entry<NativeDescent>() != nullptr; }

  template <typename Sink>
  bool list_moves(WordRow position, Sink& sink) {
    SinkOf<Sink> wrapped(sink);
    return module_.interpret([&] { return interpreter_.list_moves(position, wrapped); });
  }
  WordRow twin_of(WordRow position) { return twins_ == nullptr ? WordRow() : twins_->twin_of(position); }
  [[nodiscard]] std::string describe(WordRow position) const {
    return describe_position(interpreter_.program(), position);
  }

 private:
  [[noreturn]] void report_fault() {
    report_native_fault(interpreter_, {store().numbers, store().size()}, budget_);
  }

  Word descend(StateId root) {
    return solve_root(search_, store(), root, *this, [&](StateId next) {
      NativeDescent* const native = module_.template entry<NativeDescent>();
      return native == nullptr ? search_.descend(*this, root, next)
                               : native(interpreter_, budget_, twins_, &search_, root, next);
    });
  }

  Budget& budget_;
  Interpreter interpreter_;
  TwinFinder* twins_;
  NativeModule module_;
  StateArray<Entry> array_;
  DepthFirst<Fold, ArrayStore<Entry>> search_;
};

}  // namespace nimber
