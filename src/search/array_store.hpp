// The store for states of a fixed length whose numbers are small: see depth_first.hpp. Portable.
#pragma once

#include "model/word_states.hpp"
#include "search/stop.hpp"

namespace nimber {

using StateId = std::uint32_t;

/// The `Length` of a store whose length is known only at run time. A fixed length lets loops unroll.
constexpr std::size_t kAnyLength = 0;
constexpr std::size_t kMostArraySides = 8;

/// An id is an index into an array of several dimensions. The memory belongs to a StateArray.
template <typename Entry, std::size_t Length = kAnyLength>
struct ArrayStore {
  using Handle = ArrayStore;
  static constexpr bool kIsArray = true;
  static constexpr StateId kOutside = UINT32_MAX;

  [[nodiscard]] std::size_t size() const {
    return Length != kAnyLength ? Length : length < kMostArraySides ? length : kMostArraySides;
  }

  [[gnu::always_inline, nodiscard]] bool holds(WordRow state) const {
    const std::size_t count = size();
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i) {
      if (state[i] >= sides[i]) [[unlikely]]
        return false;
    }
    return true;
  }

  [[gnu::always_inline, noreturn]] void stop_outside(WordRow state) {
    const std::size_t count = size();
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i) numbers[i] = state[i];
    stop(Stop::outside_array);
  }

  StateId id_of(WordRow state) {
    if (!holds(state)) stop_outside(state);
    return find(state);
  }

  [[gnu::always_inline, nodiscard]] StateId find(WordRow state) const {
    if (!holds(state)) return kOutside;
    const auto id = static_cast<StateId>(offset_by(state.data()));
    if (id == kOutside) __builtin_unreachable();
    return id;
  }

  /// What steps in the numbers, up or down, add to an id.
  [[gnu::always_inline]] Word offset_by(const Word* steps) const {
    Word offset = steps[0];
    const std::size_t count = size();
#pragma GCC unroll 8
    for (std::size_t i = 1; i < count; ++i) offset = offset * sides[i] + steps[i];
    return offset;
  }

  /// The view lasts until the next call.
  WordRow state(StateId id) {
#pragma GCC unroll 8
    for (std::size_t i = size() - 1; i > 0; --i) {
      const auto side = static_cast<StateId>(sides[i]);
      numbers[i] = id % side;
      id /= side;
    }
    numbers[0] = id;
    return {numbers, size()};
  }

  Entry& operator[](std::size_t id) const { return entries[id]; }

  std::size_t length;
  Entry* entries = nullptr;
  Word sides[kMostArraySides]{};  // NOLINT(modernize-avoid-c-arrays)
  /// The last state that was asked for by its id, or that was outside.
  Word numbers[kMostArraySides]{};  // NOLINT(modernize-avoid-c-arrays)
};

}  // namespace nimber
