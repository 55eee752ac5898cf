#include "problems/check/check.hpp"

#include <cmath>
#include <filesystem>

#include "core/files.hpp"
#include "planner/tuning.hpp"
#include "problems/check/shrink.hpp"
#include "problems/check/tests.hpp"

namespace nimber {
namespace {

class Checker {
 public:
  Checker(Tests& tests, const CheckOptions& options, Budget& budget)
      : tests_(tests), options_(options), budget_(budget) {}

  CheckResult run(std::size_t most_inputs = SIZE_MAX) {
    CheckResult result{.has_program = !options_.command.empty()};
    if (options_.keep_in) std::filesystem::create_directories(*options_.keep_in);
    for (const Input& input : tests_.inputs(options_.seed)) {
      if (const std::optional<Expected> expected = answer(input)) {
        ++result.inputs;
        budget_.report(translatable("cases"), result.cases += tests_.count_cases(input));
        if (options_.keep_in) keep(*options_.keep_in, result.inputs, input, expected->text);
      } else {
        ++result.unanswered;
      }
      if (result.has_program && !failed_) failed_ = attempt_or_split(input, result);
      if ((failed_ && !options_.keep_in) || result.inputs == most_inputs) break;
    }
    if (!failed_) return result;
    if (failed_->failure.run.ending != Ending::not_started) {
      shrink_failure(*failed_, result);
      result.failed_case = failed_->input[failed_->wrong_case];
      if (failed_->failure.expected) analyse(*result.failed_case, result);
    }
    result.failure = std::move(failed_->failure);
    return result;
  }

  void remove_kept_files() const {
    for (const std::string& path : written_) std::filesystem::remove(path);
  }

 private:
  struct Failed {
    Input input;
    std::size_t wrong_case;
    CheckFailure failure;
  };

  struct Expected {
    std::string text;
    /// By case.
    std::vector<std::vector<Stretch>> parts;
  };

  std::optional<Expected> answer(const Input& input) {
    Expected expected;
    for (const Case& one : input) {
      std::optional<std::vector<Stretch>> own = tests_.answer(one, expected.parts.size() + 1);
      if (!own) return std::nullopt;
      for (const Stretch& stretch : expected.parts.emplace_back(std::move(*own)))
        expected.text += stretch.forms[0];
    }
    return expected;
  }

  void keep(const std::filesystem::path& folder, std::size_t number, const Input& input,
            const std::string& output) {
    for (const auto& [ending, text] : {std::pair("in", tests_.text(input)), std::pair("out", output)}) {
      const std::string path = folder / fmt::format("{:03}.{}", number, ending);
      if (std::filesystem::exists(path) && read_text(file_source(path), text.size()) != text) {
        throw InputError(tr("{} exists and holds something else; give --keep a new folder", printable(path)));
      }
      if (!std::filesystem::exists(path)) written_.push_back(path);
      write_file(path, text);
    }
  }

  /// The smallest case with a wrong answer, or the first if the output has the wrong number of lines.
  std::optional<std::size_t> wrong_case(const Input& input, const Expected& right_output,
                                        const std::string& output) {
    const auto& [expected, parts] = right_output;
    const std::vector<std::string> lines = lines_of(output);
    const bool is_aligned = lines.size() == lines_of(expected).size();
    std::optional<std::size_t> wrong;
    std::span<const std::string> got = lines;
    for (std::size_t i = 0; i < input.size(); ++i) {
      const std::optional<std::size_t> count = right_lines(parts[i], got);
      if (!count && !is_aligned) return i;
      if (!count && (!wrong || weight(input[i]) < weight(input[*wrong]))) wrong = i;
      std::size_t printed = 0;
      for (const Stretch& stretch : parts[i]) printed += std::ranges::count(stretch.forms[0], '\n');
      got = got.subspan(std::min(got.size(), count.value_or(printed)));
    }
    return wrong || got.empty() ? wrong : input.size() - 1;
  }

  /// If the statement does not limit the number of cases, a program that is too slow gets a few at a time.
  std::optional<Failed> attempt_or_split(const Input& input, CheckResult& result) {
    constexpr std::size_t kFewCases = 10;
    constexpr double kSecondsForPieces = 5;
    if (!tests_.has_open_count() || input.size() <= kFewCases) return attempt(input, HUGE_VAL);
    const bool is_known_slow = !result.remarks.empty();
    if (!is_known_slow) {
      std::optional<Failed> failed = attempt(input, HUGE_VAL);
      if (!failed || failed->failure.run.ending != Ending::hung) return failed;
    }
    const double start = seconds_in_runs_;
    std::size_t done = 0;
    for (; done < input.size() && seconds_in_runs_ - start < (is_known_slow ? 1 : 4) * kSecondsForPieces;
         done += kFewCases) {
      const auto piece = std::span(input).subspan(done, std::min(kFewCases, input.size() - done));
      if (std::optional<Failed> failed = attempt({piece.begin(), piece.end()}, HUGE_VAL)) return failed;
    }
    result.cases -= input.size() - std::min(done, input.size());
    if (!is_known_slow) {
      result.remarks.push_back(
          tr("The program is too slow for {} cases in one input, but the statement gives no limit on "
             "their number. From there on it got {} at a time.",
             input.size(), kFewCases));
    }
    return std::nullopt;
  }

