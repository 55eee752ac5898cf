#include "solver/conjecture.hpp"

#include <set>

#include "solver/pattern.hpp"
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
    return false;
  }
}

/// A game with a fitted law in place of its theory.
class LawGame final : public Game {
 public:
  LawGame(Patterns patterns, Subject subject, bool misere, Budget& budget)
      : Game(budget),
        patterns_(std::move(patterns)),
        game_(*patterns_.game),
        subject_(subject),
        misere_(misere) {
    std::erase_if(patterns_.laws, [&](const Law& law) { return law.subject != subject; });
  }

  [[nodiscard]] std::string name(Detail detail) const override { return game_.name(detail); }
  [[nodiscard]] std::size_t arity() const override { return game_.arity(); }
  [[nodiscard]] Generator<Move> moves(NumberSpan component) const override { return game_.moves(component); }

  Integer value(NumberSpan component) override { return cell(component); }

  void find_moves(NumberSpan component, const Integer& target, MoveTally& tally) override {
    std::vector<Move> found;
    const auto try_all = [&] {
      for (Move& move : moves(component)) {
        if (leads_to(move, target)) found.push_back(std::move(move));
      }
    };
    if (!finishes_in(0.3, budget(), try_all)) {
      tally.give_up_counting();
      finishes_in(1, budget(), [&] { try_candidates(component, target, found); });
    }
    for (Move& move : found) tally.add(std::move(move));
  }

  std::optional<Verdict> decide_alone(NumberSpan numbers, const Question& question) override {
    if (subject_ == Subject::value) return std::nullopt;
    Verdict verdict(question, budget());
    const Integer own = cell(numbers);
    if (subject_ == Subject::score) verdict.score = table_cell(own);
    verdict.winner = subject_ == Subject::winner ? static_cast<Winner>(word(own))
                     : own == 0                  ? Winner::draw
                                                 : first_if(own > 0);
    if (verdict.winner == Winner::first) find_moves(numbers, kMoverLoses, verdict.winning);
    return verdict;
  }

  [[nodiscard]] std::string basis() const {
    const Law& law = patterns_.laws[0];
    return fmt::format("This rests on a law of {} that fits up to {}: {}\n    {}\n",
                       printable(name(Detail::brief)), law.checked_to, law.text, law.formula);
  }

 private:
  Integer cell(NumberSpan component) {
    if (std::optional<Integer> cell = patterns_.laws[0].predict(component)) return std::move(*cell);
    const Position alone{{{patterns_.game, {component.begin(), component.end()}}}, nullptr};
    const Verdict verdict = solve(alone, {.misere = misere_, .max_moves = 0, .winner_only = true}, budget());
    if (subject_ == Subject::value) return game_.value(component);
    return subject_ == Subject::score ? verdict.score.value_or(0) : static_cast<std::int64_t>(verdict.winner);
  }

  bool leads_to(const Move& move, const Integer& target) {
    budget().spend(8);
    if (subject_ == Subject::value) return value_after(move) == target;
    if (move.after.size() != arity()) throw LimitError("a law of winners says nothing about a sum");
    return subject_ == Subject::score ? move.gain > cell(move.after) : cell(move.after) == target;
  }

  /// Where the moves are too many to list: those that the laws point to, and the smallest and largest.
  void try_candidates(NumberSpan component, const Integer& target, std::vector<Move>& found) {
    constexpr std::int64_t kNearby = 200;
    std::set<Numbers, std::greater<>> candidates;
    for (const Law& law : patterns_.laws) {
      if (law.preimages)
        std::ranges::move(law.preimages(target, component), std::inserter(candidates, candidates.end()));
    }
    for (std::int64_t step = 0; step < kNearby; ++step) {
      for (std::size_t axis = 0; axis < arity(); ++axis) {
        Numbers after(component.begin(), component.end());
        for (const Integer& number : {Integer(step), component[axis] - step}) {
          after[axis] = number;
          candidates.insert(after);
        }
      }
    }
    for (const Numbers& after : candidates) {
      const Move move(after);
      if (subject_ == Subject::score || std::ranges::min(after) < 0 || std::ranges::count(found, move) > 0)
        continue;
      if (game_.allows(component, move) && leads_to(move, target)) found.push_back(move);
    }
  }

  Patterns patterns_;
  Game& game_;
  Subject subject_;
  bool misere_;
};

/// Null if the game has no unproved law that would help.
std::shared_ptr<LawGame> with_law(const GamePointer& game, bool is_alone, bool misere, Budget& budget) {
  if (game->axes() == 0 || game->axes() != game->arity() || (misere && !is_alone)) return nullptr;
  Patterns patterns = find_patterns(game, misere, budget, is_alone ? Subject::winner : Subject::value);
  if (patterns.laws.empty() || !patterns.laws[0].theorem.empty()) return nullptr;
  const Subject subject = patterns.laws[0].subject;
  if (subject != Subject::value && !is_alone) return nullptr;
  return std::make_shared<LawGame>(std::move(patterns), subject, misere, budget);
}

}  // namespace

Verdict solve_or_conjecture(const Position& position, const Question& question, Budget& budget) {
  std::optional<Verdict> exact;
  finishes_in(0.5, budget, [&] { exact.emplace(solve(position, question, budget)); });
  if (exact) return std::move(*exact);

  const bool is_alone = position.parts.size() == 1 && position.component_count() == 1;
  Position guessed = position;
  std::map<const Game*, std::shared_ptr<LawGame>> known;
  std::string basis;
  for (Part& part : guessed.parts) {
    const auto compute_values = [&] {
      solve({{part}, nullptr}, {.max_moves = 0, .winner_only = true}, budget);
    };
    if (position.parts.size() > 1 && finishes_in(0.2, budget, compute_values)) continue;
    const auto [entry, is_new] = known.try_emplace(part.game.get());
    if (is_new) entry->second = with_law(part.game, is_alone, question.misere, budget);
    if (is_new && entry->second) basis += entry->second->basis();
    if (entry->second) part.game = entry->second;
  }
  Verdict verdict = at_place([&] { return basis.empty() ? "no law fits" : "even with a fitted law"; },
                             [&] { return solve(guessed, question, budget); });
  if (!basis.empty()) verdict.conjecture = basis;
  return verdict;
}

}  // namespace nimber
