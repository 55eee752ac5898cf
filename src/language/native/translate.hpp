// From Bytecode to C++. The source has only numbers and fixed words, so no user's text can be injected.
#pragma once

#include <string>

#include "language/run/interpreter.hpp"

namespace nimber {

/// The two ways into a module. Each exports one of them.
using NativeListing = bool(Machine& machine, Meter& meter, WordRow position, MoveSink& sink, bool is_right);
using NativeDescent = std::uint32_t(Machine& machine, Meter& meter, TwinFinder* twins, void* search,
                                    std::uint32_t root, std::uint32_t next);

/// A NativeListing for the interpreter's own listing. With a fold's type, spelled in C++, a NativeDescent.
/// The code points into the interpreter, and must not outlive it.
std::string translate(Interpreter& interpreter, std::string_view fold = {});

}  // namespace nimber
