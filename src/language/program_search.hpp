// The search on a program's positions as machine words: in an array while they fit one, and else hashed.
#pragma once

#include "language/interpreter.hpp"
#include "search/searcher.hpp"

namespace nimber {

/// The notation names a position whose search is too large.
std::shared_ptr<Searcher> make_program_searcher(std::shared_ptr<Interpreter> interpreter,
                                                std::shared_ptr<const Notation> notation, Budget& budget);

}  // namespace nimber
