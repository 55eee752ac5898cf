#include "solver/laws/parameter_periods.hpp"

#include "laws/fitters.hpp"
#include "laws/formula_parts.hpp"
#include "laws/synthesis/fit.hpp"
#include "planner/tuning.hpp"
#include "solver/laws/family.hpp"

namespace nimber {
namespace {

using Games = Family::Games;

struct PeriodCase : Family::Case {
  Formula length;
  bool is_linear = false;
};

/// For the games that are open, the largest case first. With `is_linear`, only such periods count.
std::vector<PeriodCase> period_cases(Family& family, bool is_linear, Games open) {
  constexpr std::size_t kMostCases = 3;
  constexpr std::size_t kFewest = 12;
  std::vector<PeriodCase> found;
  while (open.count() >= kFewest && found.size() < kMostCases) {
    PeriodCase best;
    const auto is_better = [&](const Games& games) {
      return (games & open).count() > (best.games & open).count();
    };
    family.each_sum(!is_linear, [&](const Words& lengths, absl::FunctionRef<Formula()> formula) {
      Games valid;
      for (std::size_t i = 0; i < lengths.size(); ++i) {
        const Period& period = family.members[i].period;
        valid[i] = lengths[i] > 0 && lengths[i] % static_cast<Word>(period.length) == 0 &&
                   (!is_linear || period.preperiod <= 1);
      }
      if (!is_better(valid)) return;
      if (const Family::Case own = family.widest_case(valid, open); is_better(own.games))
        best = {own, formula(), is_linear};
    });
    if ((best.games & open).count() < std::max(kFewest, family.all.count() / 8)) break;
    open &= ~found.emplace_back(std::move(best)).games;
  }
  return found;
}

/// Empty if the cells within a period have no short formula.
Formula formula_in(const Family& family, const PeriodCase& own, Quantity subject, const Formula& heap) {
  const std::vector<Member>& members = family.members;
  const std::vector<std::string>& names = family.names;
  Budget& budget = family.budget;
  const Games& games = own.games;
  constexpr std::size_t kMostExamples = 4000;
  const std::string rest = "rest__";
  bool has_preperiod = false;
  for (std::size_t i = 0; i < members.size(); ++i)
    has_preperiod = has_preperiod || (games[i] && members[i].period.preperiod > 0);
  Task task{{names, {}, std::vector(names.size() + 1, FieldKind::number)}, subject, {2}, {"%", "/"}};
  task.variables.coordinates.push_back(rest);
  for (const std::string& name : names)
    task.seeds.push_back({Formula::of("{} / {} % 2", Formula::name(rest), Formula::name(name)), 2});
  std::vector<Example> examples;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Member& member = members[i];
    const Word end =
        games[i] ? word_in(own.length.at(names, Numbers(member.values.begin(), member.values.end())).value())
                 : 0;
    for (Word place = 0; place < end; ++place)
      examples.emplace_back(Example{member.values, member.at(place + has_preperiod)}).point.push_back(place);
  }
  Dice(1).shuffle(examples);
  Formula found;
  const std::span<const Example> seen =
      std::span(examples).first(std::min(examples.size() / 2, kMostExamples));
  budget.finishes_within(tuning::kFormulaInPeriod,
                         [&] { found = fit_with_least_effort(task, seen, budget); });
  if (!found || !misses_of(found, task, examples, budget).empty()) return {};
  const Formula place =
      Formula::of("{} % {}", has_preperiod ? Formula::of("{} - 1", heap) : heap, own.length);
  found = found.with(rest, Formula::let("rest__", place));
  const Word at_zero = members[0].cells[0];
  return !has_preperiod ? found
         : subject == Quantity::winner
             ? Formula::of(at_zero == 1 ? "{} == 0 or {}" : "{} > 0 and {}", heap, found)
             : Formula::of("{} if {} == 0 else {}", at_zero, heap, found);
}

Formula without_lets(const Formula& formula) {
  return formula->kind == Formula::Node::Kind::let ? without_lets(formula->closed_form)
                                                   : formula.rebuilt(without_lets);
}

/// The parts of a later case need names of their own.
Formula numbered(const Formula& formula, std::size_t before) {
  Formula own = formula.rebuilt([&](const Formula& part) { return numbered(part, before); });
  if (own->kind != Formula::Node::Kind::let || before == 0) return own;
  return Formula::let(fmt::format("{}{}__", own->word.substr(0, own->word.size() - 2), before + 1),
                      own->closed_form);
}

/// Only a long formula gets names for its parts.
Formula readable(const Formula& formula, const Family& family, const Vocabulary& variables) {
  constexpr std::size_t kLongestPlain = 110;
  const Formula plain = tidied(family.in_full(without_lets(formula)), variables);
  return plain.text().size() <= kLongestPlain ? plain : tidied(family.in_full(formula, true), variables);
}

/// One for each case, or a single one if the cases cover all.
std::vector<Law> laws_by_cases(Family& family, Quantity subject, const Vocabulary& variables,
                               Word checked_to) {
  const Formula heap = Formula::name(variables.coordinates[0]);
  std::vector<PeriodCase> cases = period_cases(family, true, family.all);
  Games open = family.all;
  for (const PeriodCase& own : cases) open &= ~own.games;
  if (subject == Quantity::winner)
    std::ranges::copy(period_cases(family, false, open), std::back_inserter(cases));
  open = family.all;
  std::vector<Law> laws;
  for (const PeriodCase& own : cases) {
    const Formula periodic = own.is_linear ? formula_in(family, own, subject, heap) : Formula();
    const Formula formula =
        periodic || subject != Quantity::winner ? periodic : formula_of_runs(family, own.games, heap);
    if (!formula) continue;
    open &= ~own.games;
    laws.push_back({.kind = "features",
                    .subject = subject,
                    .text = periodic ? tr("{} repeats with period {}.", subject_words(subject),
                                          family.in_full(own.length).text())
                                     : tr("The losses come in runs, which a second gap keeps shifting."),
                    .formula = numbered(formula, laws.size()),
                    .where = own.where,
                    .is_synthesised = true,
                    .evidence = {.survey = tr("all heaps, with parameters up to {}", checked_to)}});
  }
  if (open.none() && laws.size() > 1) {
    for (; laws.size() > 1; laws.pop_back()) {
      Law& before = laws[laws.size() - 2];
      before.formula = Formula::of("{} if {} else {}", before.formula, before.where, laws.back().formula);
    }
    laws[0].where = {};
    laws[0].text = tr("{} has a formula.", subject_words(subject));
  }
  for (Law& law : laws) {
    law.formula = readable(law.formula, family, variables);
    law.where = family.in_full(law.where);
  }
  return laws;
}

ParameterPeriods periods_of(Family& family, ParameterPeriods periods) {
  constexpr Word kLargestInTable = 8;
  Games covered;
  for (const PeriodCase& own : period_cases(family, false, family.all)) {
    periods.cases.push_back({family.in_full(own.where), family.in_full(own.length)});
    covered |= own.games;
  }
  for (std::size_t i = 0; i < family.members.size(); ++i) {
    const Member& member = family.members[i];
    if (!covered[i] &&
        std::ranges::max(member.values) <= (periods.names.size() == 1 ? 3 : 1) * kLargestInTable)
      periods.table.push_back({member.values, member.period});
  }
  std::ranges::sort(periods.table, {}, &ParameterPeriods::Row::values);
  return periods;
}

}  // namespace

PeriodLaws periods_across(Inductions& inductions, const std::vector<std::string>& names,
                          std::optional<Quantity> subject, Budget& budget) {
  constexpr std::size_t kMostParameters = 3;
  PeriodLaws found;
  if (names.size() > kMostParameters) return found;
  std::map<Quantity, std::vector<Member>> members = members_of(inductions.setting, names, budget);
  for (const Quantity own : {Quantity::value, Quantity::score, Quantity::winner}) {
    if (!members.contains(own) || subject.value_or(own) != own) continue;
    const Word checked_to = members[own].back().values[0];
    Family family(std::move(members[own]), names, budget);
    for (Law& law : laws_by_cases(family, own, inductions.setting.variables, checked_to)) {
      inductions.prove(law);
      found.laws.push_back(std::move(law));
    }
    if (!found.periods && !subject) found.periods = periods_of(family, {own, names, checked_to});
  }
  return found;
}

}  // namespace nimber
