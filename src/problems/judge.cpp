#include "problems/judge.hpp"

#include "planner/tuning.hpp"
#include "problems/batch.hpp"
#include "solver/laws/conjecture.hpp"
#include "solver/survey/survey.hpp"

namespace nimber {
namespace {

class Judge {
 public:
  Judge(Problem& problem, std::unique_ptr<CaseLaw> law, const JudgeOptions& options, const Source& input,
        Output& out)
      : problem_(problem),
        options_(options),
        budget_(problem.budget),
        out_(out),
        cases_(
            problem.frame, [this, &input](std::span<char> buffer) { return wait_for(input, buffer); },
            options.ignores_limits),
        printer_(problem),
        law_(law ? std::move(law) : CaseLaw::of_form(problem)) {}

  bool run() {
    std::optional<Batch> batch;
    if (auto code = Batch::code_for(problem_.layout))
      batch.emplace(std::move(*code), problem_, cases_, printer_, options_.ignores_limits);
    const auto oracle = [this](const Asked& asked) { return outcome_of(asked); };
    const auto decide = [this](Columns& columns, std::span<Winner> winners) {
      if (budget_.steps() >= next_restart_) restart();
      if (!law_) return problem_.find_winners(columns, winners);
      return (law_->law.is_proved() || has_conjectured_) && law_->find_winners(columns, winners);
    };
    bool has_noted_breach = false;
    for (std::size_t number = 1; cases_.next(); ++number) {
      if (!cases_.first_breach().empty() && !std::exchange(has_noted_breach, true))
        options_.on_note(tr("{}; such cases are answered all the same", cases_.first_breach()));
      if (budget_.steps() >= next_restart_) restart();
      if (!law_ && looks_ < tuning::kWordsBeforeProvedLaw.size() &&
          cases_.words_read() > tuning::kWordsBeforeProvedLaw[looks_])
        seek_proved_law();
      out_ << at_place([&] { return tr("the case that ends on line {}", cases_.line()); },
                       [&] { return printer_.text(number, oracle); });
      if (batch) number += batch->answer(decide, out_);
    }
    return has_conjectured_;
  }

 private:
  /// Answers go out before each wait for input, and that wait costs no time.
  std::size_t wait_for(const Source& input, std::span<char> buffer) {
    out_.flush();
    const std::size_t count = input(buffer);
    restart();
    return count;
  }

  /// Called only now and then, since reading the clock takes as long as a small case.
  void restart() {
    if (options_.limits_each_case) budget_.restart();
    next_restart_ = budget_.steps() + tuning::kBetweenRestarts;
  }

  /// A law's search moves its problem's frame from case to case, so it gets a problem of its own.
  void seek_law(CaseLaw::Wish wish) {
    if (!for_laws_) for_laws_.emplace(problem_.game, problem_.misere, budget_);
    const std::unique_ptr<CaseLaw> found = CaseLaw::find(*for_laws_, why_no_law_, wish);
    if (found) law_ = std::make_unique<CaseLaw>(problem_, found->law);
  }

  /// A formula is quicker than any table or automaton, so a long input is worth a short look for a proved
  /// one.
  void seek_proved_law() {
    const Steps steps = tuning::kProvedLawPerWord * tuning::kWordsBeforeProvedLaw[looks_];
    // A table that shows no period at first is quick enough as it is.
    if (looks_++ > 0 && has_table_of_heaps(*problem_.game)) return;
    is_in_reach(steps, budget_, [&] { seek_law(CaseLaw::Wish::proved_expression); });
  }

  CaseOutcome outcome_of(const Asked& asked) {
    if (!law_ && !has_sought_law_) {
      if (std::optional<CaseOutcome> exact = while_ahead(asked)) return std::move(*exact);
      steps_to_spare_ = tuning::kJudgeInHand;
      // A proof is less likely than a fit, so a search that may well end goes on.
      if (!options_.conjectures && !is_hopeless(asked)) return solve_or_say_why_not(asked);
      has_sought_law_ = true;
      problem_.case_game.forget();
      seek_law(options_.conjectures ? CaseLaw::Wish::any : CaseLaw::Wish::proved);
      restart();
    }
    std::optional<CaseOutcome> predicted =
        law_ && cases_.meets_limits() ? law_->predict(asked) : std::nullopt;
    if (!predicted) return solve_or_say_why_not(asked);
    if (predicted->is_conjectured && !std::exchange(has_conjectured_, true))
      options_.on_note(tr("conjectured, not proved: the answers rest on {}", law_->premise().in_words()));
    return std::move(*predicted);
  }

  bool is_hopeless(const Asked& asked) {
    bool is_so = true;
    is_in_reach(tuning::kStartOfCase + 64 * cases_.words_read(), budget_,
                [&] { is_so = is_beyond_search(problem_.case_game.position(asked)); });
    return is_so;
  }

  /// While exact answers come as fast as the input does, they need no law.
  std::optional<CaseOutcome> while_ahead(const Asked& asked) {
    steps_to_spare_ +=
        static_cast<std::int64_t>(tuning::kJudgePerCase + 32 * (cases_.words_read() - words_paid_for_));
    words_paid_for_ = cases_.words_read();
    const std::uint64_t before = budget_.steps();
    std::optional<CaseOutcome> exact;
    // The rules may overflow where a law does not.
    rules_fail_in([&] {
      is_in_reach(std::max<std::int64_t>(steps_to_spare_, 1), budget_,
                  [&] { exact = problem_.solve(asked); });
    });
    steps_to_spare_ -= static_cast<std::int64_t>(budget_.steps() - before);
    return exact;
  }

  CaseOutcome solve_or_say_why_not(const Asked& asked) {
    try {
      return problem_.solve(asked);
    } catch (const LimitError& error) {
      if (problem_.layout.handover) throw;
      throw LimitError(tr("{}; {}", error.what(),
                          law_                   ? tr("the law that fits says nothing of this case")
                          : options_.conjectures ? why_no_law_
                                                 : tr("{} may answer it from a fitted law",
                                                      control(options_.conjecture_option))));
    }
  }

  Problem& problem_;
  const JudgeOptions& options_;
  Budget& budget_;
  Output& out_;
  Steps next_restart_ = 0;
  CaseReader cases_;
  Printer printer_;

  std::optional<Problem> for_laws_;
  std::unique_ptr<CaseLaw> law_;
  std::size_t looks_ = 0;
  std::int64_t steps_to_spare_ = tuning::kJudgeInHand;
  std::size_t words_paid_for_ = 0;
  bool has_sought_law_ =
      !options_.conjectures &&
      (problem_.layout.handover || (has_table_of_heaps(*problem_.game) && problem_.rule_inputs().empty()));
  std::string why_no_law_;
  bool has_conjectured_ = false;
};

}  // namespace

bool judge(Problem& problem, std::unique_ptr<CaseLaw> law, const JudgeOptions& options, const Source& input,
           Output& out) {
  return Judge(problem, std::move(law), options, input, out).run();
}

}  // namespace nimber
