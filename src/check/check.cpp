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

  CheckResult run() {
    CheckResult result{.has_program = !options_.command.empty()};
    if (options_.keep_in) std::filesystem::create_directories(*options_.keep_in);
    for (const Input& input : generate_inputs(problem_, options_.seed, context_)) {
      ++result.inputs;
      budget_.report("cases", result.cases += input.size());
      if (options_.keep_in) keep(*options_.keep_in, result.inputs, input);
      if (result.has_program && !failed_) failed_ = attempt(input, HUGE_VAL);
      if (failed_ && !options_.keep_in) break;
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

  /// The lightest case with a wrong answer. Once lines go missing or astray, only the first can be told.
  std::optional<std::size_t> wrong_case(const Input& input, const std::string& expected,
                                        std::span<const std::size_t> ends, const std::string& output) {
    const std::vector<std::string> got = lines_of(output);
    const bool is_aligned = got.size() == lines_of(expected).size();
    std::optional<std::size_t> wrong;
    auto at = got.begin();
    for (std::size_t i = 0, start = 0; i < input.size(); start = ends[i++]) {
      const std::vector<std::string> right = lines_of(expected.substr(start, ends[i] - start));
      if (got.end() - at < std::ssize(right)) return wrong.value_or(i);
      const auto ordered = problem_.ordered_lines != nullptr
                               ? static_cast<std::ptrdiff_t>(problem_.ordered_lines(input[i]))
                               : std::ssize(right);
      std::vector<std::string> free_right(right.begin() + ordered, right.end());
      std::vector<std::string> free_got(at + ordered, at + std::ssize(right));
      std::ranges::sort(free_right);
      std::ranges::sort(free_got);
      const bool is_right = std::equal(at, at + ordered, right.begin()) && free_right == free_got;
      if (!is_right && !is_aligned) return i;
      if (!is_right &&
          (!wrong || weight(problem_.layout, {&input[i], 1}) < weight(problem_.layout, {&input[*wrong], 1})))
        wrong = i;
      at += std::ssize(right);
    }
    return wrong || is_aligned ? wrong : input.size() - 1;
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
  return Checker(problem, options, budget).run();
}

}  // namespace nimber
