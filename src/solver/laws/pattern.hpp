// The laws of a game. Every command that needs one asks here, so all of them find the same.
#pragma once

#include "laws/law.hpp"
#include "solver/laws/inductions.hpp"
#include "solver/laws/parameter_periods.hpp"
#include "solver/survey/losses.hpp"
#include "solver/table.hpp"

namespace nimber {

struct Patterns {
  [[nodiscard]] bool has_law(Quantity of) const {
    return std::ranges::any_of(laws, [of](const Law& law) { return law.subject == of && !law.quotient; });
  }
  /// As a clause, for where none was found.
  [[nodiscard]] std::string why_no_law() const;
  /// Keeps proved laws first, and then those of values before those of winners.
  void add_in_order(std::vector<Law> more);
  void withhold(DoubtedLaw law) { doubt = doubted.emplace_back(std::move(law)).reason; }

  Domain domain;
  /// What the game's table holds. Values and scores come with winners too.
  Quantity subject = Quantity::value;
  std::size_t checked_to = 0;
  /// A quotient comes last.
  std::vector<Law> laws{};
  /// Why a law that fits was withheld: a part of the rules never came into play, or a larger position refutes
  /// it.
  std::string doubt{};
  /// Those that were withheld, but are not known to be false.
  std::vector<DoubtedLaw> doubted{};
  /// Where no law fits all positions: laws with a `where` that fit some.
  std::vector<Law> parts{};
  /// What was solved, if that was no table.
  std::string surveyed{};
  /// Where no law was found.
  std::optional<Losses> losses{};
  /// What stands in the way of a proof, for a rule file.
  std::string unproved{};
  /// For one heap and some parameters, where no law is proved for all their values.
  std::optional<ParameterPeriods> periods{};
  /// The clock ended the search, and this is the note that says so.
  std::optional<std::string> cut_short{};
};

/// What a law is wanted for. The search stops at the first law that serves.
struct LawUse {
  [[nodiscard]] bool is_served_by(const Law& law) const {
    return (law.subject == subject || subject == Quantity::winner) && (!is_usable || is_usable(law));
  }

  /// A law of values or scores also serves for the winner.
  Quantity subject;
  /// The largest coordinates that it will be asked about. With lists: the greatest length, and number.
  Numbers reach;
  /// If it is for just one. It may then be a law of only some positions.
  std::optional<StateView> state{};
  /// Null if any will do.
  std::function<bool(const Law&)> is_usable{};
  /// A person will read it, so a formula is worth a short search even when an automaton would serve.
  bool prefers_text = false;
  /// One that only fits is of no use.
  bool needs_proof = false;
};

struct LawRequest {
  bool misere = false;
  /// Once a law is known, its proof and the laws of the values still get the whole time limit.
  bool is_thorough = false;
  /// Without one, all laws are wanted.
  std::optional<LawUse> use{};
};

/// The positions that laws are sought on.
struct LawSources {
  Domain domain;
  /// In place of all of them: the starts of a problem's cases.
  std::optional<Population> cases{};
  /// Their variables are just the game's coordinates, so a law that is proved of all positions holds for
  /// them.
  bool are_cases_positions = false;
  /// The same game for many values of its parameters.
  std::optional<Population> across{};
  /// The parameters have values of their own, so a law for just those is of use.
  bool has_own_values = true;
  /// What induction may assume of a problem: for its cases or its line, and for the values of its parameters.
  std::optional<LawSetting> of_starts{};
  std::optional<LawSetting> of_parts{};
};

Patterns find_laws(const LawSources& sources, const LawRequest& request, Budget& budget);
/// Those that are numbers, and change the rules.
std::vector<std::string> parameters_to_vary(const Game& game, bool even_if_set);
/// Parameters that the user has not set are varied too.
Patterns find_laws(const Domain& domain, const LawRequest& request, Budget& budget);

}  // namespace nimber
