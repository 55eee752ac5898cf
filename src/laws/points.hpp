// The points of a box, one after another.
#pragma once

#include <cstdint>
#include <span>

namespace nimber {

/// Goes on to the next point below the ends. After the last it goes back to the first, and gives false.
inline bool next_point(std::span<std::int64_t> point, std::span<const std::int64_t> ends) {
  for (std::size_t axis = ends.size(); axis-- > 0; point[axis] = 0) {
    if (++point[axis] < ends[axis]) return true;
  }
  return false;
}

}  // namespace nimber
