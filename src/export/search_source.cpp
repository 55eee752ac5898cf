#include "export/search_source.hpp"

#include <absl/strings/str_replace.h>

#include "export/helpers.hpp"
#include "export/search_texts.hpp"
#include "judge/user/case_maker.hpp"
#include "planner/tuning.hpp"
#include "solver/survey/survey.hpp"

namespace nimber::cpp {
namespace {

/// A member of Game is in scope in all the search texts, so its name must differ from the names in them.
std::string member_name(std::string_view name) {
  constexpr std::array kTexts{kSumMoves,   kValues, kValueByTable,   kValueOfSum,    kWins,         kLengths,
                              kRetrograde, kLead,   kDistinctSplits, kCountByValues, kCountByScores};
  const bool clashes =
      std::ranges::any_of(kTexts, [&](std::string_view text) { return mentions(code_of(text), name); });
  return std::string(name) + (clashes ? "_" : "");
}

class SearchWriter {
 public:
  SearchWriter(UserProblem& problem, const SearchPlan& plan, Names& names)
      : problem_(problem), plan_(plan), names_(names), rules_(plan.rules), width_(plan.width) {}

  std::string source() {
    if (!rules_->characters.empty() && *rules_->characters.rbegin() >= 0x80)
      throw InputError(tr("a solution works on bytes, so the strings of its rules must be ASCII"));
    for (const std::string_view own : {"moves", "exists", "is_won", "position", "next", "add", "to", "gain"})
      names_.take(own);
    Block members;
    for (const std::size_t input : problem_.rule_inputs()) {
      const InputField& field = problem_.layout.inputs[input];
      const Node* node = rules_->find_parameter(field.name())->node;
      members.add(fmt::format("{} {};", type_name(node->type),
                              parameters_[node] = names_.take(member_name(field.name()))));
    }
    std::vector<std::string> parts{exists(), moves()};
    if (rules_->has_wins()) parts.push_back(is_won());
    add_search(parts);
    std::string functions = fmt::to_string(fmt::join(parts, "\n\n"));
    if (members.empty()) return types() + functions + "\n\n";
    members.add("\n" + functions);
    Block game;
    game.add_braced("struct Game", members, ";");
    return types() + game.text() + "\n";
  }

 private:
  [[nodiscard]] bool needs_sums() const { return plan_.has_values || plan_.searches_sums; }

  [[nodiscard]] std::string types() const {
    const auto field = [&](std::size_t i) { return type_name(rules_->coordinates[i]->type); };
    const std::string fields = comma_separated(rules_->arity(), field);
    return fmt::format("using Position = {};\n{}using Move = {};\n\n",
                       rules_->arity() == 1 ? fields : fmt::format("std::tuple<{}>", fields),
                       needs_sums() ? "using Sum = std::vector<Position>;\n" : "",
                       rules_->has_splits()   ? "Sum"
                       : rules_->has_scores() ? "std::pair<Position, Number>"
                                              : "Position");
  }

  /// A function of a position, whose body has the coordinates by name.
  std::string function(std::string_view head,
                       absl::FunctionRef<void(FunctionWriter&, const std::vector<std::string>&)> write) {
    FunctionWriter writer(*rules_, names_, width_, problem_.budget);
    for (const auto& [node, name] : parameters_) writer.bind(*node, name, plan_.parameters.at(node));
    std::vector<std::string> names;
    for (std::size_t i = 0; i < rules_->arity(); ++i)
      writer.bind(*rules_->coordinates[i], names.emplace_back(names_.take(rules_->coordinates[i]->name)),
                  plan_.bounds.fields[i]);
    write(writer, names);
    const std::string text = writer.body().text();
    Block body;
    for (std::size_t i = 0; i < names.size() && names.size() > 1; ++i) {
      if (!mentions(text, names[i])) continue;
      const Type type = rules_->coordinates[i]->type;
      body.add(fmt::format("{} {} = std::get<{}>(position);",
                           is_list(type) ? passed_as(type) : "const Number", names[i], i));
    }
    const std::string operand = names.size() > 1           ? (body.empty() ? "" : " position")
                                : mentions(text, names[0]) ? " " + names[0]
                                                           : "";
    body.add(writer.body());
    Block whole;
    whole.add_braced(fmt::format("{}(const Position&{})", head, operand), body);
    return std::string(trim(whole.text()));
  }

