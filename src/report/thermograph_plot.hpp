#pragma once

#include <string>

#include "solver/solve.hpp"

namespace nimber {

/// Throws unless the answer has one.
std::string thermograph_svg(const Answer& answer, double width = 520);

}  // namespace nimber
