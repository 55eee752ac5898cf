#include "solver/survey/feature_search.hpp"

#include <deque>

#include "language/coverage.hpp"
#include "laws/features/fit.hpp"
#include "laws/formula.hpp"
#include "solver/survey/probes.hpp"
#include "solver/survey/scrutiny.hpp"
#include "solver/survey/survey.hpp"

namespace nimber {
namespace {

/// With fewer positions than this to predict, only a very short law counts.
constexpr std::size_t kFewUnseen = 40;
constexpr std::size_t kManySeen = 1000;

/// The search in one population.
class LawHunt {
 public:
  LawHunt(const Population& population, const FeatureQuest& quest, Budget& budget)
      : survey(population, quest.subject, quest.misere, budget),
        population_(population),
        quest_(quest),
        budget_(budget),
        terms_(population.terms(quest.subject)) {}

  std::optional<Law> play_round(int effort) {
    const std::uint64_t steps = std::uint64_t{500'000} << 2 * effort;
    const std::size_t before = survey.examples().size();
    survey.grow(steps);
    is_complete_ =
        survey.examples().size() == before && !survey.has_run_out_of_steps() && effort >= kHighestEffort;
    if (survey.has_other_cells()) return std::nullopt;
    const auto [seen, unseen] = held_apart();
    if (unseen.size() < kFewUnseen) return is_exhausted() ? law_of_few() : std::nullopt;
    if (effort > 0) terms_.own_features = probed_features(population_, steps / 2, budget_);
    if (!quest_.likely_feature.empty()) terms_.own_features.push_back(quest_.likely_feature);
    const std::string expression = fit_expression(terms_, seen, effort, budget_);
    if (expression.empty() && effort >= kHighestEffort) failures_ += seen.size() >= kManySeen ? 2 : 1;
    if (expression.empty() || refuted_.contains(expression) || !predicts(expression, unseen))
      return std::nullopt;
    const std::size_t known = survey.examples().size();
    survey.grow(steps);
    if (survey.has_other_cells() || !predicts(expression, survey.examples().subspan(known)))
      return std::nullopt;
    return scrutinised(expression);
  }

  /// Where each position costs far more than the one before, as a board does, there are only a few.
  std::optional<Law> law_of_few() {
    constexpr std::size_t kLeast = 5;
    std::vector<Example> all(survey.examples().begin(), survey.examples().end());
    if (all.size() < kLeast || survey.has_other_cells() || held_apart().second.size() >= kFewUnseen)
      return std::nullopt;
    std::ranges::stable_sort(all, {}, [&](const Example& one) {
      const Extent extent = population_.extent_of(one.point);
      return extent.length + extent.item;
    });
    const std::span<const Example> seen = std::span(all).first(all.size() - all.size() / 3);
    const auto zeros = static_cast<std::size_t>(std::ranges::count(seen, 0, &Example::answer));
    const std::string expression =
        std::min(zeros, seen.size() - zeros) < 2 ? "" : fit_expression(terms_, seen, 0, budget_);
    if (expression.empty() || !predicts(expression, all)) return std::nullopt;
    Law law = law_for(expression);
    law.evidence = tr("only {}", law.evidence);
    return law;
  }

  /// Whether the condition leaves out any of the positions so far.
  bool is_narrowed_by(const std::string& where) {
    CompiledFormula condition(where, population_.variables, budget_);
    return std::ranges::any_of(survey.examples(),
                               [&](const Example& one) { return condition.number_at(one.point) == 0; });
  }

  /// No further round would help.
  [[nodiscard]] bool is_exhausted() const {
    return survey.has_other_cells() || !idle_part.empty() || failures_ >= 3 || is_complete_;
  }

  Survey survey;
  std::string idle_part;

 private:
  /// The examples to fit, and those with the longest lists or the largest numbers.
  [[nodiscard]] std::pair<std::vector<Example>, std::vector<Example>> held_apart() const {
    const auto cut = [&](Word Extent::* side) {
      constexpr Word kLeastCut = 4;
      Words sizes{0};
      for (const Example& example : survey.examples())
        sizes.push_back(population_.extent_of(example.point).*side);
      std::ranges::sort(sizes);
      const Word most = sizes.back();
      return most < kLeastCut ? most
                              : std::clamp(sizes[sizes.size() * 9 / 10], kLeastCut - 1, most - most / 4);
    };
    const Extent bound{cut(&Extent::length), cut(&Extent::item)};
    std::pair<std::vector<Example>, std::vector<Example>> parts;
    // Limits may fix one of the two, so that a cut in it would leave nothing.
    for (const Extent most :
         {bound, Extent{survey.extent().length, bound.item}, Extent{bound.length, survey.extent().item}}) {
      parts.first.clear();
      parts.second.clear();
      for (const Example& example : survey.examples()) {
        const Extent own = population_.extent_of(example.point);
        (own.length <= most.length && own.item <= most.item ? parts.first : parts.second).push_back(example);
      }
      if (4 * parts.first.size() >= parts.second.size()) break;
    }
    return parts;
  }

  bool predicts(const std::string& expression, std::span<const Example> examples) {
    return examples_missed(expression, terms_, examples, budget_).empty();
  }

  std::optional<Law> scrutinised(const std::string& expression) {
    const Scrutiny scrutiny =
        scrutinise(expression, population_, quest_.subject, quest_.misere, quest_.reach.item, budget_);
    if (scrutiny.refuted_at) {
      refuted_.insert(expression);
      return std::nullopt;
    }
    Extent seen = survey.extent();
    seen.include(scrutiny.extent);
    if (population_.game->program && population_.parameters.empty()) {
      const Extent half{seen.length - seen.length / 2, seen.item - seen.item / 2};
      const std::string idle = find_idle_part(population_.game->program, half, quest_.reach, budget_);
      if (!idle.empty() && (quest_.reach.length > seen.length || quest_.reach.item > seen.item)) {
        idle_part =
            tr("{} hardly comes into play with {}, if at all", idle, extent_in_words(seen, population_));
        return std::nullopt;
      }
    }
    Law law = law_for(expression);
    if (const std::string more = scrutiny.in_words(population_); !more.empty())
      law.evidence = tr("{}, and {}", law.evidence, more);
    return law;
  }

  Law law_for(const std::string& expression) {
    Vocabulary own = population_.game->notation->vocabulary;
    own.kinds.resize(own.coordinates.size(), FieldKind::number);
    Law law = feature_law(expression, quest_.subject, own, population_.where, budget_);
    const Extent extent = survey.extent();
    law.checked_to = static_cast<std::size_t>(extent.item > 0 ? extent.item : extent.length);
    law.evidence = survey.in_words();
    return law;
  }

  const Population& population_;
  const FeatureQuest& quest_;
  Budget& budget_;
  LawTerms terms_;
  bool is_complete_ = false;
  /// Of the highest effort. Those on many examples count twice.
  int failures_ = 0;
  std::set<std::string> refuted_;
};

}  // namespace

FeatureFinding seek_feature_law(std::span<const Population> populations, const FeatureQuest& quest,
                                Budget& budget) {
  std::deque<LawHunt> hunts;
  for (const Population& population : populations) hunts.emplace_back(population, quest, budget);
  FeatureFinding finding;
  std::vector<std::exception_ptr> errors(hunts.size());
  limit_met_by([&] {
    const Budget::Deadline deadline(budget, quest.seconds);
    std::size_t open = hunts.size();
    for (int round = 0, rounds = quest.most_rounds; round < rounds; ++round) {
      for (std::size_t i = 0; i < open; ++i) {
        if (errors[i] || hunts[i].is_exhausted()) continue;
        const std::string& where = populations[i].where;
        if (i > 0 && !where.empty() && (round == 0 || !(errors[0] || hunts[0].is_narrowed_by(where))))
          continue;
        try {
          std::optional<Law> law = hunts[i].play_round(round);
          if (!law) continue;
          finding.law = std::move(law);
          // Those before it get their chance at the highest effort.
          open = i;
          rounds = quest.takes_any_law ? 0 : std::min(rounds, kHighestEffort + 1);
        } catch (const InputError&) {
          errors[i] = std::current_exception();
        }
      }
    }
  });
  if (!finding.law) limit_met_by([&] { finding.law = hunts[0].law_of_few(); });
  if (!finding.law && errors[0]) std::rethrow_exception(errors[0]);
  finding.surveyed = hunts[0].survey.in_words();
  finding.checked_to = static_cast<std::size_t>(hunts[0].survey.extent().item);
  if (!finding.law) finding.idle_part = hunts[0].idle_part;
  return finding;
}

}  // namespace nimber
