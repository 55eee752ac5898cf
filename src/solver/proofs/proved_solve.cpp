#include "solver/proofs/proved_solve.hpp"

#include <cmath>

#include "solver/proofs/provers.hpp"
#include "solver/solve.hpp"

namespace nimber {
namespace {

using automata::Prover;
using automata::Topic;

/// In the state that has the most. Small numbers do not count, since even many seldom make a search huge.
std::size_t bits_of_large_numbers(const Position& position) {
  constexpr std::size_t kBitsOfSmall = 12;
  std::size_t most = 0;
  position.each_state([&](Place /*place*/, const Game& game, StateView state) {
    std::size_t bits = 0;
    for (const Integer& number : state) bits += bit_length(number) > kBitsOfSmall ? bit_length(number) : 0;
    if (game.search) most = std::max(most, bits);
  });
  return most;
}

/// Whether a search may have to see more positions than the memory has bytes.
bool is_vast(const Position& position, const Budget& budget) {
  return bits_of_large_numbers(position) > std::bit_width(budget.memory_limit());
}

class ProofAttempt {
 public:
  ProofAttempt(const Position& position, const Question& question, Budget& budget)
      : position_(position), question_(question), budget_(budget) {
    for (const Part& part : position.parts)
      provers_.push_back(is_searched_rule_file(*part.game) && !part.states.empty()
                             ? provers_for(*part.game, part.states, budget)
                             : std::vector<Prover*>());
    if (question.misere && !position.is_lone()) provers_.clear();
  }

  [[nodiscard]] bool is_possible() const {
    return !std::ranges::all_of(provers_, &std::vector<Prover*>::empty);
  }

  void prove(double seconds) {
    const double end = budget_.elapsed() + seconds;
    for (const std::vector<Prover*>& provers : provers_) {
      for (Prover* prover : provers) {
        const bool is_enough = prove_with(*prover, end, std::max(seconds / 24, 0.05));
        prover->keep_only_proofs();
        if (is_enough) break;
      }
    }
  }

  /// With all laws that are known and of use. Empty if there is none.
  [[nodiscard]] std::optional<Position> proved() const {
    std::optional<Position> proved;
    for (std::size_t i = 0; i < provers_.size(); ++i) {
      const automata::Proof* proof = gives_values() ? known(i, kValues) : nullptr;
      if (proof == nullptr && !needs_values()) proof = known(i, winner_topic());
      if (proof == nullptr) continue;
      if (!proved) proved = position_;
      proved->parts[i].game = game_by(*proof, *position_.parts[i].game, budget_);
    }
    return proved;
  }

  /// Whether those laws say all that a search would.
  [[nodiscard]] bool is_whole() const {
    if (question_.wants_length) return false;
    for (std::size_t i = 0; i < provers_.size(); ++i) {
      if (!provers_[i].empty() && known(i, gives_values() ? kValues : winner_topic()) == nullptr)
        return false;
    }
    return true;
  }

  [[nodiscard]] std::optional<Verdict> verdict() const {
    const std::optional<Position> position = proved();
    if (!position) return std::nullopt;
    Question question = question_;
    question.wants_length = false;
    Verdict verdict = solve(*position, question, budget_);
    verdict.is_by_automata = true;
    verdict.was_length_asked = question_.wants_length;
    if (question_.wants_length)
      verdict.notes.emplace_back(tr("the length of best play needs a search, which is too large"));
    return verdict;
  }

  [[nodiscard]] const std::string& why_not() const { return why_not_; }

 private:
  static constexpr Topic kValues{Quantity::value};

  /// Says whether the answer can now be given. Values that it can do without get only the spare seconds.
  bool prove_with(Prover& prover, double end, double spare_seconds) {
    const Topic needed = needs_values() ? kValues : winner_topic();
    if (prover.prove(needed, end - budget_.elapsed()) == nullptr) {
      why_not_ = prover.why_not(needed);
      return false;
    }
    if (gives_values()) prover.prove(kValues, std::min(end - budget_.elapsed(), spare_seconds));
    return true;
  }

  [[nodiscard]] Topic winner_topic() const { return {Quantity::winner, question_.misere}; }
  [[nodiscard]] bool needs_values() const {
    return gives_values() && (!position_.is_lone() || question_.ask == Ask::value);
  }
  [[nodiscard]] bool gives_values() const {
    return !question_.misere && position_.parts[0].game->traits().quantity == Quantity::value &&
           (!position_.is_lone() || question_.ask == Ask::value || question_.ask == Ask::everything);
  }

  [[nodiscard]] const automata::Proof* known(std::size_t part, Topic topic) const {
    for (const Prover* prover : provers_[part]) {
      if (const automata::Proof* proof = prover->known(topic)) return proof;
    }
    return nullptr;
  }

