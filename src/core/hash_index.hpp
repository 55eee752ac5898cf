// Finds the ids of keys that are kept elsewhere.
//
// Abseil's tables do not survive an allocator that throws, which the Budget does by design. A refused
// allocation leaves this table unchanged.
#pragma once

#include <optional>
#include <vector>

#include "core/budget.hpp"

namespace nimber {

class HashIndex {
 public:
  using Id = std::uint32_t;

  explicit HashIndex(Budget& budget) : budget_(budget), slots_(16, &budget) {}

  /// `is_key(id)` says whether that id belongs to the key with this hash.
  [[nodiscard]] std::optional<Id> find(std::size_t hash, auto is_key) const {
    const Id id = slots_[slot_for(hash, is_key)].id;
    return id == kFree ? std::nullopt : std::optional(id);
  }

  /// For a new key, `keep()` stores it and gives its id.
  Id find_or_add(std::size_t hash, auto is_key, auto keep) {
    if (2 * used_ >= slots_.size()) grow();
    Slot& slot = slots_[slot_for(hash, is_key)];
    if (slot.id == kFree) {
      slot = {static_cast<std::uint32_t>(hash), static_cast<Id>(keep())};
      ++used_;
    }
    return slot.id;
  }

 private:
  static constexpr Id kFree = UINT32_MAX;
  struct Slot {
    std::uint32_t hash = 0;
    Id id = kFree;
  };

  /// The slot that has the key, or else the free one where it belongs.
  [[nodiscard]] std::size_t slot_for(std::size_t hash, auto is_key) const {
    for (std::size_t i = hash;; ++i) {
      const Slot& slot = slots_[i &= slots_.size() - 1];
      if (slot.id == kFree || (slot.hash == static_cast<std::uint32_t>(hash) && is_key(slot.id))) return i;
    }
  }

  void grow() {
    if (slots_.size() > UINT32_MAX) throw LimitError(tr("past the limit of 2^31 states in one table"));
    std::pmr::vector<Slot> larger(2 * slots_.size(), &budget_);
    for (const Slot& slot : slots_) {
      if (slot.id == kFree) continue;
      budget_.spend();
      std::size_t i = slot.hash;
      while (larger[i & (larger.size() - 1)].id != kFree) ++i;
      larger[i & (larger.size() - 1)] = slot;
    }
    slots_ = std::move(larger);
  }

  Budget& budget_;
  std::pmr::vector<Slot> slots_;
  std::size_t used_ = 0;
};

}  // namespace nimber
