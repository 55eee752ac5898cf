#include "problems/laws/case_laws.hpp"

#include "language/analysis/recognise.hpp"
#include "planner/tuning.hpp"
#include "problems/cases/case_maker.hpp"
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

/// Equal parts cancel in pairs, so who wins one of them decides the sum.
bool has_equal_parts(const Query& sum) {
  const Node& parts = sum.nodes[0]->without_lets();
  return parts.op == Op::repeat && parts.left().op == Op::list && parts.left().operands.size() == 1 &&
         parts.left().clauses.empty();
}

/// How large the positions may be that a law is asked about.
Numbers reach_of(Problem& problem, const LawScope& scope) {
  Extent reach = limits_of(problem);
  // A position may be any multiple of the inputs.
  if (!problem.layout.queries.empty()) reach = {INT32_MAX, INT64_MAX / 2};
  for (std::size_t i = 0; scope.kind != LawScope::Kind::line && i < problem.layout.start.nodes.size(); ++i) {
    if (!problem.source_of(i) && problem.layout.start.nodes[i]->uses_position)
      reach = {INT32_MAX, INT64_MAX / 2};
  }
  const Vocabulary& variables = scope.variables;
  return are_all_numbers(variables.kinds) ? Numbers(variables.kinds.size(), reach.item)
                                          : Numbers{reach.length, reach.item};
}

/// Whether some case gives the parameter this value, and the other numbers of the rules their usual ones.
bool has_case_with(Problem& problem, const std::string& name, Word value) {
  const std::vector<InputField>& inputs = problem.layout.inputs;
  if (std::ranges::count(inputs, name, &InputField::name) == 0) return false;
  std::map<std::size_t, Word> wanted;
  for (const std::size_t input : problem.rule_inputs()) {
    if (inputs[input].is_number())
      wanted[input] = inputs[input].name() == name ? value : inputs[input].parameter->node->value;
  }
  CaseMaker maker(problem.frame);
  Dice dice(1);
  // Other inputs may limit it, so those are tried both small and large.
  return std::ranges::any_of(std::array<Word, 2>{1, 100}, [&](Word size) {
    Case draft = maker.random({2, size}, dice, CaseMaker::Style::largest)
                     .value_or(Case{std::vector<Rows>(inputs.size())});
    for (const auto& [input, number] : wanted) draft.blocks[input] = single_number(number);
    return maker.nearest(std::move(draft)) && std::ranges::all_of(wanted, [&](const auto& entry) {
             return problem.frame.input(entry.first).number == entry.second;
           });
  });
}

/// "move n - k for k in LEAST..MOST", as the only rule. Gives the two ends, or else nothing.
std::optional<std::array<const Node*, 2>> range_of_takes(const Program& rules) {
  if (!fits_one_heap(rules) || !rules.end_rules.empty() || rules.move_rules.size() != 1) return std::nullopt;
  const MoveRule& rule = rules.move_rules[0];
  if (rule.is_split || rule.clauses.size() != 1 || rule.clauses[0].source->type != Type::range)
    return std::nullopt;
  const Node* const heap = rules.coordinates[0];
  const Node& left = *rule.coordinates[0];
  if (left.op != Op::subtract || &left.left() != heap || &left.right() != rule.clauses[0].variable)
    return std::nullopt;
  const Node* most = &rule.clauses[0].source->right();
  if (most->op == Op::min && most->operands.size() == 2 && std::ranges::count(most->operands, heap) == 1)
    most = most->operands[&most->left() == heap ? 1 : 0];
  return std::array{&rule.clauses[0].source->left(), most};
}

}  // namespace

Extent limits_of(Problem& problem) {
  Extent limits;
  const auto end_of = [&](const Node& limit) {
    return limit.type != Type::range || limit.right().uses_position
               ? 0
               : problem.frame.value(limit.right()).number;
  };
  for (const InputField& field : problem.layout.inputs) {
    for (const Node* domain : field.domains)
      limits.include({field.is_count ? end_of(*domain) : 0, end_of(*domain)});
    for (const Node* size : field.sizes) limits.include({end_of(*size)});
  }
  return limits;
}

