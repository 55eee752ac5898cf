// The searches on a program's positions as machine words: in an array while they fit one, and else hashed.
#pragma once

#include "language/form/program.hpp"
#include "search/move_graph.hpp"
#include "search/searcher.hpp"

namespace nimber {

/// The notation names a position whose search is too large.
std::shared_ptr<Searcher> make_program_searcher(ProgramPointer program,
                                                std::shared_ptr<const Notation> notation, Budget& budget);

std::unique_ptr<GameGraph> make_program_graph(const ProgramPointer& program, Budget& budget);

}  // namespace nimber
