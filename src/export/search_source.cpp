#include "export/search_source.hpp"

#include <absl/strings/str_replace.h>

#include "export/helpers.hpp"
#include "judge/user/case_maker.hpp"
#include "solver/survey/survey.hpp"

namespace nimber::cpp {
namespace {

// In these, STATE is what is searched, NEXT lists those that moves lead to, and ENDS_IN_WIN is for one with
// none.
constexpr std::string_view kSumMoves = R"(std::vector<Sum> moves_in(const Sum& parts) {
  std::vector<Sum> next;
  for (Number i = 0; i < len(parts); ++i) {
    for (const Move& move : MOVES(parts[i])) next.push_back(sorted(joined(removed(parts, i), Sum{move})));
  }
  return next;
})";

constexpr std::string_view kMex = R"(  const std::vector<Move> next = moves(position);
  std::vector<bool> is_reached(next.size() + 1);
  for (const Move& move : next) is_reached[std::min(grundy(move), len(next))] = true;
  return std::find(is_reached.begin(), is_reached.end(), false) - is_reached.begin();)";

constexpr std::string_view kValues = R"(std::map<Position, Number> values{};

// The least value that no move leads to.
Number least_missing(const Position& position) {
MEX
}

Number grundy(const Position& position) {
  const auto known = values.find(position);
  return known != values.end() ? known->second : values.emplace(position, least_missing(position)).first->second;
})";

constexpr std::string_view kValueTable = R"(List values{};

// The least value that no move leads to.
Number least_missing(Position position) {
MEX
}

Number grundy(Position position) {
  while (len(values) <= position) values.push_back(least_missing(len(values)));
  return values[position];
})";

constexpr std::string_view kValueOfSum = R"(Number grundy(const Sum& parts) {
  Number total = 0;
  for (const Position& part : parts) total ^= grundy(part);
  return total;
})";

constexpr std::string_view kWins = R"(std::map<STATE, bool> winners{};

bool wins(const STATE& position) {
  if (const auto known = winners.find(position); known != winners.end()) return known->second;
  const std::vector<STATE> next = NEXT(position);
  if (next.empty()) return ENDS_IN_WIN;
  for (const STATE& after : next) {
    if (!wins(after)) return winners[position] = true;
  }
  return winners[position] = false;
})";

constexpr std::string_view kOutcome =
    R"(// For the player to move: 1 is a win, -1 a loss and 0 a draw. The winner hurries, and the loser stalls.
struct Outcome {
  int result;
  Number length;
};
std::map<STATE, Outcome> outcomes{};
)";

constexpr std::string_view kLengths = R"(Outcome outcome(const STATE& position) {
  if (const auto known = outcomes.find(position); known != outcomes.end()) return known->second;
  const std::vector<STATE> next = NEXT(position);
  if (next.empty()) return {RESULT_AT_END, 0};
  Outcome best{-1, 0};
  for (const STATE& after : next) {
    const Outcome reply = outcome(after);
    if (reply.result < 0 && (best.result < 0 || reply.length < best.length)) best = {1, reply.length + 1};
    if (reply.result > 0 && best.result < 0) best.length = std::max(best.length, reply.length + 1);
  }
  return outcomes[position] = best;
})";

constexpr std::string_view kRetrograde =
    R"(// Play can cycle, so this finds all that it can reach, and works backwards from the ends.
Outcome outcome(const STATE& start) {
  if (const auto known = outcomes.find(start); known != outcomes.end()) return known->second;
  std::map<STATE, Number> numbers{{start, 0}};
  std::vector<STATE> all{start};
  std::vector<List> before(1);
  std::vector<Outcome> found;
  List moves_left, settled;
  for (Number i = 0; i < len(all); ++i) {
    const STATE position = all[i];
    const std::vector<STATE> next = NEXT(position);
    moves_left.push_back(len(next));
    found.push_back(next.empty() ? Outcome{RESULT_AT_END, 0} : Outcome{0, -1});
    if (next.empty()) settled.push_back(i);
    for (const STATE& after : next) {
      const auto [entry, is_new] = numbers.emplace(after, len(all));
      if (is_new) all.push_back(after), before.emplace_back();
      before[entry->second].push_back(i);
    }
  }
  for (Number i = 0; i < len(settled); ++i) {
    const Outcome reply = found[settled[i]];
    for (Number earlier : before[settled[i]]) {
      if (found[earlier].result != 0 || (reply.result > 0 && --moves_left[earlier] > 0)) continue;
      found[earlier] = {-reply.result, reply.length + 1};
      settled.push_back(earlier);
    }
  }
  for (Number i = 0; i < len(all); ++i) outcomes[all[i]] = found[i];
  return found[0];
})";

constexpr std::string_view kLead = R"(std::map<Position, Number> leads{};

