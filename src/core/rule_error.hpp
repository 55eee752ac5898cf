// The errors that come from a game's rules, and not from what was asked about them.
#pragma once

#include <absl/functional/function_ref.h>

#include "nimber/errors.hpp"

namespace nimber {

/// The rules cannot be read, or they fail at some position. Rules are often written for small positions only,
/// so work that chooses its own positions may go on after one.
class RuleError : public InputError {
 public:
  using InputError::InputError;
};

/// A number does not fit in 64 bits.
class Overflow : public RuleError {
 public:
  using RuleError::RuleError;
};

/// A law that the user gave is wrong, and the message shows where.
class Refuted : public InputError {
 public:
  using InputError::InputError;
};

/// Runs the work, and says whether the rules failed in it.
inline bool rules_fail_in(absl::FunctionRef<void()> work) {
  try {
    work();
    return false;
  } catch (const RuleError&) {
    return true;
  }
}

}  // namespace nimber
