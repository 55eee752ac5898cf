#include "model/explanation.hpp"
#include "core/budget.hpp"

namespace nimber {

void Explanation::binary_columns(NumberSpan numbers, std::size_t modulus) {
  constexpr std::size_t kMostColumns = 64;
  const Integer largest = numbers.empty() ? 0 : std::ranges::max(numbers);
  const std::size_t bits = std::max<std::size_t>(bit_length(largest), 1);
  const std::size_t shown = std::min(bits, kMostColumns);
  const std::size_t label_width = std::max(show(largest).size(), show(xor_of(numbers)).size());
  const std::size_t cell_width =
      modulus == 2 ? 1 : fmt::formatted_size(" {}", std::min(modulus - 1, numbers.size()));
  const auto row = [&](std::string_view label, const auto& digit) {
    std::string cells;
    for (std::size_t bit = bits; bit-- > bits - shown;)
      cells += fmt::format("{:>{}}", digit(bit), cell_width);
    line("  {:>{}}  {}{}", label, label_width, cells, shown < bits ? "..." : "");
  };
  rows(numbers.size(), [&](std::size_t i) {
    row(show(numbers[i]), [&](std::size_t bit) { return test_bit(numbers[i], bit) ? 1 : 0; });
  });
  line("  {:>{}}  {}", "", label_width, std::string(shown * cell_width, '-'));
  row(modulus == 2 ? show(xor_of(numbers)) : "", [&](std::size_t bit) {
    if (Budget* budget = Budget::in_scope()) budget->spend(numbers.size());
    const auto ones =
        std::ranges::count_if(numbers, [&](const Integer& number) { return test_bit(number, bit); });
    return static_cast<std::size_t>(ones) % modulus;
  });
}

}  // namespace nimber
