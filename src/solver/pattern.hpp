// The laws of a game: how large a table to make, and which laws a theorem proves.
#pragma once

#include <variant>

#include "language/rule_source.hpp"
#include "laws/law.hpp"
#include "solver/survey/losses.hpp"
#include "solver/table.hpp"

namespace nimber {

struct Patterns {
  GamePointer game;
  /// What the game's table holds. Values and scores come with winners too.
  Quantity subject = Quantity::value;
  std::size_t checked_to = 0;
  /// Proved ones first, and then those of values before those of winners. A quotient comes last.
  std::vector<Law> laws{};
  /// Why laws that fit were withheld: a part of the rules never came into play, or larger positions refute
  /// them.
  std::string idle_part{};
  /// What was solved, if that was no table.
  std::string surveyed{};
  /// Where a survey has found no law.
  std::optional<Losses> losses{};
  /// What stands in the way of a proof by automata, for a rule file.
  std::string unproved{};
  /// With more time, the search for a law would have gone on.
  bool is_out_of_time = false;

  [[nodiscard]] bool has_law(Quantity of) const {
    return std::ranges::any_of(laws, [of](const Law& law) { return law.subject == of && !law.quotient; });
  }
};

/// Why a search has no law, as a clause. `timeouts` is `Budget::timeouts` from before it.
std::string why_no_law(std::uint64_t timeouts, const Budget& budget);

/// What a law is wanted for.
struct LawUse {
  /// The search stops at the first table that gives a law of this subject, or of the table's own.
  Quantity enough;
  /// The largest coordinates that it will be asked about. With lists: the greatest length, and number.
  Numbers reach;
  /// If it is for just one. It may then be a law of only some positions.
  std::optional<StateView> state{};
};

/// Looks for as long as the time limit allows, unless laws are found before.
Patterns find_patterns(const GamePointer& game, bool misere, Budget& budget,
                       const std::optional<LawUse>& use = std::nullopt);

/// The laws over features, of the winners and of what else the game has.
Patterns survey_patterns(std::span<const Population> populations, bool misere,
                         const std::optional<LawUse>& use, Budget& budget);

/// The laws that hold across values of parameters. This is a short look.
std::vector<Law> laws_across(const Population& population, bool misere, const std::optional<LawUse>& use,
                             Budget& budget);

/// The laws for the parameters as they are.
Patterns find_own_patterns(const GamePointer& game, bool misere, Budget& budget,
                           const std::optional<LawUse>& use);

/// Proved laws first, and then those of values before those of winners.
void add_in_order(std::vector<Law> more, Patterns& patterns);

/// The law of a period that a theorem proves, if the game has one that is found in the time.
std::optional<Law> proved_period_law(const GamePointer& game, Quantity subject, bool misere, double seconds,
                                     Budget& budget);

/// The period of the table's cells, if a short look finds one. Its theorem is empty if it only fits.
std::optional<ProvedPeriod> quick_period(Table& table, Budget& budget);

/// The test of a user's formula.
struct Trial {
  struct Counterexample {
    Numbers position;
    Integer expected;
    /// Empty for some negative number.
    std::optional<Integer> got;
  };

  GamePointer game;
  /// For a winner, the formula and the cells are true where the mover loses.
  Quantity subject;
  /// With lists, this limits their length as well as the numbers.
  std::size_t checked_to = 0;
  std::optional<Counterexample> counterexample{};
  /// Of the counterexample.
  Vocabulary variables = game->notation->vocabulary;
  /// What it was tried on, if that was no table.
  std::string surveyed{};
  /// If it holds for all positions: a law with the theorem, and no more.
  std::optional<Law> proved_as{};
  /// Or else what stands in the way of a proof, if that is known.
  std::string unproved{};
  /// The parameters among these took many values.
  std::vector<std::string> for_all{};
  /// Other values of the parameters that the formula reads, with which it fits small positions too: "k = 1,
  /// 2, 4".
  std::vector<std::string> also_fits{};
  /// The counterexample has another value of this parameter than the rules give it.
  std::string changed_parameter{};
};

using Finding = std::variant<Patterns, Trial>;

struct Formula {
  RuleSource source;
  Quantity subject;
};

/// The one of the two that is given, if any.
std::optional<Formula> read_formula(const std::optional<std::string>& value,
                                    const std::optional<std::string>& losing);

/// Whether a parameter may have that value while the others keep theirs.
using ParameterTest = std::function<bool(const std::string& name, Word value)>;

Trial try_formula(const GamePointer& game, const Formula& formula, bool misere, Budget& budget,
                  const ParameterTest& allows = nullptr);
Trial try_on_population(const Population& population, const Formula& formula, bool misere, Budget& budget);

}  // namespace nimber
