#include "judge/user/user_problem.hpp"

#include "games/user/rule_game.hpp"
#include "language/positions.hpp"
#include "model/field_notation.hpp"
#include "solver/solve.hpp"

namespace nimber {
namespace {

const ProblemProgram& problem_of(const Game& game) {
  if (has_problem(game)) return *game.program->problem;
  throw InputError(tr("{} states no problem: that takes a rule file with \"input\" and \"output\" lines",
                      printable(game.name(Detail::brief))));
}

/// Numbers and strings have a space between them, at any depth.
void write_items(Datum value, Type type, Output& out) {
  if (type == Type::number) return void(out.number(value.number));
  if (type == Type::string) return void(out << text_of(value.list));
  const ListView items(value.list, type);
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) out << ' ';
    write_items({type == Type::list ? items[i][0] : 0, items[i]}, item_of(type), out);
  }
}

}  // namespace

UserProblem::UserProblem(GamePointer own_game, bool is_misere, Budget& own_budget)
    : game(std::move(own_game)),
      layout(problem_of(*game)),
      misere(is_misere),
      budget(own_budget),
      frame(layout, budget) {
  if (misere && layout.uses(Given::value))
    throw InputError(tr("the output uses \"value\", but misere play has no Grundy values"));
  if (layout.start.is_sum && !game->traits().why_no_sum.empty()) throw InputError(game->traits().why_no_sum);
  for (std::size_t i = 0; i < layout.inputs.size(); ++i) {
    const RuleParameter* parameter = layout.inputs[i].parameter;
    if (parameter != nullptr && parameter->is_in_rules) rule_inputs_.push_back(i);
  }
}

StateList UserProblem::states() {
  StateList all = states_of(layout.start, *game->program, layout.start_offset,
                            [&](const Node& node) { return frame.value(node); });
  budget.spend(all.numbers().size());
  return all;
}

Position UserProblem::position() {
  Position start{{{game_of_case(), states()}}};
  const auto& [own, all] = start.parts[0];
  for (std::size_t i = 0; own->traits().has_gaps && i < all.size(); ++i) {
    if (own->rules->exists(all[i])) continue;
    throw NoSuchPosition(game->program->source.point_at(
        layout.start_offset,
        tr("the start {} does not exist, since it fails a \"require\"",
           printable(write_fields(all[i], game->program->vocabulary.kinds, Detail::brief)))));
  }
  return start;
}

GamePointer UserProblem::game_of_case() {
  constexpr std::size_t kMostGames = 2000;
  if (rule_inputs_.empty()) return game;
  ParameterValues values;
  for (const std::size_t i : rule_inputs_) {
    const Datum value = frame.input(i);
    values[std::string(layout.inputs[i].name())] =
        is_list(layout.inputs[i].type()) ? Words(value.list.begin(), value.list.end()) : Words{value.number};
  }
  if (const auto known = games_.find(values); known != games_.end()) return known->second;
  if (games_.size() >= kMostGames || budget.memory_used() > 0.1 ||
      (games_.size() > 16 &&
       std::ranges::any_of(values, [](const auto& entry) { return entry.second->size() > 1000; })))
    games_.clear();
  budget.spend(4000);
  return games_.emplace(values, with_parameters(*game, values, budget)).first->second;
}

void UserProblem::forget() {
  games_.clear();
  if (game->search) game->search->forget();
}

CaseOutcome UserProblem::solve() {
  // What earlier cases have left must not take the room of this one.
  if (budget.memory_used() > 0.4) forget();
  const bool wants_number = layout.uses(Given::value) || layout.uses(Given::score);
  const Question question{.misere = misere,
                          .max_moves = 0,
                          .ask = layout.uses(Given::winning_moves) ? Ask::everything
                                 : wants_number                    ? Ask::value
                                                                   : Ask::winner,
                          .wants_length = layout.uses(Given::length),
                          .is_thorough = layout.uses(Given::winning_moves)};
  const Verdict verdict = nimber::solve(position(), question, budget);
  const auto needed = [&](Given given, const std::optional<Integer>& number) -> Word {
    if (!layout.uses(given)) return 0;
    if (number) return cell_code(*number);
    if (given == Given::value && verdict.can_cycle())
      throw InputError(tr("play can cycle, so the start has no \"value\""));
    const std::string why = verdict.notes.empty() ? verdict.cut_by() : verdict.notes[0];
    const std::string name = quote(kGivenNames[static_cast<std::size_t>(given)]);
    throw LimitError(why.empty() ? tr("{} is out of reach", name) : tr("{} is out of reach: {}", name, why));
  };
  const Word value = verdict.value ? verdict.value->to_int64().value_or(0) : 0;
  return {verdict.winner, layout.uses(Given::value) ? needed(Given::value, verdict.value) : value,
          needed(Given::score, verdict.score),
          verdict.winner == Winner::draw ? -1 : needed(Given::length, verdict.length),
          needed(Given::winning_moves, verdict.winning.total())};
}

void UserProblem::write_output(const CaseOutcome& outcome, std::size_t case_number, Output& out) {
  frame.set(Given::win, outcome.winner == Winner::first ? 1 : 0);
  frame.set(Given::draw, outcome.winner == Winner::draw ? 1 : 0);
  frame.set(Given::value, outcome.value);
  frame.set(Given::score, outcome.score);
  frame.set(Given::length, outcome.length);
  frame.set(Given::winning_moves, outcome.winning_moves);
  frame.set(Given::case_number, static_cast<Word>(case_number));
  for (const std::vector<OutputChoice>& line : layout.outputs) {
    const auto holds = [&](const OutputChoice& choice) {
      return choice.condition == nullptr || frame.value(*choice.condition).number != 0;
    };
    const Node& text = *std::ranges::find_if(line, holds)->text;
    write_items(frame.value(text), text.type, out);
    out << '\n';
  }
}

std::optional<std::size_t> UserProblem::source_of(std::size_t start_node) const {
  const Node* node = layout.start.nodes[start_node];
  while (node->op == Op::let || node->op == Op::sorted || node->op == Op::distinct) node = &node->left();
  return layout.find_input(node);
}

Case UserProblem::with_state(Case one, StateView state) const {
  const auto fields = fields_of(state, game->program->vocabulary.kinds);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const std::optional<std::size_t> source = source_of(i);
    if (!source || layout.inputs[*source].has_lines()) continue;
    one.blocks[*source] = {{{}, {fields[i].begin(), fields[i].end()}}};
    for (const Node* size : layout.inputs[*source].sizes) {
      if (const auto count = layout.find_input(size)) one.blocks[*count] = single_number(fields[i].size());
    }
  }
  return one;
}

}  // namespace nimber
