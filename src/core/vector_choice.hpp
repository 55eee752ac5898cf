// Which of Highway's versions of a function runs. Its own dispatch needs its shared library, and Debian's
// spends 7 ms on timing the clock whenever it is loaded. So only its headers are used.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace nimber {

/// The best first. The last is what the build may assume: NEON on ARM64, and mostly no vectors on x86-64.
enum class VectorSet : std::uint8_t { avx512, avx2, sse4, assumed };

/// Starts as the best set that this processor has. Tests change it to try the others.
VectorSet& vector_set();

/// The versions that were not compiled are null.
template <typename Function>
Function* version_to_run(const std::array<Function*, 4>& versions) {
  auto index = static_cast<std::size_t>(vector_set());
  while (versions[index] == nullptr) ++index;
  return versions[index];
}

}  // namespace nimber

#define NIMBER_VECTOR_CALL(function)                                                    \
  version_to_run<decltype(HWY_STATIC_DISPATCH(function))>(                              \
      {HWY_CHOOSE_AVX3(function), HWY_CHOOSE_AVX2(function), HWY_CHOOSE_SSE4(function), \
       &HWY_STATIC_DISPATCH(function)})
