#include "judge/user/case_laws.hpp"

#include "judge/user/case_maker.hpp"
#include "planner/tuning.hpp"
#include "solver/laws/conjecture.hpp"
#include "solver/survey/survey.hpp"

namespace nimber {
namespace {

std::optional<FieldKind> kind_of(Type type) {
  for (const FieldKind kind :
       {FieldKind::number, FieldKind::list, FieldKind::string, FieldKind::grid, FieldKind::matrix}) {
    if (type_of(kind) == type) return kind;
  }
  return std::nullopt;
}

/// Equal parts cancel in pairs, so who wins one of them decides the start.
bool has_equal_parts(const ProblemProgram& layout) {
  const Node& parts = layout.start.nodes[0]->without_lets();
  return parts.op == Op::repeat && parts.left().op == Op::list && parts.left().operands.size() == 1 &&
         parts.left().clauses.empty();
}

/// The largest length and the largest number that the limits name, where those are constants.
Numbers reach_of(UserProblem& problem, const LawScope& scope) {
  Extent reach;
  const auto end_of = [&](const Node& limit) {
    return limit.type != Type::range || limit.right().uses_position
               ? 0
               : problem.frame.value(limit.right()).number;
  };
  for (const InputField& field : problem.layout.inputs) {
    for (const Node* domain : field.domains)
      reach.include({field.is_count ? end_of(*domain) : 0, end_of(*domain)});
    for (const Node* size : field.sizes) reach.include({end_of(*size)});
  }
  // A start may be any multiple of the inputs.
  for (std::size_t i = 0; scope.has_position && i < problem.layout.start.nodes.size(); ++i) {
    if (!problem.source_of(i)) reach = {INT32_MAX, INT64_MAX / 2};
  }
  const Vocabulary& variables = scope.variables;
  return are_all_numbers(variables.kinds) ? Numbers(variables.kinds.size(), reach.item)
                                          : Numbers{reach.length, reach.item};
}

/// Whether some case gives the parameter this value, and the other numbers of the rules their usual ones.
bool has_case_with(UserProblem& problem, const std::string& name, Word value) {
  const std::vector<InputField>& inputs = problem.layout.inputs;
  if (std::ranges::count(inputs, name, &InputField::name) == 0) return false;
  std::map<std::size_t, Word> wanted;
  for (const std::size_t input : problem.rule_inputs()) {
    if (inputs[input].is_number())
      wanted[input] = inputs[input].name() == name ? value : inputs[input].parameter->node->value;
  }
  UserCaseMaker maker(problem.frame);
  Dice dice(1);
  // Other inputs may limit it, so those are tried both small and large.
  return std::ranges::any_of(std::array<Word, 2>{1, 100}, [&](Word size) {
    Case draft = maker.random({2, size}, dice, UserCaseMaker::Style::largest)
                     .value_or(Case{std::vector<Rows>(inputs.size())});
    for (const auto& [input, number] : wanted) draft.blocks[input] = single_number(number);
    return maker.nearest(std::move(draft)) && std::ranges::all_of(wanted, [&](const auto& entry) {
             return problem.frame.input(entry.first).number == entry.second;
           });
  });
}

/// A law is fitted to its own variables, with the limits left open. This tests it on real cases of the
/// problem: the smallest, and then ever larger ones.
bool agrees_with_search(CaseLaw& law, UserProblem& problem) {
  constexpr std::size_t kMostTiny = 200;
  constexpr int kMostMisses = 4;
  Budget& budget = problem.budget;
  const Budget::Overtime overtime(budget, Budget::Overtime::kToFinish);
  UserCaseMaker maker(problem.frame);
  const auto output = [&](const CaseOutcome& outcome) {
    return written_by([&](Output& out) { problem.write_output(outcome, 1, out); });
  };
  const std::uint64_t last_step = budget.steps() + tuning::kCasesAgainstLaw;
  bool agrees = true;
  int misses = 0;
  const auto try_case = [&](absl::FunctionRef<bool()> make) {
    try {
      const auto compare = [&] {
        const std::optional<CaseOutcome> predicted = make() ? law.predict() : std::nullopt;
        agrees = !predicted || output(*predicted) == output(problem.solve());
      };
      misses += is_in_reach(tuning::kCasesAgainstLaw / 8, budget, compare) ? 0 : 1;
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): that is no case, or has no answer
    }
    return agrees && misses < kMostMisses && budget.steps() < last_step;
  };
  Dice dice(3);
  limit_met_by([&] {
    bool goes_on = true;
    maker.each_within({3, 3}, kMostTiny,
                      [&](const Case& /*one*/) { return goes_on = try_case([] { return true; }); });
    for (Word tries = 0; goes_on && tries < 600; ++tries) {
      const auto style = tries % 2 == 0 ? UserCaseMaker::Style::any : UserCaseMaker::Style::lopsided;
      goes_on =
          try_case([&] { return maker.random({2 + tries / 40, 2 + tries % 40}, dice, style).has_value(); });
    }
  });
  return agrees;
}

}  // namespace