  std::string exists() {
    return function("bool exists", [&](FunctionWriter& out, const std::vector<std::string>& names) {
      for (std::size_t i = 0; i < names.size(); ++i) {
        const Type type = rules_->coordinates[i]->type;
        if (type == Type::number && !rules_->vocabulary.is_signed(i))
          out.add(fmt::format("if ({} < 0) return false;", names[i]));
        if (type == Type::list)
          out.add(fmt::format("if (!{0}.empty() && smallest({0}) < 0) return false;", names[i]));
      }
      for (const auto& [condition, offset] : rules_->requirements)
        out.add(fmt::format("if ({}) return false;", out.negated(*condition).text));
      out.add("return true;");
    });
  }

  std::string is_won() {
    return function("bool is_won", [&](FunctionWriter& out, const auto& /*names*/) {
      for (const EndRule& end : rules_->end_rules)
        out.add(fmt::format("if ({}) return {};", out.test(*end.condition).text, end.wins));
      out.add("return false;");
    });
  }

  std::string moves() {
    return function("std::vector<Move> moves", [&](FunctionWriter& out, const auto& /*names*/) {
      for (const EndRule& end : rules_->end_rules)
        out.add(fmt::format("if ({}) return {{}};", out.test(*end.condition).text));
      out.add("std::vector<Move> next;");
      out.add(rules_->has_splits()
                  ? "const auto add = [&](const Sum& to) {\n  if (std::all_of(to.begin(), to.end(), "
                    "[&](const Position& part) { return exists(part); })) next.push_back(to);\n};"
              : rules_->has_scores()
                  ? "const auto add = [&](const Position& to, Number gain) {\n  if (exists(to)) "
                    "next.emplace_back(to, gain);\n};"
                  : "const auto add = [&](const Position& to) {\n  if (exists(to)) next.push_back(to);\n};");
      for (const MoveRule& rule : rules_->move_rules)
        out.add_clauses(rule.clauses, [&] { add_move(rule, out); });
      out.add("return next;");
    });
  }

  void add_move(const MoveRule& rule, FunctionWriter& out) {
    const std::size_t arity = rules_->arity();
    const auto position = [&](std::size_t part) {
      const std::string fields = comma_separated(
          arity, [&](std::size_t i) { return out.value(*rule.coordinates[part * arity + i]).text; });
      return arity == 1 ? fields : fmt::format("{}{{{}}}", rules_->has_splits() ? "Position" : "", fields);
    };
    const std::size_t count = rule.coordinates.size() / arity;
    if (!rule.part_clauses.empty()) {
      const std::string parts = names_.take("parts");
      out.add(fmt::format("Sum {};", parts));
      out.add_clauses(rule.part_clauses, [&] {
        for (std::size_t i = 0; i < count; ++i) out.add(fmt::format("{}.push_back({});", parts, position(i)));
      });
      return out.add(fmt::format("add({});", parts));
    }
    const std::string all = comma_separated(count, position);
    if (rules_->has_splits()) return out.add(fmt::format("add(Sum{{{}}});", all));
    if (!rules_->has_scores()) return out.add(fmt::format("add({});", all));
    // The gain is computed only for a move that exists.
    if (rule.gain == nullptr || rule.gain->op == Op::constant)
      return out.add(
          fmt::format("add({}, {});", all, rule.gain == nullptr ? "0" : out.value(*rule.gain).text));
    const std::string after = names_.take("after");
    out.add(fmt::format("const Position {} = {};", after, all));
    out.add(fmt::format("if (exists({}))", after),
            [&] { out.add(fmt::format("add({}, {});", after, out.value(*rule.gain).text)); });
  }

