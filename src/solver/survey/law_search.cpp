#include "solver/survey/law_search.hpp"

#include "language/analysis/coverage.hpp"
#include "language/analysis/lengths.hpp"
#include "laws/compiled_formula.hpp"
#include "solver/survey/scrutiny.hpp"
#include "solver/survey/survey.hpp"

namespace nimber {
namespace {

/// With fewer positions than this to predict, only a very short law counts.
constexpr std::size_t kFewUnseen = 40;
constexpr std::size_t kLeastExamples = 5;
constexpr std::size_t kFewSeen = 400;

/// Whether the rules allow no longer list. A row of a grid may still be longer.
bool has_all_lengths(const Program& rules, Word seen) {
  for (std::size_t field = 0; field < rules.arity(); ++field) {
    if (has_rows(rules.vocabulary.kinds[field]) || longest_allowed(rules, field) > seen) return false;
  }
  return true;
}

}  // namespace

/// The search in one population.
class PopulationSearch {
 public:
  PopulationSearch(const Population& population, const SurveyGoal& goal, Budget& budget)
      : survey(population, goal.subject, goal.misere, budget),
        population_(population),
        goal_(goal),
        budget_(budget),
        puzzle_(survey.puzzle()),
        own_seeds_(puzzle_.task.seeds.size()) {}

  /// The search stops at `last_step`, but a law that it has found by then gets all its tests.
  std::optional<Law> play_round(int round, Steps last_step) {
    constexpr int kMostFits = 3;
    const auto is_in_time = [&](absl::FunctionRef<void()> work) {
      return budget_.steps() < last_step && budget_.finishes_within(last_step - budget_.steps(), work);
    };
    const Steps steps = tuning::kRoundsOfSurvey[round];
    bool has_new = false;
    is_in_time([&] { has_new = round > 0 && has_new_seeds(steps); });
    // What fits no formula of these seeds does not begin to when there are more examples, if it had many.
    if (failed_with_ > 0 && !has_new && has_many_losses(survey.examples().first(failed_with_)))
      return (is_over_ = true), std::nullopt;
    const std::size_t before = survey.examples().size();
    if (!is_in_time([&] { survey.grow(steps); }) || survey.has_other_cells()) return std::nullopt;
    auto [seen, unseen] = held_apart();
    if (unseen.size() < kFewUnseen) {
      is_over_ = round >= kHighestEffort && has_stalled(before);
      return is_over_ ? law_of_few() : std::nullopt;
    }
    if (round == 0) has_new_seeds(0);
    if (!has_new && 2 * survey.examples().size() < 3 * failed_with_) return std::nullopt;
    // The highest effort waits a round for more examples if there are few.
    const int effort =
        std::min(round - (round == kHighestEffort && seen.size() < kFewSeen ? 1 : 0), kHighestEffort);
    std::vector<Example> refuting;
    for (int fits = 0; fits < kMostFits; ++fits) {
      LawFound found;
      puzzle_.task.hard_points.insert(survey.hard_points.begin(), survey.hard_points.end());
      if (!is_in_time([&] { found = find_law(puzzle_, seen, effort, budget_); })) break;
      std::optional<Law>& law = found.law;
      survey.hard_points = std::move(found.hard_points);
      if (!law && !found.parts.empty()) parts = std::move(found.parts);
      std::erase_if(parts, [&](const Law& part) { return !misses(part, survey.examples()).empty(); });
      failed_with_ = !law && effort == kHighestEffort ? survey.examples().size() : 0;
      if (!law || refuted_.contains(answer_formula(*law).text())) break;
      // Each test that a law fails gives examples for the next fit.
      std::vector<const Example*> missed = misses(*law, unseen);
      std::size_t known = survey.examples().size();
      if (missed.empty()) {
        challenge(*law, steps);
        missed = misses(*law, survey.examples());
        known = survey.examples().size();
      }
      const bool has_passed = missed.empty() && !survey.has_other_cells() && passes_scrutiny(*law);
      if (survey.has_other_cells()) break;
      if (has_passed) return doubted ? std::nullopt : law;
      if (missed.empty()) missed = misses(*law, survey.examples().subspan(known));
      if (missed.empty()) break;
      for (const Example* example : missed)
        survey.hard_points.push_back(refuting.emplace_back(*example).point);
      survey.vary(tuning::kChallengeOfLaw);
      std::tie(seen, unseen) = held_apart();
      std::ranges::copy(refuting, std::back_inserter(seen));
    }
    return std::nullopt;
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
    const std::size_t rarer = std::min(zeros, seen.size() - zeros);
    std::optional<Law> law =
        rarer < 2 ? std::nullopt : find_law(puzzle_, seen, rarer < kFewUnseen ? 0 : 1, budget_).law;
    if (!law || !misses(*law, all).empty() || !passes_scrutiny(*law) || doubted) return std::nullopt;
    law->evidence.survey = tr("only {}", law->evidence.survey);
    return law;
  }

