#include "report/report.hpp"

#include <absl/strings/str_split.h>

#include "report/json_writer.hpp"

namespace nimber {
namespace {

std::string_view verdict_name(const Run& run) {
  static constexpr std::array<std::string_view, 5> kNames{"wrong answer", "crash", "hang", "output flood",
                                                          "cannot start"};
  return run.ending == Ending::exited && !run.has_read_input ? "input not read"
                                                             : kNames[static_cast<std::size_t>(run.ending)];
}

std::string headline(const Run& run) {
  if (run.ending != Ending::exited) return tr("The program {}.", run.cause);
  return run.has_read_input ? tr("Wrong answer.")
                            : tr("The program never reads its input from standard input.");
}

/// Writes the start of a text, indented.
void write_excerpt(std::string_view title, const std::string& text, Output& out) {
  constexpr std::size_t kMostLines = 20;
  constexpr std::size_t kLongestLine = 200;
  out.line("\n" + tr("{}:", title));
  std::vector<std::string> lines = absl::StrSplit(text, absl::MaxSplits('\n', kMostLines));
  if (lines.back().empty()) lines.pop_back();
  if (lines.empty()) out.line(tr("  (nothing)"));
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line =
        i < kMostLines ? std::string_view(lines[i]).substr(0, lines[i].find_last_not_of('\r') + 1) : "...";
    out.line(fmt::format("  {}{}", printable(line.substr(0, kLongestLine)),
                         line.size() > kLongestLine ? "..." : ""));
  }
}

void write_analysis(const CaseAnalysis& analysis, Output& out, Budget& budget) {
  out.line(fmt::format("nimber solve {}{}", analysis.misere ? "--misere " : "",
                       analysis.answer.position.text(Detail::brief)));
  write_answer(analysis.answer, out, budget);
}

/// What the check could not cover.
std::string gaps_in_words(const CheckResult& result, const CheckBasis& basis) {
  if (basis.out_of_reach == 0) return "";
  const std::string reason = basis.why_no_law.empty()
                                 ? tr("{} answers them from a law, if one fits", control("--conjecture"))
                                 : basis.why_no_law;
  const std::string untried =
      tr("Not covered: {} had no answer in reach, such as {}; {}.",
         counted(basis.out_of_reach, "{} case", "{} cases"), basis.least_out_of_reach, reason);
  if (result.unanswered == 0) return "\n" + untried;
  const std::string inputs = counted(result.unanswered, "{} larger input", "{} larger inputs");
  return fmt::format("\n{}\n{}", untried,
                     result.has_program ? tr("{} of such cases could show only a crash or a hang.", inputs)
                                        : tr("{} of such cases had to be left out.", inputs));
}

std::string basis_in_words(const CheckResult& result) {
  const CheckBasis& basis = result.basis.value();
  if (result.failure)
    return basis.premise
               ? tr("Conjectured, not proved: the expected answer rests on {}", basis.premise->in_words())
               : "";
  const std::string answers =
      basis.premise ? tr("Conjectured, not proved: the search reached {}, and the other answers rest on {}",
                         basis.exact_extent, basis.premise->in_words())
      : basis.out_of_reach > 0
          ? tr("The answers are exact, and reach {}.", basis.exact_extent)
          : tr("Every answer is exact. The cases are a sample of those with {}.", basis.exact_extent);
  return answers + gaps_in_words(result, basis);
}

void write_basis(const CheckResult& result, Output& out) {
  const std::string text = result.basis ? basis_in_words(result) : "";
  if (!text.empty()) (result.failure ? out << '\n' : out).line(text);
}

}  // namespace

void write_check(const CheckResult& result, Output& out, Budget& budget) {
  if (!result.failure) {
    const std::string cases = counted(result.cases, "{} case", "{} cases");
    const std::string inputs = counted(result.inputs, "{} input", "{} inputs");
    out.line(result.has_program ? tr("Passed all {} in {}.", cases, inputs)
                                : tr("Wrote {} in {}.", cases, inputs));
    write_basis(result, out);
    for (const std::string& remark : result.remarks) out.line(tr("Remark: {}", remark));
    return;
  }
  const auto& [run, input, expected] = *result.failure;
  out.line(headline(run));
  if (run.ending == Ending::not_started) return;
  write_excerpt(tr("Input"), input, out);
  if (expected) write_excerpt(tr("Expected"), *expected, out);
  write_excerpt(tr("Got"), run.output, out);
  if (run.ending == Ending::crashed && !run.errors.empty())
    write_excerpt(tr("Standard error"), run.errors, out);
  write_basis(result, out);
  if (result.analysis) write_analysis(*result.analysis, out << '\n', budget);
}

void write_check_json(const CheckResult& result, Output& out, Budget& budget) {
  constexpr std::size_t kFloodKept = 4096;
  JsonWriter json(out);
  json.open('{').key("passed").boolean(!result.failure);
  if (result.failure) {
    const auto& [run, input, expected] = *result.failure;
    json.key("verdict").string(verdict_name(run)).key("text").string(headline(run));
    json.key("input").string(input).key("expected");
    expected ? json.string(*expected) : json.null();
    json.key("got").string(run.ending == Ending::flooded ? run.output.substr(0, kFloodKept) : run.output);
  }
  if (result.analysis) {
    const auto write = [&](Output& text) { write_analysis(*result.analysis, text, budget); };
    json.key("explanation").string(written_by(write));
  }
  if (result.basis) {
    json.certainty(!result.basis->premise);
    if (const std::string text = basis_in_words(result); !text.empty()) json.key("basis").string(text);
    json.key("out_of_reach").number(result.basis->out_of_reach);
    json.key("unanswered").number(result.unanswered);
  }
  json.list_if_any("remarks", result.remarks);
  json.key("inputs").number(result.inputs).key("cases").number(result.cases).close('}');
}

}  // namespace nimber
