#include "solver/laws/conjecture.hpp"

#include <set>

#include "laws/induction/uses.hpp"
#include "laws/predictor.hpp"
#include "methods/proofs/position_proofs.hpp"
#include "model/field_moves.hpp"
#include "model/tuples.hpp"
#include "planner/tuning.hpp"
#include "solver/laws/claim_terms.hpp"
#include "solver/laws/pattern.hpp"
#include "solver/solve.hpp"
#include "solver/survey/move_sample.hpp"

namespace nimber {

/// By whether play is misere, and whether values are needed. It is empty where none was proved.
struct InducedLaws : std::map<std::pair<bool, bool>, std::vector<Law>> {};

namespace {

/// Runs one of many small jobs that share these steps, and says whether it was done.
bool is_covered_by(Steps& allowance, Budget& budget, absl::FunctionRef<void()> work) {
  const Steps before = budget.steps();
  const bool is_done = allowance > 0 && is_in_reach(allowance, budget, work);
  allowance -= std::min(allowance, budget.steps() - before);
  return is_done;
}

/// A fitted law in place of a game's theory.
class LawTheory final : public ValueTheory {
 public:
  /// It uses the laws of the same quantity as the first.
  LawTheory(const GamePointer& game, std::vector<Law> laws, bool misere, Budget& budget)
      : ValueTheory(game->rules, budget),
        game_(game),
        laws_(std::move(laws)),
        quantity_(laws_[0].subject),
        misere_(misere),
        predictor_(laws_[0], game_->notation->vocabulary, budget) {
    std::erase_if(laws_, [&](const Law& law) { return law.subject != quantity_; });
  }

  [[nodiscard]] Quantity quantity() const { return quantity_; }

  [[nodiscard]] const Law& law() const { return laws_[0]; }
  [[nodiscard]] Premise premise() const { return premise_of(game_, law()); }

  /// For a law of scores or winners, this is the cell's code.
  Integer value(StateView state) override {
    if (std::optional<Integer> cell = predictor_.cell_at(state)) return std::move(*cell);
    if (quantity_ == Quantity::value) return game_->values->value(state);
    const Question question{.misere = misere_,
                            .ask = quantity_ == Quantity::score ? Ask::value : Ask::winner};
    const Verdict verdict = solve(Position::of_one(game_, state), question, budget_);
    return quantity_ == Quantity::score ? verdict.score.value_or(0) : Cell::of(verdict.winner).code;
  }

  void find_moves(StateView state, const Integer& target, MoveTally& tally) override {
    if (!tally.total() && !tally.wants_more()) return;
    std::vector<Move> found;
    const auto try_all = [&] {
      for (Move& move : impartial_moves(*rules_, state)) {
        if (!leads_to(move, target)) continue;
        budget_.require_room(found.size(), 3 * sizeof(Move));
        found.push_back(std::move(move));
      }
    };
    bool has_tried_all = false;
    try {
      has_tried_all = is_covered_by(for_lists_, budget_, try_all);
    } catch (const RuleError&) {
      // Rules that list the moves of a long list can overflow, and that says nothing against a law.
      if (!game_->notation->has_lists()) throw;
    }
    if (!has_tried_all) {
      tally.give_up_counting();
      if (std::optional<Move> move =
              found.empty() ? move_of_proof(state, quantity_ == Quantity::value ? target : 0) : std::nullopt;
          move && leads_to(*move, target))
        found.push_back(std::move(*move));
      // One move is worth a longer hunt than the rest of the list.
      Steps& allowance = tally.listed().empty() ? for_first_move_ : for_guesses_;
      // A move to a guessed list could be confirmed only by going through all moves.
      if (quantity_ != Quantity::score && !game_->notation->has_lists()) {
        is_covered_by(allowance, budget_,
                      [&] { try_moves_to(pointed_to(state, target), state, target, found); });
        is_covered_by(for_guesses_, budget_, [&] { try_moves_to(nearby(state), state, target, found); });
      }
      if (found.empty() && game_->program)
        rules_fail_in(
            [&] { is_covered_by(allowance, budget_, [&] { try_first_moves(state, target, found); }); });
    }
    for (Move& move : found) {
      const std::optional<std::int64_t> lead = lead_of(move);
      tally.add(std::move(move), lead);
    }
  }

