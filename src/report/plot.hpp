// A table as a picture. A large one is binned, so the file stays small.
#pragma once

#include <string>

#include "solver/table.hpp"

namespace nimber {

/// Cells against heap size with the period marked, or a heat map for two coordinates.
/// The width is the most that the area inside the axes may have.
std::string plot_svg(Table& table, Budget& budget, double width = 800);

}  // namespace nimber
