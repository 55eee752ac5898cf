#include "problems/export/export.hpp"

#include "planner/tuning.hpp"
#include "problems/cases/case_maker.hpp"
#include "problems/export/cpp/solution.hpp"
#include "problems/export/python/solution.hpp"
#include "problems/export/source_text.hpp"
#include "solver/survey/survey.hpp"

namespace nimber {
namespace {

using source::CaseBounds;
using source::SmallCases;

/// Whether the expression has no value in 64 bits at some of the largest cases.
bool overflows_at_limits(Problem& problem, CaseLaw& law) {
  constexpr int kTries = 20;
  CaseMaker maker(problem.frame);
  Dice dice(1);
  bool overflows = false;
  for (int i = 0; i < kTries && !overflows; ++i) {
    try {
      is_in_reach(tuning::kSampleForOverflow, problem.budget, [&] {
        overflows =
            maker.random({4, INT64_MAX}, dice, i % 2 == 0 ? CaseMaker::Style::ends : CaseMaker::Style::any) &&
            !law.has_value_by_expression();
      });
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): that is no case, or has no answer
    }
  }
  return overflows;
}

/// Whether cases can have negative numbers, though the law was fitted only to natural ones.
bool has_untested_negatives(const Problem& problem, const CaseLaw& law) {
  Width width;
  const CaseBounds cases(problem.layout, *problem.game->program, width);
  const auto has_signs = [](const Bounds& bounds) { return bounds.low < 0; };
  return law.scope.kind != LawScope::Kind::cases &&
         ((law.scope.has_position && std::ranges::any_of(cases.asked, has_signs)) ||
          (law.scope.kind == LawScope::Kind::line &&
           std::ranges::any_of(law.scope.inputs,
                               [&](std::size_t input) { return has_signs(cases.inputs[input]); })));
}

std::vector<std::string> remarks_on_law(const CaseLaw& found, const std::string& name) {
  constexpr std::size_t kLongestShown = 600;
  const Law& law = found.law;
  const std::string range = found.premise().range;
  std::vector<std::string> remarks{
      law.is_proved()
          ? tr("A law for {}, proved by {}.", name, law.evidence.theorem)
          : tr("A law for {}, not proved. It fits {}.", name,
               law.evidence.scrutiny.empty() ? range : tr("{}, and {}", range, law.evidence.scrutiny))};
  if (!found.formula) {
    remarks.push_back(tr("An automaton reads the digits in {}.", law.automaton().numeration.in_words()));
  } else if (found.expression.size() < kLongestShown) {
    std::ranges::copy(law.definitions(), std::back_inserter(remarks));
    if (law.draws) remarks.push_back(tr("It is a draw when {}", law.draws.last_line()));
    const std::string last = law.formula ? law.formula.last_line() : found.expression;
    remarks.push_back(law.subject == Quantity::winner
                          ? (last == "0" ? tr("The mover never loses.") : tr("The mover loses when {}", last))
                      : law.subject == Quantity::value ? tr("The value is {}", last)
                                                       : tr("The score is {}", last));
  }
  return remarks;
}

std::string with_comment(const std::vector<std::string>& remarks, const std::string& code,
                         ExportLanguage language) {
  // Python takes a comment in the first two lines for the name of an encoding, so no user's text may stand
  // there.
  std::string text = language == ExportLanguage::python ? "#!/usr/bin/env python3\n#\n" : "";
  for (const std::string& remark : remarks)
    text += source::comment(remark, language == ExportLanguage::python ? "#" : "//");
  return text + code;
}

/// Empty if the law may be used.
std::string objection_to(const CaseLaw& found, Problem& problem) {
  // A table's expression says who loses, which leaves open who wins if there are draws.
  if (found.law.subject == Quantity::winner && !found.law.is_synthesised && !found.law.is_proved() &&
      SmallCases(problem).have_cycle)
    return tr("the law that fits does not tell a draw from a win");
  return has_untested_negatives(problem, found) ? tr("the law that fits says nothing of negative numbers")
                                                : "";
}

}  // namespace

ExportLanguage export_language(const std::optional<std::string>& name) {
  const std::string own = lower_case(name.value_or("cpp"));
  if (own == "cpp" || own == "python") return own == "cpp" ? ExportLanguage::cpp : ExportLanguage::python;
  throw InputError(tr("{}: expected cpp or python, found {}", control("--language"), quote(*name)));
}

ExportedSolution export_solution(Problem& problem, std::unique_ptr<CaseLaw> law, ExportLanguage language) {
  if (problem.layout.all_asked().empty())
    throw InputError(tr("the output does not depend on the game, so there is nothing to solve"));
  const bool is_cpp = language == ExportLanguage::cpp;
  const bool is_users = law != nullptr;
  std::string why_no_law;
  if (!law) law = CaseLaw::find(problem, why_no_law, CaseLaw::Wish::to_export);
  const bool is_late = problem.budget.was_cut_short();
  const Budget::Overtime overtime(problem.budget, Budget::Overtime::kToWrite);
  const std::string name = problem.misere ? tr("{} in misere play", problem.game->name(Detail::brief))
                                          : problem.game->name(Detail::brief);

  if (law && (is_users || (why_no_law = objection_to(*law, problem)).empty())) {
    Width width;
    const std::string code =
        is_cpp ? cpp::solution_by_law(problem, *law, width) : python::solution_by_law(problem, *law);
    if (is_users || !width.is_exceeded || !overflows_at_limits(problem, *law)) {
      std::vector<std::string> remarks = remarks_on_law(*law, name);
      Notes notes = is_late ? Notes{problem.budget.note_on_cut()} : Notes();
      if (width.is_slow) {
        notes.push_back(tr("the solution factors by trial, which may be too slow for the largest inputs"));
        remarks.push_back(tr("Beware: {}.", notes.back()));
      }
      return {with_comment(remarks, code, language), true, law->law.is_proved(), std::move(notes)};
    }
    why_no_law = tr("the law that fits may need numbers of more than 128 bits");
  }
  if (problem.game->program->is_partizan())
    throw InputError(
        tr("{}, and a search cannot be written for \"left\" and \"right\" moves; "
           "for that, put whose turn it is into the position",
           why_no_law));
  const SmallCases small(problem);
  const std::string remark =
      tr("A memoised search for {}, as {}. It is exact and needs no proof, but it may be too "
         "slow or take too much memory for large inputs.",
         name, why_no_law);
  return {with_comment(
              {remark},
              is_cpp ? cpp::solution_by_search(problem, small) : python::solution_by_search(problem, small),
              language),
          false, true,
          is_late ? Notes{tr("{}; a longer {} may find one", why_no_law, control("--time-limit")),
                          problem.budget.note_on_cut()}
                  : Notes()};
}

}  // namespace nimber
