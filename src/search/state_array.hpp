// The memory of an ArrayStore, which grows as play goes beyond its sides.
#pragma once

#include <algorithm>
#include <array>
#include <memory>

#include "core/integer_math.hpp"
#include "core/zero_pages.hpp"
#include "search/array_store.hpp"

namespace nimber {

using ArraySides = std::array<Word, kMostArraySides>;

template <typename Entry>
class StateArray {
 public:
  StateArray(std::size_t length, Budget& budget) : store{length}, budget_(budget) {}

  /// Sides with room for a state. A side that has to grow at least doubles.
  [[nodiscard]] ArraySides sides_for(WordRow state) const {
    ArraySides sides{};
    for (std::size_t i = 0; i < store.length; ++i) {
      sides[i] = state[i] < store.sides[i]
                     ? store.sides[i]
                     : std::max(std::min(state[i], kMostEntries) + 1, 2 * store.sides[i]);
    }
    return sides;
  }

  /// Starts afresh with these sides, and gives `keep` the new id of each entry of `old` that is not 0.
  /// `old` may be this array's own store. False, with nothing changed, if the sides cannot fit.
  template <typename OldEntry>
  bool lay_out(const ArraySides& sides, ArrayStore<OldEntry> old, auto keep) {
    Integer volume = 1;
    for (const Word side : std::span(sides).first(store.length)) volume *= side;
    if (volume > kMostEntries ||
        !budget_.has_room(saturated_size(volume), sizeof(Entry) + sizeof(Entry) / 4 + 1))
      return false;
    StateId old_volume = 1;
    for (const Word side : std::span(old.sides, old.length)) old_volume *= static_cast<StateId>(side);
    // The copy cannot be stopped, and reads all of an array that play has hardly touched.
    budget_.require_time(old_volume / kEntriesPerSecond);
    const std::size_t bytes = saturated_size(volume) * sizeof(Entry);
    budget_.spend(kStepsToMap + old_volume / 16 + std::min(bytes, kMostHugePages) / 1024);
    const auto old_pages =
        std::exchange(pages_, std::make_unique<ZeroPages>(bytes, budget_, bytes > kMostHugePages));
    store.entries = static_cast<Entry*>(pages_->data());
    std::ranges::copy(sides, store.sides);

    const auto row_length = static_cast<StateId>(old.sides[old.length - 1]);
    for (StateId row = 0; row < old_volume; row += row_length) {
      const StateId first = store.find(old.state(row));
      for (StateId i = 0; i < row_length; ++i) {
        if (old[row + i] != 0) keep(first + i, old[row + i]);
      }
    }
    return true;
  }

  ArrayStore<Entry> store;

 private:
  static constexpr double kEntriesPerSecond = 5e8;
  static constexpr Steps kStepsToMap = 500;
  static constexpr std::size_t kMostHugePages = 256 << 20;
  static constexpr Word kMostEntries = Word{1} << 31;

  Budget& budget_;
  std::unique_ptr<ZeroPages> pages_;
};

}  // namespace nimber
