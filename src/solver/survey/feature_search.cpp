#include "solver/survey/feature_search.hpp"

#include <deque>

#include "language/analysis/coverage.hpp"
#include "laws/compiled_formula.hpp"
#include "laws/features/fit.hpp"
#include "solver/survey/scrutiny.hpp"
#include "solver/survey/survey.hpp"

namespace nimber {
namespace {

/// With fewer positions than this to predict, only a very short law counts.
constexpr std::size_t kFewUnseen = 40;
constexpr std::size_t kLeastExamples = 5;

}  // namespace

/// The search in one population.
class PopulationSearch {
 public:
  PopulationSearch(const Population& population, const FeatureGoal& goal, Budget& budget)
      : survey(population, goal.subject, goal.misere, budget),
        population_(population),
        goal_(goal),
        budget_(budget),
        terms_(population.terms(goal.subject)) {}

  std::optional<Law> play_round(int effort) {
    const Steps steps = tuning::kFirstSurveyRound << 2 * effort;
    // What fits no formula of these features does not begin to when there are more examples.
    if (has_failed_ && !has_new_features(steps)) return (is_over_ = true), std::nullopt;
    const std::size_t before = survey.examples().size();
    survey.grow(steps);
    if (survey.has_other_cells()) return std::nullopt;
    const auto [seen, unseen] = held_apart();
    if (unseen.size() < kFewUnseen) {
      is_over_ = effort >= kHighestEffort && has_stalled(before);
      return is_over_ ? law_of_few() : std::nullopt;
    }
    if (!has_failed_) has_new_features(effort > 0 ? steps : 0);
    const Formula formula = fit_formula(terms_, seen, effort, budget_);
    has_failed_ = !formula && effort >= kHighestEffort;
    if (!formula || refuted_.contains(formula.text()) || !predicts(formula, unseen)) return std::nullopt;
    const std::size_t known = survey.examples().size();
    survey.grow(steps);
    if (survey.has_other_cells() || !predicts(formula, survey.examples().subspan(known))) return std::nullopt;
    return scrutinised(formula);
  }

  /// Where each position costs far more than the one before, as a board does, there are only a few.
  std::optional<Law> law_of_few() {
    std::vector<Example> all(survey.examples().begin(), survey.examples().end());
    if (all.size() < kLeastExamples || survey.has_other_cells() || held_apart().second.size() >= kFewUnseen)
      return std::nullopt;
    std::ranges::stable_sort(all, {}, [&](const Example& one) {
      const Extent extent = population_.extent_of(one.point);
      return extent.length + extent.item;
    });
    const std::span<const Example> seen = std::span(all).first(all.size() - all.size() / 3);
    const auto zeros = static_cast<std::size_t>(std::ranges::count(seen, 0, &Example::answer));
    const Formula formula =
        std::min(zeros, seen.size() - zeros) < 2 ? Formula() : fit_formula(terms_, seen, 0, budget_);
    if (!formula || !predicts(formula, all)) return std::nullopt;
    Law law = law_for(formula);
    law.evidence.survey = tr("only {}", law.evidence.survey);
    return law;
  }

  /// Whether the condition leaves out any of the positions so far.
  bool is_narrowed_by(const std::string& where) {
    CompiledFormula condition(where, population_.variables, budget_);
    return std::ranges::any_of(survey.examples(),
                               [&](const Example& one) { return condition.number_at(one.point) == 0; });
  }

  /// No further round would help.
  [[nodiscard]] bool is_exhausted() const { return survey.has_other_cells() || !doubt.empty() || is_over_; }

  Survey survey;
  std::string doubt;
  std::exception_ptr fault;

 private:
  /// Probes the game for features of its own, and says whether they differ from the last ones.
  bool has_new_features(Steps steps) {
    std::vector<std::string> features;
    if (steps > 0) features = probed_features(population_, steps / 2, budget_);
    if (!goal_.likely_feature.empty()) features.push_back(goal_.likely_feature);
    return std::exchange(terms_.own_features, features) != features;
  }

