// Something to show of a game when nobody has named a position or a size.
#pragma once

#include "solver/table.hpp"

namespace nimber {

/// A small position with a few moves. Empty if none is found.
std::optional<Position> sample_position(const GamePointer& game, Budget& budget);

/// Hands over larger and larger tables, up to the range's end, for as long as they are quick and the rules
/// allow them. `use` may be stopped at any point. Throws only if the smallest fails.
void try_growing_tables(const Domain& domain, TableRange range, Budget& budget,
                        absl::FunctionRef<void(Table&)> use);

}  // namespace nimber