  /// Whether the condition leaves out any of the positions so far.
  bool is_narrowed_by(const std::string& where) {
    CompiledFormula condition(where, population_.variables, budget_);
    return std::ranges::any_of(survey.examples(),
                               [&](const Example& one) { return condition.number_at(one.point) == 0; });
  }

  /// No further round would help.
  [[nodiscard]] bool is_exhausted() const { return survey.has_other_cells() || doubted || is_over_; }

  Survey survey;
  std::optional<DoubtedLaw> doubted;
  std::vector<Law> parts;
  std::exception_ptr fault;

 private:
  /// Probes the game for seeds of its own, and says whether they differ from the last ones.
  bool has_new_seeds(Steps steps) {
    std::vector<Seed> seeds =
        steps > 0 ? seeds_of_parts(puzzle_, survey.examples(), steps, budget_) : std::vector<Seed>();
    std::ranges::move(seeds_of_groups(puzzle_.task, survey.examples(), budget_), std::back_inserter(seeds));
    if (goal_.likely) seeds.push_back({goal_.likely, 2});
    std::vector<Seed>& all = puzzle_.task.seeds;
    const auto text_of = [](const Seed& seed) { return seed.formula.text(); };
    if (std::ranges::equal(std::span(all).subspan(own_seeds_), seeds, {}, text_of, text_of)) return false;
    all.resize(own_seeds_);
    std::ranges::move(seeds, std::back_inserter(all));
    return true;
  }

  /// With few losses among the examples, even a true law may not be worth its cost yet.
  static bool has_many_losses(std::span<const Example> examples) {
    constexpr std::ptrdiff_t kMany = 60;
    const std::ptrdiff_t zeros = std::ranges::count(examples, 0, &Example::answer);
    return std::ssize(examples) - zeros >= kMany && std::ssize(examples) >= 4 * kMany;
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
    std::pair<std::vector<Example>, std::vector<Example>> sides;
    // Limits may fix one of the two, so that a cut in it would leave nothing.
    for (const Extent most :
         {bound, Extent{survey.extent().length, bound.item}, Extent{bound.length, survey.extent().item}}) {
      sides.first.clear();
      sides.second.clear();
      for (const Example& example : survey.examples()) {
        const Extent own = population_.extent_of(example.point);
        (own.length <= most.length && own.item <= most.item ? sides.first : sides.second).push_back(example);
      }
      if (4 * sides.first.size() >= sides.second.size()) break;
    }
    return sides;
  }

  std::vector<const Example*> misses(const Law& law, std::span<const Example> examples) {
    return misses_of(law, population_.variables, examples, budget_);
  }

  Survey::Guess guess_by(const Law& law) {
    const auto answer =
        std::make_shared<CompiledFormula>(answer_formula(law).text(), population_.variables, budget_);
    return [answer](const Words& point) { return answer->number_at(point); };
  }

  /// Solves fresh positions, and then some that the law's own answers pick out. A long law gets more of
  /// those.
  void challenge(const Law& law, Steps steps) {
    constexpr std::size_t kShortLaw = 50;
    survey.grow(std::min(steps, 4 * tuning::kChallengeOfLaw));
    const std::size_t length = answer_formula(law).text().size();
    survey.vary(tuning::kChallengeOfLaw * std::clamp<std::size_t>(length / kShortLaw, 1, 4), guess_by(law));
  }

  /// One that the problem lets vary, though no case was found in which it does. Empty if there is none.
  [[nodiscard]] std::string unvaried_input() const {
    const std::vector<FieldKind>& kinds = population_.variables.kinds;
    for (std::size_t i = 0; i < kinds.size() && population_.speaks_of_inputs; ++i) {
      const auto field = [&](const Example& example) { return fields_of(WordSpan(example.point), kinds)[i]; };
      if (std::ranges::all_of(survey.examples(), [&](const Example& own) {
            return std::ranges::equal(field(own), field(survey.examples()[0]));
          }))
        return population_.variables.coordinates[i];
    }
    return "";
  }

