// Any input must end in an answer or in one of nimber's own errors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/budget.hpp"

namespace nimber::testing {

constexpr Limits kFuzzLimits{.seconds = 0.02, .bytes = 64 << 20, .threads = 1};

template <typename Work>
int fuzz(const std::uint8_t* data, std::size_t size, Work work) {
  Budget budget(kFuzzLimits);
  try {
    work(std::string_view(reinterpret_cast<const char*>(data), size), budget);
  } catch (const Error&) {
    return 0;
  }
  return 0;
}

}  // namespace nimber::testing
