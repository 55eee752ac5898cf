#include "check/user/referee.hpp"

#include "methods/proofs/position_proofs.hpp"
#include "planner/tuning.hpp"
#include "solver/survey/survey.hpp"

namespace nimber {

Words key_of(const Case& one) {
  Words key;
  for (const Rows& rows : one.blocks) {
    for (const Row& row : rows) {
      key.push_back(std::ssize(row.items));
      std::ranges::transform(row.items, std::back_inserter(key), number_in);
    }
  }
  return key;
}

Referee::Referee(UserProblem& problem, bool conjectures)
    : maker(problem.frame), problem_(problem), budget_(problem.budget) {
  if (!conjectures) return;
  law_ = CaseLaw::find(problem, why_no_law_);
  if (law_) why_no_law_ = tr("the law that fits is silent there");
  problem.forget();
}

std::optional<Case> Referee::allowed(Case draft) {
  std::optional<Case> one = maker.nearest(std::move(draft));
  return one && has_start() ? one : std::nullopt;
}

bool Referee::has_start() try {
  // A start may be far larger than its case, and then a law may not need it.
  is_in_reach(tuning::kStartOfCase, budget_, [&] {
    problem_.game->traits().has_gaps ? void(problem_.position()) : void(problem_.states());
  });
  return true;
} catch (const NoSuchPosition&) {
  return false;
}

std::optional<CaseOutcome> Referee::outcome(const Case& one) {
  constexpr std::size_t kMostWords = 8'000'000;
  Words key = key_of(one);
  budget_.spend(key.size());
  if (const auto known = known_.find(key); known != known_.end()) return known->second;
  const std::optional<CaseOutcome> found = decide(one);
  if (!found && (++out_of_reach_ == 1 || weight(one) < weight(least_out_of_reach.value())))
    least_out_of_reach = one;
  if (known_words_ > kMostWords) {
    std::erase_if(known_, [](const auto& entry) { return entry.first.size() > 1000; });
    known_words_ = 0;
  }
  known_words_ += key.size();
  return known_[std::move(key)] = found;
}

std::optional<CaseOutcome> Referee::decide(const Case& one) {
  problem_.frame.enter(one);
  const Extent extent = maker.extent_of(one);
  const bool is_large = std::ranges::any_of(too_large_, [&](Extent failed) { return extent.covers(failed); });
  std::optional<CaseOutcome> exact;
  std::optional<CaseOutcome> predicted;
  const std::uint64_t steps = 64 * weight(one).first + (is_large ? tuning::kGlanceAtCase
                                                        : law_   ? tuning::kCaseBesideLaw
                                                                 : tuning::kCheckedCase);
  if (!law_ || !is_large) {
    try {
      const auto solve_case = [&] { return is_in_reach(steps, budget_, [&] { exact = problem_.solve(); }); };
      if (!solve_case() && !(try_proof_once() && solve_case()) && !is_large) too_large_.push_back(extent);
    } catch (const InputError& error) {
      if (!tolerates_errors) throw;
      if (first_error.empty() && !law_) first_error = error.what();
    }
    if (exact) exact_.include(extent);
  }
  if (law_) limit_met_by([&] { predicted = law_->predict(); });
  if (exact && predicted &&
      (exact->winner != predicted->winner ||
       (problem_.layout.uses(Given::value) && exact->value != predicted->value) ||
       (problem_.layout.uses(Given::score) && exact->score != predicted->score))) {
    throw LawRefuted{};
  }
  has_conjectured_ = has_conjectured_ || (!exact && predicted && predicted->is_conjectured);
  return exact ? exact : predicted;
}

/// A proof judges cases of any size, so it gets one good try when the first case is out of reach.
bool Referee::try_proof_once() {
  if (std::exchange(has_sought_proof_, true)) return false;
  bool is_proved = false;
  is_in_reach(tuning::kProofForCheck, budget_, [&] {
    const Position start = problem_.position();
    const bool needs_values = !start.is_lone() || problem_.layout.uses(Given::value);
    const automata::Topic topic{needs_values ? Quantity::value : Quantity::winner, problem_.misere};
    if (needs_values && problem_.misere) return;
    PositionProofs proofs(start, budget_);
    proofs.prove(topic);
    is_proved = proofs.proved(topic).has_value();
  });
  return is_proved;
}

std::optional<Case> Referee::losing_like(const Case& one, Dice& dice) {
  const std::optional<CaseOutcome> own = outcome(one);
  if (!own || own->winner == Winner::second) return own ? std::optional(one) : std::nullopt;
  problem_.frame.enter(one);
  constexpr std::size_t kFewDrafts = 4;
  std::vector<Case> drafts = law_ ? law_->likely_losses(one) : std::vector<Case>();
  for (std::size_t i = 0; i < std::min(drafts.size(), kFewDrafts); ++i) {
    if (std::optional<Case> loss = if_losing(std::move(drafts[i]))) return loss;
  }
  std::optional<Case> loss = own->is_conjectured ? std::nullopt : after_winning_move(one);
  return loss ? loss : with_one_change(one, own->value, dice);
}

std::optional<Case> Referee::after_winning_move(const Case& one) try {
  if (problem_.layout.start.is_sum || !problem_.source_of(0)) return std::nullopt;
  std::optional<State> after;
  problem_.frame.enter(one);
  is_in_reach(tuning::kNearbyLoss, budget_, [&] {
    const Verdict verdict =
        solve(problem_.position(), {.misere = problem_.misere, .ask = Ask::move}, budget_);
    for (const PlacedMove& winning : verdict.winning.listed()) {
      if (winning.move.after.size() == 1) after = winning.move.after[0];
    }
  });
  return after ? if_losing(problem_.with_state(one, *after)) : std::nullopt;
} catch (const RuleError&) {
  // The search for the winner may have had no need of that move.
  return std::nullopt;
}

/// One number changes: by what the law or the value suggests, or to one nearby or small.
std::optional<Case> Referee::with_one_change(const Case& one, Word value, Dice& dice) {
  const std::size_t size = weight(one).first;
  const std::size_t tries = size > 2000 ? 12 : 40;
  problem_.frame.enter(one);
  Words hints;
  limit_met_by([&] { hints = law_ ? law_->parts() : Words(); });
  hints.insert(hints.end(), hints.size() / 2 + 1, value);
  std::erase(hints, 0);
  std::vector<std::size_t> inputs;
  for (std::size_t i = 0; i < one.blocks.size(); ++i) {
    const Rows& rows = one.blocks[i];
    const auto has_items = [](const Row& row) { return !row.items.empty(); };
    if (!problem_.layout.inputs[i].is_count && !rows.empty() && std::ranges::all_of(rows, has_items))
      inputs.push_back(i);
  }
  const std::uint64_t last_step = budget_.steps() + tuning::kNearbyLoss + 200 * size;
  for (std::size_t tried = 0; tried < tries && !inputs.empty() && budget_.steps() < last_step; ++tried) {
    Case draft = one;
    Integer& number = dice.pick(dice.pick(draft.blocks[dice.pick(inputs)]).items);
    if (!hints.empty() && tried % 4 != 3) {
      const Word hint = dice.pick(hints);
      number = tried % 4 == 2 ? number - hint : number ^ hint;
    } else {
      number = dice.one_in(3) ? Integer(dice.below(8)) : number + dice.between(-8, 2);
    }
    if (std::optional<Case> loss = if_losing(std::move(draft))) return loss;
  }
  return std::nullopt;
}

std::optional<Case> Referee::if_losing(Case draft) {
  std::optional<Case> one = allowed(std::move(draft));
  const std::optional<CaseOutcome> own = one ? outcome(*one) : std::nullopt;
  return own && own->winner == Winner::second ? one : std::nullopt;
}

CheckBasis Referee::basis(const std::optional<Case>& one) {
  const std::optional<CaseOutcome> own = one ? outcome(*one) : std::nullopt;
  const bool rests_on_law = law_ && (one ? own && own->is_conjectured : has_conjectured_);
  std::string extent = exact_.length <= 0 ? tr("numbers up to {}", exact_.item)
                       : exact_.item <= 0
                           ? tr("lengths up to {}", exact_.length)
                           : tr("lengths up to {} and numbers up to {}", exact_.length, exact_.item);
  return {std::move(extent), rests_on_law ? std::optional(law_->premise()) : std::nullopt, why_no_law_,
          out_of_reach_};
}

}  // namespace nimber
