// Laws that a table obeys. Each is fitted on the table's first part, and must then predict the rest.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/budget.hpp"
#include "core/integer_math.hpp"
#include "games/theory.hpp"
#include "heaps/period.hpp"
#include "model/cell.hpp"

namespace nimber {

// The cells of a table of winners, for the player to move.
constexpr std::int64_t kMoverWins = Cell::of(Winner::first).code;
constexpr std::int64_t kMoverLoses = Cell::of(Winner::second).code;
constexpr std::int64_t kDrawn = Cell::of(Winner::draw).code;

/// A table from 0 on: a line of cells, or a square grid row by row.
struct Sample {
  /// How much of each axis a law may be fitted on.
  [[nodiscard]] std::size_t fitted() const { return side / (names.size() == 1 ? 8 : 4); }
  [[nodiscard]] std::int64_t at(std::size_t row, std::size_t column) const {
    return cells[row * side + column];
  }

  Quantity subject;
  std::vector<std::string> names;  ///< One for each axis.
  std::size_t side;
  std::span<const std::int64_t> cells;
  Budget& budget;
};

/// The automaton that a law was proved with.
struct AutomatonFacts {
  /// For programs, and for people.
  std::string base;
  std::string base_in_words;
  /// Without the one that accepts nothing.
  std::size_t states;
  /// Why play ends.
  std::vector<std::string> measures;

  struct State {
    bool accepts;
    /// For each state that it leads to, the columns of digits that lead there.
    std::map<std::size_t, std::vector<std::string>> arrows;
  };
  /// From the start on. Empty if there are too many to draw.
  std::vector<State> drawing{};
  /// What the digits of a column belong to.
  std::vector<std::string> tracks{};
};

/// A misere quotient, with its elements as products of letters.
struct QuotientFacts {
  /// Each letter, and the first part that it stands for.
  std::vector<std::pair<std::string, std::string>> generators{};
  std::vector<std::string> relations;
  std::vector<std::string> losing;
  /// From heap 0 to the end of the first period, or as far as they are known.
  std::vector<std::string> heaps{};
  /// The heaps at which the order rises, each with that order.
  std::vector<std::pair<std::size_t, std::size_t>> growth{};
};

struct Law {
  /// Puts a clause in front of the text. It has been translated, and ends in its comma.
  void open_with(std::string_view words) {
    text = Voice::current().language == Language::english
               ? fmt::format("{} {}{}", words, lower_case(text.substr(0, 1)), text.substr(1))
               : std::string(words) + text;
  }

  std::string_view kind;
  std::string text{};
  /// For a winner, the condition under which the mover loses, or equations for lose(n), which is 1 then.
  std::string formula{};
  /// The whole law in the rule language, exceptions and all. Empty if no expression can say it.
  std::string expression{};
  /// The cell at any coordinates, or nothing where the law is silent.
  std::function<std::optional<Integer>(NumberSpan)> predict{};
  /// Some positions, no larger than the given one, that may have the given cell. May be null.
  std::function<std::vector<Numbers>(const Integer& cell, NumberSpan below)> preimages{};
  /// The numbers that programs read: a period, a base.
  std::vector<std::pair<std::string_view, std::int64_t>> facts{};
  std::optional<Period> period{};
  /// As in ProvedPeriod, for a period that may be too long to walk.
  std::pair<std::size_t, std::size_t> losing_remainders{};
  /// A condition in the rule language, if the law speaks only of the positions that meet it.
  std::string where{};
  /// What it was checked on, if that was no table: "900 positions, with numbers up to 40".
  std::string evidence{};

  /// The larger positions whose moves it agrees with, in words.
  std::string beyond{};
  /// It is claimed for all values of the parameters that have these names.
  std::vector<std::string> for_all{};
  Quantity subject = Quantity::value;
  std::string_view theorem{};  ///< Translated. Empty if the law only fits.
  std::size_t checked_to = 0;
  std::optional<AutomatonFacts> proof{};
  std::optional<QuotientFacts> quotient{};
};

/// Every law that fits, without those that a simpler one implies.
std::vector<Law> fit_laws(const Sample& sample);

/// The law of a period that is known. `cell` gives any heap's cell.
Law periodic_law(Quantity subject, const std::string& name, Period period,
                 const std::function<Integer(const Integer&)>& cell, Budget& budget);

/// Any heap's cell, from those up to the end of the first period.
std::function<Integer(const Integer&)> continued(Period period, std::vector<std::int64_t> head);

/// The law of losing pairs that are known.
Law pairs_law(const std::vector<std::string>& names, const PairTheorem& pairs);

}  // namespace nimber
