// A sum of games, each with its states, and whose move it is.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "games/game.hpp"

namespace nimber {

struct Part {
  GamePointer game;
  StateList states;
};

struct Position {
  static Position of_one(GamePointer game, StateView state) {
    return {{{std::move(game), StateList::of_one(Numbers(state.begin(), state.end()))}}};
  }

  [[nodiscard]] const Game& game(Place place) const { return *parts[place.part].game; }
  [[nodiscard]] StateView state(Place place) const { return parts[place.part].states[place.state]; }
  [[nodiscard]] Generator<Move> moves(Place place) const {
    return game(place).rules->moves(state(place), to_move);
  }

  /// As `Notation::words_for` gives them.
  [[nodiscard]] std::vector<std::string> words_for(const PlacedMove& move) const {
    const Game& own = game(move.place);
    return own.notation->words_for(state(move.place), own.positive ? opponent_of(to_move) : to_move,
                                   move.move);
  }

  /// Calls `visit(place, game, state)` for every state, in order.
  template <typename Visit>
  void each_state(Visit visit) const {
    for (std::size_t part = 0; part < parts.size(); ++part) {
      const auto& [game, states] = parts[part];
      for (std::size_t i = 0; i < states.size(); ++i) visit(Place{part, i}, *game, states[i]);
    }
  }

  /// Whether it is one state of one game.
  [[nodiscard]] bool is_lone() const { return parts.size() == 1 && parts[0].states.size() == 1; }
  /// Whether all parts have the same rules.
  [[nodiscard]] bool is_of_one_game() const;
  [[nodiscard]] bool can_cycle() const;
  [[nodiscard]] bool has_partizan_part() const;
  /// Whether Left and Right are told apart, as they also are in any difference.
  [[nodiscard]] bool is_partizan() const;
  [[nodiscard]] Notes notes() const { return lists ? lists->notes() : Notes(); }

  [[nodiscard]] std::string text(Detail detail) const;
  [[nodiscard]] std::string text_after(const PlacedMove& move, Detail detail) const;
  [[nodiscard]] std::string describe(const PlacedMove& move, Detail detail) const;
  [[nodiscard]] Position after(const PlacedMove& move) const;

  std::vector<Part> parts;
  Side to_move = Side::left;
  /// Keeps the numbers charged to the Budget, and has the notes on how they were read.
  std::shared_ptr<ListReader> lists{};
  /// The position was typed with "left" or "right", which tells the players apart in any game.
  bool names_side = false;
};

/// Converts states to how they are typed and shown on that side's turn. It is its own inverse.
StateList as_seen_by(Side side, const Game& game, const StateRange& states);

/// In "nim 3 + 3" the last part is an integer, but is more likely meant as a heap. Finds such a part, unless
/// something else shows that the sum is partizan. `text_of` gives a part as it is written.
std::optional<std::size_t> find_loose_number(const Position& position,
                                             absl::FunctionRef<std::string(std::size_t)> text_of);

/// A partizan position opens with this word when it is Right's move.
constexpr std::string_view kRightMoves = "right";

}  // namespace nimber