LawScope::LawScope(const UserProblem& problem) : variables(problem.game->program->vocabulary) {
  const ProblemProgram& layout = problem.layout;
  const std::vector<bool> is_in_start = layout.program->coordinates_read(layout.start.nodes);
  std::set<std::size_t> deciding(problem.rule_inputs().begin(), problem.rule_inputs().end());
  std::set<std::size_t> sources;
  for (std::size_t i = 0; i < layout.inputs.size(); ++i) {
    if (is_in_start[layout.inputs[i].slot]) deciding.insert(i);
  }
  for (std::size_t i = 0; i < layout.start.nodes.size(); ++i) {
    if (const std::optional<std::size_t> source = problem.source_of(i)) sources.insert(*source);
  }
  const auto is_number = [&](std::size_t input) { return layout.inputs[input].is_number(); };
  const bool is_plain = sources.size() == layout.start.nodes.size() && problem.rule_inputs().empty() &&
                        !problem.game->notation->has_lists();
  if (layout.start.is_sum ? !problem.misere : is_plain && sources.size() <= 2) {
    kind = Kind::game;
    deciding = {problem.rule_inputs().begin(), problem.rule_inputs().end()};
  } else if (!deciding.empty() && deciding.size() <= 2 && std::ranges::all_of(deciding, is_number)) {
    kind = Kind::line;
  }
  has_position = kind == Kind::game || (kind == Kind::cases && !layout.start.is_sum);
  if (!has_position) {
    variables.coordinates.clear();
    variables.kinds.clear();
  }
  for (const std::size_t input : deciding) {
    const InputField& field = layout.inputs[input];
    const bool is_in_rules = std::ranges::count(problem.rule_inputs(), input) > 0;
    // The position says all that a list of the input says.
    const bool is_known = has_position && !is_in_rules && (sources.contains(input) || !is_number(input));
    if (is_known || !kind_of(field.type()) || std::ranges::count(variables.coordinates, field.name()) > 0)
      continue;
    inputs.push_back(input);
    variables.coordinates.emplace_back(field.name());
    variables.kinds.push_back(*kind_of(field.type()));
    if (field.is_text() && !field.domains[0]->uses_position && variables.alphabet.empty())
      variables.alphabet = field.domains[0]->items;
  }
  for (const std::string& name : variables.coordinates) variables.constants.erase(name);
}

