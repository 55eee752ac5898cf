#include "solver/survey/scrutiny.hpp"

#include "laws/compiled_formula.hpp"
#include "laws/predictor.hpp"
#include "planner/tuning.hpp"
#include "solver/survey/move_sample.hpp"
#include "solver/survey/survey.hpp"

namespace nimber {
namespace {

class Scrutineer {
 public:
  /// It gives what an example would have for its answer.
  using Claim = absl::FunctionRef<std::optional<Word>(const Words& point)>;

  Scrutineer(const Population& population, Quantity subject, bool misere, Budget& budget)
      : population_(population), subject_(subject), misere_(misere), budget_(budget) {}

  void try_many_shapes(Claim claim) {
    // clang-format off
    constexpr std::array<Extent (*)(Word), 6> kDirections{
        [](Word s) { return Extent{2, s * s}; }, [](Word s) { return Extent{4, 4 * s}; },
        [](Word s) { return Extent{s, s}; },     [](Word s) { return Extent{s, 3}; },
        [](Word s) { return Extent{7, s}; },     [](Word s) { return Extent{2 * s, s, true}; }};
    // clang-format on
    constexpr Word kLargestScale = 1 << 15;
    for (const auto extent_at : kDirections) {
      try_many_small(claim, extent_at);
      const std::uint64_t last_step = budget_.steps() + tuning::kScrutinyOfShape;
      for (Word scale = 3; scale < kLargestScale && budget_.steps() < last_step && !found.refuted_at;
           scale += 1 + scale / 6)
        is_in_reach((last_step - budget_.steps()) / 2 + 1, budget_,
                    [&] { walk(claim, extent_at(scale), SIZE_MAX); });
    }
  }

  /// With some moves of each position, all the way; then with all moves, as far as the steps last.
  void try_large_numbers(Claim claim, Word first, Word reach) {
    constexpr std::size_t kFewMoves = 200;
    for (const std::size_t most_moves : {kFewMoves, SIZE_MAX}) {
      const std::uint64_t last_step = budget_.steps() + tuning::kScrutinyOfLarge;
      for (Word item = first; item < reach && budget_.steps() < last_step && !found.refuted_at;) {
        item = item > reach / 2 ? reach : 2 * item;
        const std::uint64_t steps = std::min(last_step - budget_.steps(),
                                             tuning::kScrutinyOfLarge / (most_moves == kFewMoves ? 32 : 2));
        is_in_reach(steps, budget_, [&] { walk(claim, {3, item}, most_moves, item == reach); });
      }
    }
  }

  Scrutiny found;
  /// A law that has no value at a position with small numbers is wrong.
  bool must_speak = false;

 private:
  /// Small positions are cheap, and a loss that the law lacks may be one in hundreds.
  void try_many_small(Claim claim, Extent (*extent_at)(Word)) {
    constexpr int kMostWalks = 400;
    const std::uint64_t last_step = budget_.steps() + tuning::kScrutinyOfSmall;
    for (int walks = 0; walks < kMostWalks && budget_.steps() < last_step && !found.refuted_at; ++walks)
      is_in_reach(tuning::kScrutinyOfSmall / 8, budget_,
                  [&] { walk(claim, extent_at(3 + walks % 6), SIZE_MAX); });
  }

  /// A few moves from a random start. They lead to a loss where there is one, since those are rare.
  void walk(Claim claim, Extent extent, std::size_t most_moves, bool reaches_end = false) try {
    constexpr int kMoves = 4;
    const bool has_area =
        std::ranges::any_of(population_.variables.kinds, has_rows) && !population_.has_cases;
    budget_.spend(64 + 4 * extent.length * (has_area ? extent.length : 1));
    std::optional<Specimen> here = population_.draw(extent, dice_);
    // A random number seldom comes near the end of its range.
    if (reaches_end && here && here->moved && !population_.has_lists()) {
      State state = copy_of(here->position.state({}));
      *std::ranges::max_element(state) = extent.item;
      if (std::optional<Specimen> far = here->moved(state)) here = std::move(far);
    }
    for (int moves = 0; moves < kMoves && here && here->moved && !found.refuted_at; ++moves)
      here = step(claim, *here, most_moves);
  } catch (const RuleError&) {  // NOLINT(bugprone-empty-catch)
    // Rules may be written for small positions only.
  }

  /// What the law says after the moves of one position.
  struct Replies {
    Words results;
    /// They are enough to decide the position.
    bool are_enough;
  };

  /// Holds the law to this position's moves, and gives the next position.
  std::optional<Specimen> step(Claim claim, const Specimen& here, std::size_t most_moves) {
    constexpr Word kNoOverflow = 1000;
    next_.reset();
    best_rank_ = {-1, 0};
    const auto [results, are_enough] = replies(claim, here, here.position, most_moves, 0);
    const std::optional<Word> own = claim(here.point);
    const Extent extent = population_.extent_of(here.point);
    if (!own && must_speak && extent.item < kNoOverflow) found.refuted_at = here;
    if (!own) return next_;
    const auto rules_out = [&](Word result) {
      return subject_ == Quantity::score   ? result > *own
             : subject_ == Quantity::value ? result == *own
                                           : result == kAnswerOfDraw && own == 1;
    };
    found.positions += are_enough ? 1 : 0;
    if (are_enough || !results.empty()) (are_enough ? found.extent : found.sampled).include(extent);
    if (are_enough ? *own != implied(here.position, results) : std::ranges::any_of(results, rules_out))
      found.refuted_at = here;
    return next_;
  }

