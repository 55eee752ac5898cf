// Normal play of a sum with partizan parts. It remembers what it finds, so the cells of a table share their
// work.
#pragma once

#include "methods/partizan/cutoff_search.hpp"
#include "positions/position.hpp"

namespace nimber {

/// Whatever it is asked throws CycleError if it finds that play can come back.
class PartizanSolver {
 public:
  explicit PartizanSolver(Budget& budget) : budget_(budget) {}

  /// By forms or by search, whichever is quicker.
  bool wins_first(const Position& position, Side side);
  Form form_of(const Position& position);
  void solve(const Position& position, const Question& question, Verdict& verdict);

  /// A form that was given stays valid until the next question.
  PieceForms& values() { return memory().values; }

 private:
  struct Memory {
    explicit Memory(Budget& budget) : values(budget), search(values) {}

    PieceForms values;
    CutoffSearch search;
  };

  Memory& memory() { return memory_ ? *memory_ : memory_.emplace(budget_); }
  /// Runs the work, and gives back all memory if it meets a limit with much of it taken.
  void or_forget(absl::FunctionRef<void()> work);

  SplitSum forms_of(const Position& position);
  bool search(const Position& position, Side side);
  Technique decide(const Position& position, Side side, bool wants_form, bool& wins);
  void add_value(const Position& position, Verdict& verdict);

  Budget& budget_;
  std::optional<Memory> memory_;
};

/// For a position whose value was found.
void explain_forms(const Position& position, const PartizanValue& value, Explanation& out, Budget& budget);

}  // namespace nimber
