#include "laws/expression.hpp"

#include <absl/strings/str_replace.h>

#include <algorithm>
#include <map>

#include "core/text.hpp"
#include "laws/formula.hpp"

namespace nimber {
namespace {

bool is_in_name(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

std::string bracketed_if(bool is_needed, std::string_view text) {
  return is_needed ? fmt::format("({})", text) : std::string(text);
}

/// `loses or (keeps and usual)`, without the parts that are empty or say nothing.
std::string loss_condition(const std::string& loses, const std::string& keeps, std::string_view usual) {
  const std::string rest = usual == "0"    ? ""
                           : keeps.empty() ? std::string(usual)
                           : usual == "1"  ? keeps
                                           : keeps + " and " + as_condition(usual);
  if (loses.empty() || rest.empty()) return loses.empty() && rest.empty() ? "0" : loses + rest;
  return loses + " or " + bracketed_if(has_outside(rest, {" if "}), rest);
}

}  // namespace

bool has_outside(std::string_view text, std::initializer_list<std::string_view> marks) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') {
      for (++i; i + 1 < text.size() && text[i] != '"';) i += text[i] == '\\' ? 2 : 1;
      continue;
    }
    depth += text[i] == '(' || text[i] == '[' ? 1 : text[i] == ')' || text[i] == ']' ? -1 : 0;
    if (depth == 0 &&
        std::ranges::any_of(marks, [&](std::string_view mark) { return text.substr(i).starts_with(mark); }))
      return true;
  }
  return false;
}

std::string bracketed(std::string_view expression) {
  return bracketed_if(has_outside(expression, {" ", "*", "-"}), expression);
}

std::string as_condition(std::string_view expression) {
  return bracketed_if(has_outside(expression, {" if ", " or "}), expression);
}

std::string chosen(Quantity subject, std::string_view test, std::string_view opposite, std::string_view yes,
                   std::string_view no) {
  if (subject == Quantity::winner && yes == "1") return loss_condition(std::string(test), "", no);
  if (subject == Quantity::winner && yes == "0") return loss_condition("", std::string(opposite), no);
  return fmt::format("{} if {} else {}", bracketed_if(has_outside(yes, {" if ", " or ", " and "}), yes), test,
                     no);
}

std::string substituted(std::string_view expression, std::string_view name, std::string_view replacement) {
  std::string text;
  for (std::size_t at = 0; at < expression.size();) {
    const std::string_view rest = expression.substr(at);
    const std::string_view token =
        rest.substr(0, std::max<std::size_t>(std::ranges::find_if_not(rest, is_in_name) - rest.begin(), 1));
    const char before = at == 0 ? '(' : expression[at - 1];
    const char after = token.size() == rest.size() ? ')' : rest[token.size()];
    const bool stands_alone =
        (before == '(' || before == '[') && (after == ')' || after == ']' || after == ',');
    text += token != name || after == '(' ? std::string(token)
            : stands_alone                ? std::string(replacement)
                                          : bracketed(replacement);
    at += token.size();
  }
  return text;
}

std::string_view counter_beside(std::string_view name) { return name == "k" ? "j" : "k"; }

std::string free_name(std::string wanted, const Vocabulary& variables) {
  while (std::ranges::count(variables.coordinates, wanted) > 0 || variables.constants.contains(wanted))
    wanted += wanted.back();
  return wanted;
}

std::string string_literal(WordRow characters) {
  return '"' + absl::StrReplaceAll(text_of(characters), {{"\\", "\\\\"}, {"\"", "\\\""}}) + '"';
}

std::string list_text(std::span<const std::int64_t> numbers) {
  // Without spaces, a long one may still fit on a command line.
  return fmt::format("[{}]", fmt::join(numbers, numbers.size() < 5000 ? ", " : ","));
}

std::string among(std::string_view expression, std::span<const std::int64_t> numbers, bool is_negated) {
  if (numbers.empty()) return "";
  if (numbers.size() == 1) return fmt::format("{} {} {}", expression, is_negated ? "!=" : "==", numbers[0]);
  constexpr std::size_t kShortestRange = 4;
  std::vector<std::string> ranges;
  for (std::size_t first = 0, end = 0; first < numbers.size() && ranges.size() <= 50; first = end) {
    for (end = first + 1; end < numbers.size() && numbers[end] == numbers[end - 1] + 1;) ++end;
    ranges.push_back(numbers[first] == 0 ? fmt::format("{} {} {}", expression, is_negated ? ">=" : "<", end)
                     : end == first + 1  ? among(expression, numbers.subspan(first, 1), is_negated)
                                         : fmt::format("{} {}in {}..{}", expression, is_negated ? "not " : "",
                                                       numbers[first], numbers[end - 1]));
  }
  const bool are_ranges_shorter =
      ranges.size() == 1 ? numbers[0] == 0 || numbers.size() >= kShortestRange
                         : ranges.size() <= 50 && numbers.size() >= 2 * kShortestRange * ranges.size();
  if (are_ranges_shorter) return fmt::to_string(fmt::join(ranges, is_negated ? " and " : " or "));
  return fmt::format("{} {}in {}", expression, is_negated ? "not " : "", list_text(numbers));
}

