// What the library throws. It never prints and never exits.
#pragma once

#include <stdexcept>

namespace nimber {

/// The base of nimber's own exceptions. `what()` names the place and the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Bad input, or a file that cannot be read or written.
class InputError : public Error {
 public:
  using Error::Error;
};

/// The question is sound, but its answer lies past a limit of time, memory or size.
class LimitError : public Error {
 public:
  using Error::Error;
};

}  // namespace nimber
