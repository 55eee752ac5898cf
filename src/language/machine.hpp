// What machine code needs of the interpreter that it takes over from. Portable.
#pragma once

#include "core/meter.hpp"
#include "model/word_states.hpp"

namespace nimber {

using Register = std::uint32_t;
using Address = std::uint32_t;

class Machine {
 public:
  /// Puts the fields of a position in their registers.
  virtual void enter(WordRow position) = 0;

  /// Does an instruction that calls a function or builds a list, with these numbers for its operands.
  virtual Word perform(Address address, Word a, Word b, Word c, Word d) = 0;

  // The registers. Machine code keeps its own numbers, and reads only constants and coordinates here.
  Word* numbers = nullptr;
  WordRow* lists = nullptr;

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
