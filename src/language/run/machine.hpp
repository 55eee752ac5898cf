// What machine code needs of the interpreter that it takes over from. Portable.
#pragma once

#include "language/built_ins/list_builder.hpp"

namespace nimber {

using Register = std::uint32_t;
using Address = std::uint32_t;

/// Counts steps in a processor's register, and tells the meter now and then. The interpreter and machine code
/// use it at the same places, so a limit on steps stops both at the same move.
struct Fuel {
  static constexpr Word kFull = 4096;

  [[gnu::always_inline]] void burn(std::size_t steps) {
    if ((left -= static_cast<Word>(steps)) < 0) [[unlikely]]
      leave(false);
  }

  /// A loop over a range counts each round, but checks the fuel only once in kFull rounds and at its end.
  [[gnu::always_inline]] void count() { --left; }
  [[gnu::always_inline]] static Word end_of_stretch(Word first, Word last) {
    return (first | (kFull - 1)) < last ? first | (kFull - 1) : last;
  }

  /// Tells the meter of the steps so far, and passes `result` through.
  [[gnu::always_inline]] bool leave(bool result) {
    if (left != kFull) meter.spend(static_cast<std::size_t>(kFull - left));
    left = kFull;
    return result;
  }

  Meter& meter;
  Word left = kFull;
};

class Machine {
 public:
  /// Puts the fields of a position in their registers.
  virtual void enter(WordRow position) = 0;

  /// Does an instruction that calls a function, with these numbers for its operands.
  virtual Word perform(Address address, Word a, Word b, Word c, Word d) = 0;

  /// Does an `invoke`, whose operands are in the registers.
  virtual void invoke(Address address) = 0;
  /// Does the call at this address, which computes a `let` that does not depend on the position.
  virtual void compute_constant(Address call) = 0;

  // The registers. Machine code keeps its own. It reads constants and coordinates here, and passes lists to
  // `perform`.
  Word* numbers = nullptr;
  WordRow* lists = nullptr;
  ListBuilder* builders = nullptr;

 protected:
  ~Machine() = default;
};

/// Among positions that are equal by symmetry, one is canonical. It is the *twin* of the others.
class TwinFinder {
 public:
  /// The data is null if the position is itself canonical. The view lasts until the next call.
  virtual WordRow twin_of(WordRow position) = 0;

 protected:
  ~TwinFinder() = default;
};

}  // namespace nimber
