// A state is what is played independently of the rest: a heap, a token, a board. It is a list of numbers
// of any length, which only its own game can interpret.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/integer_math.hpp"
#include "core/side.hpp"

namespace nimber {

using State = absl::InlinedVector<Integer, 3>;
using StateView = NumberSpan;

/// The few states that one move leaves.
using States = absl::InlinedVector<State, 2>;

template <typename... Number>
State state_of(Number... numbers) {
  State state;
  (state.emplace_back(std::move(numbers)), ...);
  return state;
}

inline State copy_of(StateView state) { return {state.begin(), state.end()}; }

/// Any number of states in one array. While all have one length, they cost nothing but their numbers.
class StateList {
 public:
  StateList() = default;

  static StateList of_one(Numbers numbers) { return {1, numbers.size(), std::move(numbers)}; }
  static StateList of_one(const State& state) { return of_one(Numbers(state.begin(), state.end())); }
  static StateList in_groups(Numbers numbers, std::size_t length) {
    return {numbers.size() / length, length, std::move(numbers)};
  }

  void push_back(StateView state) {
    if (empty()) length_ = state.size();
    if (state.size() != length_ && starts_.empty()) {
      for (std::size_t i = 0; i <= size_; ++i) starts_.push_back(i * length_);
    }
    numbers_.insert(numbers_.end(), state.begin(), state.end());
    if (!starts_.empty()) starts_.push_back(numbers_.size());
    ++size_;
  }

  void clear() {
    numbers_.clear();
    starts_.clear();
    size_ = 0;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  StateView operator[](std::size_t i) const { return {numbers_.data() + start(i), start(i + 1) - start(i)}; }

  /// The numbers of all states in a row. For a game on heaps, these are the heaps.
  [[nodiscard]] NumberSpan numbers() const { return numbers_; }

 private:
  StateList(std::size_t size, std::size_t length, Numbers&& numbers)
      : numbers_(std::move(numbers)), size_(size), length_(length) {}

  [[nodiscard]] std::size_t start(std::size_t i) const { return starts_.empty() ? i * length_ : starts_[i]; }

  Numbers numbers_;
  std::size_t size_ = 0;
  std::size_t length_ = 0;
  std::vector<std::size_t> starts_;
};

/// A view of states: a list, the result of a move, or a list with one state replaced by such a result.
class StateRange {
 public:
  StateRange(const StateList& list) : list_(&list), replaced_(list.size()), size_(list.size()) {}
  StateRange(const States& states) : replacement_(states), size_(states.size()) {}
  StateRange(const StateList& list, std::size_t replaced, const States& replacement)
      : list_(&list),
        replaced_(replaced),
        replacement_(replacement),
        size_(list.size() - 1 + replacement.size()) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  StateView operator[](std::size_t i) const {
    if (i < replaced_) return (*list_)[i];
    if (i - replaced_ < replacement_.size()) return replacement_[i - replaced_];
    return (*list_)[i + 1 - replacement_.size()];
  }

 private:
  const StateList* list_ = nullptr;
  std::size_t replaced_ = 0;
  std::span<const State> replacement_;
  std::size_t size_;
};

}  // namespace nimber
