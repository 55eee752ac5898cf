// The cells of a table that are neither Grundy values nor winners.
#pragma once

#include <map>

#include "methods/misere/misere_solver.hpp"
#include "methods/partizan/partizan_solver.hpp"

namespace nimber {

enum class Show : std::uint8_t {
  numbers,  ///< Grundy values or scores where the game has them, and else who wins.
  usual,    ///< The same, but the values of a partizan game.
  value,    ///< Those, or in misere play the misere nim-values.
  outcome,
  genus,
};

/// The usual one if the word is absent. An error names the flag.
Show parse_show(const std::optional<std::string>& word, std::string_view flag);

class ShownCells {
 public:
  /// Throws InputError if the game has no such cells.
  ShownCells(Show show, const Game& game, bool misere, Budget& budget);

  [[nodiscard]] Quantity quantity() const { return quantity_; }
  Cell at(const Position& position);

  /// By their codes.
  [[nodiscard]] const std::pmr::vector<std::string>& words() const { return words_; }

 private:
  std::int64_t code_of(const std::string& word);

  Quantity quantity_;
  bool misere_;
  Budget& budget_;
  PartizanSolver partizan_;
  MisereSolver misere_sums_;
  std::pmr::vector<std::string> words_;
  std::pmr::map<std::string, std::int64_t> codes_;
  Reservation memory_;
};

}  // namespace nimber