LawScope::LawScope(const Problem& problem, Names names) : variables(problem.game->program->vocabulary) {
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
  if (names == Names::any_position || looks_at_moves(layout) || !layout.queries.empty() ||
      (layout.start.is_sum ? !problem.misere : is_plain && sources.size() <= 2)) {
    kind = Kind::game;
    deciding = {problem.rule_inputs().begin(), problem.rule_inputs().end()};
  } else if (!deciding.empty() && deciding.size() <= 2 && std::ranges::all_of(deciding, is_number)) {
    kind = Kind::line;
  }
  // A formula that is read with the start's names must mean the same.
  const auto is_hidden = [&](std::size_t input) {
    const std::vector<std::string>& fields = variables.coordinates;
    const auto field = std::ranges::find(fields, layout.inputs[input].name());
    return field != fields.end() && problem.source_of(field - fields.begin()) != input;
  };
  has_position =
      kind == Kind::game ||
      (kind == Kind::cases && !layout.start.is_sum &&
       (names == Names::start || is_plain || deciding.empty() || std::ranges::any_of(deciding, is_hidden)));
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
  }
  // The letters that the rules name come first.
  for (const std::size_t input : deciding) {
    const InputField& field = layout.inputs[input];
    if (!field.is_text() || field.domains[0]->uses_position) continue;
    const Words& letters = field.domains[0]->items;
    if (!has_position &&
        input == *std::ranges::find_if(deciding, [&](std::size_t i) { return layout.inputs[i].is_text(); }))
      std::erase_if(variables.alphabet,
                    [&](Word letter) { return std::ranges::count(letters, letter) == 0; });
    std::ranges::copy_if(letters, std::back_inserter(variables.alphabet),
                         [&](Word letter) { return std::ranges::count(variables.alphabet, letter) == 0; });
  }
  for (const std::string& name : variables.coordinates) variables.constants.erase(name);
}

LawScope LawScope::of_formula(const Problem& problem, const RuleSource& formula) {
  const auto has_its_names = [&](const LawScope& scope) {
    return !rules_fail_in([&] { compile_formula(formula, scope.variables, problem.budget); });
  };
  LawScope of_start(problem, Names::start);
  if (has_its_names(of_start)) return of_start;
  LawScope other(problem, of_start.has_position ? Names::inputs : Names::any_position);
  if (has_its_names(other)) return other;
  // A mistake that is not one of names shows with the names of both.
  Vocabulary both = of_start.variables;
  for (std::size_t i = 0; i < other.variables.kinds.size(); ++i) {
    const std::string& name = other.variables.coordinates[i];
    if (std::ranges::count(both.coordinates, name) > 0) continue;
    both.coordinates.push_back(name);
    both.kinds.push_back(other.variables.kinds[i]);
    both.constants.erase(name);
  }
  compile_formula(formula, both, problem.budget);
  return of_start;
}

std::optional<Quantity> quantity_needed(const Problem& problem, const LawScope& scope) {
  const ProblemProgram& layout = problem.layout;
  if (layout.handover || layout.uses(Given::length) || scope.variables.kinds.empty()) return std::nullopt;
  const Program& rules = *problem.game->program;
  const bool has_parts = rules.has_splits() || std::ranges::any_of(layout.all_asked(), &Query::is_sum);
  if (looks_at_moves(layout) && (rules.is_partizan() || (has_parts && problem.misere))) return std::nullopt;
  bool needs_values = layout.uses(Given::value) || (looks_at_moves(layout) && has_parts);
  for (const Query* asked : layout.all_asked()) {
    if (!asked->is_sum || !scope.has_position) continue;
    if (problem.misere) return std::nullopt;
    needs_values = needs_values || !has_equal_parts(*asked);
  }
  if (needs_values) return Quantity::value;
  return problem.game->traits().quantity == Quantity::score ? Quantity::score : Quantity::winner;
}

ParameterValues open_parameters(const Problem& problem) {
  ParameterValues open;
  for (const std::size_t input : problem.rule_inputs())
    open[std::string(problem.layout.inputs[input].name())];
  return open;
}

std::optional<LawSetting> setting_in(const Problem& problem, const LawScope& scope) {
  const bool is_from_starts = scope.kind != LawScope::Kind::game;
  if (problem.layout.handover ||
      (is_from_starts && (!problem.layout.has_start() || problem.layout.start.is_sum)))
    return std::nullopt;
  LawSetting setting{problem.game,
                     {.misere = problem.misere, .has_limits = true, .is_from_starts = is_from_starts},
                     scope.variables,
                     scope.has_position};
  for (const auto& [name, value] : open_parameters(problem)) setting.scope.parameters.push_back(name);
  return setting;
}

