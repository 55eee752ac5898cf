// A law is a formula with its evidence. One that is fitted to a table sees the table's first part, and must
// then predict the rest.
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
#include "laws/automata/automaton.hpp"
#include "laws/formula.hpp"
#include "model/cell.hpp"

namespace nimber {

namespace induction {
class Proof;
}

// The cells of a table of winners, for the player to move.
constexpr std::int64_t kMoverWins = Cell::of(Winner::first).code;
constexpr std::int64_t kMoverLoses = Cell::of(Winner::second).code;
constexpr std::int64_t kDrawn = Cell::of(Winner::draw).code;

/// What a law's formula must give for a cell: the number, or for a winner 1 if the mover loses and else 0.
inline std::int64_t formula_value_of(Quantity subject, std::int64_t cell) {
  return subject != Quantity::winner ? cell : cell == kMoverLoses ? 1 : 0;
}

/// A table from 0 on: a line of cells, or a square grid row by row.
struct Sample {
  [[nodiscard]] bool is_line() const { return names.size() == 1; }
  /// How much of each axis a law may be fitted on.
  [[nodiscard]] std::size_t fitted() const { return side / (is_line() ? 8 : 4); }
  [[nodiscard]] std::int64_t at(std::size_t row, std::size_t column) const {
    return cells[row * side + column];
  }

  [[nodiscard]] bool has_draws() const {
    return subject == Quantity::winner && std::ranges::count(cells, kDrawn) > 0;
  }
  [[nodiscard]] Formula axis(std::size_t i) const { return Formula::name(names[i]); }

  Quantity subject;
  std::vector<std::string> names;  ///< One for each axis.
  std::size_t side;
  std::span<const std::int64_t> cells;
  Budget& budget;
};

/// The automaton that a law was proved with.
struct AutomatonFacts {
  /// The numeration's name for programs, and its name for people.
  std::string base;
  std::string base_in_words;
  /// The number of states, without the dead state.
  std::size_t states;

  struct State {
    bool accepts;
    /// For each state that it leads to, the columns of digits that lead there.
    std::map<std::size_t, std::vector<std::string>> arrows;
  };
  /// The start state comes first. Empty if the states are too many to draw.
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

/// A law as a set that an automaton accepts: the losses, or each position with its value on one more track.
struct DigitSet {
  automata::Automaton members;
  automata::Numeration numeration;
};

/// Why a law may be believed.
struct Evidence {
  /// What proves the law, in the user's language. Empty if the law only fits.
  std::string_view theorem{};
  std::optional<AutomatonFacts> automaton{};
  std::shared_ptr<induction::Proof> induction{};
  /// The measures that prove that play ends.
  std::vector<std::string> measures{};
  /// What the proof assumes of the parameters, in the rule language.
  std::string condition{};
  /// The proof in words, if that was asked for.
  std::vector<std::string> steps{};
  /// For a repeated window, those words in any case.
  std::vector<std::string> window{};
  /// The end of the table that the law was checked on.
  std::size_t checked_to = 0;
  /// What the law was checked on, if not a table: "900 positions, with numbers up to 40".
  std::string survey{};
  /// The larger positions whose moves the law agrees with, in words.
  std::string scrutiny{};
};

struct Law {
  [[nodiscard]] bool is_proved() const { return !evidence.theorem.empty(); }
  /// The whole law in the rule language, with its definitions. Empty if the language cannot say it, or it has
  /// a `where`.
  [[nodiscard]] std::string expression() const;
  /// The lines that its formulas need before them.
  [[nodiscard]] std::vector<std::string> definitions() const {
    return Formula::of("[{}, {}, {}]", where ? where : 0, draws.text().empty() ? 0 : draws, formula)
        .definitions();
  }
  /// What people are shown first, after those.
  [[nodiscard]] std::string statement() const { return summary.empty() ? formula.last_line() : summary; }

  /// Puts a clause in front of the text. The clause has been translated, and ends in its comma.
  void open_with(std::string_view words);

  std::string_view kind;
  Quantity subject = Quantity::value;
  /// A sentence on what kind of law it is.
  std::string text{};

  /// Gives the value or the score, or is true where the mover loses. A quotient has none.
  Formula formula{};
  /// True where the game is drawn. Empty if it never is.
  Formula draws{};
  /// The positions that the law speaks of. Empty for all.
  Formula where{};

  /// In a partizan game it speaks of Right as the mover, and not of Left.
  bool is_for_right = false;

  /// Its formulas were searched for as programs. They then say all, the draws included.
  bool is_synthesised = false;

  /// Equations, a drawing, or the formula's main part, where that is easier to read than the formula.
  std::string summary{};
  bool has_equations = false;
  /// The numbers that programs read: a period, a base.
  std::vector<std::pair<std::string_view, std::int64_t>> facts{};
  std::optional<Period> period{};
  /// As in ProvedPeriod, for a period that may be too long to walk.
  std::pair<std::size_t, std::size_t> losing_remainders{};
  std::optional<QuotientFacts> quotient{};
  /// For counting and exporting a law that reads digits. May be null.
  std::function<DigitSet()> automaton{};
  /// The law is claimed for every value of these parameters.
  std::vector<std::string> for_all{};
  /// Hints for finding a move: positions, no larger than the given one, that may have the cell. May be null.
  std::function<std::vector<Numbers>(const Integer& cell, NumberSpan below)> preimages{};

  Evidence evidence{};
};

/// A law that fits, but that nothing may rest on.
struct DoubtedLaw {
  Law law;
  /// A clause.
  std::string reason;
};

using CellOfHeap = std::function<Integer(const Integer&)>;

/// Every law that fits, without those that a simpler one implies.
std::vector<Law> fit_laws(const Sample& sample);

/// The law of a period that is known. `cell` gives any heap's cell.
Law periodic_law(Quantity subject, const Formula& heap, Period period, const CellOfHeap& cell,
                 Budget& budget);

/// Continues `head`, the cells up to the end of the first period, to any heap.
CellOfHeap continued(Period period, std::vector<std::int64_t> head);

/// The law of losing pairs that are known.
Law pairs_law(const std::vector<std::string>& names, const PairTheorem& pairs);

}  // namespace nimber
