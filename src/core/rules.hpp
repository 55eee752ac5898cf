// The rules of a game: which moves there are, and nothing about who wins.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstddef>
#include <cstdint>

#include "core/generator.hpp"
#include "core/integer_math.hpp"
#include "nimber/nimber.hpp"

namespace nimber {

/// A move in one component: a heap, a token, or whatever else is played independently of the rest.
struct Move {
  Move() = default;
  explicit Move(NumberSpan numbers) : after(numbers.begin(), numbers.end()) {}

  template <typename... Number>
  static Move to(Number... numbers) {
    Move move;
    (move.after.emplace_back(std::move(numbers)), ...);
    return move;
  }

  friend bool operator==(const Move&, const Move&) = default;

  /// What the component becomes, as the next player sees it. A split leaves several components.
  absl::InlinedVector<Integer, 3> after;
  /// What the mover scores.
  std::int64_t gain = 0;
};

class Rules {
 public:
  /// The arity of a game whose numbers, however many, form one component.
  static constexpr std::size_t kWholeList = 0;

  virtual ~Rules() = default;

  /// How many numbers describe one component.
  [[nodiscard]] virtual std::size_t arity() const { return 1; }

  /// Every move once, by heap and then smallest take.
  [[nodiscard]] virtual Generator<Move> moves(NumberSpan component) const = 0;

  /// Whether a component without moves is a win for the player to move, in normal play.
  [[nodiscard]] virtual bool ends_in_win(NumberSpan /*component*/) const { return false; }

  [[nodiscard]] std::size_t component_count(NumberSpan numbers) const {
    return arity() == kWholeList ? 1 : numbers.size() / arity();
  }
  [[nodiscard]] NumberSpan component(NumberSpan numbers, std::size_t index) const {
    return arity() == kWholeList ? numbers : numbers.subspan(index * arity(), arity());
  }
};

inline Winner first_if(bool mover_wins) { return mover_wins ? Winner::first : Winner::second; }

}  // namespace nimber
