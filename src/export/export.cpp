#include "export/export.hpp"

#include "export/helpers.hpp"
#include "export/main_source.hpp"
#include "export/search_source.hpp"
#include "judge/user/case_laws.hpp"
#include "judge/user/case_maker.hpp"
#include "solver/survey/survey.hpp"

namespace nimber {
namespace {

using namespace cpp;

void give_by_number(Quantity quantity, const std::string& number, MainWriter& main) {
  main.give(quantity == Quantity::value ? Given::value : Given::score, number);
  main.give(Given::win, number + (quantity == Quantity::value ? " != 0" : " > 0"));
  main.give(Given::draw, quantity == Quantity::value ? "false" : number + " == 0");
}

/// The fields of one part of a sum, which has this name.
std::vector<std::string> fields_of_part(const std::string& part, const Program& rules) {
  const std::vector<FieldKind>& kinds = rules.vocabulary.kinds;
  if (kinds[0] == FieldKind::multiset || kinds[0] == FieldKind::set)
    return {fmt::format("{}({})", kinds[0] == FieldKind::set ? "distinct" : "sorted", part)};
  std::vector<std::string> fields;
  for (std::size_t i = 0; i < kinds.size(); ++i)
    fields.push_back(kinds.size() == 1 ? part : fmt::format("{}[{}]", part, i));
  return fields;
}

/// Calls `body` inside a loop over the parts of the start, with the fields of one.
void for_each_part(UserProblem& problem, MainWriter& main, Names& names, bool pairs_cancel,
                   absl::FunctionRef<void(const std::vector<std::string>&)> body) {
  const Node& parts = behind_names(*problem.layout.start.nodes[0]);
  const bool is_repeat = pairs_cancel && parts.op == Op::repeat;
  const auto add_loop = [&] {
    const std::string list = main.out.value(is_repeat ? parts.left() : parts).text;
    const Names::Scope scope(names);
    const std::string part = names.take(parts.type == Type::list ? "heap" : "part");
    main.out.add(fmt::format("for ({} {} : {})", passed_as(item_of(parts.type)), part, list),
                 [&] { body(fields_of_part(part, *problem.game->program)); });
  };
  if (!is_repeat) return add_loop();
  main.out.add("// Equal parts cancel in pairs.");
  main.out.add(fmt::format("if ({} % 2 == 1)", main.out.value(parts.right()).at(Expression::product)),
               add_loop);
}

bool needs_outcome(const ProblemProgram& layout) {
  return std::count(layout.is_used.begin(),
                    layout.is_used.begin() + static_cast<std::ptrdiff_t>(Given::case_number), true) > 0;
}

std::string source_by_law(UserProblem& problem, const CaseLaw& found) {
  const Quantity subject = found.law.subject;
  const Program& formula = found.formula->program();
  const std::size_t fields = formula.arity() - found.scope.inputs.size();
  Names names;
  const std::string name = names.take(subject == Quantity::winner  ? "loses"
                                      : subject == Quantity::value ? "grundy"
                                                                   : "lead");
  cpp::Block function;
  std::vector<std::size_t> used;
  {
    FunctionWriter out(formula, names, problem.budget);
    out.computes_early = true;
    std::vector<std::string> operands;
    for (std::size_t i = 0; i < formula.arity(); ++i)
      out.bind(*formula.coordinates[i], operands.emplace_back(names.take(formula.coordinates[i]->name)),
               i < fields || is_natural(problem, problem.layout.inputs[found.scope.inputs[i - fields]]));
    out.add_return(*formula.formulas[0], subject == Quantity::winner);
    for (std::size_t i = 0; i < formula.arity(); ++i) {
      if (out.is_used(*formula.coordinates[i])) used.push_back(i);
    }
    const auto operand = [&](std::size_t i) {
      return passed_as(formula.coordinates[used[i]]->type) + " " + operands[used[i]];
    };
    function.add_braced(fmt::format("{} {}({})", subject == Quantity::winner ? "bool" : "Number", name,
                                    join_items(used.size(), ", ", Detail::full, operand)),
                        out.body());
  }
  MainWriter main(problem, names);
  const auto call = [&](absl::FunctionRef<std::string(std::size_t)> field) {
    return fmt::format(
        "{}({})", name, join_items(used.size(), ", ", Detail::full, [&](std::size_t i) {
          return used[i] < fields
                     ? field(used[i])
                     : main.out.value(*problem.layout.inputs[found.scope.inputs[used[i] - fields]].variable)
                           .text;
        }));
  };
  const auto decide = [&] {
    const Start& start = problem.layout.start;
    const auto of_start = [&] {
      return call([&](std::size_t i) { return main.out.value(*start.nodes[i]).text; });
    };
    if (subject == Quantity::winner) {
      if (problem.layout.uses(Given::win)) main.give(Given::win, "!" + of_start());
      return main.give(Given::draw, "false");
    }
    const std::string total = names.take("total");
    const bool is_sum = start.is_sum && found.scope.has_position;
    main.out.add(is_sum ? fmt::format("Number {} = 0;", total)
                        : fmt::format("const Number {} = {};", total, of_start()));
    const auto add_part = [&](const std::vector<std::string>& part) {
      main.out.add(fmt::format("{} ^= {};", total, call([&](std::size_t i) { return part[i]; })));
    };
    if (is_sum) for_each_part(problem, main, names, true, add_part);
    give_by_number(subject, total, main);
  };
  return function.text() + "\n" + main.source(decide);
}

std::string source_by_search(UserProblem& problem) {
  const SearchPlan plan(problem);
  const ProblemProgram& layout = problem.layout;
  Names names;
  const std::string search = search_source(problem, plan, names);
  for (const std::string_view own :
       {"grundy", "lead", "wins", "outcome", "count_winning_moves", "values", "winners", "outcomes", "leads"})
    names.take(own);
  MainWriter main(problem, names);
  FunctionWriter& out = main.out;
  const auto decide = [&] {
    std::string game;
    if (const std::vector<std::size_t>& inputs = problem.rule_inputs(); !inputs.empty()) {
      game = names.take("game");
      out.add(fmt::format("Game {}{{{}}};", game,
                          join_items(inputs.size(), ", ", Detail::full, [&](std::size_t i) {
                            return out.value(*layout.inputs[inputs[i]].variable).text;
                          })));
      game += '.';
    }
    const std::string start = names.take("start");
    const auto position = [](const std::vector<std::string>& fields) {
      return fields.size() == 1 ? fields[0] : fmt::format("Position{{{}}}", fmt::join(fields, ", "));
    };
    if (layout.start.is_sum) {
      out.add(fmt::format("Sum {};", start));
      for_each_part(problem, main, names, !plan.counts_moves && !plan.has_outcomes, [&](const auto& fields) {
        out.add(fmt::format("{}.push_back({});", start, position(fields)));
      });
    } else {
      std::vector<std::string> fields;
      for (const Node* node : layout.start.nodes) fields.push_back(out.value(*node).text);
      out.add(fields.size() == 1 ? fmt::format("const Position {} = {};", start, fields[0])
                                 : fmt::format("const Position {}{{{}}};", start, fmt::join(fields, ", ")));
    }
    const auto ask = [&](std::string_view function, bool takes_sum) {
      return fmt::format("{}{}({})", game, function,
                         takes_sum && !layout.start.is_sum ? fmt::format("Sum{{{}}}", start) : start);
    };
    main.give(Given::winning_moves, ask("count_winning_moves", plan.has_values || plan.searches_sums));
    if (plan.has_scores) return give_by_number(Quantity::score, ask("lead", false), main);
    if (!plan.has_outcomes) return give_by_number(Quantity::value, ask("grundy", false), main);
    main.give(Given::value, ask("grundy", false));
    const std::string outcome = ask(plan.has_lengths ? "outcome" : "wins", plan.searches_sums);
    main.give(Given::win, plan.has_lengths ? outcome + ".result > 0" : outcome);
    main.give(Given::draw, outcome + ".result == 0");
    main.give(Given::length, outcome + ".length");
  };
  return search + main.source(decide);
}

/// Whether the expression has no value at some of the largest cases, though the law has.
bool overflows_at_limits(UserProblem& problem, CaseLaw& law) {
  constexpr int kTries = 20;
  UserCaseMaker maker(problem.frame, UserCaseMaker::Purpose::tests, problem.budget);
  Dice dice(1);
  bool overflows = false;
  for (int i = 0; i < kTries && !overflows; ++i) {
    try {
      is_in_reach(1'000'000, problem.budget, [&] {
        overflows = maker.random({4, INT64_MAX}, dice,
                                 i % 2 == 0 ? UserCaseMaker::Style::ends : UserCaseMaker::Style::any) &&
                    !law.has_value_by_expression();
      });
    } catch (const NoSuchPosition&) {  // NOLINT(bugprone-empty-catch): that is no case
    }
  }
  return overflows;
}

}  // namespace

ExportedSolution export_solution(UserProblem& problem) {
  if (!needs_outcome(problem.layout))
    throw InputError(tr("the output does not depend on the game, so there is nothing to solve"));
  std::unique_ptr<CaseLaw> found = CaseLaw::find(problem, true);
  const Budget::Overtime overtime(problem.budget, Budget::Overtime::kToWrite);
  // A table's expression says who loses, which leaves open who wins if there are draws.
  if (found && found->law.subject == Quantity::winner && found->law.kind != "features" &&
      SearchPlan(problem).has_met_cycle)
    found.reset();
  const std::string name = problem.misere ? tr("{} in misere play", problem.game->name(Detail::brief))
                                          : problem.game->name(Detail::brief);
  ExportedSolution solution{"", found != nullptr, !found || !found->law.theorem.empty()};
  std::string head;
  if (!found) {
    head =
        comment(tr("A memoised search for {}, as no law was found. It is exact and needs no proof, "
                   "but large inputs may be out of its reach.",
                   name));
  } else {
    const Law& law = found->law;
    head = comment(solution.is_proved
                       ? tr("A law for {}, proved by {}.", name, law.theorem)
                       : tr("A law for {}, not proved. It fits {}.", name, found->premise().range));
    constexpr std::size_t kLongestShown = 400;
    if (law.expression.size() < kLongestShown)
      head += comment(law.subject == Quantity::winner  ? tr("The mover loses when {}", law.expression)
                      : law.subject == Quantity::value ? tr("The value is {}", law.expression)
                                                       : tr("The score is {}", law.expression));
    if (overflows_at_limits(problem, *found)) {
      solution.notes.push_back(
          tr("the law overflows 64 bits at the largest inputs, so the solution needs wider numbers there"));
      head += comment(tr("Beware: {}.", solution.notes.back()));
    }
  }
  std::string code = found ? source_by_law(problem, *found) : source_by_search(problem);
  code.insert(0, helpers_for(code));
  solution.source = head + opening_for(code) + code;
  return solution;
}

}  // namespace nimber
