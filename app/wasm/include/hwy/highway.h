// Highway 1.0.3 spells out some operations lane by lane for which WebAssembly has an instruction.
// These overloads are a closer match than its templates.
#pragma once

#include_next <hwy/highway.h>

namespace hwy::HWY_NAMESPACE {

HWY_API Vec128<uint8_t> TableLookupBytes(Vec128<uint8_t> bytes, Vec128<uint8_t> from) {
  return {wasm_i8x16_swizzle(bytes.raw, from.raw)};
}

HWY_API Vec128<uint8_t> TableLookupBytesOr0(Vec128<uint8_t> bytes, Vec128<uint8_t> from) {
  return TableLookupBytes(bytes, from);
}

HWY_API size_t StoreMaskBits(Full128<uint8_t> /*tag*/, Mask128<uint8_t> mask, uint8_t* bits) {
  const auto word = static_cast<uint16_t>(wasm_i8x16_bitmask(mask.raw));
  CopyBytes<sizeof word>(&word, bits);
  return sizeof word;
}

}  // namespace hwy::HWY_NAMESPACE