Patterns find_problem_patterns(Problem& problem, const std::optional<LawUse>& use, bool is_thorough) {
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
    if (sources.across) sources.of_parts = setting_in(problem, scope);
  }
  if (scope.kind != LawScope::Kind::game) sources.of_starts = setting_in(problem, scope);
  Patterns patterns = find_laws(sources, request, problem.budget);
  for (Law& law : sources.cases ? std::span(patterns.laws) : std::span<Law>()) {
    law.open_with(tr("Where a case starts,"));
    law.for_all = scope.variables.coordinates;
  }
  return patterns;
}

Trial try_on_problem(Problem& problem, const UserFormula& formula) {
  const LawScope scope = LawScope::of_formula(problem, formula.source);
  if (scope.kind == LawScope::Kind::game || scope.variables.kinds.empty())
    return try_formula(problem.game, formula, problem.misere, problem.budget,
                       std::bind_front(has_case_with, std::ref(problem)),
                       problem.rule_inputs().empty() || scope.kind != LawScope::Kind::game
                           ? std::nullopt
                           : setting_in(problem, scope));
  return try_on_population(population_of_cases(problem, scope), formula, problem.misere, problem.budget,
                           setting_in(problem, scope));
}

std::unique_ptr<CaseLaw> CaseLaw::find(Problem& problem, std::string& why_none, Wish wish) {
  const LawScope scope(problem);
  why_none = tr("no law fits");
  const std::optional<Quantity> needed = quantity_needed(problem, scope);
  if (!needed) return nullptr;
  if (std::unique_ptr<CaseLaw> known = of_form(problem)) return known;
  // Only these can be proved without a fit.
  if (wish == Wish::proved_expression &&
      (!problem.rule_inputs().empty() || !scope.has_position || !problem.game->program->is_all_numbers()))
    return nullptr;
  const bool has_sums = scope.has_position && std::ranges::any_of(problem.layout.all_asked(), &Query::is_sum);
  const auto is_usable = [&](const Law& law) {
    if (law.draws && (looks_at_moves(problem.layout) || (law.is_synthesised ? has_sums : wish != Wish::any)))
      return false;
    if (wish == Wish::proved_expression) return law.is_proved() && !law.expression().empty();
    if (wish == Wish::proved) return !law.expression().empty();
    return law.formula && !(law.where && !law.for_all.empty()) &&
           (wish == Wish::any || law.automaton || !law.expression().empty());
  };
  const bool needs_sign =
      needed == Quantity::score && !problem.layout.uses(Given::score) && !looks_at_moves(problem.layout);
  const LawUse use{needs_sign ? Quantity::winner : *needed,
                   reach_of(problem, scope),
                   std::nullopt,
                   is_usable,
                   wish != Wish::any,
                   wish == Wish::proved};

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
  std::erase_if(
      laws, [&](const Law& law) { return !use.is_served_by(law) || (use.needs_proof && !law.is_proved()); });
  std::ranges::stable_sort(laws, {}, [](const Law& law) {
    return std::tuple(!law.is_proved(), law.expression().empty(), law.expression().size());
  });
  for (Law& law : laws) {
    auto found = std::make_unique<CaseLaw>(problem, std::move(law));
    if (found->law.is_proved() || !found->counterexample()) return found;
    why_none = tr("the law that fitted is wrong on a case that the search solved");
  }
  return nullptr;
}