  void add_search(std::vector<std::string>& parts) const {
    const bool misere = problem_.misere;
    const std::string result_at_end = !rules_->has_wins() ? (misere ? "1" : "-1")
                                      : misere            ? "is_won(position) ? -1 : 1"
                                                          : "is_won(position) ? 1 : -1";
    const std::string state = plan_.searches_sums ? "Sum" : "Position";
    const std::string next = plan_.searches_sums ? "moves_in" : "moves";
    const auto add = [&](std::string_view text, const std::string& lister = "") {
      parts.push_back(absl::StrReplaceAll(std::string(text),
                                          {{"STATE", state},
                                           {"NEXT", lister.empty() ? next : lister},
                                           {"MOVES", plan_.counts_moves ? "distinct_moves" : "moves"},
                                           {"RESULT_AT_END", result_at_end},
                                           {"LOSES_AFTER", plan_.has_lengths  ? "outcome(after).result < 0"
                                                           : plan_.falls_back ? "result(after) < 0"
                                                                              : "!wins(after)"}}));
    };
    // A function of a state that gives `quick`, or `safe` once that has met a cycle.
    const auto add_entry = [&](std::string_view head, std::string_view operand, std::string_view quick,
                               std::string_view safe) {
      parts.push_back(plan_.falls_back && !safe.empty()
                          ? fmt::format("{}(const {}& start) {{\n  try {{\n    return {};\n  }} catch "
                                        "(Cycle) {{\n    return {};\n  }}\n}}",
                                        head, operand, quick, safe)
                          : fmt::format("{}(const {}& start) {{ return {}; }}", head, operand, quick));
    };
    if (plan_.has_scores) {
      add(kLead);
      if (plan_.counts_moves) add(kCountByScores);
      return;
    }
    if (plan_.counts_moves) add(rules_->has_splits() ? kDistinctSplits : kDistinctMoves);
    if (plan_.has_values) {
      // Outside a struct, functions that call each other need a declaration.
      if (parameters_.empty()) parts.emplace_back("Number grundy(const Position& position);");
      add(kValueOfSum);
      add(kValues);
      add(plan_.has_table ? kValueByTable : kValueBySearch);
    }
    if (plan_.searches_sums) add(kSumMoves);
    if (plan_.has_lengths || plan_.falls_back) add(kOutcome);
    if (plan_.has_cycles || plan_.falls_back) add(kRetrograde);
    if (plan_.has_outcomes && !plan_.has_cycles) add(plan_.has_lengths ? kLengths : kWins);
    const std::string_view is_won = plan_.has_outcomes ? "search(start)" : "grundy(start) != 0";
    if (plan_.has_lengths) {
      add_entry("Outcome outcome", state, plan_.has_cycles ? "backwards(start)" : "search(start)",
                "backwards(start)");
    } else if (plan_.has_outcomes || plan_.falls_back) {
      add_entry("bool wins", state, is_won, "backwards(start).result > 0");
    }
    if (!plan_.counts_moves) return;
    if (plan_.falls_back && !plan_.has_lengths)
      add_entry("int result", state, fmt::format("{} ? 1 : -1", is_won), "backwards(start).result");
    if (plan_.has_values) add(kCountByValues);
    if (!plan_.has_values || plan_.falls_back)
      add(kCountByOutcomes, plan_.searches_sums ? next : "distinct_moves");
    const bool is_sum = problem_.layout.start.is_sum;
    const std::string sum = is_sum ? "start" : "Sum{start}";
    const std::string by_outcomes = fmt::format("count_by_outcomes({})", plan_.searches_sums ? sum : "start");
    add_entry("Number count_winning_moves", is_sum ? "Sum" : "Position",
              plan_.has_values ? fmt::format("count_by_values({})", sum) : by_outcomes,
              plan_.has_values ? by_outcomes : "");
  }