Patterns find_problem_patterns(UserProblem& problem, const std::optional<LawUse>& use, bool is_thorough) {
  const LawScope scope(problem);
  const LawRequest request{problem.misere, is_thorough, use};
  if (scope.kind == LawScope::Kind::cases && scope.variables.kinds.empty())
    return find_laws(problem.game, request, problem.budget);
  LawSources sources{scope.kind == LawScope::Kind::line ? line_of_cases(problem, scope)
                                                        : Domain(problem.game)};
  if (scope.kind == LawScope::Kind::cases) sources.cases = population_of_cases(problem, scope);
  sources.are_cases_positions =
      sources.cases && scope.has_position && scope.inputs.empty() && problem.rule_inputs().empty();
  if (scope.kind == LawScope::Kind::game && !problem.rule_inputs().empty()) {
    // Each case sets the parameters itself, so a law for the file's defaults can be shown but not used.
    sources.has_own_values = !use;
    const auto is_number = [&](std::size_t input) { return problem.layout.inputs[input].is_number(); };
    if (std::ranges::all_of(problem.rule_inputs(), is_number)) sources.across = population_of_parts(problem);
  }
  Patterns patterns = find_laws(sources, request, problem.budget);
  for (Law& law : sources.cases ? std::span(patterns.laws) : std::span<Law>()) {
    law.open_with(tr("Where a case starts,"));
    law.for_all = scope.variables.coordinates;
  }
  return patterns;
}

Trial try_on_problem(UserProblem& problem, const UserFormula& formula) {
  const LawScope scope(problem);
  if (scope.kind == LawScope::Kind::game || scope.variables.kinds.empty())
    return try_formula(problem.game, formula, problem.misere, problem.budget,
                       std::bind_front(has_case_with, std::ref(problem)));
  return try_on_population(population_of_cases(problem, scope), formula, problem.misere, problem.budget);
}

std::unique_ptr<CaseLaw> CaseLaw::find(UserProblem& problem, std::string& why_none, bool needs_expression) {
  const ProblemProgram& layout = problem.layout;
  const LawScope scope(problem);
  why_none = tr("no law fits");
  if (layout.uses(Given::length) || layout.uses(Given::winning_moves) || scope.variables.kinds.empty())
    return nullptr;
  const bool needs_values =
      layout.uses(Given::value) || (layout.start.is_sum && scope.has_position && !has_equal_parts(layout));
  const Quantity needed = needs_values                                         ? Quantity::value
                          : problem.game->traits().quantity == Quantity::score ? Quantity::score
                                                                               : Quantity::winner;
  const LawUse use{needed, reach_of(problem, scope), std::nullopt,
                   [&](const Law& law) {
                     return law.formula && (!needs_expression || law.automaton || !law.expression().empty());
                   },
                   needs_expression};
  std::vector<Law> laws;
  const auto find = [&] {
    Patterns patterns = find_problem_patterns(problem, use);
    why_none = patterns.why_no_law();
    laws = std::move(patterns.laws);
  };
  // The rules may fail on positions that no case leads to.
  rules_fail_in([&] {
    if (limit_met_by(find) && problem.budget.was_cut_short())
      why_none = tr("the time ran out before a law was found");
  });
  std::erase_if(laws, [&](const Law& law) { return !use.is_served_by(law); });
  std::ranges::stable_sort(laws, {}, [](const Law& law) {
    return std::tuple(!law.is_proved(), law.expression().empty(), law.expression().size());
  });
  for (Law& law : laws) {
    auto found = std::make_unique<CaseLaw>(problem, std::move(law));
    if (found->law.is_proved() || agrees_with_search(*found, problem)) return found;
    why_none = tr("the law that fitted is wrong on a case that the search solved");
  }
  return nullptr;
}

CaseLaw::CaseLaw(UserProblem& problem, Law found)
    : scope(problem),
      law(std::move(found)),
      formula(law.formula.text().empty()
                  ? nullptr
                  : std::make_unique<CompiledFormula>(law.formula.text(), scope.variables, problem.budget)),
      problem_(problem),
      predictor_(law, scope.variables, problem.budget),
      needs_start_(scope.has_position) {
  if (!formula || scope.kind != LawScope::Kind::cases || !scope.has_position) return;
  // A start can be far larger than the input, as a board is.
  const std::vector<bool> is_read = formula->program().coordinates_read(formula->program().formulas);
  needs_start_ = std::count(is_read.begin(), is_read.end() - std::ssize(scope.inputs), true) > 0;
}

