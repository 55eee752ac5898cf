// The laws of a game that has no table to fit them to, and those that hold across its parameters.
#include "laws/expression.hpp"
#include "solver/pattern.hpp"
#include "solver/survey/feature_search.hpp"

namespace nimber {
namespace {

/// With no time limit, a search that finds nothing must still end.
constexpr double kLongestSurvey = 60;

Patterns surveyed(std::span<const Population> populations, bool misere, const std::optional<LawUse>& use,
                  FeatureQuest quest, Budget& budget) {
  const GamePointer& game = populations[0].game;
  Patterns patterns{game, misere ? Quantity::winner : game->traits().quantity};
  quest.takes_any_law = use.has_value();
  if (use) {
    const Word largest = std::ranges::max(use->reach).to_int64().value_or(INT64_MAX);
    quest.reach = {game->notation->has_lists() ? word(use->reach[0]) : 0, largest};
  }
  const double end = budget.elapsed() + quest.seconds;
  const auto seek = [&](Quantity subject, double share) {
    quest.subject = subject;
    quest.seconds = share * (end - budget.elapsed());
    const std::uint64_t timeouts = budget.timeouts();
    FeatureFinding finding = seek_feature_law(populations, quest, budget);
    patterns.is_out_of_time = patterns.is_out_of_time || budget.timeouts() > timeouts;
    if (finding.law) patterns.laws.insert(patterns.laws.begin(), std::move(*finding.law));
    if (!patterns.surveyed.empty()) return;
    patterns.surveyed = std::move(finding.surveyed);
    patterns.checked_to = finding.checked_to;
    patterns.idle_part = std::move(finding.idle_part);
  };
  const bool has_numbers = patterns.subject != Quantity::winner;
  if (!has_numbers || !use || use->enough == Quantity::winner) seek(Quantity::winner, has_numbers ? 0.75 : 1);
  if (!has_numbers || (use && !patterns.laws.empty()) || !patterns.idle_part.empty()) return patterns;
  // Once who wins is known, the values are not worth a long wait.
  if (!patterns.laws.empty()) {
    quest.most_rounds = 2;
    const std::string& losing = patterns.laws[0].formula;
    if (losing.ends_with(" == 0")) quest.likely_feature = losing.substr(0, losing.size() - 5);
    if (has_outside(quest.likely_feature, {" "})) quest.likely_feature.clear();
  }
  seek(patterns.subject, 1);
  return patterns;
}

}  // namespace

Patterns survey_patterns(std::span<const Population> populations, bool misere,
                         const std::optional<LawUse>& use, Budget& budget) {
  Patterns patterns = surveyed(
      populations, misere, use,
      {.subject{}, .misere = misere, .seconds = 0.85 * std::min(budget.seconds_left(), kLongestSurvey)},
      budget);
  if (patterns.laws.empty() && !use) patterns.losses = list_losses(populations[0], misere, budget);
  return patterns;
}

std::vector<Law> laws_across(const Population& population, bool misere, const std::optional<LawUse>& use,
                             Budget& budget) {
  const FeatureQuest quest{.subject{},
                           .misere = misere,
                           .most_rounds = 3,
                           .seconds = 0.35 * std::min(budget.seconds_left(), kLongestSurvey)};
  std::vector<Law> laws;
  try {
    laws = surveyed({&population, 1}, misere, use, quest, budget).laws;
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
    // The rules need make no sense for other values.
  }
  std::vector<std::string> names;
  for (const std::size_t i : population.parameters) names.push_back(population.variables.coordinates[i]);
  for (Law& law : laws) {
    law.open_with(tr("Across values of {},", fmt::join(names, translated_in("between items", " and "))));
    law.for_all = names;
  }
  return laws;
}

}  // namespace nimber