  UserProblem& problem_;
  const SearchPlan& plan_;
  Names& names_;
  ProgramPointer rules_;
  /// A copy, since the plan has settled what the rules need.
  Width width_;
  std::map<const Node*, std::string> parameters_;
};

ProgramPointer with_open_parameters(const UserProblem& problem) {
  ParameterValues open;
  for (const std::size_t input : problem.rule_inputs())
    open[std::string(problem.layout.inputs[input].name())];
  return with_parameters(*problem.game->program, open, problem.budget);
}

std::map<const Node*, Bounds> bounds_of_parameters(const UserProblem& problem, const Program& rules,
                                                   const CaseBounds& cases) {
  std::map<const Node*, Bounds> all;
  for (const std::size_t input : problem.rule_inputs())
    all[rules.find_parameter(problem.layout.inputs[input].name())->node] = cases.inputs[input];
  return all;
}

/// Whether to tabulate all heaps up to the start. There must not be too many, and the rules must not fail at
/// any, since the table also visits heaps that play does not reach.
bool suits_table(const SearchPlan& plan) {
  constexpr Word kLongestTable = 20'000'000;
  const Program& rules = *plan.rules;
  const Bounds& heaps = plan.bounds.fields[0];
  if (rules.arity() > 1 || !rules.is_all_numbers() || !rules.requirements.empty() || heaps.low < 0 ||
      heaps.high > kLongestTable)
    return false;
  Width scratch = plan.width;
  NodeFacts facts(scratch);
  facts.assume(*rules.coordinates[0], heaps);
  for (const auto& [node, bounds] : plan.parameters) facts.assume(*node, bounds);
  const auto is_total = [&](const Node* node) { return facts.is_total(*node); };
  return std::ranges::all_of(rules.end_rules, is_total, &EndRule::condition) &&
         std::ranges::all_of(rules.move_rules, [&](const MoveRule& rule) {
           facts.enter(rule.clauses);
           facts.enter(rule.part_clauses);
           return std::ranges::all_of(rule.clauses, is_total, &Clause::source) &&
                  std::ranges::all_of(rule.part_clauses, is_total, &Clause::source) &&
                  std::ranges::all_of(rule.coordinates, is_total);
         });
}

bool lowers_small_heaps(const Game& game) try {
  constexpr int kSmall = 64;
  for (Integer heap = 0; heap < kSmall; ++heap) {
    for (const Move& move : impartial_moves(*game.rules, {&heap, 1})) {
      if (std::ranges::any_of(move.after, [&](const State& part) { return part[0] >= heap; })) return false;
    }
  }
  return true;
} catch (const InputError&) {
  return false;
}

}  // namespace

SmallCases::SmallCases(UserProblem& problem) {
  UserCaseMaker maker(problem.frame);
  Dice dice(1);
  const Program& rules = *problem.game->program;
  moves_lower = rules.arity() == 1 && rules.is_all_numbers();
  for (Word tries = 0; tries < 300 && !have_cycle; ++tries) {
    is_in_reach(tuning::kSampleForCycles, problem.budget, [&] {
      try {
        if (!maker.random({1 + tries % 6, 1 + tries % 23}, dice)) return;
        const Position start = problem.position();
        moves_lower = moves_lower && lowers_small_heaps(*start.parts[0].game);
        start.each_state([&](Place /*place*/, const Game& game, StateView state) {
          have_cycle = have_cycle || game.can_cycle(state);
        });
      } catch (const NoSuchPosition&) {  // NOLINT(bugprone-empty-catch): that is no case
      }
    });
  }
}

SearchPlan::SearchPlan(UserProblem& problem, SmallCases small, const CaseBounds& cases, Width& own_width)
    : rules(with_open_parameters(problem)),
      parameters(bounds_of_parameters(problem, *rules, cases)),
      bounds(*rules, cases.start, parameters, own_width),
      width(own_width),
      has_scores(rules->has_scores()),
      counts_moves(problem.layout.uses(Given::winning_moves)) {
  const ProblemProgram& layout = problem.layout;
  if (has_scores && layout.uses(Given::length))
    throw InputError(tr("a solution cannot be written for the \"length\" of a game with scores"));
  if (small.have_cycle && layout.uses(Given::value))
    throw InputError(tr("play can cycle, so the start has no \"value\""));
  has_table = small.moves_lower && suits_table(*this);
  has_cycles = small.have_cycle || (layout.uses(Given::draw) && !has_scores);
  // With scores, splits or a value, a case with a cycle has no answer.
  const bool may_cycle = (problem.game->cycles || !parameters.empty()) && !has_scores &&
                         !rules->has_splits() && !layout.uses(Given::value);
  falls_back = may_cycle && !has_cycles;
  const bool has_parts = layout.start.is_sum || rules->has_splits();
  const bool may_have_values =
      !has_scores && !rules->has_wins() && !problem.misere && (!has_cycles || layout.uses(Given::value));
  has_lengths = layout.uses(Given::length) || has_cycles;
  has_values = may_have_values && (layout.uses(Given::value) || (!has_lengths && (has_parts || has_table)));
  has_outcomes = !has_scores && (has_lengths || !has_values);
  searches_sums = (has_outcomes || falls_back) && has_parts;
}

std::string search_source(UserProblem& problem, const SearchPlan& plan, Names& names) {
  const Names::Scope scope(names);
  return SearchWriter(problem, plan, names).source();
}

}  // namespace nimber::cpp
