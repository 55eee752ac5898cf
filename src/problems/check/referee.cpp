#include "problems/check/referee.hpp"

#include <numeric>

#include "methods/proofs/position_proofs.hpp"
#include "planner/tuning.hpp"
#include "solver/survey/survey.hpp"

namespace nimber {

Words key_of(const Case& one) {
  Words key;
  for (const Rows& rows : one.blocks) {
    if (rows.size() != 1) key.push_back(-1 - std::ssize(rows));
    for (const Words& row : rows) {
      key.push_back(std::ssize(row));
      key.insert(key.end(), row.begin(), row.end());
    }
  }
  return key;
}

void Ruling::add(const CaseOutcome& reply) {
  constexpr std::size_t kMostCompared = 8;
  const auto first = std::span(distinct_).first(std::min(distinct_.size(), kMostCompared));
  const auto known = std::ranges::find(first, reply);
  places_.push_back(
      static_cast<std::uint32_t>(known == first.end() ? distinct_.size() : known - first.begin()));
  if (known == first.end()) distinct_.push_back(reply);
}

Referee::Referee(Problem& problem, std::unique_ptr<CaseLaw> law)
    : maker(problem.frame),
      printer(problem),
      problem_(problem),
      budget_(problem.budget),
      law_(std::move(law)) {
  maker.allows_query = [this] { return has_start(); };
}

std::optional<Case> Referee::allowed(Case draft) {
  std::optional<Case> one = maker.nearest(std::move(draft));
  return one && (problem_.layout.shared_inputs > 0 || has_start()) ? one : std::nullopt;
}

bool Referee::has_start() try {
  if (!problem_.layout.has_start() || problem_.layout.handover) return true;
  // A start may be far larger than its case, and then a law may not need it.
  is_in_reach(tuning::kStartOfCase, budget_, [&] {
    problem_.game->traits().has_gaps ? void(problem_.position())
                                     : void(problem_.case_game.states({problem_.layout.start}));
  });
  return true;
} catch (const NoSuchPosition&) {
  return false;
}

const Ruling* Referee::ruling(const Case& one) {
  constexpr std::size_t kMostWords = 8'000'000;
  Words key = key_of(one);
  budget_.spend(key.size());
  auto known = known_.find(key);
  if (known == known_.end()) {
    std::optional<Ruling> found;
    try {
      found = decide(one);
      if (!found && (++out_of_reach_ == 1 || weight(one) < weight(least_out_of_reach.value())))
        least_out_of_reach = one;
    } catch (const NoSuchPosition&) {  // NOLINT(bugprone-empty-catch): its output asks about none, so it is
                                       // no case
    }
    if (known_words_ > kMostWords) {
      std::erase_if(known_, [](const auto& entry) {
        return entry.first.size() > 1000 || (entry.second && entry.second->words() > 1000);
      });
      known_words_ = 0;
    }
    known_words_ += key.size() + (found ? found->words() : 0);
    known = known_.emplace(std::move(key), std::move(found)).first;
  }
  return known->second ? &*known->second : nullptr;
}

std::optional<Ruling> Referee::ruling_by(const Case& one,
                                         absl::FunctionRef<std::optional<CaseOutcome>(const Asked&)> oracle) {
  struct Silence {};
  const ProblemProgram& layout = problem_.layout;
  Ruling found;
  const auto record = [&](const Asked& asked) {
    std::optional<CaseOutcome> reply = oracle(asked);
    if (!reply) throw Silence{};
    budget_.require_room(found.words(), 4 * sizeof(Word));
    found.add(*reply);
    return std::move(*reply);
  };
  try {
    for (std::size_t query = 0; query < queries_in(one, layout); ++query) {
      if (layout.shared_inputs > 0) problem_.frame.enter_query(one, query);
      layout.queries.empty() ? void(record({layout.start})) : void(printer.text(query + 1, record));
    }
  } catch (const Silence&) {
    return std::nullopt;
  }
  return found;
}

bool Referee::differ(const Ruling& exact, const Ruling& predicted) const {
  const ProblemProgram& layout = problem_.layout;
  bool is_same = exact.size() == predicted.size();
  for (std::size_t i = 0; is_same && i < exact.size(); ++i) {
    const CaseOutcome& a = exact[i];
    const CaseOutcome& b = predicted[i];
    // A search for the winner alone leaves the numbers at 0.
    const bool has_numbers = layout.queries.empty() || a.value != 0 || a.score != 0;
    is_same = a.winner == b.winner && (!has_numbers || ((!layout.uses(Given::value) || a.value == b.value) &&
                                                        (!layout.uses(Given::score) || a.score == b.score)));
  }
  return !is_same;
}

std::optional<Ruling> Referee::decide(const Case& one) {
  problem_.frame.enter(one);
  const Extent extent = maker.extent_of(one);
  const bool is_large = std::ranges::any_of(too_large_, [&](Extent failed) { return extent.covers(failed); });
  std::optional<Ruling> exact;
  std::optional<Ruling> predicted;
  const std::uint64_t steps = 64 * weight(one).first + (is_large ? tuning::kGlanceAtCase
                                                        : law_   ? tuning::kCaseBesideLaw
                                                                 : tuning::kCheckedCase);
  if (!law_ || !is_large) {
    try {
      // A built-in game is trusted to be quick within the limits of its problem.
      const auto solve_case = [&] {
        return is_in_reach(
            problem_.layout.handover && !is_large ? tuning::kCheckedBuiltIn : steps, budget_,
            [&] { exact = ruling_by(one, [&](const Asked& asked) { return problem_.solve(asked); }); });
      };
      if (!solve_case() && !(try_proof_once() && solve_case()) && !is_large) too_large_.push_back(extent);
    } catch (const NoSuchPosition&) {
      throw;
    } catch (const InputError& error) {
      if (!tolerates_errors) throw;
      if (first_error.empty() && !law_) first_error = error.what();
    }
    if (exact) exact_.include(extent);
  }
  if (law_)
    limit_met_by(
        [&] { predicted = ruling_by(one, [&](const Asked& asked) { return law_->predict(asked); }); });
  if (exact && predicted && differ(*exact, *predicted)) throw LawRefuted{text_of(one, problem_.layout)};
  if (predicted && law_->law.is_proved()) exact_.include(extent);
  has_conjectured_ = has_conjectured_ || (!exact && predicted && predicted->is_conjectured());
  return exact ? exact : predicted;
}

/// A proof judges cases of any size, so it gets one good try when the first case is out of reach.
bool Referee::try_proof_once() {
  if (std::exchange(has_sought_proof_, true) || !problem_.layout.has_start() || problem_.layout.handover)
    return false;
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
  if (is_proved || law_) return is_proved;
  // A law's search moves its problem's frame from case to case, so it gets a problem of its own.
  Problem for_laws(problem_.game, problem_.misere, budget_);
  std::string why_none;
  if (const std::unique_ptr<CaseLaw> found = CaseLaw::find(for_laws, why_none, CaseLaw::Wish::proved))
    law_ = std::make_unique<CaseLaw>(problem_, found->law);
  return false;
}

std::optional<Case> Referee::losing_like(const Case& one, Dice& dice) {
  const Ruling* const own = ruling(one);
  if (own == nullptr || own->is_loss()) return own != nullptr ? std::optional(one) : std::nullopt;
  // A case with several questions has losses among them anyway.
  if (own->size() != 1) return std::nullopt;
  const CaseOutcome outcome = (*own)[0];
  problem_.frame.enter(one);
  constexpr std::size_t kFewDrafts = 4;
  std::vector<Case> drafts = law_ ? law_->likely_losses(one) : std::vector<Case>();
  for (std::size_t i = 0; i < std::min(drafts.size(), kFewDrafts); ++i) {
    if (std::optional<Case> loss = if_losing(std::move(drafts[i]))) return loss;
  }
  std::optional<Case> loss = outcome.is_conjectured ? std::nullopt : after_winning_move(one);
  if (!loss && problem_.layout.handover) loss = at_threshold(one, dice);
  return loss ? loss : with_one_change(one, outcome.value, dice);
}

std::optional<Case> Referee::after_winning_move(const Case& one) try {
  const bool hands_over = problem_.layout.handover.has_value();
  if (hands_over ? !problem_.layout.has_start() : problem_.layout.start.is_sum || !problem_.source_of(0))
    return std::nullopt;
  std::optional<Case> after;
  problem_.frame.enter(one);
  is_in_reach(tuning::kNearbyLoss + (hands_over ? 64 * weight(one).first : 0), budget_, [&] {
    const Position start = problem_.position();
    const Verdict verdict = solve(start, {.misere = problem_.misere, .ask = Ask::move}, budget_);
    for (const PlacedMove& winning : verdict.winning.listed()) {
      if (hands_over) {
        after = problem_.with_numbers(one, start.after(winning).parts[0].states.numbers());
      } else if (winning.move.after.size() == 1) {
        after = problem_.with_state(one, winning.move.after[0]);
      }
    }
  });
  return after ? if_losing(std::move(*after)) : std::nullopt;
} catch (const RuleError&) {
  // The search for the winner may have had no need of that move.
  return std::nullopt;
}

/// Where more of one number never hurts, the loss just below the least that wins is the telling case.
std::optional<Case> Referee::at_threshold(const Case& one, Dice& dice) {
  const auto nodes = numbers_of(problem_.layout.start);
  const std::optional<std::size_t> input =
      nodes.empty() ? std::nullopt : problem_.layout.find_input(nodes[dice.below(std::ssize(nodes))]);
  if (!input) return std::nullopt;
  const auto loss_with = [&](Word number) {
    Case draft = one;
    draft.blocks[*input][0][0] = number;
    return if_losing(std::move(draft));
  };
  std::optional<Case> loss = loss_with(0);
  for (Word wins = one.blocks[*input][0][0]; loss && wins - loss->blocks[*input][0][0] > 1;) {
    const Word middle = std::midpoint(loss->blocks[*input][0][0], wins);
    std::optional<Case> higher = loss_with(middle);
    higher && higher->blocks[*input][0][0] == middle ? void(loss = std::move(higher)) : void(wins = middle);
  }
  return loss;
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
    const auto has_items = [](const Words& row) { return !row.empty(); };
    if (!problem_.layout.inputs[input_of(i, problem_.layout)].is_count && !rows.empty() &&
        std::ranges::all_of(rows, has_items))
      inputs.push_back(i);
  }
  const std::uint64_t last_step = budget_.steps() + tuning::kNearbyLoss + 200 * size;
  for (std::size_t tried = 0; tried < tries && !inputs.empty() && budget_.steps() < last_step; ++tried) {
    Case draft = one;
    Word& place = dice.pick(dice.pick(draft.blocks[dice.pick(inputs)]));
    Integer number = place;
    if (!hints.empty() && tried % 4 != 3) {
      const Word hint = dice.pick(hints);
      number = tried % 4 == 2 ? number - hint : number ^ hint;
    } else {
      number = dice.one_in(3) ? Integer(dice.below(8)) : number + dice.between(-8, 2);
    }
    place = word_in(std::clamp<Integer>(number, INT64_MIN, INT64_MAX));
    if (std::optional<Case> loss = if_losing(std::move(draft))) return loss;
  }
  return std::nullopt;
}

std::optional<Case> Referee::if_losing(Case draft) {
  std::optional<Case> one = allowed(std::move(draft));
  const Ruling* const own = one ? ruling(*one) : nullptr;
  return own != nullptr && own->is_loss() ? one : std::nullopt;
}

CheckBasis Referee::basis(const std::optional<Case>& one) {
  const Ruling* const own = one ? ruling(*one) : nullptr;
  const bool rests_on_law =
      law_ && !law_->law.is_proved() && (one ? own != nullptr && own->is_conjectured() : has_conjectured_);
  std::string extent = exact_.length <= 0 ? tr("numbers up to {}", exact_.item)
                       : exact_.item <= 0
                           ? tr("lengths up to {}", exact_.length)
                           : tr("lengths up to {} and numbers up to {}", exact_.length, exact_.item);
  return {std::move(extent), rests_on_law ? std::optional(law_->premise()) : std::nullopt,
          law_ ? tr("the law that fits is silent there") : "", out_of_reach_};
}

}  // namespace nimber
