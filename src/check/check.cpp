#include "check/check.hpp"

#include <absl/strings/str_split.h>

#include <cmath>
#include <filesystem>

#include "check/generate.hpp"
#include "check/shrink.hpp"

namespace nimber {
namespace {

/// Without white space at the ends of lines, or blank lines at the end.
std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines = absl::StrSplit(text, '\n');
  for (std::string& line : lines) absl::StripTrailingAsciiWhitespace(&line);
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

class Checker {
 public:
  Checker(const Problem& problem, const CheckOptions& options, Budget& budget)
      : problem_(problem), options_(options), budget_(budget), context_(budget) {}

  CheckResult run(std::size_t most_inputs = SIZE_MAX) {
    CheckResult result{.has_program = !options_.command.empty()};
    if (options_.keep_in) std::filesystem::create_directories(*options_.keep_in);
    for (const Input& input : generate_inputs(problem_, options_.seed, context_)) {
      ++result.inputs;
      budget_.report("cases", result.cases += input.size());
      if (options_.keep_in) keep(*options_.keep_in, result.inputs, input);
      if (result.has_program && !failed_) failed_ = attempt_fairly(input, result);
      if ((failed_ && !options_.keep_in) || result.inputs == most_inputs) break;
    }
    if (!failed_) return result;
    if (failed_->failure.run.ending != Ending::not_started) {
      shrink_failure(*failed_);
      analyse(failed_->input[failed_->wrong_case], result);
    }
    result.failure = std::move(failed_->failure);
    return result;
  }

 private:
  struct Failed {
    Input input;
    std::size_t wrong_case;
    CheckFailure failure;
  };

  /// The right output, and where each case's part of it ends.
  std::string answer(const Input& input, std::vector<std::size_t>& ends) {
    std::string text;
    Output out([&](std::string_view piece) { text += piece; });
    for (const Case& one : input) {
      problem_.answer(one, context_, out);
      out.flush();
      ends.push_back(text.size());
    }
    return text;
  }

  void keep(const std::filesystem::path& folder, std::size_t number, const Input& input) {
    std::vector<std::size_t> ends;
    for (const auto& [ending, text] :
         {std::pair("in", input_text(problem_.layout, input)), std::pair("out", answer(input, ends))}) {
      const std::string path = folder / fmt::format("{:03}.{}", number, ending);
      if (std::filesystem::exists(path) && read_text(file_source(path), text.size()) != text) {
        throw InputError(
            fmt::format("{} exists and holds something else; give --keep a new folder", printable(path)));
      }
      write_file(path, text);
    }
  }

  /// How many lines from the start of `got` are a right output for the case, if any are.
  std::optional<std::size_t> right_lines(const Case& one, const std::string& expected,
                                         std::span<const std::string> got) {
    std::vector<std::string> forms;
    if (problem_.print_variant != nullptr)
      forms.push_back(written_by([&](Output& out) { problem_.print_variant(one, context_, out); }));
    forms.push_back(expected);
    for (const std::string& form : forms) {
      std::vector<std::string> right = lines_of(form);
      if (got.size() < right.size()) continue;
      std::vector<std::string> own(got.begin(), got.begin() + std::ssize(right));
      const auto ordered = static_cast<std::ptrdiff_t>(
          problem_.ordered_lines != nullptr ? problem_.ordered_lines(one) : right.size());
      std::sort(right.begin() + ordered, right.end());
      std::sort(own.begin() + ordered, own.end());
      if (own == right) return right.size();
    }
    return std::nullopt;
  }

  /// The lightest case with a wrong answer. Once lines go missing or astray, only the first can be told.
  std::optional<std::size_t> wrong_case(const Input& input, const std::string& expected,
                                        std::span<const std::size_t> ends, const std::string& output) {
    const std::vector<std::string> lines = lines_of(output);
    const bool is_aligned = lines.size() == lines_of(expected).size();
    std::optional<std::size_t> wrong;
    std::span<const std::string> got = lines;
    for (std::size_t i = 0, start = 0; i < input.size(); start = ends[i++]) {
      const std::string right = expected.substr(start, ends[i] - start);
      const std::optional<std::size_t> count = right_lines(input[i], right, got);
      if (!count && !is_aligned) return i;
      if (!count &&
          (!wrong || weight(problem_.layout, {&input[i], 1}) < weight(problem_.layout, {&input[*wrong], 1})))
        wrong = i;
      got = got.subspan(std::min(got.size(), count ? *count : lines_of(right).size()));
    }
    return wrong || got.empty() ? wrong : input.size() - 1;
  }

