// How a law answers the cases of a problem.
#include "planner/tuning.hpp"
#include "problems/cases/case_maker.hpp"
#include "problems/laws/case_laws.hpp"
#include "problems/printer.hpp"
#include "solver/laws/conjecture.hpp"
#include "solver/survey/survey.hpp"

namespace nimber {
namespace {

bool is_like_score(const Law& law) { return law.draws && law.is_synthesised; }

std::unique_ptr<CompiledFormula> compiled(const Law& law, const std::optional<RuleSource>& text,
                                          const Vocabulary& variables, Budget& budget) {
  if (text) return std::make_unique<CompiledFormula>(*text, variables, budget);
  const std::string own =
      (is_like_score(law) ? Formula::of("0 if {} else -1 if {} else 1", law.draws, law.formula) : law.formula)
          .text();
  return own.empty() ? nullptr : std::make_unique<CompiledFormula>(own, variables, budget);
}

/// Thrown to end an output where the law is silent.
struct NoPrediction {};

}  // namespace

CaseLaw::CaseLaw(Problem& problem, Law found, const std::optional<RuleSource>& text)
    : scope(text ? LawScope::of_formula(problem, *text) : LawScope(problem)),
      law(std::move(found)),
      said(is_like_score(law) ? Quantity::score : law.subject),
      expression(text ? text->text : law.expression()),
      formula(compiled(law, text, scope.variables, problem.budget)),
      problem_(problem),
      needs_position_(scope.has_position) {
  if (law.formula && !law.is_synthesised) predictor_.emplace(law, scope.variables, problem.budget);
  if (!formula) return;
  const Program& program = formula->program();
  if (!expression.empty() && !law.draws && program.is_all_numbers() && !problem.game->traits().has_gaps &&
      code_.emplace(program).add(*program.formulas[0]))
    columns_.emplace(*code_);
  if (scope.kind != LawScope::Kind::cases || !scope.has_position) return;
  // A start can be far larger than the input, as a board is.
  const std::vector<bool> is_read = program.coordinates_read(program.formulas);
  needs_position_ = std::count(is_read.begin(), is_read.end() - std::ssize(scope.inputs), true) > 0;
}

bool CaseLaw::each_point(const Asked& asked, absl::FunctionRef<bool(std::span<const Datum>)> visit) {
  FieldValues values(scope.position_fields());
  for (const std::size_t input : scope.inputs) values.push_back(problem_.frame.input(input));
  if (!needs_position_) return visit(values);
  CaseGame& game = problem_.case_game;
  const bool has_gaps = problem_.game->traits().has_gaps;
  if (!asked.query.is_sum && !has_gaps) {
    const auto is_natural = [](const Datum& field) {
      return field.number >= 0 && !checked::has_negative(field.list);
    };
    for (std::size_t i = 0; i < scope.position_fields(); ++i) {
      const Datum field = game.field(asked, i);
      values[i] = is_list(asked.query.nodes[i]->type) ? Datum{.list = field.list} : Datum{field.number};
    }
    if (std::all_of(values.begin(), values.end() - std::ssize(scope.inputs), is_natural))
      return visit(values);
  }
  const StateList states = has_gaps ? game.position(asked).parts[0].states : game.states(asked);
  Words words;
  for (std::size_t i = 0; i < states.size(); ++i) {
    // Equal parts cancel.
    if (i + 1 < states.size() && std::ranges::equal(states[i], states[i + 1])) {
      ++i;
      continue;
    }
    words = words_in(states[i]);
    std::ranges::copy(values_at(words, problem_.game->program->vocabulary.kinds), values.begin());
    if (!visit(values)) return false;
  }
  return true;
}

/// A law of winners is used on a sum only if all its parts are equal, so a win may count as the value 1.
Word CaseLaw::cell_for(Word result) const { return said == Quantity::winner ? Word{result == 0} : result; }

std::optional<Word> CaseLaw::cell_at(std::span<const Datum> values) {
  // Only a law that was fitted to cases has seen negative numbers.
  if (scope.kind != LawScope::Kind::cases &&
      std::ranges::any_of(values, [](Datum value) { return value.number < 0; }))
    return std::nullopt;
  if (!expression.empty() && (!law.draws || law.is_synthesised)) {
    if (const std::optional<Datum> result = formula->at(values)) return cell_for(result->number);
    if (const std::optional<Integer> result = predictor_ ? std::nullopt : formula->exactly_at(values))
      return said == Quantity::winner ? *result == 0 : result->to_int64();
  }
  if (!predictor_) return std::nullopt;
  Numbers point;
  for (std::size_t i = 0; i < values.size(); ++i)
    append_field(values[i].as_field(scope.variables.kinds[i]), scope.variables.kinds, i, point);
  const std::optional<Integer> cell =
      point.empty() || std::ranges::min(point) >= 0 ? predictor_->cell_at(point) : std::nullopt;
  if (!cell || law.subject != Quantity::winner) return cell ? cell->to_int64() : std::nullopt;
  return *cell == kDrawn ? kDrawn : *cell == kMoverWins ? 1 : 0;
}

CaseOutcome CaseLaw::outcome_for(Word total, bool is_sum) const {
  const bool is_draw =
      said == Quantity::winner ? !is_sum && total == kDrawn : said == Quantity::score && total == 0;
  return {.winner = is_draw ? Winner::draw : first_if(total > 0),
          .value = law.subject == Quantity::value ? total : 0,
          .score = law.subject == Quantity::score ? total : 0,
          .is_conjectured = !law.is_proved()};
}

/// The xor for a sum of heaps.
std::optional<Word> CaseLaw::total_by_columns(WordRow heaps) try {
  const Program& program = formula->program();
  if (!problem_.frame.has_only_short_numbers || problem_.layout.start.nodes.empty() ||
      problem_.layout.start.nodes[0]->op != Op::coordinate || !problem_.layout.queries.empty()) {
    if (checked::has_negative(heaps)) return std::nullopt;
  }
  absl::InlinedVector<Word, 4> others;
  for (const std::size_t input : scope.inputs) others.push_back(problem_.frame.input(input).number);
  if (checked::has_negative(others)) return std::nullopt;
  for (std::size_t i = 0; i < others.size(); ++i)
    columns_->set(*program.coordinates[i + 1], Column::of(others[i]));
  problem_.budget.spend(1 + heaps.size() / 8);
  Word total = 0;
  for (std::size_t first = 0; first < heaps.size(); first += Lanes::kMost) {
    const std::size_t count = std::min(heaps.size() - first, Lanes::kMost);
    columns_->begin(count);
    columns_->set(*program.coordinates[0], {heaps.data() + first});
    const Column results = columns_->value(*program.formulas[0]);
    for (std::size_t i = 0; i < count; ++i) total ^= cell_for(results[i]);
  }
  return total;
} catch (const Fault&) {
  return std::nullopt;
}

std::optional<CaseOutcome> CaseLaw::predict(const Asked& asked) try {
  std::optional<CaseOutcome> outcome = predict_result(asked);
  const Needs needs = asked.query.needs;
  if (outcome && (needs.has(Given::best_moves) || needs.has(Given::winning_moves)))
    add_moves(asked, *outcome);
  return outcome;
} catch (const NoPrediction&) {
  return std::nullopt;
}

void CaseLaw::add_moves(const Asked& asked, CaseOutcome& outcome) {
  const Position position = problem_.case_game.position(asked);
  const auto result_at = [&](StateView state) {
    problem_.budget.spend(8);
    const Words words = words_in(state);
    FieldValues values = values_at(words, problem_.game->program->vocabulary.kinds);
    for (const std::size_t input : scope.inputs) values.push_back(problem_.frame.input(input));
    const std::optional<Word> cell = cell_at(values);
    return cell ? *cell : throw NoPrediction{};
  };
  // The mover's lead after it: the score, or else 1 if it wins.
  const auto lead_after = [&](std::size_t part, const Move& move) -> Integer {
    if (said == Quantity::score) return Integer(move.gain) - result_at(move.after[0]);
    Word total = said == Quantity::value ? outcome.value ^ result_at(position.state({0, part})) : 0;
    for (const State& state : move.after) total ^= result_at(state);
    return total == 0 ? 1 : 0;
  };
  if (asked.query.needs.has(Given::best_moves) &&
      (said == Quantity::score || outcome.winner == Winner::first)) {
    outcome.best_moves = problem_.best_moves_by(position, [&](std::size_t part, const Move& move) {
      return lead_after(part, move) == (said == Quantity::score ? outcome.score : 1);
    });
  }
  if (!asked.query.needs.has(Given::winning_moves) || outcome.winner != Winner::first) return;
  position.each_state([&](Place place, const Game& /*game*/, StateView /*state*/) {
    for (const Move& move : position.moves(place))
      outcome.winning_moves += lead_after(place.state, move) > 0 ? 1 : 0;
  });
}

std::optional<CaseOutcome> CaseLaw::predict_result(const Asked& asked) {
  const bool is_sum = asked.query.is_sum && scope.has_position;
  if (is_sum && columns_ && asked.query.nodes[0]->type == Type::list) {
    if (const std::optional<Word> total = total_by_columns(problem_.case_game.field(asked, 0).list))
      return outcome_for(*total, true);
  }
  Word total = 0;
  const auto add = [&](std::span<const Datum> values) {
    const std::optional<Word> cell = cell_at(values);
    total ^= cell.value_or(0);
    return cell.has_value() && !(is_sum && law.subject == Quantity::winner && cell == kDrawn);
  };
  return each_point(asked, add) ? std::optional(outcome_for(total, is_sum)) : std::nullopt;
}

bool CaseLaw::find_winners(Columns& cases, std::span<Winner> winners) {
  if (!columns_ || law.subject == Quantity::score) return false;
  const Program& program = formula->program();
  const std::size_t fields = scope.position_fields();
  const std::size_t count = winners.size();
  bool are_natural = true;
  const auto set = [&](std::size_t variable, const Node& node) {
    const Column column = cases.value(node);
    for (std::size_t i = 0; node.op != Op::coordinate && i < count; ++i)
      are_natural = are_natural && column[i] >= 0;
    columns_->set(*program.coordinates[variable], column);
  };
  for (std::size_t i = 0; i < scope.inputs.size(); ++i)
    set(fields + i, *problem_.layout.inputs[scope.inputs[i]].variable);
  const auto nodes = numbers_of(problem_.layout.start);
  const std::size_t parts = fields == 0 ? 1 : nodes.size() / fields;
  std::array<Word, Lanes::kMost> totals;
  for (std::size_t part = 0; part < parts; ++part) {
    for (std::size_t i = 0; i < fields; ++i) set(i, *nodes[part * fields + i]);
    if (!are_natural) return false;
    columns_->begin(count);
    const Column results = columns_->value(*program.formulas[0]);
    const bool is_value = law.subject == Quantity::value;
    if (parts == 1) {
      for (std::size_t i = 0; i < count; ++i) winners[i] = first_if((results[i] != 0) == is_value);
      return true;
    }
    for (std::size_t i = 0; i < count; ++i)
      totals[i] = (part == 0 ? 0 : totals[i]) ^ (is_value ? results[i] : Word{results[i] == 0});
  }
  for (std::size_t i = 0; i < count; ++i) winners[i] = first_if(totals[i] > 0);
  return parts > 0;
}

bool CaseLaw::has_value_by_expression() try {
  const auto has_value = [&](std::span<const Datum> values) { return formula->at(values).has_value(); };
  Printer(problem_).text(1, [&](const Asked& asked) {
    std::optional<CaseOutcome> outcome =
        formula && each_point(asked, has_value) ? predict(asked) : std::nullopt;
    return outcome ? std::move(*outcome) : throw NoPrediction{};
  });
  return true;
} catch (const NoPrediction&) {
  return false;
}

Words CaseLaw::parts() {
  Words numbers;
  if (!formula || !problem_.layout.has_start()) return numbers;
  each_point({problem_.layout.start}, [&](std::span<const Datum> values) {
    numbers = formula->parts_at(values);
    return false;
  });
  return numbers;
}

std::vector<Case> CaseLaw::likely_losses(const Case& one) {
  std::vector<Case> drafts;
  if (!law.preimages || problem_.layout.start.is_sum || !problem_.layout.has_start()) return drafts;
  Numbers point;
  each_point({problem_.layout.start}, [&](std::span<const Datum> values) {
    for (const Datum& value : values) point.emplace_back(std::max<Word>(value.number, 0));
    return false;
  });
  for (const Numbers& loss : law.preimages(law.subject == Quantity::winner ? kMoverLoses : 0, point)) {
    if (!std::ranges::all_of(loss, [](const Integer& number) { return number.to_int64().has_value(); }))
      continue;
    Case& draft = drafts.emplace_back(scope.has_position ? problem_.with_state(one, loss) : one);
    for (std::size_t i = 0; i < scope.inputs.size(); ++i)
      draft.blocks[scope.inputs[i]][0][0] = word_in(loss[i]);
  }
  std::ranges::sort(drafts, std::greater{}, [](const Case& draft) { return weight(draft); });
  return drafts;
}

/// A law is fitted to its own variables, with the limits left open. This tests it on real cases of the
/// problem: the smallest, and then ever larger ones.
std::optional<std::string> CaseLaw::counterexample() {
  constexpr std::size_t kMostTiny = 200;
  constexpr int kMostMisses = 4;
  Budget& budget = problem_.budget;
  const Budget::Overtime overtime(budget, Budget::Overtime::kToFinish);
  CaseMaker maker(problem_.frame);
  Printer printer(problem_);
  const auto by_search = [&](const Asked& asked) { return problem_.solve(asked); };
  const auto by_law = [&](const Asked& asked) {
    std::optional<CaseOutcome> predicted = predict(asked);
    if (!predicted) throw NoPrediction{};
    return std::move(*predicted);
  };
  const std::uint64_t last_step = budget.steps() + tuning::kCasesAgainstLaw;
  std::optional<std::string> wrong;
  int misses = 0;
  const auto try_case = [&](absl::FunctionRef<std::optional<Case>()> make) {
    const auto compare = [&] {
      const std::optional<Case> one = make();
      if (!one || queries_in(*one, problem_.layout) == 0) return;
      const std::string predicted(printer.text(1, by_law));
      if (const std::string right(printer.text(1, by_search)); right != predicted)
        wrong = tr("for the case {}, the formula gives the output {} in place of {}",
                   in_a_line(text_of(*one, problem_.layout)), in_a_line(predicted), in_a_line(right));
    };
    try {
      misses += is_in_reach(tuning::kCasesAgainstLaw / 8, budget, compare) ? 0 : 1;
    } catch (const InputError&) {    // NOLINT(bugprone-empty-catch): that is no case, or has no answer
    } catch (const NoPrediction&) {  // NOLINT(bugprone-empty-catch): the law claims nothing there
    }
    return !wrong && misses < kMostMisses && budget.steps() < last_step;
  };
  Dice dice(3);
  limit_met_by([&] {
    bool goes_on = true;
    maker.each_within({3, 3}, kMostTiny,
                      [&](const Case& one) { return goes_on = try_case([&] { return one; }); });
    for (Word tries = 0; goes_on && tries < 600; ++tries) {
      const auto style = tries % 2 == 0 ? CaseMaker::Style::any : CaseMaker::Style::lopsided;
      goes_on = try_case([&] { return maker.random({2 + tries / 40, 2 + tries % 40}, dice, style); });
    }
  });
  return wrong;
}

Premise CaseLaw::premise() const { return premise_of(problem_.game, law); }

}  // namespace nimber
