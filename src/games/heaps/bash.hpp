// Bash's game: take L to R from one heap. Whatever one player takes, the other can make it L + R,
// so only the remainder counts. Its first L heaps have value 0, the next L value 1, and so on.
#pragma once

#include "core/integer_math.hpp"

namespace nimber {

template <typename Number>
Number bash_value(const Number& heap, const Number& least, const Number& most) {
  return heap % (least + most) / least;
}

}  // namespace nimber
