// A user's own formula: proved, refuted, or tried on small positions.
#pragma once

#include <variant>

#include "language/form/rule_source.hpp"
#include "solver/laws/pattern.hpp"

namespace nimber {

/// The test of a user's formula.
struct Trial {
  struct Counterexample {
    Numbers position;
    Integer expected;
    /// Empty for some negative number.
    std::optional<Integer> got;
  };

  Domain domain;
  /// For a winner, the formula and the cells are true where the mover loses.
  Quantity subject;
  /// With lists, this limits their length as well as the numbers.
  std::size_t checked_to = 0;
  std::optional<Counterexample> counterexample{};
  /// Of the counterexample.
  Vocabulary variables = domain.vocabulary();
  /// What it was tried on, if that was no table.
  std::string surveyed{};
  /// If it holds for all positions: what proves that.
  std::optional<Evidence> proof{};
  /// Or else what stands in the way of a proof, if that is known.
  std::string unproved{};
  /// The parameters among these took many values.
  std::vector<std::string> for_all{};
  /// Other values of the parameters that the formula reads, with which it fits small positions too: "k = 1,
  /// 2, 4".
  std::vector<std::string> also_fits{};
  /// The counterexample has another value of this parameter than the rules give it.
  std::string changed_parameter{};
  /// The clock ended the trial, and this is the note that says so.
  std::optional<std::string> cut_short{};
};

/// What a law was tried on, in words: `surveyed`, or else the table up to `checked_to`.
std::string range_text(const Domain& domain, std::size_t checked_to, const std::string& surveyed = {});

using Finding = std::variant<Patterns, Trial>;

struct UserFormula {
  RuleSource source;
  Quantity subject;
};

/// The one of the two that is given, if any. Errors name it by its flag, which has this prefix.
std::optional<UserFormula> read_formula(const std::optional<std::string>& value,
                                        const std::optional<std::string>& losing,
                                        std::string_view prefix = "--try-");

/// Whether a parameter may have that value while the others keep theirs.
using ParameterTest = std::function<bool(const std::string& name, Word value)>;

/// In a problem, the settings say what a proof may assume.
Trial try_formula(const Domain& domain, const UserFormula& formula, bool misere, Budget& budget,
                  const ParameterTest& allows = nullptr,
                  const std::optional<LawSetting>& of_parts = std::nullopt);
Trial try_on_population(const Population& population, const UserFormula& formula, bool misere, Budget& budget,
                        const std::optional<LawSetting>& of_starts);

/// Gives each proof its steps in words.
void add_steps(Finding& finding, Budget& budget);

/// Of the formula if there is one, and else of who wins. Throws LimitError if that cannot be proved.
std::string certificate_for(const Finding& finding, const std::optional<UserFormula>& formula, bool misere,
                            Budget& budget);

}  // namespace nimber
