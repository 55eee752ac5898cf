#include "laws/automata/numeration.hpp"

#include "core/text.hpp"

namespace nimber::automata {

Numbers Numeration::places(std::size_t count) const {
  Numbers worth{1, radix()};
  while (worth.size() < count) worth.push_back(p * worth.back() + q * worth[worth.size() - 2]);
  worth.resize(count);
  return worth;
}

Digits Numeration::digits_of(const Integer& number, Budget& budget) const {
  Digits digits;
  if (number == 0) return digits;
  if (is_plain()) {
    for (const char digit : to_digits(number, p))
      digits.push_back(static_cast<Digit>(digit - (is_digit(digit) ? '0' : 'a' - 10)));
    return digits;
  }
  // Up to the highest place, and greedily down again, with only two places at a time in memory.
  Integer place = 1;
  Integer above = radix();
  std::size_t length = 1;
  for (; above <= number; ++length) {
    budget.spend(1 + boxed_bytes(above) / 16);
    place = std::exchange(above, p * above + q * place);
  }
  for (Integer rest = number; length > 0; --length) {
    budget.spend(1 + boxed_bytes(above) / 16);
    for (digits.push_back(0); rest >= place; rest -= place) ++digits.back();
    above = std::exchange(place, (above - p * place) / q);
  }
  return digits;
}

Integer Numeration::number_of(std::span<const Digit> digits, Budget& budget) const {
  budget.spend(digits.size());
  if (is_plain()) {
    std::string text = "0";
    for (const Digit digit : digits) text += static_cast<char>(digit + (digit < 10 ? '0' : 'a' - 10));
    return from_digits(text, p);
  }
  Integer total;
  Integer before;
  for (const Digit digit : digits) {
    budget.spend(boxed_bytes(total) / 16);
    before = std::exchange(total, p * total + q * before + digit);
  }
  return total + before;
}

std::string Numeration::name() const {
  if (is_plain()) return std::to_string(p);
  return q == 1 && p <= 2 ? (p == 1 ? "fibonacci" : "pell") : fmt::format("{},{}", p, q);
}

std::string Numeration::in_words() const {
  if (is_plain()) return tr("base {}", name());
  const std::string first = join(places(5), ", ");
  if (q != 1 || p > 2) return tr("the base ({}, ...)", first);
  return p == 1 ? tr("the Fibonacci base ({}, ...)", first) : tr("the Pell base ({}, ...)", first);
}

std::vector<Digits> aligned_digits(NumberSpan numbers, Numeration numeration, Budget& budget) {
  std::vector<Digits> rows;
  std::size_t length = 0;
  for (const Integer& number : numbers)
    length = std::max(length, rows.emplace_back(numeration.digits_of(number, budget)).size());
  for (Digits& row : rows) row.insert(row.begin(), length - row.size(), 0);
  return rows;
}

}  // namespace nimber::automata
