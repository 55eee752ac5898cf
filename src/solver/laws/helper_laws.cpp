// A law of a problem's starts may say nothing of the other positions, where some small numbers say whose turn
// it is or what has been collected. If it reads only counts of the list, so may the law for each setting of
// those numbers.
#include "laws/compiled_formula.hpp"
#include "laws/points.hpp"
#include "laws/synthesis/fit.hpp"
#include "planner/tuning.hpp"
#include "solver/laws/inductions.hpp"
#include "solver/solve.hpp"

namespace nimber {
namespace {

/// The sums and counts in the formula that read this list.
void add_counts(const Formula& formula, const std::string& list, std::map<std::string, Formula>& counts) {
  using Part = Formula::Node::Kind;
  if (formula->kind == Part::built_in && (formula->word == "sum" || formula->word == "count") &&
      formula.reads(list))
    return void(counts.try_emplace(formula.text(), formula));
  if (formula->kind == Part::let) add_counts(formula->closed_form, list, counts);
  for (const Formula& operand : formula->operands) add_counts(operand, list, counts);
}

/// Calls `visit` with each list of numbers from 0 to those.
void each_up_to(Words most, absl::FunctionRef<void(const Words&)> visit) {
  for (Word& end : most) ++end;
  Words own(most.size());
  for (bool has_more = !own.empty(); has_more; has_more = next_point(own, most)) visit(own);
}

/// The greatest that the invariants allow, if that is 1 or 2.
std::optional<Word> bound_of(const logic::Term& number, const induction::Proof& proof) {
  for (const Word most : {1, 2}) {
    for (const induction::Invariant& invariant : proof.invariants) {
      if (invariant.stays && invariant.at(proof.game->position) == at_most(number, most)) return most;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<induction::LawText> helper_for(const Formula& law, const LawSetting& setting,
                                             induction::Proof& proof, Budget& budget) {
  constexpr std::size_t kMostCounts = 3;
  constexpr Word kMostOfEach = 9;
  const Vocabulary& names = setting.game->program->vocabulary;
  const std::vector<FieldKind>& kinds = names.kinds;
  const auto list = static_cast<std::size_t>(std::ranges::find(kinds, FieldKind::multiset) - kinds.begin());
  const auto given =
      std::ranges::find_if(setting.variables.kinds, [](FieldKind kind) { return kind != FieldKind::number; });
  if (list == kinds.size() || given == setting.variables.kinds.end() || !setting.scope.parameters.empty())
    return std::nullopt;
  Words settings;
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    const std::optional<Word> most =
        kinds[i] == FieldKind::number ? bound_of(proof.game->position[i].number, proof) : std::nullopt;
    if (i != list && !most) return std::nullopt;
    settings.push_back(most.value_or(0));
  }

  // 1. The counts, and an item that each of them counts.
  const std::string& input = setting.variables.coordinates[given - setting.variables.kinds.begin()];
  std::map<std::string, Formula> found;
  add_counts(law, input, found);
  if (kinds.size() < 2 || kinds.size() > 3 || found.empty() || found.size() > kMostCounts)
    return std::nullopt;
  Task task{{}, Quantity::winner};
  Formula::Replacements counts;
  Words items;
  for (const auto& [text, own] : found) {
    const std::string name = fmt::format("count{}", counts.size() + 1);
    const Formula count = own.with(input, Formula::name(names.coordinates[list]));
    counts[name] = Formula::let(name, count);
    task.variables.coordinates.push_back(name);
    task.variables.kinds.push_back(FieldKind::number);
    CompiledFormula counter(count.text(), {{names.coordinates[list]}, names.constants, {FieldKind::list}},
                            budget);
    items.push_back(0);
    while (items.back() < kMostOfEach && counter.number_at({&items.back(), 1}) != 1) ++items.back();
  }

  // 2. A formula of those for each setting.
  Formula whole;
  bool has_all = true;
  each_up_to(settings, [&](const Words& numbers) {
    std::vector<Example> examples;
    induction::Values here = proof.game->position;
    for (std::size_t i = 0; i < numbers.size(); ++i) here[i].number = i == list ? 0 : numbers[i];
    if (!has_all || std::ranges::any_of(proof.invariants,
                                        [&](const auto& own) { return own.stays && own.at(here).is(false); }))
      return;
    each_up_to(Words(items.size(), kMostOfEach), [&](const Words& amounts) {
      std::vector<Words> fields;
      for (const Word number : numbers) fields.push_back({number});
      fields[list].clear();
      for (std::size_t i = 0; i < items.size(); ++i)
        fields[list].insert(fields[list].end(), amounts[i], items[i]);
      std::ranges::sort(fields[list]);
      const Words state = joined_fields(fields, kinds);
      const Question question{.misere = setting.scope.misere, .ask = Ask::winner, .may_prove = false};
      examples.push_back(
          {amounts,
           cell_of(Position::of_one(setting.game, Numbers(state.begin(), state.end())), question, budget)
                   .is_losing()
               ? 1
               : 0});
    });
    Formula own = fit_with_least_effort(task, examples, budget);
    has_all = static_cast<bool>(own);
    Formula test;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const Formula is_so = Formula::of("{} == {}", Formula::name(names.coordinates[i]), numbers[i]);
      if (i != list) test = test ? Formula::of("{} and {}", test, is_so) : is_so;
    }
    if (has_all) own = tidied(own, task.variables).with(counts);
    whole = whole ? Formula::of("({}) if {} else {}", own, test, whole) : own;
  });
  return has_all ? std::optional(induction::LawText{whole.text(), induction::Said::loss, names})
                 : std::nullopt;
}

}  // namespace nimber
