// Comes before every source of the WebAssembly build, and gives what the engine takes for granted.
#pragma once

// std::uint64_t is then the same type as std::size_t, and not only as wide.
#undef __INT64_TYPE__
#define __INT64_TYPE__ long

// Iterators of std::array and std::string_view are pointers.
#include <version>
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW

// No signal interrupts a call.
#define TEMP_FAILURE_RETRY(call) (call)