  /// Whether four times the work has brought so few new examples that it will never bring enough.
  [[nodiscard]] bool has_stalled(std::size_t before) const {
    const std::size_t now = survey.examples().size();
    return survey.has_run_out_of_steps() ? now >= kLeastExamples && now < before + before / 4 + 2
                                         : now == before;
  }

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

  bool predicts(const Formula& formula, std::span<const Example> examples) {
    return fits_all(formula, terms_, examples, budget_);
  }

  std::optional<Law> scrutinised(const Formula& formula) {
    const Scrutiny scrutiny =
        scrutinise(formula.text(), population_, goal_.subject, goal_.misere, goal_.reach.item, budget_);
    if (scrutiny.refuted_at) {
      refuted_.insert(formula.text());
      return std::nullopt;
    }
    Extent seen = survey.extent();
    seen.include(scrutiny.extent);
    const Game* game = population_.domain.whole_game();
    if (game != nullptr && game->program && population_.parameters.empty()) {
      const Extent half{seen.length - seen.length / 2, seen.item - seen.item / 2};
      const std::string idle = find_unused_rule(game->program, half, goal_.reach, budget_);
      if (!idle.empty() && (goal_.reach.length > seen.length || goal_.reach.item > seen.item)) {
        doubt = tr("{} hardly comes into play with {}, if at all", idle, extent_in_words(seen, population_));
        return std::nullopt;
      }
    }
    Law law = law_for(formula);
    if (const std::string more = scrutiny.in_words(population_); !more.empty())
      law.evidence.survey = tr("{}, and {}", law.evidence.survey, more);
    return law;
  }

  Law law_for(const Formula& formula) {
    Law law = feature_law(formula, goal_.subject);
    law.where = Formula::parse(population_.where);
    const Extent extent = survey.extent();
    law.evidence.checked_to = static_cast<std::size_t>(extent.item > 0 ? extent.item : extent.length);
    law.evidence.survey = survey.in_words();
    return law;
  }

  const Population& population_;
  const FeatureGoal& goal_;
  Budget& budget_;
  LawTerms terms_;
  bool is_over_ = false;
  /// The last fit had the highest effort, and found nothing.
  bool has_failed_ = false;
  std::set<std::string> refuted_;
};

FeatureSearch::FeatureSearch(std::span<const Population> populations, FeatureGoal goal, Budget& budget)
    : populations_(populations), goal_(std::move(goal)), open_(populations.size()) {
  for (const Population& population : populations)
    searches_.push_back(std::make_unique<PopulationSearch>(population, goal_, budget));
}

FeatureSearch::~FeatureSearch() = default;

const Survey& FeatureSearch::survey() const { return searches_[0]->survey; }
const std::string& FeatureSearch::doubt() const { return searches_[0]->doubt; }

/// A narrower population waits for the second round, and is tried only if it leaves out something.
bool FeatureSearch::is_worth_a_round(std::size_t index) {
  if (searches_[index]->fault || searches_[index]->is_exhausted()) return false;
  const std::string& where = populations_[index].where;
  return index == 0 || where.empty() ||
         (round_ > 0 && (searches_[0]->fault || searches_[0]->is_narrowed_by(where)));
}

bool FeatureSearch::advance() {
  if (PopulationSearch& search = *searches_[next_]; is_worth_a_round(next_)) {
    try {
      if (std::optional<Law> found = search.play_round(round_)) {
        law = std::move(found);
        // Those before it get their chance at the highest effort.
        open_ = next_;
        goal_.most_rounds = goal_.takes_any_law ? 0 : std::min(goal_.most_rounds, kHighestEffort + 1);
      }
    } catch (const RuleError&) {
      search.fault = std::current_exception();
    }
  }
  if (++next_ >= open_) next_ = 0, ++round_;
  return open_ == 0 || round_ >= goal_.most_rounds;
}

void FeatureSearch::finish() {
  if (!law) limit_met_by([&] { law = searches_[0]->law_of_few(); });
  if (!law && searches_[0]->fault) std::rethrow_exception(searches_[0]->fault);
}

}  // namespace nimber
