// Games whose states are a fixed number of coordinates, such as one heap. Their moves are named by the
// numbers before and after, so they share their labels and their notation.
#pragma once

#include <functional>
#include <numeric>

#include "model/notation.hpp"
#include "model/ruleset.hpp"

namespace nimber {

inline constexpr Wording kTake{translatable("take {} from heap {here}")};

/// The move from one state to any number of others, with its label.
Move tuple_move(StateView before, States after);
/// Sets the label of a move whose `after` is filled in.
void label_tuple_move(StateView before, Move& move);

inline Move heap_move(const Integer& heap, Integer rest) {
  Label label(kTake, heap - rest);
  return {std::move(label), state_of(std::move(rest))};
}

/// A single part of 0 is a move that takes the whole heap.
Move heap_move(const Integer& heap, NumberSpan parts);

/// The order of moves, by the numbers that they leave. For one heap: by the take, then by the parts. For more
/// coordinates: moves in one of them first, in their order and with the smallest take first, and splits last.
template <typename Sum, typename Number>
bool comes_before(std::span<const Number> position, std::span<const Number> a, std::span<const Number> b) {
  const auto total = [](auto heaps) { return std::accumulate(heaps.begin(), heaps.end(), Sum{0}); };
  if (position.size() == 1 && total(a) != total(b)) return total(b) < total(a);
  if (a.size() != b.size()) return a.size() < b.size();
  if (a.size() != position.size()) return std::ranges::lexicographical_compare(a, b);
  const auto changes = [&](auto to) {
    return std::pair(
        std::inner_product(position.begin(), position.end(), to.begin(), 0, std::plus{}, std::not_equal_to{}),
        std::ranges::mismatch(position, to).in1);
  };
  return changes(a) != changes(b) ? changes(a) < changes(b) : std::ranges::lexicographical_compare(b, a);
}

/// Rules whose moves come from the functions above, so that a label determines what its move leaves.
class TupleRules : public Ruleset {
 public:
  using Ruleset::Ruleset;

  [[nodiscard]] std::optional<Move> move_called(StateView state, Side side, const Label& label,
                                                Budget& budget) const final;
};

/// Any number of states, each typed as its coordinates.
class TupleNotation final : public Notation {
 public:
  using Name = std::function<std::string(Detail)>;

  /// `start` is the position to use when none is typed.
  explicit TupleNotation(Name name, Vocabulary names = {{"n"}},
                         std::optional<StateList> start = std::nullopt);
  explicit TupleNotation(std::string name, Vocabulary names = {{"n"}},
                         std::optional<StateList> start = std::nullopt);

  [[nodiscard]] std::string name(Detail detail) const override { return name_(detail); }
  [[nodiscard]] StateList read(const Operands& typed) const override;
  [[nodiscard]] std::string describe(const Label& label, std::size_t index, Detail detail) const override;
  [[nodiscard]] Board board(const StateList& states) const override;

 private:
  Name name_;
  std::optional<StateList> start_;
};

}  // namespace nimber
