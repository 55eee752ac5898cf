// Laws that play the game by its own rules, but along one line of play, or only one move deep.
#include "laws/shapes/shapes.hpp"
#include "planner/tuning.hpp"

namespace nimber::shapes {
namespace {

bool can_play(const Target& target) {
  const RuleFormulas* const rules = target.puzzle.rules.get();
  return rules != nullptr && !rules->moves.empty() && !rules->start.empty() &&
         target.task.subject != Quantity::value;
}

std::vector<Formula> fields_after(const Formula& move, const RuleFormulas& rules) {
  return {move->operands.begin() + 1, move->operands.begin() + 1 + std::ssize(rules.coordinates)};
}

/// Both players take the move whose key is the greatest, or the least.
struct Strategy {
  /// Null for the order of the rules.
  std::function<Formula(const Formula& move)> key;
  std::string_view extreme;
};

/// The lead of the first player, or else the number of moves. A move is chosen as a list: its key, its
/// line of the rules, and the values of that line's variables.
Formula played_out(const RuleFormulas& rules, const Strategy& strategy, bool counts_moves) {
  const std::string_view name = counts_moves ? "length__" : "lead__";
  std::vector<Formula> lists;
  Formula after;
  for (std::size_t line = rules.moves.size(); line-- > 0;) {
    const Formula& move = rules.moves[line];
    std::vector<Formula> choice;
    if (strategy.key) choice.push_back(strategy.key(move));
    const std::size_t place_of_line = choice.size();
    if (rules.moves.size() > 1 || move.own_variables().empty()) choice.emplace_back(line);
    const bool is_bare = choice.empty() && move.own_variables().size() == 1;
    Formula::Replacements chosen;
    for (const std::string& variable : move.own_variables()) {
      chosen[variable] = is_bare ? Formula::name("best__") : Formula::of("best__[{}]", choice.size());
      choice.push_back(Formula::name(variable));
    }
    lists.insert(lists.begin(),
                 move.listing(is_bare ? choice[0] : Formula({Formula::Node::Kind::list, "[", choice})));
    const Formula next = Formula::applied(name, fields_after(move, rules));
    const Formula own =
        (counts_moves ? Formula::of("1 + {}", next) : Formula::of("{} - {}", move->operands[0], next))
            .with(chosen);
    after = after ? Formula::of("{} if best__[{}] == {} else {}", own, place_of_line, line, after) : own;
  }
  std::vector<Formula> here;
  for (const std::string& coordinate : rules.coordinates) here.push_back(Formula::name(coordinate));
  const Formula choices = Formula::def("choices__", rules.coordinates, joined("+", lists), here);
  Formula body = Formula::of("{} if len({}) == 0 else [{} for best__ in [{}]][0]",
                             counts_moves ? 0 : rules.lead_when_stuck, choices, after,
                             Formula::applied(strategy.extreme, {choices}));
  for (auto end = rules.ends.rbegin(); end != rules.ends.rend(); ++end)
    body = Formula::of("{} if {} else {}", counts_moves ? 0 : end->second, end->first, body);
  return Formula::def(name, rules.coordinates, body, rules.start);
}

}  // namespace

Fit by_length(const Target& target) {
  constexpr std::size_t kMostExamples = 1000;
  if (!can_play(target) || target.task.subject != Quantity::winner || target.marked != 1) return {};
  const RuleFormulas& rules = *target.puzzle.rules;
  const std::array plays{played_out(rules, {nullptr, "min"}, true),
                         played_out(rules, {nullptr, "max"}, true)};
  Calculator calculator(target);
  std::vector<Example> lengths;
  std::optional<Word> losing_parity;
  const auto is_fixed = [&](const Example& example) {
    const std::optional<Words> length = calculator.at(plays[0], example.point);
    if (!length || length != calculator.at(plays[1], example.point)) return false;
    lengths.push_back({example.point, length->front()});
    const Word parity = (length->front() + 1 - example.answer) % 2;
    return (losing_parity = losing_parity.value_or(parity)) == parity;
  };
  bool has_one_length = true;
  target.budget.finishes_within(tuning::kGlanceAtShape, [&] {
    const std::size_t count = target.examples.size();
    for (std::size_t i = 0; i < std::min(count, kMostExamples) && has_one_length; ++i)
      has_one_length = is_fixed(target.examples[i]);
  });
  if (!has_one_length || !losing_parity) return {};
  Task task = target.task;
  task.subject = Quantity::score;
  const Formula fitted = fit_formula(task, lengths, target.effort, target.budget);
  const Formula length = fitted ? fitted : plays[0];
  return {target.checked(Formula::of("{} % 2 == {}", Formula::let("moves__", length), *losing_parity)),
          "length",
          tr("All games from one position have the same number of moves, so that decides who wins.")};
}

Fit by_strategy(const Target& target) {
  if (!can_play(target)) return {};
  const RuleFormulas& rules = *target.puzzle.rules;
  std::vector<decltype(Strategy::key)> keys{nullptr};
  if (rules.lead_when_stuck == 0) keys.emplace_back([](const Formula& move) { return move->operands[0]; });
  for (std::size_t i = 1; i <= rules.coordinates.size(); ++i) {
    // One that does not suit the coordinate's type fails to compile.
    for (const std::string_view size : {"{}", "sum({})", "len({})"})
      keys.emplace_back([=](const Formula& move) { return Formula::of(size, move->operands[i]); });
  }
  for (const auto& key : keys) {
    for (const std::string_view extreme : {"max", "min"}) {
      if (Formula found = target.checked(target.of_lead(played_out(rules, {key, extreme}, false))))
        return {found, "strategy",
                tr("A greedy strategy is as good as any, so it is enough to play that out.")};
    }
  }
  return {};
}

/// The positions that a move leaves may have a simpler law than those that it starts from.
Fit by_lookahead(const Target& target) {
  constexpr std::size_t kMostExamples = 1500;
  if (!can_play(target) || target.task.subject != Quantity::winner || target.marked != 1) return {};
  const RuleFormulas& rules = *target.puzzle.rules;
  const std::vector<std::optional<std::size_t>> sources = sources_of_start(target);
  if (rules.lead_when_stuck == 0 || std::count(sources.begin(), sources.end(), std::nullopt) > 0) return {};
  // For each line and coordinate: what each move leaves there, as lists.
  std::vector<std::vector<Formula>> listings;
  for (const Formula& move : rules.moves) {
    listings.emplace_back();
    for (const Formula& field : fields_after(move, rules)) {
      const bool is_number =
          target.task.variables.kinds[*sources[listings.back().size()]] == FieldKind::number;
      listings.back().push_back(rules.at_start(move.listing(is_number ? Formula::of("[{}]", field) : field)));
    }
  }
  Calculator calculator(target);
  std::set<Words> left;
  const std::size_t count = target.examples.size();
  for (std::size_t i = 0; i < count && left.size() < kMostExamples; ++i) {
    const Words& point = target.examples[i].point;
    for (const std::vector<Formula>& line : listings) {
      std::vector<Fields> after;
      for (std::size_t k = 0; k < line.size(); ++k) {
        const std::vector<Words> rows = rows_in(calculator.at(line[k], point).value_or(Words()));
        after.resize(std::min<std::size_t>(rows.size(), 8), target.points.fields_in(point));
        for (std::size_t move = 0; move < after.size(); ++move)
          after[move][*sources[k]] = rows[move * rows.size() / after.size()];
      }
      for (Fields& fields : after) left.insert(target.points.point_of(std::move(fields)));
    }
  }
  std::vector<Example> examples;
  for (const Words& point : left) {
    if (const std::optional<Word> answer = target.answer_at(point)) examples.push_back({point, *answer});
  }
  const Formula simpler = fit_formula(target.task, examples, target.effort - 1, target.budget);
  if (!simpler) return {};
  std::vector<std::string> names;
  for (const std::optional<std::size_t>& source : sources)
    names.push_back(target.task.variables.coordinates[*source]);
  std::vector<Formula> lists;
  for (const Formula& move : rules.moves)
    lists.push_back(move.listing(Formula::def("lost__", names, simpler, fields_after(move, rules))));
  Formula loses = Formula::of(rules.lead_when_stuck < 0 ? "not any({0})" : "len({0}) > 0 and not any({0})",
                              joined("+", lists));
  for (auto end = rules.ends.rbegin(); end != rules.ends.rend(); ++end)
    loses = chosen(Quantity::winner, end->first, Formula::of("not {}", end->first), end->second < 0 ? 1 : 0,
                   loses);
  return {target.checked(rules.at_start(loses)), "lookahead",
          tr("A short formula says who wins after the first move.")};
}

}  // namespace nimber::shapes
