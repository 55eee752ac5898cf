// The search for games that fall apart. It asks "does this part have the value n?", which is to ask whether
// the part plus a Nim heap of n is lost, and one move can answer that. So it sees few of the positions that a
// whole value would take. See Lemoine and Viennot, "Nimbers are inevitable" (2012), and Beling and Rogalski,
// "On pruning search trees of impartial games" (2020).
#pragma once

#include <memory>

#include "search/parts/part_space.hpp"

namespace nimber {

/// Play went on for longer than the search can follow, perhaps in a cycle.
class TooDeep : public LimitError {
 public:
  using LimitError::LimitError;
};

class PartSearch {
 public:
  /// Adds the parts of a position. Several threads may call it at once.
  using Sum = absl::FunctionRef<void(OptionList&)>;

#ifdef __wasm__
  /// A worker's stack in Chromium holds about 1000.
  static constexpr std::size_t kDeepest = 500;
#else
  static constexpr std::size_t kDeepest = 2500;
#endif

  PartSearch(PartSpace& space, Budget& budget);
  ~PartSearch();

  unsigned value(Sum sum) { return run(sum, OptionList::kAnyValue).value(); }
  bool has_value(Sum sum, unsigned value) { return run(sum, value).is(value); }

  /// The weight of the heaviest part, even if the table has its value.
  int weight(Sum sum);

  /// How many times the moves of a part were listed. With one thread, that is the same on every machine.
  [[nodiscard]] std::uint64_t nodes() const;
  [[nodiscard]] std::size_t parts_stored() const;

 private:
  struct Shared;
  class Worker;

  Knowledge run(Sum sum, unsigned wanted);
  Knowledge run_on(unsigned threads, Sum sum, unsigned wanted);

  std::unique_ptr<Shared> shared_;
  std::unique_ptr<Worker> own_worker_;
};

}  // namespace nimber
