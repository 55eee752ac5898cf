// Seeks a law of who wins in a survey, and one of the values or scores.
#include "solver/laws/fitting.hpp"
#include "solver/survey/law_search.hpp"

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
        goal_{Quantity::winner, request.misere} {
    if (is_short) goal_.most_rounds = 2;
    if (const std::optional<LawUse>& use = request.use) {
      const Word largest = std::ranges::max(use->reach).to_int64().value_or(INT64_MAX);
      goal_.reach = {populations_[0].has_lists() ? word(use->reach[0]) : 0, largest};
      goal_.takes_any_law = true;
    }
    const bool wants_winners =
        !request.use || request.use->subject == Quantity::winner || patterns_.subject == Quantity::winner;
    if (wants_winners) winners_.emplace(populations_, goal_, budget);
    // A score is as easy to find as its sign, and often has the simpler law. Values take longer.
    if (!wants_winners || patterns_.subject == Quantity::score) begin_numbers();
  }

  bool advance() override {
    std::optional<SurveySearch>& search =
        winners_ && (!numbers_ || winners_->round() < numbers_->round()) ? winners_ : numbers_;
    const Steps before = budget_.steps();
    const bool is_over = search->advance(before + steps_left_);
    steps_left_ -= std::min(steps_left_, budget_.steps() - before);
    if (steps_left_ == 0) return true;
    if (!is_over) return false;
    const bool is_of_winners = &search == &winners_;
    end(search);
    const bool has_law = !patterns_.laws.empty();
    if ((has_law && (request_.use || !is_of_winners)) || !patterns_.doubt.empty()) return true;
    if (!is_of_winners || patterns_.subject != Quantity::value) return !winners_ && !numbers_;
    // Once who wins is known, the values are not worth a long wait. What is 0 at a loss is a good guess at
    // them.
    if (has_law && !request_.is_thorough) goal_.most_rounds = 2;
    const std::span<const Formula> sides =
        has_law ? patterns_.laws[0].formula.operands_of("==") : std::span<const Formula>();
    if (!sides.empty() && sides[1].is(0)) goal_.likely = sides[0];
    begin_numbers();
    return false;
  }

  [[nodiscard]] const std::vector<Law>& laws() const override { return patterns_.laws; }

  Patterns finish() override {
    const Budget::Overtime overtime(budget_, Budget::Overtime::kToFinish);
    for (std::optional<SurveySearch>* search : {&winners_, &numbers_}) {
      if (*search && patterns_.surveyed.empty() && (*search)->survey().examples().empty() &&
          budget_.was_cut_short() && (search == &numbers_ || !numbers_))
        throw LimitError(budget_.note_on_cut());
      if (*search) end(*search);
    }
    if (patterns_.laws.empty() && !request_.use && !is_short_)
      patterns_.losses = list_losses(populations_[0], request_.misere, budget_);
    return std::move(patterns_);
  }

 private:
  void begin_numbers() {
    goal_.subject = patterns_.subject;
    numbers_.emplace(populations_, goal_, budget_);
  }

  void end(std::optional<SurveySearch>& search) {
    search->finish();
    if (patterns_.surveyed.empty() && !search->survey().examples().empty()) {
      patterns_.surveyed = search->survey().in_words();
      patterns_.checked_to = static_cast<std::size_t>(search->survey().extent().item);
    }
    if (search->law) {
      patterns_.add_in_order({std::move(*search->law)});
    } else if (search->doubted() && patterns_.laws.empty()) {
      patterns_.withhold(*search->doubted());
    } else if (patterns_.parts.empty()) {
      patterns_.parts = search->parts();
    }
    search.reset();
  }

  const std::vector<Population> populations_;
  const LawRequest& request_;
  Budget& budget_;
  bool is_short_;
  Steps steps_left_ = request_.is_thorough ? kNoEnd / 2 : tuning::kWholeSurvey;
  Patterns patterns_;
  SurveyGoal goal_;
  std::optional<SurveySearch> winners_;
  std::optional<SurveySearch> numbers_;
};

}  // namespace

std::unique_ptr<Fitting> fit_to_survey(std::vector<Population> populations, const LawRequest& request,
                                       bool is_short, Budget& budget) {
  return std::make_unique<SurveyFit>(std::move(populations), request, is_short, budget);
}

}  // namespace nimber