  const Position& position_;
  const Question& question_;
  Budget& budget_;
  /// For each part.
  std::vector<std::vector<Prover*>> provers_;
  std::string why_not_;
};

bool is_complete(const Verdict& verdict) { return verdict.notes.empty() && verdict.cut_by().empty(); }

/// Empty if that takes more steps, or meets a limit or an overflow. The search remembers what it has solved.
std::optional<Verdict> search_within(std::uint64_t steps, const Position& position, const Question& question,
                                     Budget& budget) {
  std::optional<Verdict> verdict;
  try {
    limit_met_by([&] {
      // Steps that take fresh memory are slow.
      const Budget::Deadline deadline(budget,
                                      is_vast(position, budget) ? share_for_proof(0.1, budget) : HUGE_VAL);
      budget.finishes_within(steps, [&] { verdict.emplace(solve(position, question, budget)); });
    });
  } catch (const InputError&) {
    // Only huge numbers excuse an overflow. If no proof is found, it comes up again.
    if (!is_vast(position, budget)) throw;
  }
  if (verdict && !is_complete(*verdict)) verdict.reset();
  return verdict;
}

}  // namespace

Verdict solve_or_prove(const Position& position, const Question& question, Budget& budget) {
  constexpr std::uint64_t kFewSteps = 200'000;
  constexpr std::uint64_t kSomeSteps = 4'000'000;
  constexpr std::uint64_t kManySteps = 80'000'000;
  const auto may_need_proof = [](const Part& part) { return is_searched_rule_file(*part.game); };
  if (std::ranges::none_of(position.parts, may_need_proof)) return solve(position, question, budget);

  // 1. Most searches are over before a proof could begin.
  const auto has_prover = [](const Part& part) { return part.game->provers != nullptr; };
  if (std::ranges::none_of(position.parts, has_prover)) {
    if (auto verdict = search_within(kFewSteps, position, question, budget)) return std::move(*verdict);
  }
  ProofAttempt attempt(position, question, budget);
  if (!attempt.is_possible()) return solve(position, question, budget);

  // 2. Search and proof take turns, for longer each time. The search goes first for as long as a proof of who
  // wins would leave out a value that it may find.
  const bool is_too_large = is_vast(position, budget);
  const bool is_known = attempt.proved().has_value();
  const bool is_large = bits_of_large_numbers(position) > 0;
  const auto prove_quickly = [&] {
    attempt.prove(std::min(is_large ? 0.4 : 0.15, budget.seconds_left() / 8));
  };
  if (!is_known && is_large) {
    if (auto verdict = search_within(kSomeSteps, position, question, budget)) return std::move(*verdict);
    // It may have claimed a huge array, and a deadline allows for the time to free that.
    if (budget.memory_used() > 0.05) forget_searches(position);
    prove_quickly();
  }
  // A law of who wins gives its answer now, in case the search leaves no time for that.
  std::optional<Verdict> proved;
  const auto keep_answer = [&] {
    if (proved || is_too_large || !position.is_lone()) return;
    if (std::optional<Verdict> verdict = attempt.verdict()) proved.emplace(std::move(*verdict));
  };
  if (!attempt.is_whole()) {
    keep_answer();
    const std::uint64_t steps = is_too_large && is_known ? kFewSteps / 10 : kManySteps;
    if (auto verdict = search_within(steps, position, question, budget)) return std::move(*verdict);
    is_too_large ? attempt.prove(share_for_proof(0.6, budget)) : prove_quickly();
  }
  if (is_too_large || attempt.is_whole()) {
    if (auto verdict = attempt.verdict()) return std::move(*verdict);
  }

  // 3. The search has the rest of the time.
  keep_answer();
  if (proved && question.is_in_play) return std::move(*proved);
  std::optional<Verdict> searched;
  const std::optional<std::string> limit =
      limit_met_by([&] { searched.emplace(solve(position, question, budget)); });
  if (searched && is_complete(*searched)) return std::move(*searched);
  if (proved || searched) return std::move(proved ? *proved : *searched);

  // 4. A search that has run out of memory leaves its time to the proof.
  limit_met_by([&] {
    if (is_too_large) return;
    forget_searches(position);
    budget.poll();
    attempt.prove(share_for_proof(0.6, budget));
    if (std::optional<Verdict> verdict = attempt.verdict()) proved.emplace(std::move(*verdict));
  });
  if (proved) return std::move(*proved);
  if (!is_too_large || attempt.why_not().empty()) throw LimitError(limit.value());
  throw LimitError(tr("{}; and no law is proved, as {}", limit.value(), attempt.why_not()));
}

Position as_proved(const Position& position, const Question& question, Budget& budget) {
  return ProofAttempt(position, question, budget).proved().value_or(position);
}

}  // namespace nimber
