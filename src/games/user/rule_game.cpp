#include "games/user/rule_game.hpp"

#include "games/heaps/heap_game.hpp"
#include "games/user/sided_rules.hpp"
#include "games/user/turn_search.hpp"
#include "language/analysis/coverage.hpp"
#include "language/analysis/recognise.hpp"
#include "language/analysis/turn_finder.hpp"
#include "language/rewrite/rewrite.hpp"
#include "language/run/move_list.hpp"
#include "language/search/program_search.hpp"
#include "language/search/symmetry_test.hpp"
#include "model/tuples.hpp"

namespace nimber {
namespace {

Traits traits_of(Interpreter& interpreter) {
  const Program& program = interpreter.program();
  Traits traits{.is_partizan = program.is_partizan(),
                .may_split = program.has_splits(),
                .has_gaps = !program.requirements.empty(),
                .has_signs = program.vocabulary.has_signs()};
  if (const Node* turn = find_turn(interpreter)) {
    traits.why_no_sum = program.source.point_at(
        turn->offset, turn == program.turn
                          ? tr("{} says whose turn it is, but each part of a sum would keep its own; for a "
                               "shared turn, write \"left move\" and \"right move\" in its place",
                               turn->name)
                          : tr("{0} seems to say whose turn it is, but each part of a sum would keep its "
                               "own; for a shared turn, write \"left move\" and \"right move\" in its place, "
                               "and for one in each part, write \"{0}: local\"",
                               turn->name));
    if (traits.may_split) throw InputError(traits.why_no_sum);
  }
  if (program.has_scores() || program.has_other_ends()) {
    traits.quantity = program.has_scores() ? Quantity::score : Quantity::winner;
    traits.why_no_value = program.has_scores()             ? translatable("it has scores")
                          : program.ends_in(Winner::first) ? translatable("\"win if\" can end it")
                                                           : translatable("\"draw if\" can end it");
  }
  return traits;
}

class ProgramRules final : public TupleRules {
 public:
  ProgramRules(const ProgramPointer& program, std::shared_ptr<Interpreter> interpreter, Budget& budget)
      : TupleRules(traits_of(*interpreter)),
        interpreter_(std::move(interpreter)),
        twins_(make_matched_twins(program, budget,
                                  traits.is_partizan ? comparison_of_forms(program, budget) : nullptr)),
        program_(program),
        budget_(budget) {}

  [[nodiscard]] const std::shared_ptr<MatchedTwins>& twins() const { return twins_; }

  [[nodiscard]] Generator<Move> moves(StateView state, Side side) const override {
    // The first move comes only when all have been listed.
    std::optional<Generator<Move>> all;
    Move* move = with_interpreter([&](Interpreter& rules) {
      return all.emplace(ordered_moves(rules, state, traits.is_partizan ? side : Side::left, budget_)).next();
    });
    for (; move != nullptr; move = all->next()) co_yield std::move(*move);
  }

  [[nodiscard]] bool can_move(StateView state, Side side) const override {
    return with_interpreter(
        [&](Interpreter& rules) { return has_move(rules, state, traits.is_partizan ? side : Side::left); });
  }

  [[nodiscard]] std::int64_t estimate_moves(StateView state, Side side, Budget& /*budget*/) const override {
    if (!choices_) choices_.emplace(program_, budget_, Listing::choices);
    return count_listed(*choices_, state, side);
  }

  [[nodiscard]] bool ends_in_win(StateView state) const override {
    return traits.quantity == Quantity::winner &&
           with_interpreter([&](Interpreter& rules) { return is_won(rules, state); });
  }

  [[nodiscard]] bool ends_in_draw(StateView state) const override {
    return interpreter_->program().ends_in(Winner::draw) && is_drawn(*interpreter_, state);
  }

  [[nodiscard]] bool exists(StateView state) const override {
    return !failed_requirement(*interpreter_, state);
  }

  void simplify(States& states) const override {
    for (std::size_t i = 0; twins_ && i < states.size(); ++i) {
      const WordRow twin = twins_->twin_of(words_of(states[i]));
      if (twin.data() != nullptr) states[i].assign(twin.begin(), twin.end());
    }
  }

