// The values of Hackenbush with coloured edges, where they need no search.
#pragma once

#include "games/graphs/edge_list.hpp"
#include "games/theory.hpp"

namespace nimber {

std::unique_ptr<FormTheory> make_bush_forms(EdgesPointer edges, Forms& forms);

}  // namespace nimber