bool CaseLaw::each_point(absl::FunctionRef<bool(std::span<const Datum>)> visit) {
  FieldValues values(scope.variables.kinds.size() - scope.inputs.size());
  for (const std::size_t input : scope.inputs) values.push_back(problem_.frame.input(input));
  if (!needs_start_) return visit(values);
  const StateList states =
      problem_.game->traits().has_gaps ? problem_.position().parts[0].states : problem_.states();
  Words words;
  for (std::size_t i = 0; i < states.size(); ++i) {
    // Equal parts cancel.
    if (i + 1 < states.size() && std::ranges::equal(states[i], states[i + 1])) {
      ++i;
      continue;
    }
    words.resize(states[i].size());
    std::ranges::transform(states[i], words.begin(), number_in);
    std::ranges::copy(values_at(words, problem_.game->program->vocabulary.kinds), values.begin());
    if (!visit(values)) return false;
  }
  return true;
}

std::optional<CaseOutcome> CaseLaw::predict() {
  const bool is_sum = problem_.layout.start.is_sum && scope.has_position;
  Word total = 0;
  const auto add = [&](std::span<const Datum> values) {
    std::optional<Word> cell;
    // Only a law that was fitted to cases has seen negative numbers.
    if (scope.kind != LawScope::Kind::cases &&
        std::ranges::any_of(values, [](Datum value) { return value.number < 0; }))
      return false;
    if (law.kind == "features" && !law.where) {
      const std::optional<Datum> said = formula->at(values);
      if (said)
        cell = law.subject != Quantity::winner ? said->number : said->number != 0 ? kMoverLoses : kMoverWins;
    } else {
      Numbers point;
      for (std::size_t i = 0; i < values.size(); ++i)
        append_field(values[i].as_field(scope.variables.kinds[i]), scope.variables.kinds, i, point);
      const std::optional<Integer> said =
          point.empty() || std::ranges::min(point) >= 0 ? predictor_.cell_at(point) : std::nullopt;
      if (said) cell = said->to_int64();
    }
    // A law of winners is used on a sum only if all its parts are equal.
    total ^= is_sum && law.subject == Quantity::winner ? (cell == kMoverWins ? 1 : 0) : cell.value_or(0);
    return cell.has_value();
  };
  if (!each_point(add)) return std::nullopt;
  return CaseOutcome{.winner = Cell{is_sum ? Quantity::value : law.subject, total}.winner(),
                     .value = law.subject == Quantity::value ? total : 0,
                     .score = law.subject == Quantity::score ? total : 0,
                     .is_conjectured = !law.is_proved()};
}

bool CaseLaw::has_value_by_expression() {
  return formula &&
         each_point([&](std::span<const Datum> values) { return formula->at(values).has_value(); });
}

Words CaseLaw::parts() {
  Words numbers;
  if (!formula) return numbers;
  each_point([&](std::span<const Datum> values) {
    numbers = formula->parts_at(values);
    return false;
  });
  return numbers;
}

std::vector<Case> CaseLaw::likely_losses(const Case& one) {
  std::vector<Case> drafts;
  if (!law.preimages || problem_.layout.start.is_sum) return drafts;
  Numbers point;
  each_point([&](std::span<const Datum> values) {
    for (const Datum& value : values) point.emplace_back(std::max<Word>(value.number, 0));
    return false;
  });
  for (const Numbers& loss : law.preimages(law.subject == Quantity::winner ? kMoverLoses : 0, point)) {
    Case& draft = drafts.emplace_back(scope.has_position ? problem_.with_state(one, loss) : one);
    for (std::size_t i = 0; i < scope.inputs.size(); ++i) draft.blocks[scope.inputs[i]][0].items[0] = loss[i];
  }
  std::ranges::sort(drafts, std::greater{}, [](const Case& draft) { return weight(draft); });
  return drafts;
}

Premise CaseLaw::premise() const { return premise_of(problem_.game, law); }

}  // namespace nimber
