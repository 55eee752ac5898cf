// The laws of a problem. They need speak only of the positions that its cases start from, which often have a
// law when all positions have none.
#pragma once

#include "language/front/compiler.hpp"
#include "laws/predictor.hpp"
#include "problems/problem.hpp"
#include "solver/laws/trial.hpp"

namespace nimber {

/// The variables of a problem's laws.
struct LawScope {
  enum class Kind : std::uint8_t {
    game,   ///< Any position of the game. For a sum, one of its parts.
    line,   ///< One or two numbers of the input, which decide the case.
    cases,  ///< The starts of cases.
  };

  /// What the variables are, where there is a choice.
  enum class Names : std::uint8_t { inputs, start, any_position };

  explicit LawScope(const Problem& problem, Names names = Names::inputs);
  /// A user's formula may speak of the position where the problem's own laws speak of inputs.
  static LawScope of_formula(const Problem& problem, const RuleSource& formula);

  [[nodiscard]] std::size_t position_fields() const { return variables.kinds.size() - inputs.size(); }

  Kind kind = Kind::cases;
  /// Whether the variables begin with the fields of a position.
  bool has_position = true;
  /// The inputs that are the remaining variables.
  std::vector<std::size_t> inputs{};
  Vocabulary variables{};
};

/// The largest length and the largest number that the limits name, where those are constants.
Extent limits_of(Problem& problem);

/// Whether the output names or counts moves, so that a law must speak of the positions after them.
inline bool looks_at_moves(const ProblemProgram& layout) {
  return layout.uses(Given::winning_moves) || layout.uses(Given::best_moves);
}

/// What a law must give for the problem's output. Empty if no law can.
std::optional<Quantity> quantity_needed(const Problem& problem, const LawScope& scope);

// The problem must outlive what these functions give.
Population population_of_cases(Problem& problem, const LawScope& scope);
/// The parts of a sum, across the parameters that cases set.
Population population_of_parts(Problem& problem);
/// A line through the game, with a gap where the numbers are no case.
Domain line_of_cases(Problem& problem, const LawScope& scope);
/// Leaves open the parameters of the rules that inputs set.
ParameterValues open_parameters(const Problem& problem);

/// For proofs by induction. Empty if the starts are sums, or are not known.
std::optional<LawSetting> setting_in(const Problem& problem, const LawScope& scope);
Patterns find_problem_patterns(Problem& problem, const std::optional<LawUse>& use, bool is_thorough = false);
Trial try_on_problem(Problem& problem, const UserFormula& formula);

/// A law that answers cases.
class CaseLaw {
 public:
  enum class Wish : std::uint8_t {
    any,
    to_export,          ///< It must have a complete expression, or an automaton.
    proved_expression,  ///< One that a period or automata give at once.
    proved,             ///< One that is fitted and then proved.
  };

  /// Null if no law gives all that the output needs, and `why_none` then says why in a clause.
  static std::unique_ptr<CaseLaw> find(Problem& problem, std::string& why_none, Wish wish = Wish::any);
  /// A proved law that the form of the rules shows, for all values of the parameters. Else null.
  static std::unique_ptr<CaseLaw> of_form(Problem& problem);
  /// The user's own law, proved if it can be. `refute` hears of a counterexample, and must throw.
  static std::unique_ptr<CaseLaw> of_user(Problem& problem, const UserFormula& formula,
                                          absl::FunctionRef<void(const Trial&)> refute);

  /// `text` is for a law that has no Formula.
  CaseLaw(Problem& problem, Law law, const std::optional<RuleSource>& text = std::nullopt);

  /// In the case that the frame is at. Empty where the law is silent.
  std::optional<CaseOutcome> predict(const Asked& asked);
  /// As `Problem::find_winners`.
  bool find_winners(Columns& cases, std::span<Winner> winners);
  /// Whether the expression has a value in 64 bits wherever the output of that case asks.
  bool has_value_by_expression();
  /// The law's intermediate values at its start. A change by one of them often turns a win into a loss.
  Words parts();
  /// Drafts of cases near this one that may be losses.
  std::vector<Case> likely_losses(const Case& one);
  /// A clause on a small case where the search gives another output, if one turns up.
  std::optional<std::string> counterexample();

  [[nodiscard]] Premise premise() const;
  /// What an exported solution calls the function of its formula.
  [[nodiscard]] std::string_view function_name() const {
    return said != law.subject        ? "outcome"
           : said == Quantity::winner ? "loses"
           : said == Quantity::value  ? "grundy"
                                      : "lead";
  }

  const LawScope scope;
  const Law law;
  /// What `formula` gives. Where the law has draws, that is like a score: 1, 0 or -1.
  const Quantity said;
  /// Empty if the law has none, or speaks only of some positions.
  const std::string expression;
  /// Null if the law has no text.
  const std::unique_ptr<CompiledFormula> formula;

 private:
  /// Visits the law's variables for each part of the position, until `visit` returns false. False if it did.
  bool each_point(const Asked& asked, absl::FunctionRef<bool(std::span<const Datum>)> visit);
  std::optional<Word> cell_at(std::span<const Datum> values);
  std::optional<CaseOutcome> predict_result(const Asked& asked);
  /// Throws where the law is silent.
  void add_moves(const Asked& asked, CaseOutcome& outcome);
  std::optional<Word> total_by_columns(WordRow heaps);
  [[nodiscard]] Word cell_for(Word said) const;
  [[nodiscard]] CaseOutcome outcome_for(Word total, bool is_sum) const;

  Problem& problem_;
  std::optional<Predictor> predictor_;
  std::optional<ColumnProgram> code_;
  /// If the expression is all of the law, and is arithmetic on numbers.
  std::optional<Columns> columns_;
  bool needs_position_;
};

}  // namespace nimber
