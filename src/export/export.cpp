#include "export/export.hpp"

#include "export/automaton_source.hpp"
#include "export/helpers.hpp"
#include "export/main_source.hpp"
#include "export/search_source.hpp"
#include "judge/user/case_laws.hpp"
#include "judge/user/case_maker.hpp"
#include "planner/tuning.hpp"
#include "solver/survey/survey.hpp"

namespace nimber {
namespace {

using namespace cpp;

void give_by_number(Quantity quantity, const std::string& number, Bounds bounds, MainWriter& main) {
  main.give(quantity == Quantity::value ? Given::value : Given::score, number, std::move(bounds));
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

/// What matters about the number of copies of a repeated part.
enum class Copies : std::uint8_t { parity, parity_and_presence, all };

/// Calls `body` inside a loop over the parts of the start, with the fields of one.
void for_each_part(UserProblem& problem, MainWriter& main, Names& names, Copies copies,
                   absl::FunctionRef<void(const std::vector<std::string>&)> body) {
  const Node& parts = problem.layout.start.nodes[0]->without_lets();
  const bool is_repeat = copies != Copies::all && parts.op == Op::repeat;
  const auto add_loop = [&] {
    const std::string list = main.out.value(is_repeat ? parts.left() : parts).text;
    const Names::Scope scope(names);
    const std::string part = names.take(parts.type == Type::list ? "heap" : "part");
    main.out.add(fmt::format("for ({} {} : {})", passed_as(item_of(parts.type)), part, list),
                 [&] { body(fields_of_part(part, *problem.game->program)); });
  };
  if (!is_repeat) return add_loop();
  const Expression count = main.out.value(parts.right());
  if (copies == Copies::parity) {
    main.out.add("// Equal parts cancel in pairs.");
    return main.out.add(fmt::format("if ({} % 2 == 1)", count.at(Expression::product)), add_loop);
  }
  main.out.add("// Equal parts cancel in pairs, but one pair stays, since it could cycle.");
  main.out.add(fmt::format("for (Number {0} = std::min<Number>({1}, 2 + {2} % 2); {0} > 0; --{0})",
                           names.take("copies"), count.text, count.at(Expression::product)),
               add_loop);
}

bool needs_outcome(const ProblemProgram& layout) {
  return std::count(layout.is_used.begin(),
                    layout.is_used.begin() + static_cast<std::ptrdiff_t>(Given::case_number), true) > 0;
}

std::string source_by_law(UserProblem& problem, const CaseLaw& found, Width& width) {
  const CaseBounds cases(problem.layout, *problem.game->program, width);
  const Quantity subject = found.law.subject;
  const std::size_t arity = found.scope.variables.kinds.size();
  const std::size_t fields = arity - found.scope.inputs.size();
  const auto bounds_of = [&](std::size_t i) {
    return i < fields ? cases.start[i] : cases.inputs[found.scope.inputs[i - fields]];
  };
  Names names;
  const std::string name = names.take(subject == Quantity::winner  ? "loses"
                                      : subject == Quantity::value ? "grundy"
                                                                   : "lead");
  cpp::Block function;
  std::vector<std::size_t> used;
  Bounds result;
  if (!found.formula) {
    Integer largest;
    for (std::size_t i = 0; i < arity; ++i) {
      used.push_back(i);
      largest = std::max(largest, bounds_of(i).size());
    }
    std::tie(function, result) =
        automaton_function(found.law.automaton(), name, arity, largest, width, problem.budget);
  } else {
    const Program& formula = found.formula->program();
    FunctionWriter out(formula, names, width, problem.budget);
    out.computes_early = true;
    std::vector<std::string> operands;
    for (std::size_t i = 0; i < formula.arity(); ++i)
      out.bind(*formula.coordinates[i], operands.emplace_back(names.take(formula.coordinates[i]->name)),
               bounds_of(i));
    result = out.bounds_of(*formula.formulas[0]);
    out.add_return(*formula.formulas[0], subject == Quantity::winner);
    for (std::size_t i = 0; i < formula.arity(); ++i) {
      if (out.is_used(*formula.coordinates[i])) used.push_back(i);
    }
    const auto operand = [&](std::size_t i) {
      return passed_as(formula.coordinates[used[i]]->type) + " " + operands[used[i]];
    };
    function.add_braced(fmt::format("{} {}({})", subject == Quantity::winner ? "bool" : "Number", name,
                                    comma_separated(used.size(), operand)),
                        out.body());
  }
  MainWriter main(problem, cases, names, width);
  const auto call = [&](absl::FunctionRef<std::string(std::size_t)> field) {
    const std::string operands = comma_separated(used.size(), [&](std::size_t i) {
      if (used[i] < fields) return field(used[i]);
      return main.out.value(*problem.layout.inputs[found.scope.inputs[used[i] - fields]].variable).text;
    });
    return found.formula ? fmt::format("{}({})", name, operands) : fmt::format("{}({{{}}})", name, operands);
  };
  const auto decide = [&] {
    const Start& start = problem.layout.start;
    const auto of_start = [&] {
      return call([&](std::size_t i) { return main.out.value(*start.nodes[i]).text; });
    };
    const bool is_sum = start.is_sum && found.scope.has_position;
    if (subject == Quantity::winner && !is_sum) {
      if (problem.layout.uses(Given::win)) main.give(Given::win, "!" + of_start());
      return main.give(Given::draw, "false");
    }
    const std::string total = names.take("total");
    main.out.add(is_sum ? fmt::format("Number {} = 0;", total)
                        : fmt::format("const Number {} = {};", total, of_start()));
    const auto add_part = [&](const std::vector<std::string>& part) {
      main.out.add(fmt::format("{} ^= {}{};", total, subject == Quantity::winner ? "!" : "",
                               call([&](std::size_t i) { return part[i]; })));
    };
    if (is_sum) for_each_part(problem, main, names, Copies::parity, add_part);
    give_by_number(subject == Quantity::winner ? Quantity::value : subject, total,
                   is_sum ? Bounds{0, std::min(2 * result.size(), width.most())} : result, main);
  };
  return function.text() + "\n" + main.source(decide);
}

std::string source_by_search(UserProblem& problem, SmallCases small, Width& width) {
  const ProblemProgram& layout = problem.layout;
  const CaseBounds cases(layout, *problem.game->program, width);
  const SearchPlan plan(problem, small, cases, width);
  Names names;
  for (const std::string_view own :
       {"grundy", "lead", "wins", "outcome", "result", "search", "searched", "backwards",
        "count_winning_moves", "values", "table", "is_filling", "winners", "outcomes", "lengths", "leads"})
    names.take(own);
  const std::string search = search_source(problem, plan, names);
  MainWriter main(problem, cases, names, width);
  FunctionWriter& out = main.out;
  const auto decide = [&] {
    std::string game;
    if (const std::vector<std::size_t>& inputs = problem.rule_inputs(); !inputs.empty()) {
      game = names.take("game");
      const auto member = [&](std::size_t i) { return out.value(*layout.inputs[inputs[i]].variable).text; };
      out.add(fmt::format("Game {}{{{}}};", game, comma_separated(inputs.size(), member)));
      game += '.';
    }
    const std::string start = names.take("start");
    const auto position = [](const std::vector<std::string>& fields) {
      return fields.size() == 1 ? fields[0] : fmt::format("Position{{{}}}", fmt::join(fields, ", "));
    };
    if (layout.start.is_sum) {
      out.add(fmt::format("Sum {};", start));
      const Copies copies = plan.counts_moves || plan.has_outcomes ? Copies::all
                            : plan.falls_back                      ? Copies::parity_and_presence
                                                                   : Copies::parity;
      for_each_part(problem, main, names, copies, [&](const auto& fields) {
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
    main.give(Given::winning_moves, ask("count_winning_moves", false));
    if (plan.has_scores) return give_by_number(Quantity::score, ask("lead", false), plan.bounds.score, main);
    if (!plan.has_outcomes && !plan.falls_back)
      return give_by_number(Quantity::value, ask("grundy", false), {0, Bounds::kLongest}, main);
    main.give(Given::value, ask("grundy", false));
    const std::string outcome = ask(plan.has_lengths ? "outcome" : "wins", plan.searches_sums);
    main.give(Given::win, plan.has_lengths ? outcome + ".result > 0" : outcome);
    main.give(Given::draw, outcome + ".result == 0");
    main.give(Given::length, outcome + ".length", {-1, Bounds::kLongest});
  };
  return search + main.source(decide);
}

/// Whether the expression has no value in 64 bits at some of the largest cases.
bool overflows_at_limits(UserProblem& problem, CaseLaw& law) {
  constexpr int kTries = 20;
  UserCaseMaker maker(problem.frame);
  Dice dice(1);
  bool overflows = false;
  for (int i = 0; i < kTries && !overflows; ++i) {
    try {
      is_in_reach(tuning::kSampleForOverflow, problem.budget, [&] {
        overflows = maker.random({4, INT64_MAX}, dice,
                                 i % 2 == 0 ? UserCaseMaker::Style::ends : UserCaseMaker::Style::any) &&
                    !law.has_value_by_expression();
      });
    } catch (const NoSuchPosition&) {  // NOLINT(bugprone-empty-catch): that is no case
    }
  }
  return overflows;
}

/// Whether cases can have negative numbers, though the law was fitted only to natural ones.
bool has_untested_negatives(const UserProblem& problem, const CaseLaw& law) {
  Width width;
  const CaseBounds cases(problem.layout, *problem.game->program, width);
  const auto has_signs = [](const Bounds& bounds) { return bounds.low < 0; };
  return law.scope.kind != LawScope::Kind::cases &&
         ((law.scope.has_position && std::ranges::any_of(cases.start, has_signs)) ||
          (law.scope.kind == LawScope::Kind::line &&
           std::ranges::any_of(law.scope.inputs,
                               [&](std::size_t input) { return has_signs(cases.inputs[input]); })));
}

/// Adds the helpers and the preamble. Uses 64-bit numbers if the limits allow, and else 128-bit ones.
std::string complete_source(absl::FunctionRef<std::string(Width&)> write, Width& width) {
  std::string code = write(width = {});
  if (width.is_exceeded) code = write(width = {.is_wide = true});
  code.insert(0, helpers_for(code, width.is_wide));
  return preamble_for(code, width.is_wide) + code;
}

std::string comment_on_law(const CaseLaw& found, const std::string& name) {
  constexpr std::size_t kLongestShown = 400;
  const Law& law = found.law;
  const std::string range = found.premise().range;
  std::string head = comment(
      law.is_proved()
          ? tr("A law for {}, proved by {}.", name, law.evidence.theorem)
          : tr("A law for {}, not proved. It fits {}.", name,
               law.evidence.scrutiny.empty() ? range : tr("{}, and {}", range, law.evidence.scrutiny)));
  if (!found.formula)
    return head + comment(tr("An automaton reads the digits in {}.", law.automaton().numeration.in_words()));
  if (law.expression().size() >= kLongestShown) return head;
  return head + comment(law.subject == Quantity::winner  ? tr("The mover loses when {}", law.expression())
                        : law.subject == Quantity::value ? tr("The value is {}", law.expression())
                                                         : tr("The score is {}", law.expression()));
}

}  // namespace

ExportedSolution export_solution(UserProblem& problem) {
  if (!needs_outcome(problem.layout))
    throw InputError(tr("the output does not depend on the game, so there is nothing to solve"));
  std::string why_no_law;
  std::unique_ptr<CaseLaw> found = CaseLaw::find(problem, why_no_law, true);
  const bool is_late = problem.budget.was_cut_short();
  const Budget::Overtime overtime(problem.budget, Budget::Overtime::kToWrite);
  const std::string name = problem.misere ? tr("{} in misere play", problem.game->name(Detail::brief))
                                          : problem.game->name(Detail::brief);
  Width width;
  // A table's expression says who loses, which leaves open who wins if there are draws.
  if (found && found->law.subject == Quantity::winner && found->law.kind != "features" &&
      !found->law.is_proved() && SmallCases(problem).have_cycle) {
    why_no_law = tr("the law that fits does not tell a draw from a win");
  } else if (found && has_untested_negatives(problem, *found)) {
    why_no_law = tr("the law that fits says nothing of negative numbers");
  } else if (found) {
    const std::string code =
        complete_source([&](Width& own) { return source_by_law(problem, *found, own); }, width);
    if (!width.is_exceeded || !overflows_at_limits(problem, *found)) {
      ExportedSolution solution{comment_on_law(*found, name), true, found->law.is_proved()};
      if (is_late) solution.notes.push_back(problem.budget.note_on_cut());
      if (width.is_slow) {
        solution.notes.push_back(
            tr("the solution factors by trial, which may be too slow for the largest inputs"));
        solution.source += comment(tr("Beware: {}.", solution.notes.back()));
      }
      solution.source += code;
      return solution;
    }
    why_no_law = tr("the law that fits may need numbers of more than 128 bits");
  }
  if (problem.game->program->is_partizan())
    throw InputError(
        tr("{}, and a search cannot be written for \"left\" and \"right\" moves; "
           "for that, put whose turn it is into the position",
           why_no_law));
  const SmallCases small(problem);
  const std::string code =
      complete_source([&](Width& own) { return source_by_search(problem, small, own); }, width);
  return {comment(tr("A memoised search for {}, as {}. It is exact and needs no proof, but it may be too "
                     "slow or take too much memory for large inputs.",
                     name, why_no_law)) +
              code,
          false, true,
          is_late ? Notes{tr("{}; a longer {} may find one", why_no_law, control("--time-limit")),
                          problem.budget.note_on_cut()}
                  : Notes()};
}

}  // namespace nimber
