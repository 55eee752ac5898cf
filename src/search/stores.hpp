// A store keeps an entry for each state that a search has met, under an id. A new entry is 0.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "core/zero_pages.hpp"
#include "model/word_states.hpp"
#include "search/state_index.hpp"

namespace nimber {

/// For any states.
template <typename Number, typename Entry>
class HashStore {
 public:
  using Key = std::span<const Number>;
  static constexpr bool kIsArray = false;
  static constexpr std::size_t kLength = kAnyLength;
  static constexpr std::size_t kLeastBytesPerState = 48;

  explicit HashStore(Budget& budget) : states_(budget), entries_(&budget) {}

  StateId id_of(Key state) {
    const StateId id = states_.id_of(state);
    if (id >= entries_.size()) entries_.resize(states_.size());
    return id;
  }
  [[nodiscard]] Key state(StateId id) const { return states_[id]; }
  Entry& operator[](StateId id) { return entries_[id]; }

 private:
  StateIndex<Number> states_;
  std::pmr::vector<Entry> entries_;
};

/// What an ArrayStore throws for a state beyond its sides.
struct OutsideArray {};

/// For states of a fixed length whose numbers are small. Equal steps in the numbers are equal steps in ids.
template <typename Entry, std::size_t Length = kAnyLength>
class ArrayStore {
 public:
  static constexpr bool kIsArray = true;
  static constexpr std::size_t kLength = Length;

  ArrayStore(std::size_t length, Budget& budget)
      : budget_(budget), sides_(filled(length, 0)), wanted_(filled(length, 1)), state_(sides_) {}

  StateId id_of(WordSpan state) {
    std::int64_t id = 0;
    for (std::size_t i = 0; i < sides_.size(); ++i) {
      if (state[i] >= sides_[i]) [[unlikely]]
        leave(state);
      id = id * sides_[i] + state[i];
    }
    return static_cast<StateId>(id);
  }

  /// The view lasts until the next call.
  WordSpan state(StateId id) {
    for (std::size_t i = sides_.size() - 1; i > 0; --i) {
      const auto side = static_cast<StateId>(sides_[i]);
      state_[i] = id % side;
      id /= side;
    }
    state_[0] = id;
    return state_;
  }

  Entry& operator[](StateId id) { return entries_[id]; }
  [[nodiscard]] const Entry* entries() const { return entries_; }

  /// Starts afresh with room for the state that was outside. False, with nothing lost, if that cannot fit.
  bool enlarge() {
    Integer volume = 1;
    for (const std::int64_t side : wanted_) volume *= side;
    if (volume > kMostEntries || !budget_.has_room(saturated_size(volume), 2 * sizeof(Entry))) {
      for (std::size_t i = 0; i < sides_.size(); ++i) wanted_[i] = std::max<std::int64_t>(sides_[i], 1);
      return false;
    }
    std::ranges::fill(sides_, 0);
    pages_.reset();
    pages_ = std::make_unique<ZeroPages>(saturated_size(volume) * sizeof(Entry), budget_);
    entries_ = static_cast<Entry*>(pages_->data());
    sides_ = wanted_;
    return true;
  }

  /// Makes room for all numbers up to `last`, if that fits.
  void reserve(std::int64_t last) {
    if (last < std::ranges::min(sides_)) return;
    for (std::int64_t& side : wanted_) side = std::max(side, last + 1);
    enlarge();
  }

 private:
  using Words =
      std::conditional_t<Length == kAnyLength, std::vector<std::int64_t>, std::array<std::int64_t, Length>>;
  static constexpr std::int64_t kMostEntries = std::int64_t{1} << 29;

  static Words filled(std::size_t length, std::int64_t value) {
    Words words{};
    if constexpr (Length == kAnyLength) words.resize(length);
    std::ranges::fill(words, value);
    return words;
  }

  [[noreturn, gnu::cold]] void leave(WordSpan state) {
    for (std::size_t i = 0; i < state.size(); ++i) {
      if (state[i] >= sides_[i]) wanted_[i] = std::max(std::min(state[i], kMostEntries) + 1, 2 * sides_[i]);
    }
    throw OutsideArray{};
  }

  Budget& budget_;
  Words sides_;
  Words wanted_;
  Words state_;
  std::unique_ptr<ZeroPages> pages_;
  Entry* entries_ = nullptr;
};

}  // namespace nimber
