// Reads a game, or the line through it that --at or --over names.
#pragma once

#include "positions/domain.hpp"
#include "positions/position_reader.hpp"

namespace nimber {

struct LineRequest {
  /// A position with names in it, such as "(3, n)".
  std::optional<std::string> at{};
  /// A parameter that varies, while the position stays the start.
  std::optional<std::string> over{};
};

/// Gives the whole game if the request is empty. The reader must outlive the line.
Domain read_domain(std::string_view text, const LineRequest& request, PositionReader& reader, Budget& budget);

}  // namespace nimber
