// Gives each distinct list of numbers a small id: 0, 1, 2, ... in order of first appearance.
#pragma once

#include <absl/hash/hash.h>
#include <absl/types/span.h>

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <vector>

#include "core/budget.hpp"
#include "core/integer_math.hpp"
#include "search/array_store.hpp"

namespace nimber {

// Abseil's tables are not safe against an allocator that throws, which the Budget does by design.
/// A Number is an Integer or a machine word.
template <typename Number>
class StateIndex {
 public:
  using Key = std::span<const Number>;

  explicit StateIndex(Budget& budget)
      : budget_(budget), arena_(&budget), states_(&budget), slots_(16, &budget), small_ids_(&budget) {}
  StateIndex(const StateIndex&) = delete;
  StateIndex& operator=(const StateIndex&) = delete;
  ~StateIndex() {
    if (!has_big_numbers_) return;
    for (const Key state : states_) std::ranges::destroy(state);
  }

  StateId id_of(Key state) {
    budget_.spend(state.size() + 1);
    if (const std::size_t number = as_small(state); number < kSmallNumbers) {
      if (number >= small_ids_.size()) small_ids_.resize(number + 1, kEmpty);
      if (small_ids_[number] == kEmpty) small_ids_[number] = store(state);
      return small_ids_[number];
    }
    while (2 * states_.size() >= slots_.size()) grow();
    const std::uint32_t hash = hash_of(state);
    Slot& slot = slots_[slot_for(state, hash)];
    if (slot.id == kEmpty) slot = {hash, store(state)};
    return slot.id;
  }

  /// As `id_of`, but a new state stays without an id.
  [[nodiscard]] std::optional<StateId> find(Key state) const {
    const std::size_t number = as_small(state);
    const StateId id = number >= kSmallNumbers      ? slots_[slot_for(state, hash_of(state))].id
                       : number < small_ids_.size() ? small_ids_[number]
                                                    : kEmpty;
    return id == kEmpty ? std::nullopt : std::optional(id);
  }

  /// The view stays valid as long as the index.
  [[nodiscard]] Key operator[](StateId id) const { return states_[id]; }
  [[nodiscard]] std::size_t size() const { return states_.size(); }

 private:
  static constexpr StateId kEmpty = UINT32_MAX;
  static constexpr std::size_t kSmallNumbers = std::size_t{1} << 21;
  struct Slot {
    std::uint32_t hash = 0;
    StateId id = kEmpty;
  };

  static std::size_t as_small(Key state) {
    if (state.size() != 1) return SIZE_MAX;
    if constexpr (std::is_integral_v<Number>) {
      return static_cast<std::size_t>(state[0]);
    } else {
      return saturated_size(state[0]);
    }
  }

  static std::uint32_t hash_of(Key state) {
    return static_cast<std::uint32_t>(absl::HashOf(absl::MakeConstSpan(state.data(), state.size())));
  }

  /// The slot that has the state, or else the empty one where it belongs.
  [[nodiscard]] std::size_t slot_for(Key state, std::uint32_t hash) const {
    for (std::size_t i = hash;; ++i) {
      const Slot& slot = slots_[i &= slots_.size() - 1];
      if (slot.id == kEmpty || (slot.hash == hash && std::ranges::equal(states_[slot.id], state))) return i;
    }
  }

  StateId store(Key state) {
    if constexpr (!std::is_integral_v<Number>) {
      has_big_numbers_ = has_big_numbers_ || !std::ranges::all_of(state, is_word);
    }
    Number* copy =
        std::pmr::polymorphic_allocator<Number>(&arena_).allocate(std::max<std::size_t>(state.size(), 1));
    states_.emplace_back();
    std::uninitialized_copy_n(state.begin(), state.size(), copy);
    states_.back() = {copy, state.size()};
    return static_cast<StateId>(states_.size() - 1);
  }

  void grow() {
    if (slots_.size() > UINT32_MAX) throw LimitError("past the limit of 2^31 positions in one search");
    std::pmr::vector<Slot> larger(2 * slots_.size(), &budget_);
    for (const Slot& slot : slots_) {
      if (slot.id == kEmpty) continue;
      budget_.spend();
      std::size_t i = slot.hash;
      while (larger[i & (larger.size() - 1)].id != kEmpty) ++i;
      larger[i & (larger.size() - 1)] = slot;
    }
    slots_ = std::move(larger);
  }

  Budget& budget_;
  bool has_big_numbers_ = false;
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::vector<Key> states_;
  std::pmr::vector<Slot> slots_;
  /// A state that is one small number, as a vertex or a heap mostly is, needs no hashing.
  std::pmr::vector<StateId> small_ids_;
};

}  // namespace nimber
