#include "solver/conjecture.hpp"

#include <set>

#include "solver/claim_terms.hpp"
#include "solver/pattern.hpp"
#include "solver/proofs/proved_solve.hpp"
#include "solver/solve.hpp"

namespace nimber {
namespace {

/// Whether the work ends inside the time, and inside the other limits.
template <typename Work>
bool finishes_in(double seconds, Budget& budget, Work work) {
  try {
    const Budget::Deadline deadline(budget, std::min(seconds, budget.seconds_left() / 8));
    work();
    return true;
  } catch (const LimitError&) {
    budget.poll();
    return false;
  }
}

/// Rules that list the moves of a long list can overflow, and that says nothing against a law.
template <typename Work>
void unless_rules_fail(bool has_lists, Work work) {
  try {
    work();
  } catch (const InputError& error) {
    if (!has_lists) throw;
    throw LimitError(error.what());
  }
}

/// Time that many small jobs share.
class Allowance {
 public:
  Allowance(double seconds, Budget& budget) : seconds_(seconds), budget_(budget) {}

  template <typename Work>
  bool covers(Work work) {
    if (seconds_ <= 0) return false;
    const double start = budget_.elapsed();
    const bool is_done = finishes_in(seconds_, budget_, work);
    seconds_ -= budget_.elapsed() - start;
    return is_done;
  }

 private:
  double seconds_;
  Budget& budget_;
};

/// A fitted law in place of a game's theory.
class LawTheory final : public ValueTheory {
 public:
  /// It uses the laws of the same quantity as the first.
  LawTheory(Patterns patterns, bool misere, Budget& budget)
      : ValueTheory(patterns.game->rules, budget),
        game_(std::move(patterns.game)),
        laws_(std::move(patterns.laws)),
        quantity_(laws_[0].subject),
        misere_(misere) {
    std::erase_if(laws_, [&](const Law& law) { return law.subject != quantity_; });
  }

  [[nodiscard]] Quantity quantity() const { return quantity_; }

  [[nodiscard]] Premise premise() const { return premise_of(*game_, laws_[0]); }

  /// For a law of scores or winners, this is the cell's code.
  Integer value(StateView state) override {
    if (std::optional<Integer> cell = laws_[0].predict(state)) return std::move(*cell);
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
    if (!for_lists_.covers([&] { unless_rules_fail(game_->notation->has_lists(), try_all); })) {
      tally.give_up_counting();
      // A move to a guessed list could be confirmed only by going through all moves.
      if (game_->notation->has_lists()) return;
      // One move is worth a longer hunt than the rest of the list.
      Allowance& allowance = tally.listed().empty() ? for_first_move_ : for_guesses_;
      if (quantity_ != Quantity::score)
        allowance.covers([&] { try_moves_to(pointed_to(state, target), state, target, found); });
      if (quantity_ != Quantity::score)
        for_guesses_.covers([&] { try_moves_to(nearby(state), state, target, found); });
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
      if (verdict.score) finishes_in(0.3, budget_, [&] { verdict.best = best_move(state, *verdict.score); });
      if (verdict.winner == Winner::first) find_moves(state, kMoverLoses, verdict.winning);
    });
    return verdict;
  }

