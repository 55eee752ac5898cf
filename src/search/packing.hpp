// States of machine words as bytes: their length and then their numbers, seven bits in each byte.
#pragma once

#include <iterator>

#include "core/stack.hpp"
#include "model/word_states.hpp"

namespace nimber::packing {

inline std::size_t most_bytes(WordRow state) { return 10 * (state.size() + 1); }

inline std::uint8_t* pack_number(std::uint64_t number, std::uint8_t* at) {
  for (; number >= 0x80; number >>= 7) *at++ = static_cast<std::uint8_t>(number | 0x80);
  *at = static_cast<std::uint8_t>(number);
  return at + 1;
}

inline Word unpack_number(const std::uint8_t*& at) {
  std::uint64_t number = 0;
  int shift = 0;
  for (; *at >= 0x80; shift += 7) number |= std::uint64_t{*at++ & 0x7FU} << shift;
  return static_cast<Word>(number | std::uint64_t{*at++} << shift);
}

/// Writes the low byte of each number, and returns all of their bits together.
std::uint64_t narrow_by_vectors(WordRow state, std::uint8_t* bytes);

/// Returns the number of bytes. Mostly each number takes one.
inline std::size_t pack(WordRow state, std::uint8_t* start) {
  std::uint8_t* __restrict at = pack_number(std::ssize(state), start);
  const bool is_long = state.size() >= 64;
  std::uint64_t bits = is_long ? narrow_by_vectors(state, at) : 0;
  for (std::size_t i = 0; !is_long && i < state.size(); ++i) {
    bits |= state[i];
    at[i] = static_cast<std::uint8_t>(state[i]);
  }
  if (bits < 0x80) return static_cast<std::size_t>(at - start) + state.size();
  for (const Word number : state) at = pack_number(number, at);
  return static_cast<std::size_t>(at - start);
}

inline WordRow unpack(const std::uint8_t* at, Stack<Word>& state) {
  state.clear();
  state.extend(static_cast<std::size_t>(unpack_number(at)));
  for (Word& number : state) number = unpack_number(at);
  return state;
}

}  // namespace nimber::packing
