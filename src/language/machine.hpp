// What machine code needs of the interpreter that it takes over from. Portable.
#pragma once

#include "language/list_builder.hpp"

namespace nimber {

using Register = std::uint32_t;
using Address = std::uint32_t;

class Machine {
 public:
  /// Puts the fields of a position in their registers.
  virtual void enter(WordRow position) = 0;

  /// Does an instruction that calls a function, with these numbers for its operands.
  virtual Word perform(Address address, Word a, Word b, Word c, Word d) = 0;

  // The registers. Machine code keeps its own. It reads constants and coordinates here, and passes lists to
  // `perform`.
  Word* numbers = nullptr;
  WordRow* lists = nullptr;
  ListBuilder* builders = nullptr;

 protected:
  ~Machine() = default;
};

/// Chooses one of the positions that are equal by symmetry.
class TwinFinder {
 public:
  /// Its data is null if that is the position itself. The view lasts until the next call.
  virtual WordRow twin_of(WordRow position) = 0;

 protected:
  ~TwinFinder() = default;
};

}  // namespace nimber