  /// A law that passes gets its evidence, and may be doubted.
  bool passes_scrutiny(Law& law) {
    const Scrutiny scrutiny = scrutinise_widely(law, population_, goal_.misere, goal_.reach.item, budget_);
    if (scrutiny.refuted_at) {
      refuted_.insert(answer_formula(law).text());
      survey.add_around(*scrutiny.refuted_at);
      return false;
    }
    // Where moves have tested it only on small positions, more solved ones must. A move seldom leaves another
    // graph.
    const Extent solved = survey.extent();
    const bool is_tested = population_.has_lists() ? 2 * scrutiny.extent.length > solved.length
                                                   : scrutiny.extent.item > solved.item;
    if ((!is_tested || !population_.graphs.empty()) && survey.find_miss(guess_by(law))) return false;
    add_evidence(law);
    if (const std::string more = scrutiny.in_words(population_); !more.empty())
      law.evidence.survey = tr("{}, and {}", law.evidence.survey, more);
    Extent seen = survey.extent();
    seen.include(scrutiny.extent);
    const Game* game = population_.domain.whole_game();
    if (game != nullptr && game->program && population_.parameters.empty() && !seen.covers(goal_.reach)) {
      // Beside a list, a number may say whose turn it is.
      Extent half{seen.length - seen.length / 2, std::max<Word>(seen.item - seen.item / 2, 2)};
      Extent reach = goal_.reach;
      if (has_all_lengths(*game->program, seen.length)) half.length = reach.length = seen.length;
      if (const std::string idle = find_unused_rule(game->program, half, reach, budget_); !idle.empty())
        doubted = {law, tr("{} hardly comes into play with {}, if at all", idle,
                           extent_in_words(seen, population_))};
    }
    if (const std::string name = unvaried_input(); !name.empty())
      doubted = {law, tr("{} was the same in all cases that were tried", name)};
    return true;
  }

  void add_evidence(Law& law) const {
    law.where = Formula::parse(population_.where);
    const Extent extent = survey.extent();
    law.evidence.checked_to = static_cast<std::size_t>(extent.item > 0 ? extent.item : extent.length);
    law.evidence.survey = survey.in_words();
  }

  const Population& population_;
  const SurveyGoal& goal_;
  Budget& budget_;
  Puzzle puzzle_;
  /// The seeds after so many come from probes.
  std::size_t own_seeds_;
  bool is_over_ = false;
  /// If the last fit had the highest effort and found nothing: how many examples there were.
  std::size_t failed_with_ = 0;
  std::set<std::string> refuted_;
};

SurveySearch::SurveySearch(std::span<const Population> populations, SurveyGoal goal, Budget& budget)
    : populations_(populations), goal_(std::move(goal)), open_(populations.size()) {
  for (const Population& population : populations)
    searches_.push_back(std::make_unique<PopulationSearch>(population, goal_, budget));
}

SurveySearch::~SurveySearch() = default;

const Survey& SurveySearch::survey() const { return searches_[0]->survey; }
const std::optional<DoubtedLaw>& SurveySearch::doubted() const { return searches_[0]->doubted; }
const std::vector<Law>& SurveySearch::parts() const { return searches_[0]->parts; }

/// A narrower population waits for the second round, and is tried only if it leaves out something.
bool SurveySearch::is_worth_a_round(std::size_t index) {
  if (searches_[index]->fault || searches_[index]->is_exhausted()) return false;
  const std::string& where = populations_[index].where;
  return index == 0 || where.empty() ||
         (round_ > 0 && (searches_[0]->fault || searches_[0]->is_narrowed_by(where)));
}

bool SurveySearch::advance(Steps last_step) {
  if (PopulationSearch& search = *searches_[next_]; is_worth_a_round(next_)) {
    try {
      if (std::optional<Law> found = search.play_round(round_, last_step)) {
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

void SurveySearch::finish() {
  if (!law) limit_met_by([&] { law = searches_[0]->law_of_few(); });
  if (!law && searches_[0]->fault) std::rethrow_exception(searches_[0]->fault);
}

}  // namespace nimber