// Of the player to move, under best play.
Number lead(const Position& position) {
  if (const auto known = leads.find(position); known != leads.end()) return known->second;
  const std::vector<Move> next = moves(position);
  Number best = next.empty() ? 0 : LLONG_MIN;
  for (const auto& [after, gain] : next) best = std::max(best, gain - lead(after));
  return leads[position] = best;
})";

constexpr std::string_view kDistinctSplits =
    R"(// Parts have no order, and one that is empty and has no move is no part.
std::vector<Move> distinct_moves(const Position& position) {
  std::vector<Move> next = moves(position);
  for (Move& parts : next) {
    std::sort(parts.begin(), parts.end());
    while (!parts.empty() && parts[0] == Position{} && moves(parts[0]).empty()) parts.erase(parts.begin());
  }
  return distinct(next);
})";

constexpr std::string_view kDistinctMoves =
    R"(std::vector<Move> distinct_moves(const Position& position) { return distinct(moves(position)); })";

constexpr std::string_view kCountByValues = R"(Number count_winning_moves(const Sum& parts) {
  const Number total = grundy(parts);
  Number count = 0;
  for (const Position& part : parts) {
    for (const Move& move : distinct_moves(part)) count += grundy(move) == (grundy(part) ^ total);
  }
  return count;
})";

constexpr std::string_view kCountByOutcomes = R"(Number count_winning_moves(const STATE& position) {
  Number count = 0;
  for (const STATE& after : NEXT(position)) count += LOSES_AFTER;
  return count;
})";

constexpr std::string_view kCountByScores = R"(Number count_winning_moves(const Position& position) {
  std::set<Position> winning;
  for (const auto& [after, gain] : moves(position)) {
    if (gain > lead(after)) winning.insert(after);
  }
  return len(winning);
})";

/// A member of the game is in scope in all of those, so it must differ from their own names.
std::string member_name(std::string_view name) {
  constexpr std::array kTexts{kSumMoves,   kMex,  kValues,         kValueOfSum,    kWins,         kLengths,
                              kRetrograde, kLead, kDistinctSplits, kCountByValues, kCountByScores};
  const bool clashes =
      std::ranges::any_of(kTexts, [&](std::string_view text) { return mentions(code_of(text), name); });
  return std::string(name) + (clashes ? "_" : "");
}

class SearchWriter {
 public:
  SearchWriter(UserProblem& problem, const SearchPlan& plan, Names& names)
      : problem_(problem),
        plan_(plan),
        names_(names),
        rules_(with_parameters(*problem.game->program, open_parameters(problem), problem.budget)) {}

