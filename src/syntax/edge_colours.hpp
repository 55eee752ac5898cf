// The letter after an edge that says who may cut it: 0-1L, or "0 1 L" in a file.
#pragma once

#include <map>
#include <optional>
#include <span>

#include "core/budget.hpp"
#include "core/side.hpp"

namespace nimber {

/// Empty for an edge of both players.
using Colour = std::optional<Side>;

/// By the end of the number that each follows.
using ColourMarks = std::pmr::map<const char*, Colour>;

/// Blanks out L or B for Left, R for Right, and E or G for either. A column that has other letters too is one
/// of names.
ColourMarks take_colour_marks(std::span<char> text, absl::FunctionRef<void(std::string)> note,
                              Budget& budget);

}  // namespace nimber