  std::optional<Failed> attempt(const Input& input, double most_seconds) {
    constexpr std::size_t kLongestOutput = 64 << 20;
    const std::optional<Expected> expected = answer(input);
    CheckFailure failure{{}, tests_.text(input), expected ? std::optional(expected->text) : std::nullopt};
    const double limit = options_.seconds_per_run.value_or(
        std::min(3 + static_cast<double>(failure.input.size()) / 1e5, 10.0));
    failure.run =
        run_program(options_.command, failure.input, std::min(limit == 0 ? HUGE_VAL : limit, most_seconds),
                    expected ? 2 * expected->text.size() + (1 << 20) : kLongestOutput, budget_);
    seconds_in_runs_ += failure.run.seconds;
    const std::optional<std::size_t> wrong =
        expected ? wrong_case(input, *expected, failure.run.output) : std::nullopt;
    if (wrong || failure.run.ending != Ending::exited)
      return Failed{input, wrong.value_or(input.size() - 1), std::move(failure)};
    slowest_pass_ = std::max(slowest_pass_, failure.run.seconds);
    return std::nullopt;
  }

  void shrink_failure(Failed& smallest, CheckResult& result) {
    constexpr double kShrinkSeconds = 8;
    const Failed first = smallest;
    const Ending ending = first.failure.run.ending;
    // Waiting out the whole limit for each smaller input would take minutes.
    const double most_seconds =
        0.25 + 4 * std::max(slowest_pass_, ending == Ending::hung ? 0 : first.failure.run.seconds);
    const double end = seconds_in_runs_ + kShrinkSeconds + 20 * std::min(slowest_pass_, 1.0);
    std::size_t runs = 0;
    const auto still_fails = [&](const Input& input) {
      if (++runs > tuning::kShrinkingRuns || seconds_in_runs_ > end) throw LimitError("");
      std::optional<Failed> failed = attempt(input, most_seconds);
      if (!failed || failed->failure.run.ending != ending) return false;
      smallest = std::move(*failed);
      return true;
    };
    // However this ends, the smallest input so far stands.
    is_in_reach(tuning::kShrinking, budget_, [&] {
      if (Input alone{first.input[first.wrong_case]}; first.input.size() > 1 && tests_.make_valid(alone))
        still_fails(alone);
      shrink(tests_, smallest.input, budget_, still_fails);
    });
    if (seconds_in_runs_ > end)
      result.remarks.push_back(tr("The program is slow, so the search for a smaller input was cut short."));
    if (ending == Ending::hung && smallest.input != first.input)
      smallest = attempt(smallest.input, HUGE_VAL).value_or(first);
  }

  void analyse(const Case& one, CheckResult& result) {
    is_in_reach(tuning::kAnalysisOfFailure, budget_, [&] {
      std::optional<std::pair<Position, bool>> asked = tests_.position(one);
      if (!asked) return;
      Position& position = asked->first;
      const Question question{.misere = asked->second, .max_moves = 5};
      Verdict verdict = solve(position, question, budget_);
      std::string explanation = explain(position, question, verdict, budget_);
      result.analysis.emplace(Answer{std::move(position), std::move(verdict), std::move(explanation)},
                              question.misere);
    });
  }

  Tests& tests_;
  const CheckOptions& options_;
  Budget& budget_;
  std::optional<Failed> failed_;
  double slowest_pass_ = 0;
  /// As the runner has measured them.
  double seconds_in_runs_ = 0;
  std::vector<std::string> written_;
};

}  // namespace

CheckResult check(Problem& problem, std::unique_ptr<CaseLaw> law, const CheckOptions& options) {
  const std::string own_law = law ? law->formula->program().source.name : "";
  std::string why_no_law;
  if (!law && options.conjectures) law = CaseLaw::find(problem, why_no_law);
  if (law || options.conjectures) problem.case_game.forget();
  const bool has_law = law != nullptr;
  Tests tests(problem, std::move(law));
  Checker checker(tests, options, problem.budget);
  try {
    CheckResult result = checker.run();
    Referee& referee = tests.referee;
    CheckBasis& basis = result.basis.emplace(referee.basis(result.failed_case));
    if (!has_law) basis.why_no_law = why_no_law;
    if (referee.least_out_of_reach)
      basis.least_out_of_reach = in_a_line(text_of(*referee.least_out_of_reach, problem.layout));
    if (!referee.first_error.empty())
      result.remarks.push_back(
          tr("Some larger cases have no answer, since the rules fail on them: {}", referee.first_error));
    return result;
  } catch (const LawRefuted& refuted) {
    checker.remove_kept_files();
    if (!own_law.empty())
      throw Refuted(
          tr("{}: the formula gives the wrong output for the case {}", own_law, in_a_line(refuted.input)));
    CheckOptions exact = options;
    exact.conjectures = false;
    CheckResult again = check(problem, nullptr, exact);
    again.basis.value().why_no_law = tr("the law that fitted is wrong on a case that the search solved");
    return again;
  }
}

std::optional<std::string> check_beyond_limits(Problem& wider, const CheckOptions& options) {
  constexpr std::size_t kWiderInputs = 12;
  CheckOptions unkept = options;
  unkept.keep_in.reset();
  Tests tests(wider, nullptr);
  const std::optional<CheckFailure> failure = Checker(tests, unkept, wider.budget).run(kWiderInputs).failure;
  if (!failure) return std::nullopt;
  if (failure->run.ending != Ending::exited)
    return tr("Beyond the problem's known limits, on the input {}, the program {}.",
              in_a_line(failure->input), failure->run.cause);
  return tr("Beyond the problem's known limits, on the input {}, the program prints {} in place of {}.",
            in_a_line(failure->input), in_a_line(failure->run.output), in_a_line(failure->expected.value()));
}

}  // namespace nimber