  std::string source() {
    if (!rules_->characters.empty() && *rules_->characters.rbegin() >= 0x80)
      throw InputError(tr("a solution works on bytes, so the strings of its rules must be ASCII"));
    for (const std::string_view own : {"moves", "exists", "is_won", "values", "winners", "outcomes", "leads",
                                       "position", "next", "add", "to", "gain"})
      names_.take(own);
    Block members;
    for (const std::size_t input : problem_.rule_inputs()) {
      const InputField& field = problem_.layout.inputs[input];
      const Node* node = std::ranges::find(rules_->parameters, field.name(), &RuleParameter::name)->node;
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
  static ParameterValues open_parameters(const UserProblem& problem) {
    ParameterValues open;
    for (const std::size_t input : problem.rule_inputs())
      open[std::string(problem.layout.inputs[input].name())];
    return open;
  }

  [[nodiscard]] bool needs_sums() const { return plan_.has_values || plan_.searches_sums; }

  [[nodiscard]] std::string types() const {
    const auto field = [&](std::size_t i) { return type_name(rules_->coordinates[i]->type); };
    const std::string fields = join_items(rules_->arity(), ", ", Detail::full, field);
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
    FunctionWriter writer(*rules_, names_, problem_.budget);
    for (const auto& [node, name] : parameters_) writer.bind(*node, name, false);
    std::vector<std::string> names;
    for (const Node* coordinate : rules_->coordinates)
      writer.bind(*coordinate, names.emplace_back(names_.take(coordinate->name)), true);
    write(writer, names);
    const std::string text = writer.body().text();
    Block body;
    for (std::size_t i = 0; i < names.size() && names.size() > 1; ++i) {
      if (mentions(text, names[i]))
        body.add(fmt::format(
            "{} {} = std::get<{}>(position);",
            is_list(rules_->coordinates[i]->type) ? passed_as(rules_->coordinates[i]->type) : "const Number",
            names[i], i));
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
        if (type == Type::number) out.add(fmt::format("if ({} < 0) return false;", names[i]));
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
      const std::string fields = join_items(arity, ", ", Detail::full, [&](std::size_t i) {
        return out.value(*rule.coordinates[part * arity + i]).text;
      });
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
    const std::string all = join_items(count, ", ", Detail::full, position);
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
    const std::string ends_in_win = rules_->has_wins() ? (misere ? "!is_won(position)" : "is_won(position)")
                                    : misere           ? "true"
                                                       : "false";
    const std::string next = plan_.searches_sums ? "moves_in" : "moves";
    const auto add = [&](std::string_view text, const std::string& lister) {
      const std::string mex = absl::StrReplaceAll(std::string(text), {{"MEX", std::string(kMex)}});
      parts.push_back(absl::StrReplaceAll(
          mex, {{"STATE", plan_.searches_sums ? "Sum" : "Position"},
                {"NEXT", lister},
                {"MOVES", plan_.counts_moves ? "distinct_moves" : "moves"},
                {"ENDS_IN_WIN", ends_in_win},
                {"RESULT_AT_END", rules_->has_wins() ? ends_in_win + " ? 1 : -1"
                                  : misere           ? "1"
                                                     : "-1"},
                {"LOSES_AFTER", plan_.has_lengths ? "outcome(after).result < 0" : "!wins(after)"}}));
    };
    if (plan_.counts_moves && !plan_.has_scores)
      add(rules_->has_splits() ? kDistinctSplits : kDistinctMoves, next);
    if (plan_.has_scores) add(kLead, next);
    // Outside a struct, functions that call each other need a declaration.
    if (plan_.has_values && parameters_.empty())
      parts.push_back(
          fmt::format("Number grundy({} position);", plan_.has_table ? "Position" : "const Position&"));
    if (plan_.has_values) add(kValueOfSum, next), add(plan_.has_table ? kValueTable : kValues, next);
    if (plan_.searches_sums) add(kSumMoves, next);
    if (plan_.has_outcomes)
      add(plan_.has_lengths ? fmt::format("{}\n{}", kOutcome, plan_.has_cycles ? kRetrograde : kLengths)
                            : std::string(kWins),
          next);
    if (plan_.counts_moves)
      add(plan_.has_scores   ? kCountByScores
          : plan_.has_values ? kCountByValues
                             : kCountByOutcomes,
          plan_.searches_sums ? next : "distinct_moves");
  }

  UserProblem& problem_;
  const SearchPlan& plan_;
  Names& names_;
  ProgramPointer rules_;
  std::map<const Node*, std::string> parameters_;
};

/// Whether a table of all heaps up to the start is the way: there are not too many, and moves only lower
/// them.
bool suits_table(UserProblem& problem) {
  constexpr Word kLongestTable = 20'000'000;
  const std::optional<std::size_t> source = problem.source_of(0);
  const Program& rules = *problem.game->program;
  if (!source || rules.arity() > 1 || !rules.is_all_numbers() || !rules.requirements.empty()) return false;
  const Node& range = *problem.layout.inputs[*source].domains[0];
  return range.type == Type::range && !range.right().uses_position &&
         problem.frame.value(range.right()).number <= kLongestTable;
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

SearchPlan::SearchPlan(UserProblem& problem) {
  const ProblemProgram& layout = problem.layout;
  const Program& rules = *problem.game->program;
  if (rules.is_partizan())
    throw InputError(
        tr("no law was found, and a search cannot be written for \"left\" and \"right\" moves; "
           "for that, put whose turn it is into the position"));
  has_table = suits_table(problem);
  // Small cases show whether play can cycle.
  UserCaseMaker maker(problem.frame, UserCaseMaker::Purpose::tests, problem.budget);
  Dice dice(1);
  for (Word tries = 0; tries < 300 && !has_cycles; ++tries) {
    is_in_reach(100'000, problem.budget, [&] {
      try {
        if (!maker.random({1 + tries % 6, 1 + tries % 23}, dice)) return;
        const Position start = problem.position();
        has_table = has_table && lowers_small_heaps(*start.parts[0].game);
        start.each_state([&](Place /*place*/, const Game& game, StateView state) {
          has_cycles = has_cycles || game.can_cycle(state);
        });
      } catch (const NoSuchPosition&) {  // NOLINT(bugprone-empty-catch): that is no case
      }
    });
  }
  has_met_cycle = has_cycles;
  has_scores = rules.has_scores();
  if (has_scores && layout.uses(Given::length))
    throw InputError(tr("a solution cannot be written for the \"length\" of a game with scores"));
  if (has_cycles && layout.uses(Given::value))
    throw InputError(tr("play can cycle, so the start has no \"value\""));
  has_cycles = has_cycles || (layout.uses(Given::draw) && !has_scores);
  const bool has_parts = layout.start.is_sum || rules.has_splits();
  const bool may_have_values =
      !has_scores && !rules.has_wins() && !problem.misere && (!has_cycles || layout.uses(Given::value));
  has_lengths = layout.uses(Given::length) || has_cycles;
  has_values = may_have_values && (layout.uses(Given::value) || (!has_lengths && (has_parts || has_table)));
  has_outcomes = !has_scores && (has_lengths || !has_values);
  searches_sums = has_outcomes && has_parts;
  counts_moves = layout.uses(Given::winning_moves);
}

std::string search_source(UserProblem& problem, const SearchPlan& plan, Names& names) {
  const Names::Scope scope(names);
  return SearchWriter(problem, plan, names).source();
}

}  // namespace nimber::cpp
