// Laws that call themselves on a smaller point. The answer there joins the variables, as if it were known,
// and a formula is fitted to them all. The smaller points come from the rules' own moves, from a list's ends,
// and from dividing a number.
#include "laws/shapes/shapes.hpp"

namespace nimber::shapes {
namespace {

struct Reduction {
  /// For the variables that change.
  std::map<std::size_t, Formula> fields;
  /// Where it applies.
  Formula guard;
  Formula gain{};
};

/// The move for one end of its range, if it has no other loop. Empty unless it leads to another start.
std::optional<Reduction> reduction_by(const Formula& move, bool takes_last, const Target& target) {
  const RuleFormulas& rules = *target.puzzle.rules;
  const std::size_t items = 1 + rules.coordinates.size();
  Formula::Replacements ends;
  std::vector<Formula> conditions;
  for (const auto& [condition, lead] : rules.ends) conditions.push_back(Formula::of("not {}", condition));
  bool has_range = false;
  for (const Formula& clause : std::span(move->operands).subspan(items)) {
    const Formula source = clause->operands.back().with(ends);
    const std::span<const Formula> range = source.operands_of("..");
    if (clause->operands.size() > 1 && (range.empty() || std::exchange(has_range, true))) return std::nullopt;
    conditions.push_back(range.empty() ? source : Formula::of("{} <= {}", range[0], range[1]));
    if (!range.empty()) ends[clause->operands[0]->word] = range[takes_last ? 1 : 0];
  }
  if (!takes_last && !has_range) return std::nullopt;
  const auto own = [&](const Formula& formula) { return rules.at_start(formula.with(ends)); };
  Reduction reduction{{},
                      conditions.empty() ? Formula(1) : rules.at_start(joined("and", conditions)),
                      own(move->operands[0])};
  const std::vector<std::optional<std::size_t>> sources = sources_of_start(target);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const Formula field = own(move->operands[1 + i]);
    if (field.text() == rules.start[i].text()) continue;
    if (!sources[i]) return std::nullopt;
    reduction.fields[*sources[i]] = field;
  }
  return reduction;
}

/// A divisor that changes no answer, as where the wins and losses come in ever longer stretches.
std::optional<Reduction> self_similarity(const Target& target) {
  constexpr Word kLargestDivisor = 100;
  std::map<Word, Word> answers;
  for (const auto& [point, answer] : target.examples) answers[point[0]] = answer;
  for (Word divisor = 2; divisor <= kLargestDivisor && 8 * divisor < answers.rbegin()->first; ++divisor) {
    for (const Word more : {Word{0}, divisor - 1}) {
      const auto is_kept = [&](const auto& entry) {
        const auto smaller = answers.find((entry.first + more) / divisor);
        return smaller == answers.end() || smaller->second == entry.second;
      };
      const Formula n = target.task.variable(0);
      if (std::all_of(answers.upper_bound(divisor), answers.end(), is_kept))
        return Reduction{{{0, Formula::of("{} / {}", linear_sum({{1, n}, {more, {}}}), divisor)}},
                         Formula::of("{} > {}", n, divisor)};
    }
  }
  return std::nullopt;
}

struct Solved {
  Example example;
  /// For each reduction that applies there, the answer at the smaller point.
  std::vector<std::optional<Word>> later;
};

class RecursionFitter {
 public:
  explicit RecursionFitter(const Target& target) : target_(target), calculator_(target) {}

  /// It is fitted to some of the examples. Those that it then misses join them.
  Formula fit(const Reduction& reduction, int effort) {
    constexpr int kMostTries = 3;
    Formula found;
    for (int tries = 0; tries < kMostTries && !found; ++tries) {
      const std::size_t before = missed_.size();
      found = fit_once(reduction, effort);
      if (missed_.size() == before) break;
    }
    return found;
  }

