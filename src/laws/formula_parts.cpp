#include "laws/formula_parts.hpp"

#include <absl/strings/str_replace.h>
#include <set>

#include "laws/compiled_formula.hpp"
#include "model/field_range.hpp"

namespace nimber {
namespace {

/// `loses or (keeps and usual)`, without the parts that are empty or say nothing.
Formula loss_condition(const Formula& loses, const Formula& keeps, const Formula& usual) {
  const Formula rest = usual.is(0)            ? Formula()
                       : usual.is(1) && keeps ? keeps
                                              : joined("and", std::array{keeps, usual});
  return loses || rest ? joined("or", std::array{loses, rest}) : 0;
}

}  // namespace

Formula linear_sum(const std::vector<Addend>& addends) {
  Formula sum;
  for (const auto& [coefficient, factor] : addends) {
    if (coefficient == 0) continue;
    const std::int64_t shown = sum ? std::abs(coefficient) : coefficient;
    const Formula term = !factor      ? shown
                         : shown == 1 ? factor
                                      : Formula::of(shown == -1 ? "-{1}" : "{0}*{1}", shown, factor);
    sum = sum ? Formula::of(coefficient < 0 ? "{} - {}" : "{} + {}", sum, term) : term;
  }
  return sum ? sum : 0;
}

Formula joined(std::string_view operation, std::span<const Formula> parts) {
  Formula all;
  std::set<std::string> said;
  for (const Formula& part : parts) {
    if (!part || (operation == "and" && !part.has_call() && !said.insert(part.text()).second)) continue;
    all = all ? Formula::of(fmt::format("{{}} {} {{}}", operation), all, part) : part;
  }
  return all;
}

Formula chosen(Quantity subject, const Formula& test, const Formula& opposite, const Formula& yes,
               const Formula& no) {
  if (subject == Quantity::winner && yes.is(1)) return loss_condition(test, {}, no);
  if (subject == Quantity::winner && yes.is(0)) return loss_condition({}, opposite, no);
  if (subject == Quantity::winner && (no.is(0) || no.is(1))) return chosen(subject, opposite, test, no, yes);
  return Formula::of("{} if {} else {}", yes, test, no);
}

int highest_exponent(std::int64_t base) {
  int exponent = 0;
  for (Integer next = base; next <= INT64_MAX; next *= base) ++exponent;
  return exponent;
}

Formula counter_beside(const Formula& variable) { return Formula::name(variable.text() == "k" ? "j" : "k"); }

std::string free_name(std::string wanted, const Vocabulary& variables) {
  while (std::ranges::count(variables.coordinates, wanted) > 0 || variables.constants.contains(wanted))
    wanted += wanted.back();
  return wanted;
}

std::string string_literal(WordRow characters) {
  return '"' + absl::StrReplaceAll(text_of(characters), {{"\\", "\\\\"}, {"\"", "\\\""}}) + '"';
}

std::vector<Formula> likely_letters(const Vocabulary& variables) {
  constexpr std::size_t kMostLetters = 4;
  std::vector<Formula> literals;
  for (const Word letter : letters_of(variables)) {
    if (literals.size() < kMostLetters) literals.push_back(Formula::parse(string_literal({&letter, 1})));
  }
  return literals;
}

Formula among(const Formula& number, std::span<const std::int64_t> numbers, bool is_negated) {
  constexpr std::size_t kShortestRange = 4;
  constexpr std::size_t kMostRanges = 50;
  if (numbers.empty()) return {};
  if (numbers.size() == 1) return Formula::of(is_negated ? "{} != {}" : "{} == {}", number, numbers[0]);
  std::vector<Formula> ranges;
  for (std::size_t first = 0, end = 0; first < numbers.size() && ranges.size() <= kMostRanges; first = end) {
    for (end = first + 1; end < numbers.size() && numbers[end] == numbers[end - 1] + 1;) ++end;
    ranges.push_back(numbers[first] == 0 ? Formula::of(is_negated ? "{} >= {}" : "{} < {}", number, end)
                     : end == first + 1  ? among(number, numbers.subspan(first, 1), is_negated)
                                         : Formula::of(is_negated ? "{} not in {}..{}" : "{} in {}..{}",
                                                       number, numbers[first], numbers[end - 1]));
  }
  const bool are_ranges_shorter =
      ranges.size() == 1
          ? numbers[0] == 0 || numbers.size() >= kShortestRange
          : ranges.size() <= kMostRanges && numbers.size() >= 2 * kShortestRange * ranges.size();
  if (are_ranges_shorter) return joined(is_negated ? "and" : "or", ranges);
  return Formula::of(is_negated ? "{} not in {}" : "{} in {}", number, Formula::list(numbers));
}

Formula with_exceptions(Quantity subject, const Formula& heap, const Formula& usual,
                        std::span<const std::int64_t> wrong_at, std::span<const std::int64_t> right) {
  constexpr std::size_t kFewChoices = 3;
  if (wrong_at.empty()) return usual;
  std::map<std::int64_t, std::vector<std::int64_t>, std::greater<>> heaps_with;
  for (const std::int64_t at : wrong_at) heaps_with[right[at]].push_back(at);
  if (subject == Quantity::winner)
    return loss_condition(among(heap, heaps_with[1]), among(heap, heaps_with[0], true), usual);
  if (const std::size_t end = wrong_at.back() + 1; heaps_with.size() > kFewChoices)
    return Formula::of("{0}[{1}] if {1} < {2} else {3}", Formula::list(right.first(end)), heap, end, usual);
  Formula whole = usual;
  for (const auto& [value, heaps] : heaps_with)
    whole = Formula::of("{} if {} else {}", value, among(heap, heaps), whole);
  return whole;
}

std::vector<std::vector<std::int64_t>> cells_missed(const Sample& sample, const Formula& written) {
  const bool is_line = sample.is_line();
  const auto side = static_cast<std::int64_t>(std::min<std::size_t>(sample.side, is_line ? 4096 : 64));
  CompiledFormula formula(written.text(), {sample.names}, sample.budget);
  std::vector<std::vector<std::int64_t>> missed;
  for (std::int64_t i = 0; i < (is_line ? side : side * side); ++i) {
    std::vector<std::int64_t> at = is_line ? std::vector{i} : std::vector{i / side, i % side};
    const std::int64_t right =
        formula_value_of(sample.subject, is_line ? sample.cells[i] : sample.at(at[0], at[1]));
    const std::optional<Word> got = formula.number_at(at);
    if (!got || (sample.subject == Quantity::winner ? (*got != 0) != (right != 0) : *got != right))
      missed.push_back(std::move(at));
  }
  return missed;
}

Formula corrected_by(const Sample& sample, const Formula& usual) {
  if (!usual) return {};
  std::vector<std::int64_t> wrong_at;
  for (const std::vector<std::int64_t>& at : cells_missed(sample, usual)) wrong_at.push_back(at[0]);
  if (wrong_at.empty()) return usual;
  if (wrong_at.back() >= std::min<std::int64_t>(sample.fitted(), 512)) return {};
  std::vector<std::int64_t> right;
  for (const std::int64_t cell : sample.cells.first(wrong_at.back() + 1))
    right.push_back(formula_value_of(sample.subject, cell));
  return with_exceptions(sample.subject, sample.axis(0), usual, wrong_at, right);
}

Formula with_winner_flipped(const Formula& a, const Formula& b, const Formula& usual,
                            const std::vector<std::array<std::int64_t, 2>>& cells,
                            absl::FunctionRef<bool(std::int64_t, std::int64_t)> usually_loses) {
  std::array<std::vector<Formula>, 2> tests;
  for (const auto& [x, y] : cells) {
    const bool is_mirrored = x != y && std::ranges::count(cells, std::array{y, x}) > 0 &&
                             usually_loses(x, y) == usually_loses(y, x);
    if (is_mirrored && x > y) continue;
    tests[usually_loses(x, y) ? 0 : 1].push_back(
        Formula::of(x == y        ? "{0} == {1} == {2}"
                    : is_mirrored ? "min({0}, {1}) == {2} and max({0}, {1}) == {3}"
                                  : "{0} == {2} and {1} == {3}",
                    a, b, x, y));
  }
  return loss_condition(joined("or", tests[1]), Formula::of("not {}", joined("or", tests[0])), usual);
}

}  // namespace nimber
