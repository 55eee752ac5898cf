// Seeks a law of who wins in a survey, and then one of the values or scores.
#include "solver/laws/fitting.hpp"
#include "solver/survey/feature_search.hpp"

namespace nimber {
namespace {

class SurveyFit final : public Fitting {
 public:
  SurveyFit(std::vector<Population> populations, const LawRequest& request, bool is_short, Budget& budget)
      : populations_(std::move(populations)),
        request_(request),
        budget_(budget),
        is_short_(is_short),
        patterns_{populations_[0].domain,
                  request.misere ? Quantity::winner : populations_[0].domain.traits().quantity},
        goal_{request.use ? request.use->subject : Quantity::winner, request.misere} {
    if (goal_.subject != Quantity::winner) goal_.subject = patterns_.subject;
    if (is_short) goal_.most_rounds = tuning::kSurveyRounds / 2;
    if (const std::optional<LawUse>& use = request.use) {
      const Word largest = std::ranges::max(use->reach).to_int64().value_or(INT64_MAX);
      goal_.reach = {patterns_.domain.notation().has_lists() ? word(use->reach[0]) : 0, largest};
      goal_.takes_any_law = true;
    }
    search_.emplace(populations_, goal_, budget);
  }

  bool advance() override {
    if (!search_->advance()) return false;
    end_search();
    const bool has_winners = !patterns_.laws.empty();
    if (goal_.subject == patterns_.subject || (request_.use && has_winners) || !patterns_.doubt.empty())
      return true;
    goal_.subject = patterns_.subject;
    // Once who wins is known, the values are not worth a long wait. What is 0 at a loss is a good guess at
    // them.
    if (has_winners && !request_.is_thorough) goal_.most_rounds = 2;
    const std::span<const Formula> sides =
        has_winners ? patterns_.laws[0].formula.operands_of("==") : std::span<const Formula>();
    if (!sides.empty() && sides[1].is(0) && sides[0]->kind == Formula::Node::Kind::built_in)
      goal_.likely_feature = sides[0].text();
    search_.emplace(populations_, goal_, budget_);
    return false;
  }

  [[nodiscard]] const std::vector<Law>& laws() const override { return patterns_.laws; }

  Patterns finish() override {
    const Budget::Overtime overtime(budget_, Budget::Overtime::kToFinish);
    if (search_ && search_->survey().examples().empty() && budget_.was_cut_short())
      throw LimitError(budget_.note_on_cut());
    if (search_) end_search();
    if (patterns_.laws.empty() && !request_.use && !is_short_)
      patterns_.losses = list_losses(populations_[0], request_.misere, budget_);
    return std::move(patterns_);
  }

 private:
  void end_search() {
    search_->finish();
    if (patterns_.surveyed.empty()) {
      patterns_.surveyed = search_->survey().in_words();
      patterns_.checked_to = static_cast<std::size_t>(search_->survey().extent().item);
      if (!search_->law) patterns_.doubt = search_->doubt();
    }
    if (search_->law) patterns_.laws.insert(patterns_.laws.begin(), std::move(*search_->law));
    search_.reset();
  }

  const std::vector<Population> populations_;
  const LawRequest& request_;
  Budget& budget_;
  bool is_short_;
  Patterns patterns_;
  FeatureGoal goal_;
  std::optional<FeatureSearch> search_;
};

}  // namespace

std::unique_ptr<Fitting> fit_to_survey(std::vector<Population> populations, const LawRequest& request,
                                       bool is_short, Budget& budget) {
  return std::make_unique<SurveyFit>(std::move(populations), request, is_short, budget);
}

}  // namespace nimber