  Formula fit_once(const Reduction& reduction, int effort) {
    const std::span alone(&reduction, 1);
    Task step = target_.task;
    step.variables.coordinates.emplace_back("later__");
    step.variables.kinds.push_back(FieldKind::number);
    // A move to a loss wins, whatever else is true.
    if (reduction.gain && step.subject == Quantity::winner && target_.marked == 1)
      step.margins.push_back(Formula::of("later__ != 0"));
    if (reduction.gain) step.seeds.push_back({reduction.gain, 1});
    step.margins.push_back(Formula::of("not {}", reduction.guard));
    std::vector<Example> examples;
    for (const auto& [example, later] : solved_with(alone)) {
      Fields fields = target_.points.fields_in(example.point);
      fields.push_back({later[0].value_or(0)});
      examples.push_back({joined_fields(fields, step.variables.kinds), example.answer});
    }
    // A smaller position whose answer is nearly always the same tells nothing.
    if (std::ssize(examples) < 8 *
                                   std::ranges::count(examples,
                                                      examples.empty() ? 0 : examples[0].point.back(),
                                                      [](const Example& own) { return own.point.back(); }) /
                                   7)
      return {};
    const Formula found = fit_formula(step, examples, effort, target_.budget);
    if (!found.reads("later__")) return {};
    const Formula call = call_for(reduction, alone);
    const Formula plain = target_.checked(defined(found.with("later__", call), alone));
    const Formula guarded = found.with("later__", Formula::of("{} if {} else 0", call, reduction.guard));
    return plain ? plain : target_.checked(defined(guarded, alone), &missed_);
  }

  /// One of these moves is always best. For each but the last, a formula says when to take it.
  Formula fit_choice(std::span<const Reduction> moves) {
    const bool is_score = target_.task.subject == Quantity::score;
    std::vector<Solved> open = solved_with(moves);
    const auto is_best = [&](const Solved& own, std::size_t k) {
      const Word gain = is_score ? calculator_.at(moves[k].gain, own.example.point).value_or(Words{0})[0] : 1;
      return own.later[k] && gain - *own.later[k] == own.example.answer;
    };
    Task choice = target_.task;
    choice.subject = Quantity::winner;
    choice.margins.clear();
    std::vector<Formula> conditions;
    for (std::size_t k = 0; k < moves.size(); ++k) {
      std::vector<Example> examples;
      for (const Solved& own : open) {
        bool has_other = false;
        for (std::size_t other = k + 1; other < moves.size(); ++other)
          has_other = has_other || is_best(own, other);
        if (own.later[k] && !is_best(own, k) && !has_other) return {};
        if (own.later[k] && is_best(own, k) != has_other)
          examples.push_back({own.example.point, has_other ? 0 : 1});
      }
      const Formula is_taken = fit_formula(choice, examples, 1, target_.budget);
      if (!is_taken) return {};
      conditions.push_back(is_taken.is(1) ? moves[k].guard
                                          : joined("and", std::array{moves[k].guard, is_taken}));
      std::erase_if(open, [&](const Solved& own) {
        return calculator_.at(conditions.back(), own.example.point).value_or(Words{0})[0] != 0;
      });
    }
    std::vector<Example> ends;
    for (const Solved& own : open) ends.push_back(own.example);
    Formula body = ends.empty() ? 0 : fit_formula(target_.task, ends, 0, target_.budget);
    for (std::size_t k = moves.size(); k-- > 0;)
      body =
          Formula::of("{} if {} else {}",
                      Formula::of(is_score ? "{} - {}" : "not {1}", moves[k].gain, call_for(moves[k], moves)),
                      conditions[k], body);
    return body ? target_.checked(defined(body, moves)) : body;
  }

  /// Whether repeating it comes to an end soon enough.
  [[nodiscard]] bool is_quick(const Reduction& reduction) const {
    const std::span alone(&reduction, 1);
    return target_.puzzle.is_quick(
        tidied(defined(Formula::of("{} if {} else 0", call_for(reduction, alone), reduction.guard), alone),
               target_.task.variables));
  }

 private:
  static std::set<std::size_t> changed_by(std::span<const Reduction> reductions) {
    std::set<std::size_t> changed;
    for (const Reduction& reduction : reductions) {
      for (const auto& [variable, field] : reduction.fields) changed.insert(variable);
    }
    return changed;
  }

  [[nodiscard]] std::string_view name() const {
    return target_.task.subject == Quantity::value   ? "grundy__"
           : target_.task.subject == Quantity::score ? "lead__"
           : target_.marked == 1                     ? "lost__"
                                                     : "drawn__";
  }

  [[nodiscard]] Formula call_for(const Reduction& reduction, std::span<const Reduction> all) const {
    std::vector<Formula> operands;
    for (const std::size_t i : changed_by(all))
      operands.push_back(reduction.fields.contains(i) ? reduction.fields.at(i) : target_.task.variable(i));
    return Formula::applied(name(), std::move(operands));
  }

  [[nodiscard]] Formula defined(const Formula& body, std::span<const Reduction> all) const {
    std::vector<std::string> names;
    for (const std::size_t i : changed_by(all)) names.push_back(target_.task.variables.coordinates[i]);
    return Formula::def(name(), std::move(names), body, call_for({}, all)->operands);
  }

