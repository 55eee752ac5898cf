// Why a search cannot go on as it is. Portable.
#pragma once

#include <cstdint>

namespace nimber {

enum class Stop : std::uint8_t {
  outside_array,
  narrow_entry,    ///< A result does not fit the store's entries.
  score_overflow,  ///< `stop` throws this as a RuleError.
  fault,           ///< Machine code has met an error in the rules, which only the interpreter can describe.
};

/// Throws the reason.
[[noreturn, gnu::cold]] void stop(Stop reason);

}  // namespace nimber