/// The form is that of Bash's game. Where no input sets the takes, the rules are recognised as that anyway.
std::unique_ptr<CaseLaw> CaseLaw::of_form(Problem& problem) {
  const ProblemProgram& layout = problem.layout;
  if (layout.handover || problem.misere || problem.rule_inputs().empty() ||
      !fits_one_heap(*problem.game->program))
    return nullptr;
  const LawScope scope(problem);
  const ProgramPointer rules =
      with_parameters(*problem.game->program, open_parameters(problem), problem.budget);
  const auto takes = range_of_takes(*rules);
  // With a line, the law's variables are inputs, and the heap must be one of them.
  const std::optional<std::size_t> heap = scope.has_position ? std::nullopt : problem.source_of(0);
  if (!takes || !quantity_needed(problem, scope) || (!scope.has_position && (!heap || layout.start.is_sum)))
    return nullptr;

  // The limits must show that 1 <= least <= most.
  const auto [least, most] = *takes;
  const auto lower_limit = [&](const Node& end) -> const Node* {
    if (end.op == Op::constant) return &end;
    const auto input = std::ranges::find(layout.inputs, end.name, &InputField::name);
    if (end.op != Op::variable || input == layout.inputs.end() || input->domains[0]->op != Op::range)
      return nullptr;
    return &input->domains[0]->left();
  };
  const Node* const floor = lower_limit(*least);
  const Node* const above = lower_limit(*most);
  if (floor == nullptr || above == nullptr || floor->op != Op::constant || floor->value < 1) return nullptr;
  if (least->op == Op::constant ? above->op != Op::constant || above->value < least->value
                                : above->name != least->name)
    return nullptr;

  const auto formula_for = [](const Node* end) {
    return end->op == Op::constant ? Formula(end->value) : Formula::name(end->name);
  };
  const Formula size = Formula::name(heap ? layout.inputs[*heap].name() : rules->coordinates[0]->name);
  const Formula value = least->is_constant(1) ? Formula::of("{} % ({} + 1)", size, formula_for(most))
                                              : Formula::of("{0} % ({1} + {2}) / {1}", size,
                                                            formula_for(least), formula_for(most));
  return std::make_unique<CaseLaw>(
      problem,
      Law{.kind = "periodic", .formula = value, .evidence = {translated("the formula for Bash's game")}});
}

std::unique_ptr<CaseLaw> CaseLaw::of_user(Problem& problem, const UserFormula& formula,
                                          absl::FunctionRef<void(const Trial&)> refute) {
  const LawScope scope = LawScope::of_formula(problem, formula.source);
  const std::optional<Quantity> needed = quantity_needed(problem, scope);
  if (!needed) {
    throw InputError(tr(
        "{}: no formula can give this output, which needs a length, a sum in misere play or a built-in game",
        formula.source.name));
  }
  if (formula.subject == Quantity::winner &&
      (needed != Quantity::winner || problem.layout.uses(Given::draw)) &&
      (needed != Quantity::winner || problem.game->program->ends_in(Winner::draw))) {
    throw InputError(
        needed == Quantity::winner
            ? tr("{}: a condition for a loss does not tell a draw from a win", formula.source.name)
            : tr("{}: this output needs more than who loses, so give {}", formula.source.name,
                 control("--value")));
  }
  const Quantity of_game = problem.misere ? Quantity::winner : problem.game->traits().quantity;
  if (formula.subject != Quantity::winner && of_game == Quantity::winner)
    throw InputError(tr("this table has winners but no values, so only {} applies", control("--losing")));
  Law law{.kind = "formula",
          .subject = formula.subject == Quantity::winner ? Quantity::winner : of_game,
          .text = tr("It is your own formula."),
          .summary = formula.source.text};
  // A mistake in the formula shows before any time goes into a trial.
  const CaseLaw unproved(problem, law, formula.source);

  const auto is_number = [&](std::size_t input) { return problem.layout.inputs[input].is_number(); };
  std::optional<Trial> trial;
  // What holds for all positions holds where cases start, and only that can be proved.
  if (scope.kind == LawScope::Kind::cases && scope.has_position && scope.inputs.empty() &&
      problem.game->program->is_all_numbers())
    rules_fail_in([&] { trial = try_formula(problem.game, formula, problem.misere, problem.budget); });
  // A trial of all positions knows only the numbers among the parameters.
  if ((!trial || !trial->proof) &&
      (scope.kind != LawScope::Kind::game || std::ranges::all_of(problem.rule_inputs(), is_number)))
    trial = try_on_problem(problem, formula);
  if (trial && trial->counterexample) refute(*trial);
  if (trial && trial->proof &&
      (problem.rule_inputs().empty() ||
       (trial->proof->induction && trial->proof->induction->scope.has_limits)))
    law.evidence = *trial->proof;
  law.evidence.checked_to = trial ? trial->checked_to : 0;
  law.evidence.survey =
      trial ? range_text(trial->domain, trial->checked_to, trial->surveyed) : tr("small cases");

  auto own = std::make_unique<CaseLaw>(problem, std::move(law), formula.source);
  if (const std::optional<std::string> wrong = own->law.is_proved() ? std::nullopt : own->counterexample())
    throw Refuted(tr("{}: {}", formula.source.name, *wrong));
  return own;
}

}  // namespace nimber
