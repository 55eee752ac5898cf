// Finds the lists of a position whose order does not matter.
#pragma once

#include "language/form/program.hpp"

namespace nimber::rewrite {

/// True only if every reordering of that list has the same ends, and the same moves up to a reordering.
bool is_order_free(const Program& program, std::size_t field);

}  // namespace nimber::rewrite
