// What stands between the portable headers and the translated rules in a module. Only modules compile it.
// They link to no C++ library: an error is thrown by the program, through `stop_in_program`.
#pragma once

#include "language/built_ins/checked.hpp"
#include "language/run/machine.hpp"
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

}  // namespace nimber

using namespace nimber;
