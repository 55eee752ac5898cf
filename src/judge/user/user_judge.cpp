#include "judge/user/user_judge.hpp"

#include "judge/user/case_laws.hpp"
#include "judge/user/case_reader.hpp"
#include "planner/tuning.hpp"
#include "solver/survey/survey.hpp"

namespace nimber {
namespace {

class UserJudge {
 public:
  UserJudge(UserProblem& problem, const JudgeOptions& options)
      : problem_(problem), options_(options), budget_(problem.budget) {}

  bool run(const Source& input, Output& out) {
    // Answers go out before each wait for input, and that wait costs no time.
    const auto flushing_input = [&](std::span<char> buffer) {
      out.flush();
      const std::size_t count = input(buffer);
      restart();
      return count;
    };
    UserCaseReader cases(problem_.frame, flushing_input, budget_);
    bool has_noted_breach = false;
    for (std::size_t number = 1; const Case* one = cases.next(); ++number) {
      if (!cases.first_breach().empty() && !std::exchange(has_noted_breach, true))
        options_.on_note(tr("{}; such cases are answered all the same", cases.first_breach()));
      at_place([&] { return tr("the case that ends on line {}", cases.line()); },
               [&] { problem_.write_output(outcome_of(*one, cases.meets_limits()), number, out); });
    }
    return has_conjectured_;
  }

 private:
  /// Called only now and then, since reading the clock takes as long as a small case.
  void restart() {
    if (options_.limits_each_case) budget_.restart();
    next_restart_ = budget_.steps() + tuning::kBetweenRestarts;
  }

  CaseOutcome outcome_of(const Case& one, bool may_use_law) {
    if (budget_.steps() >= next_restart_) restart();
    if (options_.conjectures && !has_sought_law_) {
      // While exact answers come as fast as the input does, they need no law.
      steps_to_spare_ += static_cast<std::int64_t>(tuning::kJudgePerCase + 32 * weight(one).first);
      const std::uint64_t before = budget_.steps();
      CaseOutcome exact;
      bool is_solved = false;
      // The rules may overflow where a law does not.
      rules_fail_in([&] {
        is_solved = is_in_reach(std::max<std::int64_t>(steps_to_spare_, 1), budget_,
                                [&] { exact = problem_.solve(); });
      });
      steps_to_spare_ -= static_cast<std::int64_t>(budget_.steps() - before);
      if (is_solved) return exact;
      has_sought_law_ = true;
      problem_.forget();
      law_ = CaseLaw::find(problem_, why_no_law_);
      problem_.frame.enter(one);
      restart();
    }
    const std::optional<CaseOutcome> predicted = law_ && may_use_law ? law_->predict() : std::nullopt;
    if (!predicted) return solve_or_say_why_not();
    if (predicted->is_conjectured && !std::exchange(has_conjectured_, true))
      options_.on_note(tr("conjectured, not proved: the answers rest on {}", law_->premise().in_words()));
    return *predicted;
  }

  CaseOutcome solve_or_say_why_not() {
    try {
      return problem_.solve();
    } catch (const LimitError& error) {
      throw LimitError(tr("{}; {}", error.what(),
                          !options_.conjectures
                              ? tr("{} may answer it from a fitted law", control(options_.conjecture_option))
                          : law_ ? tr("the law that fits says nothing of this case")
                                 : why_no_law_));
    }
  }

  UserProblem& problem_;
  const JudgeOptions& options_;
  Budget& budget_;
  std::uint64_t next_restart_ = 0;
  std::int64_t steps_to_spare_ = tuning::kJudgeInHand;
  bool has_sought_law_ = false;
  std::unique_ptr<CaseLaw> law_;
  std::string why_no_law_;
  bool has_conjectured_ = false;
};

}  // namespace

bool judge(UserProblem& problem, const JudgeOptions& options, const Source& input, Output& out) {
  return UserJudge(problem, options).run(input, out);
}

}  // namespace nimber