 private:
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
  Allowance for_lists_{0.3, budget_};
  Allowance for_guesses_{0.5, budget_};
  Allowance for_first_move_{3, budget_};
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

/// Null if the game has no unproved law that would help. Sets `idle_part` if that is the reason.
std::shared_ptr<LawTheory> fitted_theory(const Position& position, const GamePointer& game, bool misere,
                                         std::string& idle_part, Budget& budget) {
  const bool is_lone = position.is_lone();
  const bool has_a_cell_for_each_state = game->notation->vocabulary.has_all_states &&
                                         !game->traits().has_signs &&
                                         !game->notation->vocabulary.coordinates.empty();
  if (!has_a_cell_for_each_state || game->traits().is_partizan || (misere && !is_lone)) return nullptr;
  Patterns patterns =
      find_patterns(game, misere, budget,
                    LawUse{is_lone ? Quantity::winner : Quantity::value, reach_of(position, *game),
                           is_lone ? std::optional(position.state({})) : std::nullopt});
  if (patterns.laws.empty() && !patterns.idle_part.empty()) idle_part = patterns.idle_part;
  // The exact methods have a use for what automata prove, but it may be only who wins.
  const auto is_fitted_value = [](const Law& law) {
    return law.subject == Quantity::value && law.theorem.empty();
  };
  if (!patterns.laws.empty() && patterns.laws[0].proof && patterns.laws[0].subject == Quantity::winner)
    std::erase_if(patterns.laws, std::not_fn(is_fitted_value));
  if (patterns.laws.empty() || !patterns.laws[0].theorem.empty()) return nullptr;
  if (patterns.laws[0].subject != Quantity::value && !is_lone) return nullptr;
  return std::make_shared<LawTheory>(std::move(patterns), misere, budget);
}

bool needs_no_law(const Part& part, Budget& budget) {
  if (part.game->winners && part.game->winners->covers(part.states, false)) return true;
  return finishes_in(0.2, budget, [&] { solve({{part}}, {.ask = Ask::value}, budget); });
}

}  // namespace

Premise premise_of(const Game& game, const Law& law) {
  const std::string terms = ClaimTerms(game, law.for_all).in_words();
  const std::string range = law.evidence.empty() ? tr("up to {}", law.checked_to) : law.evidence;
  return {game.name(Detail::brief), terms.empty() ? range : tr("{}, with {}", range, terms), law.text,
          law.where.empty() ? law.formula : tr("{}, where {}", law.formula, law.where)};
}

Verdict solve_or_conjecture(const Position& position, const Question& question, Budget& budget) {
  std::optional<Verdict> exact;
  const bool has_lists = position.parts[0].game->notation->has_lists();
  finishes_in(0.5, budget, [&] {
    unless_rules_fail(has_lists, [&] { exact.emplace(solve_or_prove(position, question, budget)); });
  });
  if (exact && !exact->notes.empty()) exact.reset();
  // A law that fits may still have the value that a proof of who wins leaves out.
  const bool lacks_value = exact && exact->is_by_automata && !exact->value &&
                           question.ask == Ask::everything && !question.misere &&
                           position.game({}).traits().quantity == Quantity::value;
  if (exact && !lacks_value)
    return exact->cut_by().empty() ? std::move(*exact) : solve_or_prove(position, question, budget);

  Position guessed = position;
  std::map<const Ruleset*, std::shared_ptr<LawTheory>> theories;
  std::vector<Premise> premises;
  std::string idle_part;
  const std::uint64_t timeouts = budget.timeouts();
  for (Part& part : guessed.parts) {
    if (position.parts.size() > 1 && needs_no_law(part, budget)) continue;
    const auto [entry, is_new] = theories.try_emplace(part.game->rules.get());
    if (is_new) entry->second = fitted_theory(position, part.game, question.misere, idle_part, budget);
    if (is_new && entry->second) premises.push_back(entry->second->premise());
    if (entry->second) part.game = completed({part.game->rules, part.game->notation, entry->second}, budget);
  }
  LawTheory* const law = position.is_lone() ? theories.begin()->second.get() : nullptr;
  if (exact && (law == nullptr || law->quantity() != Quantity::value)) return std::move(*exact);
  const auto decide = [&] {
    if (law != nullptr && law->quantity() != Quantity::value)
      return law->decide(position.state({}), question);
    Question by_law = question;
    by_law.wants_length = question.wants_length && premises.empty();
    return solve_or_prove(guessed, by_law, budget);
  };
  const std::string why_no_help = !idle_part.empty() ? tr("no law can be trusted, since {}", idle_part)
                                  : premises.empty() ? why_no_law(timeouts, budget)
                                                     : tr("even with a fitted law");
  Verdict verdict = at_place([&] { return std::string_view(why_no_help); }, decide);
  verdict.premises = std::move(premises);
  verdict.was_length_asked = question.wants_length;
  if (question.ask == Ask::move) verdict.keep_only_winner();
  return verdict;
}

}  // namespace nimber
