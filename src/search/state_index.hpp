// Gives each distinct list of numbers a small id: 0, 1, 2, ... in order of first appearance.
#pragma once

#include <absl/hash/hash.h>
#include <absl/types/span.h>

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <vector>

#include "core/hash_index.hpp"
#include "core/integer_math.hpp"
#include "search/array_store.hpp"

namespace nimber {

/// A Number is an Integer or a machine word.
template <typename Number>
class StateIndex {
 public:
  using Key = std::span<const Number>;

  explicit StateIndex(Budget& budget)
      : budget_(budget), arena_(&budget), states_(&budget), index_(budget), small_ids_(&budget) {}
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
    return index_.find_or_add(hash_of(state), matches(state), [&] { return store(state); });
  }

  /// As `id_of`, but a new state stays without an id.
  [[nodiscard]] std::optional<StateId> find(Key state) const {
    const std::size_t number = as_small(state);
    if (number >= kSmallNumbers) return index_.find(hash_of(state), matches(state));
    const StateId id = number < small_ids_.size() ? small_ids_[number] : kEmpty;
    return id == kEmpty ? std::nullopt : std::optional(id);
  }

  /// The view stays valid as long as the index.
  [[nodiscard]] Key operator[](StateId id) const { return states_[id]; }
  [[nodiscard]] std::size_t size() const { return states_.size(); }

 private:
  static constexpr StateId kEmpty = UINT32_MAX;
  static constexpr std::size_t kSmallNumbers = std::size_t{1} << 21;

  static std::size_t as_small(Key state) {
    if (state.size() != 1) return SIZE_MAX;
    if constexpr (std::is_integral_v<Number>) {
      return static_cast<std::size_t>(state[0]);
    } else {
      return saturated_size(state[0]);
    }
  }

  static std::size_t hash_of(Key state) {
    return absl::HashOf(absl::MakeConstSpan(state.data(), state.size()));
  }

  [[nodiscard]] auto matches(Key state) const {
    return [this, state](StateId id) { return std::ranges::equal(states_[id], state); };
  }

  StateId store(Key state) {
    if constexpr (!std::is_integral_v<Number>) {
      has_big_numbers_ = has_big_numbers_ || !std::ranges::all_of(state, is_word);
    }
    Number* copy =
        std::pmr::polymorphic_allocator<Number>(&arena_).allocate(std::max<std::size_t>(state.size(), 1));
    // Both allocations come before the copy, so that a refusal leaves no half of a state.
    if (states_.size() == states_.capacity()) states_.reserve(2 * states_.size() + 1);
    std::uninitialized_copy_n(state.begin(), state.size(), copy);
    states_.emplace_back(copy, state.size());
    return static_cast<StateId>(states_.size() - 1);
  }

  Budget& budget_;
  bool has_big_numbers_ = false;
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::vector<Key> states_;
  HashIndex index_;
  /// A state that is one small number, as a vertex or a heap mostly is, needs no hashing.
  std::pmr::vector<StateId> small_ids_;
};

}  // namespace nimber
