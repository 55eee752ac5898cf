// Puts a digit law into words, where it is one that people know. The equations are found without this.
#include <numeric>

#include "laws/fitters.hpp"
#include "laws/formula_parts.hpp"

namespace nimber {
namespace {

struct Statistic {
  std::string words;
  Formula formula;
  /// Takes the digits, lowest first.
  std::function<std::int64_t(std::span<const std::int64_t>)> of;
};

Formula trailing_digits(const Formula& n, std::int64_t base, std::int64_t digit) {
  if (base == 2)
    return Formula::of(digit == 0 ? "popcount(({0} & -{0}) - 1)" : "popcount({0} xor ({0} + 1)) - 1", n);
  const Formula k = counter_beside(n);
  const Formula unit = Formula::of("{}**{}", base, k);
  const Formula repeated = Formula::of(digit == 0          ? "0"
                                       : digit == base - 1 ? "{0} - 1"
                                       : digit == 1        ? "{0} / {1}"
                                                           : "{0} / {1} * {2}",
                                       unit, base - 1, digit);
  return Formula::of("sum({} % {} == {} for {} in 1..{})", n, unit, repeated, k, highest_exponent(base));
}

std::vector<Statistic> statistics(const Formula& n, std::int64_t base) {
  using Digits = std::span<const std::int64_t>;
  const Formula list = Formula::of(base == 10 ? "digits({})" : "digits({}, {})", n, base);
  std::vector<Statistic> all{{tr("the number of digits"), Formula::of("len({})", list),
                              [](Digits digits) { return std::ssize(digits); }}};
  for (std::int64_t digit = 0; digit < base; ++digit) {
    all.push_back({tr("the number of digits that are {}", digit),
                   base == 2 && digit == 1
                       ? Formula::of("popcount({})", n)
                       : Formula::of("sum({0} == {1} for {0} in {2})", counter_beside(n), digit, list),
                   [digit](Digits digits) { return std::ranges::count(digits, digit); }});
    all.push_back({digit == 0 ? tr("the number of trailing zeros") : tr("the number of trailing {}s", digit),
                   trailing_digits(n, base, digit), [digit](Digits digits) {
                     return std::ranges::find_if(digits, [&](std::int64_t other) { return other != digit; }) -
                            digits.begin();
                   }});
  }
  all.push_back({tr("the sum of the digits"), Formula::of("sum({})", list), [](Digits digits) {
                   return std::accumulate(digits.begin(), digits.end(), std::int64_t{0});
                 }});
  return all;
}

/// A condition on a statistic that may tell where the mover loses.
struct CountTest {
  std::string_view words;
  std::string_view pattern;
  bool (*passes)(std::int64_t);
};

}  // namespace

FamiliarLaw name_digit_law(const Sample& sample, std::int64_t base) {
  for (const Statistic& statistic : statistics(sample.axis(0), base)) {
    std::vector<std::int64_t> digits;
    const auto count_of = [&](std::int64_t n) {
      sample.budget.spend(16);
      for (digits.clear(); n > 0; n /= base) digits.push_back(n % base);
      return statistic.of(digits);
    };
    const auto explains_table = [&](auto cell_of) {
      std::int64_t n = 1;
      while (n < std::ssize(sample.cells) && sample.cells[n] == cell_of(count_of(n))) ++n;
      return n == std::ssize(sample.cells);
    };
    if (sample.subject != Quantity::winner) {
      const std::int64_t offset = sample.cells[1] - count_of(1);
      if (explains_table([&](std::int64_t count) { return count + offset; })) {
        return {tr(" From 1 on, it is {}.",
                   linear_sum({{1, Formula::name(statistic.words)}, {offset, {}}}).text()),
                linear_sum({{1, statistic.formula}, {offset, {}}})};
      }
      continue;
    }
    static constexpr std::array<CountTest, 5> kTests{{
        {translatable("{} is 0"), "{} == 0", [](std::int64_t count) { return count == 0; }},
        {translatable("{} is not 0"), "{} != 0", [](std::int64_t count) { return count != 0; }},
        {translatable("{} is 1"), "{} == 1", [](std::int64_t count) { return count == 1; }},
        {translatable("{} is even"), "{} % 2 == 0", [](std::int64_t count) { return count % 2 == 0; }},
        {translatable("{} is odd"), "{} % 2 == 1", [](std::int64_t count) { return count % 2 == 1; }},
    }};
    for (const CountTest& test : kTests) {
      if (explains_table([&](std::int64_t count) { return test.passes(count) ? kMoverLoses : kMoverWins; })) {
        return {tr(" From 1 on, the mover loses exactly when {}.",
                   fmt::format(fmt::runtime(translated(test.words)), statistic.words)),
                Formula::of(test.pattern, statistic.formula)};
      }
    }
  }
  return {};
}

}  // namespace nimber
