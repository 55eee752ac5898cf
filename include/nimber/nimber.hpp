// The whole public API: typed calls for the four core games, and `solve` for any position in text.
// Every function throws InputError on bad input and LimitError past a limit. Calls share no state.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nimber/errors.hpp"
#include "nimber/integer.hpp"

namespace nimber {

/// The first player is the one who moves next.
enum class Winner : std::uint8_t { first, second, draw };

struct HeapMove {
  std::size_t heap = 0;  ///< Counted from 0.
  Integer take;
  friend bool operator==(const HeapMove&, const HeapMove&) = default;
};

struct HeapSolution {
  Winner winner = Winner::second;
  Integer value;  ///< The Grundy value.
  std::vector<HeapMove> winning_moves;
};

/// Nim: take any number from one heap.
HeapSolution solve_nim(const std::vector<Integer>& heaps);

/// Bash: take 1 to `most` from one heap.
HeapSolution solve_bash(const Integer& most, const std::vector<Integer>& heaps);

struct WythoffMove {
  Integer take_from_a;
  Integer take_from_b;
  friend bool operator==(const WythoffMove&, const WythoffMove&) = default;
};

struct WythoffSolution {
  Winner winner = Winner::second;
  std::vector<WythoffMove> winning_moves;
};

/// Wythoff: take any number from one heap, or the same from both.
WythoffSolution solve_wythoff(const Integer& a, const Integer& b);

struct PurchaseSolution {
  Winner winner = Winner::second;
  std::vector<std::size_t> winning_item_counts;  ///< How many items to buy, ascending.
};

/// The purchase game: buy the next one or more items with your own coins.
PurchaseSolution solve_purchase(const std::vector<Integer>& prices, const Integer& mover_coins,
                                const Integer& other_coins);

struct SolveOptions {
  bool misere = false;
  std::size_t max_moves = 20;  ///< How many moves to list, if the limits allow; SIZE_MAX for all or an error.
  double time_limit_seconds = 10;  ///< 0 for none.
  std::size_t memory_limit = 0;    ///< In bytes; 0 for half of what the process may have.
  std::string rules{};             ///< The text of a rule file. That game is named "rules".
};

struct NamedMove {
  std::string text;  ///< "take 2 from heap 1"
  std::string to;    ///< "nim 1 4 5": a position that `solve` accepts.
};

struct Solution {
  std::string position;
  Winner winner = Winner::second;
  std::optional<Integer> value;               ///< Empty if there is none, or it is out of reach.
  std::optional<Integer> winning_move_count;  ///< Empty if it is out of reach.
  std::vector<NamedMove> winning_moves;
  std::vector<NamedMove> drawing_moves;
  std::optional<Integer> length;  ///< Moves under best play, for one part whose play can cycle.
  std::optional<Integer> score;   ///< The first player's lead, in a game with scores.
};

/// Solves a position such as "kayles 1e30 + wythoff 12 20". It opens no file.
Solution solve(std::string_view position, const SolveOptions& options = {});

/// The same, but a value that takes more than a small effort gets the whole time limit.
Solution solve_thoroughly(std::string_view position, const SolveOptions& options = {});

}  // namespace nimber