  /// Where the statement does not say how many cases an input has, a program need only be in time on a few.
  std::optional<Failed> attempt_fairly(const Input& input, CheckResult& result) {
    constexpr std::size_t kFewCases = 10;
    constexpr double kSecondsForPieces = 5;
    if (problem_.layout.bounds_cases() || input.size() <= kFewCases) return attempt(input, HUGE_VAL);
    const bool is_known_slow = !result.remarks.empty();
    if (!is_known_slow) {
      std::optional<Failed> failed = attempt(input, HUGE_VAL);
      if (!failed || failed->failure.run.ending != Ending::hung) return failed;
    }
    const double start = budget_.elapsed();
    std::size_t done = 0;
    for (; done < input.size() && budget_.elapsed() - start < (is_known_slow ? 1 : 4) * kSecondsForPieces;
         done += kFewCases) {
      const auto piece = std::span(input).subspan(done, std::min(kFewCases, input.size() - done));
      if (std::optional<Failed> failed = attempt({piece.begin(), piece.end()}, HUGE_VAL)) return failed;
    }
    result.cases -= input.size() - std::min(done, input.size());
    if (!is_known_slow) {
      result.remarks.push_back(fmt::format(
          "The program is too slow for {} cases in one input, but the statement gives no limit on "
          "their number. From there on it got {} at a time.",
          input.size(), kFewCases));
    }
    return std::nullopt;
  }

  std::optional<Failed> attempt(const Input& input, double most_seconds) {
    std::vector<std::size_t> ends;
    CheckFailure failure{{}, input_text(problem_.layout, input), answer(input, ends)};
    const double limit = options_.seconds_per_run.value_or(
        std::min(3 + static_cast<double>(failure.input.size()) / 1e5, 10.0));
    failure.run =
        run_program(options_.command, failure.input, std::min(limit == 0 ? HUGE_VAL : limit, most_seconds),
                    2 * failure.expected.size() + (1 << 20), budget_);
    const std::optional<std::size_t> wrong = wrong_case(input, failure.expected, ends, failure.run.output);
    if (wrong || failure.run.ending != Ending::exited)
      return Failed{input, wrong.value_or(input.size() - 1), std::move(failure)};
    slowest_pass_ = std::max(slowest_pass_, failure.run.seconds);
    return std::nullopt;
  }

  void shrink_failure(Failed& smallest) {
    constexpr double kShrinkSeconds = 8;
    const Failed first = smallest;
    const Ending ending = first.failure.run.ending;
    // Waiting out the whole limit for each smaller input would take minutes.
    const double most_seconds =
        0.25 + 4 * std::max(slowest_pass_, ending == Ending::hung ? 0 : first.failure.run.seconds);
    const auto still_fails = [&](const Input& input) {
      std::optional<Failed> failed = attempt(input, most_seconds);
      if (!failed || failed->failure.run.ending != ending) return false;
      smallest = std::move(*failed);
      return true;
    };
    try {
      const Budget::Deadline deadline(budget_, kShrinkSeconds + 20 * std::min(slowest_pass_, 1.0));
      if (first.input.size() > 1) still_fails({first.input[first.wrong_case]});
      shrink(problem_, smallest.input, context_, still_fails);
    } catch (const LimitError&) {  // NOLINT(bugprone-empty-catch): the smallest so far stands
    }
    if (ending == Ending::hung && smallest.input != first.input)
      smallest = attempt(smallest.input, HUGE_VAL).value_or(first);
  }

  void analyse(const Case& one, CheckResult& result) {
    const std::size_t questions = problem_.game.question_count(one);
    if (questions == 0) return;
    try {
      const Budget::Deadline deadline(budget_, Limits().seconds);
      Position position = problem_.game.position(one, questions - 1, context_);
      const Question question{.misere = problem_.game.misere, .max_moves = 5};
      Verdict verdict = solve(position, question, budget_);
      std::string explanation = explain(position, question, verdict, budget_);
      result.analysis.emplace(Answer{std::move(position), std::move(verdict), std::move(explanation)},
                              question.misere);
    } catch (const LimitError&) {
      result.analysis.reset();
    }
  }

  const Problem& problem_;
  const CheckOptions& options_;
  Budget& budget_;
  JudgeContext context_;
  std::optional<Failed> failed_;
  double slowest_pass_ = 0;
};

}  // namespace

CheckResult check(const Problem& problem, const CheckOptions& options, Budget& budget) {
  constexpr std::size_t kWiderInputs = 8;
  CheckResult result = Checker(problem, options, budget).run();
  if (result.failure || !result.has_program || problem.wider_blocks.empty()) return result;
  Problem wider = problem;
  wider.layout.blocks = problem.wider_blocks;
  CheckOptions unkept = options;
  unkept.keep_in.reset();
  if (const std::optional<CheckFailure> failure = Checker(wider, unkept, budget).run(kWiderInputs).failure) {
    const auto in_a_line = [](const std::string& text) {
      return quote(fmt::to_string(fmt::join(lines_of(text), " / ")));
    };
    result.remarks.push_back(fmt::format(
        "Beyond the problem's known limits, on the input {}, the program {}.", in_a_line(failure->input),
        failure->run.ending != Ending::exited
            ? failure->run.cause
            : fmt::format("prints {} in place of {}", in_a_line(failure->run.output),
                          in_a_line(failure->expected))));
  }
  return result;
}

}  // namespace nimber
