// The laws of a problem. They need speak only of the positions that its cases start from, which often have a
// law when all positions have none.
#pragma once

#include "judge/user/user_problem.hpp"
#include "laws/predictor.hpp"
#include "solver/laws/trial.hpp"

namespace nimber {

/// The variables of a problem's laws.
struct LawScope {
  enum class Kind : std::uint8_t {
    game,   ///< Any position of the game. For a sum, one of its parts.
    line,   ///< One or two numbers of the input, which decide the case.
    cases,  ///< The starts of cases.
  };

  explicit LawScope(const UserProblem& problem);

  Kind kind = Kind::cases;
  /// Whether the variables begin with the fields of a position.
  bool has_position = true;
  /// The inputs that are the remaining variables.
  std::vector<std::size_t> inputs{};
  Vocabulary variables{};
};

// The problem must outlive what these functions give.

Population population_of_cases(UserProblem& problem, const LawScope& scope);
/// The parts of a sum, across the parameters that cases set.
Population population_of_parts(UserProblem& problem);
/// A line through the game, with a gap where the numbers are no case.
Domain line_of_cases(UserProblem& problem, const LawScope& scope);

Patterns find_problem_patterns(UserProblem& problem, const std::optional<LawUse>& use,
                               bool is_thorough = false);
Trial try_on_problem(UserProblem& problem, const UserFormula& formula);

/// A law that answers cases.
class CaseLaw {
 public:
  /// Null if no law gives all that the output needs, and `why_none` then says why in a clause. With
  /// `needs_expression`, the law must have a complete expression or an automaton.
  static std::unique_ptr<CaseLaw> find(UserProblem& problem, std::string& why_none,
                                       bool needs_expression = false);

  CaseLaw(UserProblem& problem, Law law);

  /// For the case that the frame is at. Empty where the law is silent.
  std::optional<CaseOutcome> predict();
  /// Whether the expression has a value at that case, in 64 bits.
  bool has_value_by_expression();
  /// The law's intermediate values at that case. A change by one of them often turns a win into a loss.
  Words parts();
  /// Drafts of cases near this one that may be losses.
  std::vector<Case> likely_losses(const Case& one);

  [[nodiscard]] Premise premise() const;

  const LawScope scope;
  const Law law;
  /// Null if the law has no expression.
  const std::unique_ptr<CompiledFormula> formula;

 private:
  /// Visits the law's variables for each part of the start, until `visit` returns false. False if it did.
  bool each_point(absl::FunctionRef<bool(std::span<const Datum>)> visit);

  UserProblem& problem_;
  Predictor predictor_;
  bool needs_start_;
};

}  // namespace nimber
