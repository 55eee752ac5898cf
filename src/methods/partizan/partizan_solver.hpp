// Normal play of a sum with partizan parts. It keeps what it finds, so the cells of a table share their work.
#pragma once

#include "methods/partizan/cutoff_search.hpp"
#include "positions/position.hpp"

namespace nimber {

/// Any function throws CycleError if it finds that play can come back.
class PartizanSolver {
 public:
  explicit PartizanSolver(Budget& budget) : budget_(budget) {}

  /// By forms or by search, whichever is quicker.
  bool wins_first(const Position& position, Side side);
  Form form_of(const Position& position);
  void solve(const Position& position, const Question& question, Verdict& verdict);

  /// Forms from this store stay valid only until the next question.
  PieceForms& values() { return memory().values; }

 private:
  struct Memory {
    explicit Memory(Budget& budget) : values(budget), search(values) {}

    PieceForms values;
    CutoffSearch search;
  };

  Memory& memory() { return memory_ ? *memory_ : memory_.emplace(budget_); }
  /// If the work meets a limit while much memory is in use, frees all that was found before it rethrows.
  void run_or_free_memory(absl::FunctionRef<void()> work);

  SplitSum forms_of(const Position& position);
  bool search(const Position& position, Side side);
  Technique decide(const Position& position, Side side, bool wants_form, bool& wins);
  void add_value(const Position& position, Verdict& verdict);

  Budget& budget_;
  std::optional<Memory> memory_;
};

/// The position's value must have been found.
void explain_forms(const Position& position, const PartizanValue& value, Explanation& out, Budget& budget);

}  // namespace nimber
