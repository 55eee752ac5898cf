#include "search/state_index.hpp"

#include <absl/hash/hash.h>
#include <absl/types/span.h>

#include <memory>

namespace nimber {

StateIndex::StateIndex(Budget& budget)
    : budget_(budget),
      big_numbers_(budget),
      arena_(&budget),
      states_(&budget),
      slots_(16, &budget),
      small_ids_(&budget) {}

StateIndex::~StateIndex() {
  for (const NumberSpan state : states_) std::ranges::destroy(state);
}

StateId StateIndex::id_of(NumberSpan state) {
  budget_.spend(state.size() + 1);
  if (state.size() == 1 && saturated_size(state[0]) < kSmallNumbers) {
    const std::size_t number = saturated_size(state[0]);
    if (number >= small_ids_.size()) small_ids_.resize(number + 1, kEmpty);
    if (small_ids_[number] == kEmpty) small_ids_[number] = store(state);
    return small_ids_[number];
  }
  while (2 * states_.size() >= slots_.size()) grow();
  const auto hash = static_cast<std::uint32_t>(absl::HashOf(absl::MakeConstSpan(state.data(), state.size())));
  for (std::size_t i = hash;; ++i) {
    Slot& slot = slots_[i & (slots_.size() - 1)];
    if (slot.id == kEmpty) {
      slot = {hash, store(state)};
      return slot.id;
    }
    if (slot.hash == hash && std::ranges::equal(states_[slot.id], state)) return slot.id;
  }
}

StateId StateIndex::store(NumberSpan state) {
  for (const Integer& number : state) big_numbers_.add(boxed_bytes(number));
  Integer* copy =
      std::pmr::polymorphic_allocator<Integer>(&arena_).allocate(std::max<std::size_t>(state.size(), 1));
  states_.emplace_back();
  std::uninitialized_copy_n(state.begin(), state.size(), copy);
  states_.back() = {copy, state.size()};
  return static_cast<StateId>(states_.size() - 1);
}

void StateIndex::grow() {
  if (slots_.size() > UINT32_MAX) throw LimitError("past the limit of 2^31 positions in one search");
  std::pmr::vector<Slot> larger(2 * slots_.size(), &budget_);
  for (const Slot& slot : slots_) {
    if (slot.id == kEmpty) continue;
    std::size_t i = slot.hash;
    while (larger[i & (larger.size() - 1)].id != kEmpty) ++i;
    larger[i & (larger.size() - 1)] = slot;
  }
  slots_ = std::move(larger);
}

}  // namespace nimber
