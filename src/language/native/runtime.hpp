// What stands between the portable headers and the translated rules in a module. Only modules compile it.
// They link to no C++ library: an error is thrown by the program, through `stop_in_program`.
#pragma once

#include "language/checked.hpp"
#include "language/machine.hpp"
#include "search/stop.hpp"

extern "C" {
[[gnu::visibility("default")]] void (*stop_in_program)(nimber::Stop);
}

namespace nimber {

void stop(Stop reason) {
  stop_in_program(reason);
  __builtin_unreachable();
}

void checked::overflow() { stop(Stop::fault); }
void checked::refuse_zero() { stop(Stop::fault); }
void checked::refuse_negative(const char* /*operation*/, Word /*value*/) { stop(Stop::fault); }
void checked::refuse_index(Word /*index*/, std::size_t /*size*/) { stop(Stop::fault); }
void checked::refuse_computed_index(Word /*index*/) { stop(Stop::fault); }
void checked::refuse_base(Word /*base*/) { stop(Stop::fault); }
void checked::refuse_count(std::size_t /*size*/, Word /*wanted*/) { stop(Stop::fault); }

/// Without the hint, the compiler takes the body of a loop with several guards for rare, and slows it.
[[gnu::always_inline]] inline bool skips(bool condition) { return __builtin_expect(condition, false); }

/// Counts steps in a processor's register, and tells the meter now and then.
struct Fuel {
  static constexpr Word kFull = 4096;

  [[gnu::always_inline]] void burn(std::size_t steps) {
    if ((left -= static_cast<Word>(steps)) < 0) [[unlikely]]
      leave(false);
  }

  /// Pays for a stretch of a loop ahead, and gives where that ends.
  [[gnu::always_inline]] Word stretch(Word first, Word last) {
    if (static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first) >= kFull)
      last = first + (kFull - 1);
    burn(static_cast<std::size_t>(last - first) + 1);
    return last;
  }

  [[gnu::always_inline]] bool leave(bool result) {
    if (left != kFull) meter.spend(static_cast<std::size_t>(kFull - left));
    left = kFull;
    return result;
  }

  Meter& meter;
  Word left = kFull;
};

}  // namespace nimber

using namespace nimber;