  /// For a law of scores or winners, which speaks only of lone states.
  Verdict decide(StateView state, const Question& question) {
    Verdict verdict(question, budget_);
    verdict.set({quantity_, cell_code(value(state))});
    verdict.seek_moves([&] {
      if (verdict.score)
        is_in_reach(tuning::kMovesUnderLaw, budget_,
                    [&] { verdict.best = best_move(state, *verdict.score); });
      if (std::optional<Move> move = verdict.score && !verdict.best ? move_of_proof(state, 0) : std::nullopt)
        verdict.best = {{}, std::move(*move), verdict.score};
      if (verdict.winner == Winner::first) find_moves(state, kMoverLoses, verdict.winning);
    });
    return verdict;
  }

 private:
  std::optional<Move> move_of_proof(StateView state, const Integer& value) {
    std::optional<Move> move = law().evidence.induction
                                   ? induction::move_by_proof(*law().evidence.induction, state, value)
                                   : std::nullopt;
    if (!move) return move;
    std::ranges::sort(move->after);
    game_->notation->has_lists() ? void(move->label = Label(kLeave)) : label_tuple_move(state, *move);
    return move;
  }

  bool leads_to(const Move& move, const Integer& target) {
    budget_.spend(8);
    if (quantity_ == Quantity::value) return value_after(move) == target;
    if (move.after.size() != 1) throw LimitError(tr("a law of winners says nothing about a sum"));
    return quantity_ == Quantity::score ? move.gain > value(move.after[0]) : value(move.after[0]) == target;
  }

  std::optional<std::int64_t> lead_of(const Move& move) {
    return quantity_ == Quantity::score ? std::optional(cell_code(move.gain - value(move.after[0])))
                                        : std::nullopt;
  }

  std::optional<PlacedMove> best_move(StateView state, std::int64_t score) {
    for (Move& move : impartial_moves(*rules_, state)) {
      budget_.spend(8);
      if (lead_of(move) == score) return PlacedMove{{}, std::move(move), score};
    }
    return std::nullopt;
  }

  // Where the moves are too many to list, two kinds are tried: those that the laws point to, and the smallest
  // and largest.
  using Candidates = std::set<Numbers, std::greater<>>;

  Candidates pointed_to(StateView state, const Integer& target) {
    Candidates candidates;
    for (const Law& law : laws_) {
      if (law.preimages)
        std::ranges::move(law.preimages(target, state), std::inserter(candidates, candidates.end()));
    }
    budget_.spend(64 * candidates.size() + 256);
    return candidates;
  }

  static Candidates nearby(StateView state) {
    constexpr std::int64_t kNearby = 200;
    Candidates candidates;
    for (std::int64_t step = 0; step < kNearby; ++step) {
      for (std::size_t axis = 0; axis < state.size(); ++axis) {
        Numbers after(state.begin(), state.end());
        for (const Integer& number : {Integer(step), state[axis] - step}) {
          after[axis] = number;
          candidates.insert(after);
        }
      }
    }
    return candidates;
  }

  /// The first that the rules give, ever more of them, until one wins.
  void try_first_moves(StateView state, const Integer& target, std::vector<Move>& found) {
    Dice dice(1);
    MoveSample sample(dice, budget_);
    for (std::size_t most = 4, tried = 0; found.empty() && tried < most;
         tried = sample.moves.size(), most *= 2) {
      const bool has_all = sample.take(Position::of_one(game_, state), most);
      const auto first = std::find_if(
          sample.moves.begin() + static_cast<std::ptrdiff_t>(std::min(tried, sample.moves.size())),
          sample.moves.end(), [&](const Move& move) { return leads_to(move, target); });
      if (std::optional<Move> move = first == sample.moves.end()
                                         ? std::nullopt
                                         : rules_->move_to(state, Side::left, first->after, budget_))
        found.push_back(std::move(*move));
      if (has_all) return;
    }
  }

  void try_moves_to(const Candidates& candidates, StateView state, const Integer& target,
                    std::vector<Move>& found) {
    for (const Numbers& candidate : candidates) {
      budget_.spend(64);
      const States after{copy_of(candidate)};
      if (std::ranges::min(candidate) < 0 || std::ranges::count(found, after, &Move::after) > 0) continue;
      std::optional<Move> move = rules_->move_to(state, Side::left, after, budget_);
      if (move && leads_to(*move, target)) found.push_back(std::move(*move));
    }
  }