std::string with_exceptions(Quantity subject, std::string_view name, std::string_view usual,
                            std::span<const std::int64_t> wrong_at, std::span<const std::int64_t> right) {
  constexpr std::size_t kFewChoices = 3;
  if (wrong_at.empty()) return std::string(usual);
  std::map<std::int64_t, std::vector<std::int64_t>> heaps_with;
  for (const std::int64_t heap : wrong_at) heaps_with[right[heap]].push_back(heap);
  if (subject == Quantity::winner)
    return loss_condition(among(name, heaps_with[1]), among(name, heaps_with[0], true), usual);
  if (heaps_with.size() > kFewChoices)
    return fmt::format("{0}[{1}] if {1} < {2} else {3}", list_text(right.first(wrong_at.back() + 1)), name,
                       wrong_at.back() + 1, usual);
  std::string text;
  for (const auto& [value, heaps] : heaps_with)
    text += fmt::format("{} if {} else ", value, among(name, heaps));
  return text.append(usual);
}

std::vector<std::vector<std::int64_t>> cells_missed(const Sample& sample, const std::string& expression) {
  const bool is_line = sample.names.size() == 1;
  const auto side = static_cast<std::int64_t>(std::min<std::size_t>(sample.side, is_line ? 4096 : 64));
  CompiledFormula formula(expression, {sample.names}, sample.budget);
  std::vector<std::vector<std::int64_t>> missed;
  for (std::int64_t i = 0; i < (is_line ? side : side * side); ++i) {
    std::vector<std::int64_t> at = is_line ? std::vector{i} : std::vector{i / side, i % side};
    const std::int64_t right = said_of(sample.subject, is_line ? sample.cells[i] : sample.at(at[0], at[1]));
    const std::optional<Word> got = formula.number_at(at);
    if (!got || (sample.subject == Quantity::winner ? (*got != 0) != (right != 0) : *got != right))
      missed.push_back(std::move(at));
  }
  return missed;
}

std::string held_to_line(const Sample& sample, const std::string& usual) {
  if (usual.empty()) return "";
  std::vector<std::int64_t> wrong_at;
  for (const std::vector<std::int64_t>& at : cells_missed(sample, usual)) wrong_at.push_back(at[0]);
  if (wrong_at.empty()) return usual;
  if (wrong_at.back() >= std::min<std::int64_t>(sample.fitted(), 512)) return "";
  std::vector<std::int64_t> right;
  for (const std::int64_t cell : sample.cells.first(wrong_at.back() + 1))
    right.push_back(said_of(sample.subject, cell));
  return with_exceptions(sample.subject, sample.names[0], usual, wrong_at, right);
}

std::string with_winner_turned(const std::vector<std::string>& names, std::string_view usual,
                               const std::vector<std::array<std::int64_t, 2>>& cells,
                               absl::FunctionRef<bool(std::int64_t, std::int64_t)> usually_loses) {
  std::array<std::vector<std::string>, 2> tests;
  for (const auto& [a, b] : cells) {
    const bool is_mirrored = a != b && std::ranges::count(cells, std::array{b, a}) > 0 &&
                             usually_loses(a, b) == usually_loses(b, a);
    if (is_mirrored && a > b) continue;
    tests[usually_loses(a, b) ? 0 : 1].push_back(
        a == b        ? fmt::format("{} == {} == {}", names[0], names[1], a)
        : is_mirrored ? fmt::format("min({0}, {1}) == {2} and max({0}, {1}) == {3}", names[0], names[1], a, b)
                      : fmt::format("{} == {} and {} == {}", names[0], a, names[1], b));
  }
  return loss_condition(fmt::to_string(fmt::join(tests[1], " or ")),
                        tests[0].empty() ? "" : fmt::format("not ({})", fmt::join(tests[0], " or ")), usual);
}

}  // namespace nimber
