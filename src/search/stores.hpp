// A store keeps an entry for each state that a search has met, under an id. A new entry is 0.
// This one takes any states. The others are ArrayStore and PackedStore.
#pragma once

#include <vector>

#include "search/state_index.hpp"

namespace nimber {

template <typename Number, typename Entry>
class HashStore {
 public:
  using Key = std::span<const Number>;
  using Handle = HashStore&;
  static constexpr bool kIsArray = false;

  explicit HashStore(Budget& budget) : states_(budget), entries_(&budget) {}

  StateId id_of(Key state) {
    const StateId id = states_.id_of(state);
    if (id >= entries_.size()) entries_.resize(states_.size());
    return id;
  }
  [[nodiscard]] Key state(StateId id) const { return states_[id]; }
  Entry& operator[](std::size_t id) { return entries_[id]; }

 private:
  StateIndex<Number> states_;
  std::pmr::vector<Entry> entries_;
};

}  // namespace nimber
