#include "problems/problem.hpp"

#include "methods/plan.hpp"
#include "positions/catalogue.hpp"
#include "solver/solve.hpp"

namespace nimber {
namespace {

const ProblemProgram& problem_of(const Game& game) {
  if (has_problem(game)) return *game.program->problem;
  throw InputError(tr("{} states no problem: that takes a rule file with \"input\" and \"output\" lines",
                      printable(game.name(Detail::brief))));
}

/// Throws if the verdict lacks it.
Integer number_in(const Verdict& verdict, Given given) {
  if (given == Given::win || given == Given::draw)
    return verdict.winner == (given == Given::win ? Winner::first : Winner::draw);
  if (given == Given::length && verdict.winner == Winner::draw) return -1;
  const std::optional<Integer> number = given == Given::value    ? verdict.value
                                        : given == Given::score  ? std::optional<Integer>(verdict.score)
                                        : given == Given::length ? std::optional<Integer>(verdict.length)
                                                                 : verdict.winning.total();
  if (number) return *number;
  if (given == Given::value && verdict.can_cycle())
    throw InputError(tr("play can cycle, so the position has no \"value\""));
  const std::string why = verdict.notes.empty() ? verdict.cut_by() : verdict.notes[0];
  const std::string name = quote(kGivenNames[static_cast<std::size_t>(given)]);
  throw LimitError(why.empty() ? tr("{} is out of reach", name) : tr("{} is out of reach: {}", name, why));
}

bool suit_shortcut(WordRow numbers) {
  Word all = 0;
  for (const Word number : numbers) all |= number;
  return (all & ~Shortcut::kLargest) == 0;
}

}  // namespace

Datum CaseOutcome::of(Given given) const {
  if (given == Given::best_moves) return {.list = best_moves};
  const std::array<Word, 6> numbers{
      winner == Winner::first, winner == Winner::draw, value, score, length, winning_moves};
  return {numbers[static_cast<std::size_t>(given)]};
}

std::span<const Node* const> numbers_of(const Query& query) {
  std::span<const Node* const> nodes = query.nodes;
  if (nodes.size() == 1 && nodes[0]->op == Op::list && nodes[0]->clauses.empty()) nodes = nodes[0]->operands;
  return std::ranges::count(nodes, Type::number, &Node::type) == std::ssize(nodes) ? nodes : nodes.first(0);
}

Problem::Problem(GamePointer own_game, bool is_misere, Budget& own_budget)
    : game(std::move(own_game)),
      layout(problem_of(*game)),
      misere(is_misere || (layout.handover && layout.handover->misere)),
      budget(own_budget),
      frame(layout, budget),
      case_game(game, frame) {
  if (misere && layout.uses(Given::value))
    throw InputError(tr("the output uses \"value\", but misere play has no Grundy values"));
  if ((layout.start.is_sum || std::ranges::any_of(layout.all_asked(), &Query::is_sum)) &&
      !game->traits().why_no_sum.empty())
    throw InputError(game->traits().why_no_sum);
  for (std::size_t i = 0; i < layout.inputs.size(); ++i) {
    if (layout.inputs[i].sets_rules) rule_inputs_.push_back(i);
  }
  if (!layout.handover) return;
  const Handover& handover = *layout.handover;
  if (!names_game(handover.game))
    layout.program->source.fail(handover.offset, tr("there is no game {}; {} lists them",
                                                    quote(handover.game), control("\"nimber games\"")));
  if (handover.parameter == nullptr || handover.parameter->type == Type::number ||
      handover.parameter->type == Type::list)
    shortcut_ = find_shortcut(handover.game, misere, handover.parameter != nullptr);
}

// ---- Answers

CaseOutcome Problem::solve(const Asked& asked) {
  const Needs needs = asked.query.needs;
  if (const std::optional<Words> parts = with_few_copies(asked)) {
    const Datum field{.list = *parts};
    return solve({asked.query, {&field, 1}});
  }
  if (const std::optional<Winner> winner =
          shortcut_ != nullptr && needs.is_winner_only() ? by_shortcut(asked) : std::nullopt)
    return {*winner};
  if (const std::optional<Word> value =
          needs.is_within({Given::win, Given::draw, Given::value}) ? by_table(asked) : std::nullopt)
    return {first_if(*value != 0), *value};

  const Position position = case_game.position(asked);
  const Verdict verdict = verdict_on(position, needs);
  const auto needed = [&](Given given) {
    return needs.has(given) ? cell_code(number_in(verdict, given)) : 0;
  };
  return {verdict.winner,
          needs.has(Given::value) || !verdict.value ? needed(Given::value)
                                                    : verdict.value->to_int64().value_or(0),
          needed(Given::score),
          needed(Given::length),
          needs.has(Given::winning_moves) ? cell_code(winning_moves_in(position, verdict)) : 0,
          needs.has(Given::best_moves) ? best_moves_in(position, verdict) : Words()};
}

Exact Problem::solve(const Query& query, std::span<const Exact> fields, Given given) {
  const Position position = case_game.position(query, fields);
  const Verdict verdict = verdict_on(position, {given});
  if (given == Given::winning_moves) return {winning_moves_in(position, verdict)};
  if (given != Given::best_moves) return {number_in(verdict, given)};
  return Exact::of({.list = best_moves_in(position, verdict)}, Type::grid);
}

Words Problem::best_moves_in(const Position& position, const Verdict& verdict) {
  if (!verdict.score && verdict.winner != Winner::first) return {};
  return best_moves_by(position, searched_move_test(position, verdict, budget));
}

Words Problem::best_moves_by(const Position& position, const MoveTest& is_best) {
  const ProgramPointer& rules = position.game({}).program;
  if (!lister_ || &lister_->program() != rules.get()) lister_.emplace(rules, budget, Listing::named_moves);
  return best_moves(position, is_best, *lister_, budget);
}

Integer Problem::winning_moves_in(const Position& position, const Verdict& verdict) {
  if (verdict.question.wants_moves()) {
    if (verdict.can_cycle() && !layout.handover) game_with_cycles_ = position.parts[0].game;
    return number_in(verdict, Given::winning_moves);
  }
  const Question who_wins{.misere = misere, .max_moves = 0, .ask = Ask::winner, .may_induce = false};
  Integer count;
  position.each_state([&](Place place, const Game& /*game*/, StateView /*state*/) {
    for (Move& move : position.moves(place))
      count +=
          nimber::solve(position.after({place, std::move(move)}), who_wins, budget).winner == Winner::second
              ? 1
              : 0;
  });
  return count;
}

Verdict Problem::verdict_on(const Position& position, Needs needs) {
  // What earlier cases have left must not take the room of this one.
  if (budget.memory_used() > 0.4) {
    case_game.forget();
    forget_searches(position);
  }
  const bool wants_number = needs.has(Given::value) || needs.has(Given::score) || game->program->has_scores();
  const bool lists_moves =
      needs.has(Given::winning_moves) && position.parts[0].game != game_with_cycles_.lock();
  return nimber::solve(position,
                       {.misere = misere,
                        .max_moves = 0,
                        .ask = lists_moves    ? Ask::everything
                               : wants_number ? Ask::value
                                              : Ask::winner,
                        .wants_length = needs.has(Given::length),
                        .is_thorough = lists_moves,
                        .may_induce = !lists_moves && !needs.has(Given::length)},
                       budget);
}

/// Equal parts cancel in pairs. One pair stays, since a part whose play can go on for ever makes it a draw.
std::optional<Words> Problem::with_few_copies(const Asked& asked) {
  const Node& parts = asked.query.nodes[0]->without_lets();
  if (parts.op != Op::repeat || !asked.fields.empty() || asked.query.nodes.size() > 1 || misere ||
      !asked.query.needs.is_within({Given::win, Given::draw, Given::value}))
    return std::nullopt;
  const Game& own = *case_game.game();
  const bool is_sum = layout.handover ? has_table_of_heaps(own) : asked.query.is_sum;
  if (!is_sum || own.traits().is_partizan || own.traits().quantity != Quantity::value) return std::nullopt;
  const Word copies = frame.value(parts.right()).number;
  if (copies < 4) return std::nullopt;
  const ListView items(frame.value(parts.left()).list, parts.type);
  ListBuilder few(budget);
  for (std::size_t i = 0; i < (2 + copies % 2) * items.size(); ++i)
    items.is_flat() ? few.add(items[i % items.size()]) : few.add_item(items[i % items.size()]);
  const WordRow words = few.finish();
  return Words(words.begin(), words.end());
}

std::optional<Winner> Problem::by_shortcut(const Asked& asked) {
  const std::vector<const Node*>& nodes = asked.query.nodes;
  // A view of a number needs that to last.
  std::array<Word, 3> numbers{};
  bool are_suited = true;
  const auto take = [&](const Node& node, Datum value, Word& place) {
    const WordRow row = node.type == Type::list ? value.list : WordRow(&(place = value.number), 1);
    are_suited =
        are_suited && ((node.op == Op::coordinate && frame.has_only_short_numbers) || suit_shortcut(row));
    return row;
  };
  const bool is_one_list = nodes.size() == 1 && nodes[0]->type == Type::list;
  if (!is_one_list && (nodes.size() > 2 || numbers_of(asked.query).empty())) return std::nullopt;
  WordRow position = take(*nodes[0], case_game.field(asked, 0), numbers[0]);
  if (nodes.size() == 2) position = {take(*nodes[1], case_game.field(asked, 1), numbers[1]).data() - 1, 2};
  const Node* const node = layout.handover->parameter;
  const WordRow parameter = node == nullptr ? WordRow() : take(*node, frame.value(*node), numbers[2]);
  if (!are_suited || (shortcut_->numbers != 0 && shortcut_->numbers != position.size())) return std::nullopt;
  budget.spend(1 + (position.size() + parameter.size()) / 8);
  const Winner winner = shortcut_->winner(parameter, position);
  return winner == Winner::draw ? std::nullopt : std::optional(winner);
}

std::optional<Word> Problem::by_table(const Asked& asked) {
  const Node& node = *asked.query.nodes[0];
  if (misere || asked.query.nodes.size() > 1 || (node.type != Type::number && node.type != Type::list))
    return std::nullopt;
  const GamePointer& own = case_game.game();
  if (!has_table_of_heaps(*own)) return std::nullopt;
  const Datum field = case_game.field(asked, 0);
  const WordRow heaps = node.type == Type::list ? field.list : WordRow(&field.number, 1);
  if (checked::has_negative(heaps)) return std::nullopt;
  budget.spend(1 + heaps.size());
  Integer total;
  for (const Integer heap : heaps) total ^= own->values->value({&heap, 1});
  return total.to_int64();
}

bool Problem::find_winners(Columns& cases, std::span<Winner> winners) {
  const auto nodes = numbers_of(layout.start);
  const Node* const parameter = layout.handover ? layout.handover->parameter : nullptr;
  const bool has_shortcut = shortcut_ != nullptr && nodes.size() <= 2 &&
                            (shortcut_->numbers == 0 || shortcut_->numbers == nodes.size());
  const auto is_shared = [&](std::size_t input) { return input < layout.shared_inputs; };
  if (!has_shortcut &&
      (misere || !std::ranges::all_of(rule_inputs_, is_shared) || !has_table_of_heaps(*case_game.game())))
    return false;
  bool are_suited = true;
  const auto column_of = [&](const Node& node) {
    const Column column = cases.value(node);
    for (std::size_t i = 0; node.op != Op::coordinate && i < winners.size(); ++i)
      are_suited = are_suited && suit_shortcut(std::array{column[i]});
    return column;
  };
  absl::InlinedVector<Column, 4> position;
  for (const Node* node : nodes) position.push_back(column_of(*node));
  const Column own = has_shortcut && parameter != nullptr ? column_of(*parameter) : position[0];
  if (!are_suited) return false;
  if (has_shortcut) {
    shortcut_->winners(own, position, winners);
    return parameter == nullptr || std::ranges::count(winners, Winner::draw) == 0;
  }
  ValueTheory& values = *case_game.game()->values;
  for (std::size_t i = 0; i < winners.size(); ++i) {
    Integer total;
    for (const Column& heaps : position) total ^= values.value(std::array{Integer(heaps[i])});
    winners[i] = first_if(total != 0);
  }
  return true;
}

// ---- From a position back to a case

std::optional<std::size_t> Problem::source_of(std::size_t start_node) const {
  if (!layout.has_start()) return std::nullopt;
  const Node* node = layout.start.nodes[start_node];
  while (node->op == Op::let || node->op == Op::sorted || node->op == Op::distinct ||
         node->op == Op::as_matrix)
    node = &node->left();
  return layout.find_input(node);
}

void Problem::set_input(Case& draft, std::size_t input, Rows rows) const {
  const InputField& field = layout.inputs[input];
  for (std::size_t level = 0; level < field.sizes.size() && !rows.empty(); ++level) {
    if (const auto count = layout.find_input(field.sizes[level]))
      draft.blocks[*count] =
          single_number(level + 1 < field.sizes.size() ? std::ssize(rows) : std::ssize(rows[0]));
  }
  draft.blocks[input] = std::move(rows);
}

Case Problem::with_state(Case one, StateView state) const {
  const auto fields = fields_of(state, game->program->vocabulary.kinds);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const std::optional<std::size_t> source = source_of(i);
    if (!source) continue;
    const Words field = words_in(fields[i]);
    set_input(one, *source, layout.inputs[*source].has_lines() ? rows_in(field) : Rows{field});
  }
  return one;
}

std::optional<Case> Problem::with_numbers(Case one, NumberSpan numbers) const {
  if (const auto list = layout.start.nodes.size() == 1 ? source_of(0) : std::nullopt;
      list && layout.inputs[*list].type() == Type::list)
    return set_input(one, *list, {words_in(numbers)}), one;
  const auto nodes = numbers_of(layout.start);
  if (nodes.size() != numbers.size()) return std::nullopt;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const std::optional<std::size_t> input = layout.find_input(nodes[i]);
    if (!input) return std::nullopt;
    set_input(one, *input, single_number(word_in(numbers[i])));
  }
  return one;
}

}  // namespace nimber