  GamePointer game_;
  std::vector<Law> laws_;
  Quantity quantity_;
  bool misere_;
  Predictor predictor_;
  Steps for_lists_ = tuning::kMovesUnderLaw;
  Steps for_first_move_ = tuning::kFirstHintedMove;
  Steps for_guesses_ = tuning::kOtherHintedMoves;
};

/// Among the states of one game.
Numbers reach_of(const Position& position, const Game& game) {
  const bool has_lists = game.notation->has_lists();
  Numbers reach(has_lists ? 2 : game.notation->axes());
  position.each_state([&](Place /*place*/, const Game& own, StateView state) {
    if (own.rules != game.rules) return;
    if (has_lists) reach[0] = std::max<Integer>(reach[0], state.size());
    for (std::size_t i = 0; i < (has_lists ? state.size() : reach.size()); ++i) {
      Integer& largest = reach[has_lists ? 1 : i];
      largest = std::max(largest, state[i]);
    }
  });
  return reach;
}

bool has_large_parameter(const Game& game) {
  return game.program && std::ranges::any_of(game.program->parameters, [](const RuleParameter& own) {
           return own.is_in_rules && own.node->value >= Word{1} << tuning::kBitsOfSmallNumber;
         });
}

/// With a large parameter, the small positions of the game itself say nothing.
Patterns patterns_for(const GamePointer& game, const LawRequest& request, Budget& budget) {
  if (!has_large_parameter(*game)) return find_laws(game, request, budget);
  return find_laws({.domain = game,
                    .across = across_parameters(game, parameters_to_vary(*game, true), nullptr, budget),
                    .has_own_values = false},
                   request, budget);
}

/// Null if the game has no law that would help. What periods or automata prove, the other methods can use.
std::shared_ptr<LawTheory> fitted_theory(const Position& position, const GamePointer& game,
                                         const Question& question, bool needs_value, std::string& why_not,
                                         Budget& budget) {
  const bool misere = question.misere;
  const Vocabulary& names = game->notation->vocabulary;
  const bool has_a_cell_for_each_state =
      names.has_all_states && !game->traits().has_signs && !names.coordinates.empty();
  if (!has_a_cell_for_each_state || game->traits().is_partizan || (misere && !position.is_lone()))
    return nullptr;
  if (!game->induced) game->induced = std::make_shared<InducedLaws>();
  const auto known = game->induced->find({misere, needs_value});
  if (known != game->induced->end() && (!known->second.empty() || !question.may_conjecture))
    return known->second.empty() ? nullptr : std::make_shared<LawTheory>(game, known->second, misere, budget);

  const Quantity of_numbers = game->traits().quantity == Quantity::score ? Quantity::score : Quantity::value;
  const LawUse use{.subject = needs_value ? of_numbers : Quantity::winner,
                   .reach = reach_of(position, *game),
                   .state = position.is_lone() ? std::optional(position.state({})) : std::nullopt,
                   .needs_proof = !question.may_conjecture};
  Patterns patterns = patterns_for(game, {.misere = misere, .use = use}, budget);
  std::vector<Law>& laws = patterns.laws;
  if (laws.empty()) why_not = patterns.why_no_law();
  const bool needs_no_fit = !laws.empty() && laws[0].is_proved() && !laws[0].evidence.induction;
  std::erase_if(laws, [&](const Law& law) {
    const bool is_silent = law.where && use.state && !Predictor(law, names, budget).cell_at(*use.state);
    return is_silent || (!law.evidence.induction && (law.is_proved() || use.needs_proof)) ||
           ((needs_value || needs_no_fit) && law.subject != of_numbers);
  });
  if (!patterns.cut_short && (laws.empty() ? use.needs_proof : laws[0].is_proved()))
    (*game->induced)[{misere, needs_value}] = laws;
  return laws.empty() ? nullptr : std::make_shared<LawTheory>(game, std::move(laws), misere, budget);
}

/// The law, what it gives at each state, and its proof.
std::vector<std::string> proof_in_words(const Law& law, const Game& game, const StateList& states,
                                        Budget& budget) {
  std::vector<std::string> lines{
      law.evidence.condition.empty()
          ? tr("A law of these rules was proved by induction:")
          : tr("A law of these rules was proved by induction, wherever {}:", law.evidence.condition)};
  Evidence evidence = law.evidence;
  add_steps(evidence, law.subject);
  std::ranges::move(evidence.steps, std::back_inserter(lines));
  Predictor predictor(law, game.notation->vocabulary, budget);
  for (std::size_t i = 0; i < std::min(states.size(), Explanation::kMostRows); ++i) {
    const std::optional<Integer> cell = predictor.cell_at(states[i]);
    const std::string name = game.notation->brief(states[i]);
    if (cell)
      lines.push_back(law.subject == Quantity::value   ? tr("{} has value {}.", name, *cell)
                      : law.subject == Quantity::score ? tr("{} has the score {}.", name, *cell)
                      : *cell == kMoverLoses           ? tr("{} is a loss.", name)
                                                       : tr("{} is no loss.", name));
  }
  return lines;
}

bool needs_no_law(const Part& part, Budget& budget) {
  if (part.game->winners && part.game->winners->covers(part.states, false)) return true;
  return is_in_reach(tuning::kPartWithoutLaw, budget, [&] { solve({{part}}, {.ask = Ask::value}, budget); });
}

}  // namespace

bool is_beyond_search(const Position& position) {
  bool is_so = bits_of_large_numbers(position) > tuning::kBitsOfVastPosition;
  position.each_state([&](Place /*place*/, const Game& game, StateView state) {
    std::size_t bits = 0;
    for (const Integer& number : state) bits += bit_length(number);
    is_so = is_so || (game.search && bits > tuning::kBitsOfVastList) ||
            (bits > tuning::kBitsOfVastPosition / 2 && has_large_parameter(game) && !game.period);
  });
  return is_so;
}

Premise premise_of(const Domain& domain, const Law& law) {
  const std::string terms = ClaimTerms(domain, law.for_all).in_words();
  const std::string range =
      law.evidence.survey.empty() ? tr("up to {}", law.evidence.checked_to) : law.evidence.survey;
  std::string statement = law.where ? tr("{}, where {}", law.statement(), law.where.text()) : law.statement();
  if (law.draws && law.is_synthesised)
    statement = tr("{}, and a draw when {}", statement, law.draws.last_line());
  if (!law.definitions().empty())
    statement = tr("{}, with {}", statement, fmt::join(law.definitions(), "; "));
  return {domain.name(Detail::brief), terms.empty() ? range : tr("{}, with {}", range, terms), law.text,
          statement};
}

std::optional<Verdict> solve_by_fitted_laws(const Position& position, const Question& question,
                                            bool needs_value, std::string& why_not, Budget& budget) {
  why_not = tr("no law fits");
  Position guessed = position;
  std::map<const Ruleset*, std::shared_ptr<LawTheory>> theories;
  std::vector<Premise> premises;
  std::vector<std::pair<Law, Part>> proofs;
  for (Part& part : guessed.parts) {
    if (position.parts.size() > 1 && needs_no_law(part, budget)) continue;
    const auto [entry, is_new] = theories.try_emplace(part.game->rules.get());
    if (is_new)
      entry->second =
          fitted_theory(position, part.game, question, needs_value || !position.is_lone(), why_not, budget);
    const std::shared_ptr<LawTheory>& theory = entry->second;
    if (!theory) continue;
    if (is_new && theory->law().is_proved()) proofs.emplace_back(theory->law(), part);
    if (is_new && !theory->law().is_proved()) premises.push_back(theory->premise());
    part.game = completed({part.game->rules, part.game->notation, theory}, budget);
  }
  if (premises.empty() && proofs.empty()) return std::nullopt;

  why_not = tr("even with a fitted law");
  Question by_law = question;
  by_law.may_conjecture = by_law.wants_length = false;
  by_law.may_induce = false;
  LawTheory* const law = position.is_lone() ? theories.begin()->second.get() : nullptr;
  Verdict verdict = law != nullptr && law->quantity() != Quantity::value
                        ? law->decide(position.state({}), by_law)
                        : solve(guessed, by_law, budget);
  verdict.premises = std::move(premises);
  if (verdict.premises.empty()) verdict.technique = Technique::proof;
  verdict.proof_in_words = [proofs = std::move(proofs), &budget] {
    std::vector<std::string> lines;
    for (const auto& [own, part] : proofs)
      std::ranges::move(proof_in_words(own, *part.game, part.states, budget), std::back_inserter(lines));
    return lines;
  };
  verdict.question.wants_length = question.wants_length;
  return verdict;
}

}  // namespace nimber