  [[nodiscard]] std::optional<Move> move_to(StateView state, Side side, const States& after,
                                            Budget& budget) const override {
    const auto find = [&](Interpreter& rules) { return move_to_one(rules, state, side, after[0]); };
    if (std::optional<Move> move = after.size() == 1 ? with_interpreter(find) : std::nullopt) return move;
    // A split, too, leaves one state if its other parts are empty.
    return traits.may_split ? Ruleset::move_to(state, side, after, budget) : std::nullopt;
  }

  [[nodiscard]] std::string identity() const override { return interpreter_->program().identity(); }

 private:
  /// The rules are rewritten once a single position takes long.
  template <typename Work>
  std::invoke_result_t<Work, Interpreter&> with_interpreter(Work work) const {
    std::invoke_result_t<Work, Interpreter&> result{};
    if (!rewritten_ && budget_.finishes_within(tuning::kAsWritten, [&] { result = work(*interpreter_); }))
      return result;
    if (!rewritten_) rewritten_.emplace(rewritten(*program_, budget_, {}, true), budget_);
    return work(*rewritten_);
  }

  std::shared_ptr<Interpreter> interpreter_;
  mutable std::optional<Interpreter> rewritten_;
  std::shared_ptr<MatchedTwins> twins_;
  ProgramPointer program_;
  mutable std::optional<Interpreter> choices_;
  Budget& budget_;
};

}  // namespace

Game make_rule_game(std::string name, const ProgramPointer& program, Budget& budget) {
  // Such a file is only a problem, so its own game has no moves.
  if (program->hands_over())
    return {
        .rules = make_heap_rules({}), .notation = std::make_shared<TupleNotation>(name), .program = program};
  const NotationPointer notation = make_rule_notation(name, program, budget);
  const auto interpreter = std::make_shared<Interpreter>(program, budget);
  const auto unused_rule = [program, &budget](std::int64_t seen, NumberSpan reach) {
    return find_unused_rule(program, seen, reach, budget);
  };
  if (std::optional<HeapRule> rule = recognise_heap_rule(interpreter, budget)) {
    // Each amount in a list is a rule of its own, which the heap game knows. A range of them is one rule.
    const auto has_list = [](const MoveRule& moves) {
      return std::ranges::any_of(moves.clauses,
                                 [](const Clause& clause) { return clause.source->type == Type::list; });
    };
    Game game = make_heap_game(notation, std::move(*rule), budget);
    if (std::ranges::none_of(program->move_rules, has_list)) game.unused_rule = unused_rule;
    game.program = program;
    return game;
  }

  const auto rules = std::make_shared<ProgramRules>(program, interpreter, budget);
  const auto on_cycle = [name = std::move(name), program](const CycleError& cycle) {
    if (!program->has_scores() && !program->has_splits()) return;
    throw RuleError(tr("{}: {}, and a game with \"{}\" must have no cycle", name, cycle.what(),
                       program->has_splits() ? "split" : "gain"));
  };
  if (program->is_partizan()) {
    Game game{.rules = rules,
              .notation = notation,
              .cycles = walked_cycles(rules, on_cycle, budget),
              .program = program};
    // A draw is decided as a cycle is, backwards from the ends.
    if (program->ends_in(Winner::draw)) game.cycles = [](StateView /*state*/) { return true; };
    if (!program->has_splits())
      game.forms = [program, twins = rules->twins()](Forms& forms) {
        return make_turn_search(program, twins, forms);
      };
    return game;
  }
  const auto search = make_program_searcher(program, notation, budget);
  return {.rules = rules,
          .notation = notation,
          .cycles = searched_cycles(search, rules->traits.quantity, on_cycle),
          .search = search,
          .graph = [program, &budget] { return make_program_graph(program, budget); },
          .unused_rule = unused_rule,
          .program = program};
}

Game make_own_rule_game(std::string name, RuleSource rules, Budget& budget, const Settings& settings) {
  std::set<std::string> parameters;
  ListReader lists(budget, false);
  return make_rule_game(std::move(name), compile_rules(std::move(rules), settings, parameters, lists, budget),
                        budget);
}

GamePointer with_parameters(const Game& game, const ParameterValues& values, Budget& budget) {
  const ProgramPointer program = with_parameters(*game.program, values, budget);
  std::string name = game.program->source.name;
  for (const RuleParameter& parameter : program->parameters) {
    const Node& node = *parameter.node;
    if (parameter.is_set)
      name += fmt::format(" {}={}", parameter.name, typed_form({node.value, node.items}, node.type));
  }
  return completed(make_rule_game(std::move(name), program, budget), budget);
}

}  // namespace nimber
