// Gives each distinct list of numbers a small id: 0, 1, 2, ... in order of first appearance.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <vector>

#include "core/budget.hpp"
#include "core/integer_math.hpp"

namespace nimber {

using StateId = std::uint32_t;

// Abseil's tables are not safe against an allocator that throws, which the Budget does by design.
class StateIndex {
 public:
  explicit StateIndex(Budget& budget);
  StateIndex(const StateIndex&) = delete;
  StateIndex& operator=(const StateIndex&) = delete;
  ~StateIndex();

  StateId id_of(NumberSpan state);

  /// The view stays valid as long as the index.
  [[nodiscard]] NumberSpan operator[](StateId id) const { return states_[id]; }
  [[nodiscard]] std::size_t size() const { return states_.size(); }

 private:
  static constexpr StateId kEmpty = UINT32_MAX;
  static constexpr std::size_t kSmallNumbers = std::size_t{1} << 21;
  struct Slot {
    std::uint32_t hash = 0;
    StateId id = kEmpty;
  };

  void grow();
  StateId store(NumberSpan state);

  Budget& budget_;
  Reservation big_numbers_;
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::vector<NumberSpan> states_;
  std::pmr::vector<Slot> slots_;
  /// A state that is one small number, as a vertex or a heap mostly is, needs no hashing.
  std::pmr::vector<StateId> small_ids_;
};

}  // namespace nimber