  /// A move may leave the positions that the law speaks of, as where it passes the turn. The replies to it
  /// may then come back to them.
  Replies replies(Claim claim, const Specimen& here, const Position& position, std::size_t most_moves,
                  std::size_t depth) {
    MoveSample& sample = samples_[depth];
    Words results;
    const bool has_all = sample.take(position, most_moves);
    for (const Move& move : sample.moves) {
      std::optional<Word> result = 0;
      if (move.after.size() != 1 && subject_ != Quantity::value) return {{}, false};
      for (const State& state : move.after) {
        std::optional<Word> said = claim_after(claim, here, state);
        if (!said && depth + 1 < samples_.size()) {
          const Position after = Position::of_one(position.parts[0].game, state);
          if (const Replies later = replies(claim, here, after, most_moves, depth + 1); later.are_enough)
            said = implied(after, later.results);
        }
        result = result && said ? std::optional(*result ^ *said) : std::nullopt;
      }
      if (result)
        results.push_back(subject_ == Quantity::score ? cell_code(Integer(move.gain) - *result) : *result);
      // One move to a loss is a win, whatever the others lead to.
      if (subject_ == Quantity::winner && result == 1) return {{1}, true};
    }
    const bool are_enough = has_all && results.size() == sample.moves.size();
    return {std::move(results), are_enough};
  }

  std::optional<Word> claim_after(Claim claim, const Specimen& here, const State& state) {
    budget_.spend(12 + state.size());
    // A law is fitted to natural numbers, and says nothing of others.
    const bool is_natural = std::ranges::none_of(state, [](const Integer& number) { return number < 0; });
    std::optional<Specimen> after = is_natural ? here.moved(state) : std::nullopt;
    const std::optional<Word> said = after ? claim(after->point) : std::nullopt;
    if (!said) return said;
    const std::pair<Word, Word> rank{(*said != 0) == (subject_ == Quantity::winner) ? 1 : 0,
                                     dice_.below(INT32_MAX)};
    if (rank > best_rank_) next_ = std::move(after);
    best_rank_ = std::max(best_rank_, rank);
    return said;
  }

  [[nodiscard]] Word implied(const Position& position, Words results) const {
    const Ruleset& rules = *position.game({}).rules;
    std::ranges::sort(results);
    if (subject_ == Quantity::score) return results.empty() ? 0 : results.back();
    if (subject_ == Quantity::winner && results.empty())
      return rules.ends_in_draw(position.state({}))             ? kAnswerOfDraw
             : rules.ends_in_win(position.state({})) == misere_ ? 1
                                                                : 0;
    if (subject_ == Quantity::winner)
      return results.back() == 1 ? 0 : results.back() == 0 ? 1 : kAnswerOfDraw;
    Word least_missing = 0;
    for (const Word result : results) least_missing += result == least_missing ? 1 : 0;
    return least_missing;
  }

  const Population& population_;
  Quantity subject_;
  bool misere_;
  Budget& budget_;
  Dice dice_{2};
  std::array<MoveSample, 2> samples_{{{dice_, budget_}, {dice_, budget_}}};
  /// Where the walk goes on.
  std::optional<Specimen> next_;
  std::pair<Word, Word> best_rank_;
};

/// Who leads after a move does not tell who leads before it, and nor does what Left could do there.
bool can_scrutinise(const Population& population, Quantity subject) {
  const Traits& traits = population.domain.traits();
  return !traits.is_partizan && (subject != Quantity::winner || traits.quantity != Quantity::score);
}

}  // namespace

std::string Scrutiny::in_words(const Population& population) const {
  if (positions == 0)
    return sampled.item == 0 ? "" : tr("some moves of more, with {}", extent_in_words(sampled, population));
  const std::string settled =
      tr("the moves of {} more, with {}", positions, extent_in_words(extent, population));
  return sampled.item / 2 <= extent.item
             ? settled
             : tr("{}, and some moves with numbers up to {}", settled, sampled.item);
}

Scrutiny scrutinise_widely(const Law& law, const Population& population, bool misere, Word reach,
                           Budget& budget) {
  Scrutineer scrutineer(population, law.subject, misere, budget);
  if (!can_scrutinise(population, law.subject)) return {};
  scrutineer.must_speak = true;
  CompiledFormula answer(answer_formula(law).text(), population.variables, budget);
  const auto claim = [&](const Words& point) { return answer.number_at(point); };
  scrutineer.try_many_shapes(claim);
  if (scrutineer.found.extent.item > 0)
    scrutineer.try_large_numbers(claim, scrutineer.found.extent.item, reach);
  return scrutineer.found;
}

Scrutiny scrutinise(const Law& law, const Population& population, bool misere, Word reach, Budget& budget) {
  Scrutineer scrutineer(population, law.subject, misere, budget);
  if (!can_scrutinise(population, law.subject) || law.is_proved()) return {};
  Predictor predictor(law, population.variables, budget);
  const auto claim = [&](const Words& point) -> std::optional<Word> {
    const std::optional<Integer> cell = predictor.cell_at(Numbers(point.begin(), point.end()));
    const std::optional<Word> code = cell ? cell->to_int64() : std::nullopt;
    return code ? std::optional(answer_for(law.subject, *code)) : std::nullopt;
  };
  limit_met_by([&] {
    scrutineer.try_large_numbers(claim, std::max<Word>(static_cast<Word>(law.evidence.checked_to), 1), reach);
  });
  return scrutineer.found;
}

}  // namespace nimber
