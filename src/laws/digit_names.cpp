// Puts a digit law into words, where it is one that people know. The equations are found without this.
#include <numeric>

#include "laws/fitters.hpp"

namespace nimber {
namespace {

struct Statistic {
  std::string words;
  /// Takes the digits, lowest first.
  std::function<std::int64_t(std::span<const std::int64_t>)> of;
};

std::vector<Statistic> statistics(std::int64_t base) {
  using Digits = std::span<const std::int64_t>;
  std::vector<Statistic> all{{"the number of digits", [](Digits digits) { return std::ssize(digits); }}};
  for (std::int64_t digit = 0; digit < base; ++digit) {
    all.push_back({fmt::format("the number of digits that are {}", digit),
                   [digit](Digits digits) { return std::ranges::count(digits, digit); }});
    all.push_back(
        {digit == 0 ? "the number of trailing zeros" : fmt::format("the number of trailing {}s", digit),
         [digit](Digits digits) {
           return std::ranges::find_if(digits, [&](std::int64_t other) { return other != digit; }) -
                  digits.begin();
         }});
  }
  all.push_back({"the sum of the digits", [](Digits digits) {
                   return std::accumulate(digits.begin(), digits.end(), std::int64_t{0});
                 }});
  return all;
}

}  // namespace

std::string name_digit_law(const Sample& sample, std::int64_t base) {
  for (const Statistic& statistic : statistics(base)) {
    std::vector<std::int64_t> digits;
    const auto count_of = [&](std::int64_t n) {
      for (digits.clear(); n > 0; n /= base) digits.push_back(n % base);
      return statistic.of(digits);
    };
    const auto is = [&](auto cell_of) {
      std::int64_t n = 1;
      while (n < std::ssize(sample.cells) && sample.cells[n] == cell_of(count_of(n))) ++n;
      return n == std::ssize(sample.cells);
    };
    if (sample.subject != Quantity::winner) {
      const std::int64_t offset = sample.cells[1] - count_of(1);
      if (is([&](std::int64_t count) { return count + offset; })) {
        return fmt::format(" From 1 on, it is {}.", sum_text({{1, statistic.words}, {offset, ""}}));
      }
      continue;
    }
    static constexpr std::array<std::pair<std::string_view, bool (*)(std::int64_t)>, 5> kTests{{
        {"0", [](std::int64_t count) { return count == 0; }},
        {"not 0", [](std::int64_t count) { return count != 0; }},
        {"1", [](std::int64_t count) { return count == 1; }},
        {"even", [](std::int64_t count) { return count % 2 == 0; }},
        {"odd", [](std::int64_t count) { return count % 2 == 1; }},
    }};
    for (const auto& [words, passes] : kTests) {
      if (is([test = passes](std::int64_t count) { return test(count) ? kMoverLoses : kMoverWins; })) {
        return fmt::format(" From 1 on, the mover loses exactly when {} is {}.", statistic.words, words);
      }
    }
  }
  return "";
}

}  // namespace nimber
