// What is asked of a position, and what comes back.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "model/cell.hpp"
#include "model/move_tally.hpp"
#include "values/partizan/thermograph.hpp"

namespace nimber {

/// How much of a Verdict the caller reads. The rest may be left out.
enum class Ask : std::uint8_t {
  winner,
  move,   ///< One winning move too, and no value or count.
  value,  ///< The Grundy value or the score too, if the position has one.
  everything,
};

struct Question {
  bool misere = false;
  std::size_t max_moves = kUsualMoves;
  Ask ask = Ask::everything;
  /// How long best play lasts, in a game that would not say so anyway.
  bool wants_length = false;
  /// Extras, such as a value or a form, get the whole time limit and not just a small effort.
  bool is_thorough = false;
  /// The answer may rest on laws that are not proved.
  bool may_conjecture = false;
  /// False in work that tests laws, which must rely on the search alone.
  bool may_prove = true;
  /// A law may be fitted, and used if induction proves it.
  bool may_induce = true;
  /// Someone waits for the move, so a value that takes long gives way to a winner that does not.
  bool is_in_play = false;

  /// Whether to find a canonical form or a genus. Each takes extra work, and neither helps in play.
  [[nodiscard]] bool wants_description() const { return ask == Ask::everything && !is_in_play; }
  [[nodiscard]] bool wants_moves() const { return ask == Ask::move || ask == Ask::everything; }
};

/// How a verdict was reached.
enum class Technique : std::uint8_t {
  theory,        ///< The game's own theory of who wins.
  values,        ///< The xor of Grundy values.
  proof,         ///< Either of those, from a law that automata have proved.
  lone_search,   ///< The game's own search, from a single state.
  sum_search,    ///< A search over the whole sum as one game.
  loopy_values,  ///< Generalised Grundy values, where play can cycle.
  retrograde,    ///< The whole sum, worked backwards from its ends.
  tame,          ///< The theory of tame games, in misere play.
  quotient,      ///< A misere quotient.
  forms,         ///< The sum of canonical forms.
  cutoffs,       ///< A search of a partizan sum, with the forms of its small pieces.
};

/// A law that fits a game, and is not proved.
struct Premise {
  [[nodiscard]] std::string in_words() const {
    return tr("a law of {} that fits {}: {}\n    {}", printable(game), range, text, formula);
  }

  std::string game;
  std::string range;
  std::string text;
  std::string formula;
};

/// From who wins when each player starts. Empty if either start is a draw.
inline std::optional<char> outcome_of(BySide<Winner> winners) {
  if (winners.left == Winner::draw || winners.right == Winner::draw) return std::nullopt;
  return outcome_letter({winners.left == Winner::first, winners.right == Winner::first});
}

/// Each field is empty if it was out of reach.
struct PartizanValue {
  /// As `outcome_letter` gives it.
  std::optional<char> outcome;
  std::optional<std::string> canonical;
  std::optional<Thermograph> thermograph;
};

struct Verdict {
  Verdict(const Question& asked, Budget& budget) : question(asked), winning(question.max_moves, budget) {
    winning.one_is_enough = question.ask == Ask::move || question.is_in_play;
  }

  /// Takes the winner, and the value or score if the cell is one.
  void set(Cell cell) {
    winner = cell.winner();
    if (cell.quantity == Quantity::value) value = cell.code;
    if (cell.quantity == Quantity::score) score = cell.code;
  }

  [[nodiscard]] bool can_cycle() const {
    return technique == Technique::loopy_values || technique == Technique::retrograde;
  }

  /// Runs the search for moves, once the winner is known. A limit ends only that search.
  void seek_moves(absl::FunctionRef<void()> search) {
    const std::optional<std::string> limit = limit_met_by(search);
    if (!limit) return;
    winning.stop_at(*limit);
    if (drawing) drawing->stop_at(*limit);
  }

  [[nodiscard]] bool is_winner_only() const { return question.ask == Ask::move; }

  void keep_only_winner() {
    question.ask = Ask::move;
    value.reset();
    if (winning.listed().size() > 1) winning.listed().resize(1);
    winning.give_up_counting();
    if (drawing) drawing->give_up_counting();
  }

  /// The limit that cut a list of moves short; empty if none did.
  [[nodiscard]] const std::string& cut_by() const {
    return drawing && winning.cut_by().empty() ? drawing->cut_by() : winning.cut_by();
  }

  /// The question that is answered. It asks for less than the original if the rest was out of reach.
  Question question;
  Winner winner = Winner::second;
  Technique technique = Technique::theory;
  /// What the verdict rests on. With none, it is proved.
  std::vector<Premise> premises;
  std::optional<Integer> value;
  std::optional<PartizanValue> partizan;
  std::optional<std::string> genus;
  MoveTally winning;
  std::optional<MoveTally> drawing;
  std::optional<std::int64_t> length;
  /// Messages about what was out of reach.
  std::vector<std::string> notes;
  std::optional<std::int64_t> score;
  /// With a score: the first move that reaches it.
  std::optional<PlacedMove> best;
  /// If it rests on laws that induction has proved: gives their proofs in words.
  std::function<std::vector<std::string>()> proof_in_words;
};

}  // namespace nimber
