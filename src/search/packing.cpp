// A plain loop, which the compiler turns into vector instructions once for each instruction set.
#include "search/packing.hpp"

#include "core/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/packing.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nimber::packing::HWY_NAMESPACE {
namespace {

std::uint64_t narrow(const Word* words, std::size_t count, std::uint8_t* HWY_RESTRICT bytes) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < count; ++i) {
    bits |= words[i];
    bytes[i] = static_cast<std::uint8_t>(words[i]);
  }
  return bits;
}

}  // namespace
}  // namespace nimber::packing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nimber::packing {

std::uint64_t narrow_by_vectors(WordRow state, std::uint8_t* bytes) {
  return NIMBER_VECTOR_CALL(narrow)(state.data(), state.size(), bytes);
}

}  // namespace nimber::packing
#endif