  /// The smaller points are examples too, since the recursion ends at some that no problem allows.
  std::vector<Solved> solved_with(std::span<const Reduction> reductions) {
    constexpr std::size_t kMostExamples = 1200;
    std::map<Words, Word> known;
    std::vector<Example> open;
    for (const Example* example : missed_) {
      if (known.emplace(example->point, example->answer).second) open.push_back(*example);
    }
    std::array<std::size_t, 2> taken{};
    for (const Example& example : target_.examples) {
      if (taken[example.answer == 0 ? 0 : 1]++ < kMostExamples / 2 &&
          known.emplace(example.point, example.answer).second)
        open.push_back(example);
    }
    std::vector<Solved> all;
    for (std::size_t i = 0; i < open.size() && i < 2 * kMostExamples; ++i) {
      Solved own{open[i], {}};
      for (const Reduction& reduction : reductions) {
        if (calculator_.at(reduction.guard, own.example.point).value_or(Words{0})[0] == 0) {
          own.later.emplace_back();
          continue;
        }
        const std::optional<Words> point = reduced(own.example.point, reduction);
        const std::optional<Word> answer = !point                   ? std::nullopt
                                           : known.contains(*point) ? known[*point]
                                                                    : target_.answer_at(*point);
        if (!answer) break;
        if (known.emplace(*point, *answer).second) open.push_back({*point, *answer});
        own.later.push_back(answer);
      }
      if (own.later.size() == reductions.size()) all.push_back(std::move(own));
    }
    return all;
  }

  std::optional<Words> reduced(const Words& point, const Reduction& reduction) {
    Fields fields = target_.points.fields_in(point);
    for (const auto& [variable, field] : reduction.fields) {
      std::optional<Words> value = calculator_.at(field, point);
      if (!value) return std::nullopt;
      fields[variable] = std::move(*value);
    }
    return target_.points.point_of(std::move(fields));
  }

  const Target& target_;
  Calculator calculator_;
  std::vector<const Example*> missed_;
};

}  // namespace

Fit by_recursion(const Target& target) {
  constexpr std::size_t kMostTogether = 3;
  const Task& task = target.task;
  std::vector<Reduction> moves;
  const RuleFormulas* const rules = target.puzzle.rules.get();
  for (const Formula& move :
       rules == nullptr || rules->start.empty() ? std::span<const Formula>() : rules->moves) {
    for (const bool takes_last : {true, false}) {
      if (std::optional<Reduction> own = reduction_by(move, takes_last, target); own && !own->fields.empty())
        moves.push_back(std::move(*own));
    }
  }
  std::vector<Reduction> all = moves;
  const bool has_only_numbers = are_all_numbers(task.variables.kinds);
  if (std::optional<Reduction> own =
          task.variables.kinds.size() == 1 && has_only_numbers ? self_similarity(target) : std::nullopt)
    all.insert(all.begin(), std::move(*own));
  if (has_only_numbers && task.variables.kinds.size() <= 2)
    all.push_back({{{0, Formula::of("{} / 2", task.variable(0))}}, Formula::of("{} > 4", task.variable(0))});
  if (target.points.lone_row && task.variables.kinds.size() == target.points.numbers.size() + 1) {
    const std::size_t list = *target.points.lone_row;
    const Formula items =
        task.unordered.contains(list) ? Formula::of("sorted({})", task.variable(list)) : task.variable(list);
    for (const std::string_view rest : {"{}[1:-1]", "{}[2:]", "{}[:-2]"})
      all.push_back({{{list, Formula::of(rest, items)}}, Formula::of("len({}) > 1", items)});
    for (const std::string_view rest : {"{}[1:]", "{}[:-1]"}) {
      if (target.points.lists.empty())
        all.push_back({{{list, Formula::of(rest, items)}}, Formula::of("len({}) > 0", items)});
    }
  }
  // With lists, the highest effort is too dear to be spent several times.
  const int effort = has_only_numbers ? target.effort : target.effort - 1;
  RecursionFitter fitter(target);
  const bool may_choose = moves.size() > 1 && moves.size() <= kMostTogether &&
                          task.subject != Quantity::value && target.marked == 1;
  Formula found = may_choose ? fitter.fit_choice(moves) : Formula();
  for (std::size_t i = 0; i < all.size() && !found; ++i) {
    if (fitter.is_quick(all[i])) found = fitter.fit(all[i], effort);
  }
  return {found, "recursion", tr("The result follows from that of a smaller position.")};
}

}  // namespace nimber::shapes
