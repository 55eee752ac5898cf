#pragma once

#include <cstdint>

namespace nimber {

/// Exact for every 64-bit number.
bool is_prime(std::int64_t number);

}  // namespace nimber
