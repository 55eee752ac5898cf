// Take-and-break codes, as CGSuite writes them: d0.d1d2...[tail]. Digit dk governs a take of k.
#include "core/text.hpp"
#include "heaps/heap_rule.hpp"

namespace nimber {
namespace {

[[noreturn]] void fail(std::string_view code, std::string_view cause) {
  throw InputError(tr("{} is not a take-and-break code that nimber takes: {}", quote(code), cause));
}

std::vector<Digit> parse_digits(std::string_view code, std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdefghijklmnopqrstuv";
  std::vector<Digit> digits;
  char previous = '!';
  for (const char c : lower_case(text)) {
    if (const std::size_t value = kDigits.find(c); value != std::string_view::npos) {
      digits.push_back({static_cast<unsigned>(value), false});
    } else if (c == '!' && previous != '!') {
      if (digits.back().bits >= 8) fail(code, tr("\"!\" works on two parts, not on three or more"));
      digits.back().unequal = digits.back().leaves(2);
    } else if (c == '?' || c == '=' || c == '{' || c == '}' || c == '&') {
      fail(code, tr("CGSuite's \"{}\" is not supported; write that game as a rule file", c));
    } else {
      fail(code,
           tr("expected a digit from 0 to 9 or A to V, found {}{}", quote({&c, 1}), encoding_hint(code)));
    }
    previous = c;
  }
  return digits;
}

}  // namespace

HeapRule parse_code(std::string_view code) {
  const std::size_t point = code.find('.');
  if (point == std::string_view::npos) fail(code, tr("it needs a point, as in 0.77"));
  const std::size_t bracket = std::min(code.find('[', point), code.size());
  if (bracket < code.size() && !code.ends_with(']'))
    fail(code, tr("a repeating tail in [] must end the code"));

  std::vector<Digit> digits = parse_digits(code, code.substr(0, point));
  if (digits.size() > 1)
    fail(code, tr("only one digit may stand before the point; moves that add tokens are not supported"));
  if (digits.empty()) digits.push_back({0, false});
  if (digits[0].leaves(0) || digits[0].leaves(1)) {
    fail(code, tr("a move that takes nothing must split the heap, so the first digit is a multiple of 4"));
  }
  for (const Digit digit : parse_digits(code, code.substr(point + 1, bracket - point - 1)))
    digits.push_back(digit);
  if (code == ".") fail(code, tr("it has no digits"));

  std::vector<Take> takes;
  for (std::size_t amount = 0; amount < digits.size(); ++amount)
    takes.push_back({amount, amount, digits[amount]});
  HeapRule rule = merge_takes(std::move(takes));
  if (bracket == code.size()) return rule;

  std::vector<Digit> tail = parse_digits(code, code.substr(bracket + 1, code.size() - bracket - 2));
  if (tail.empty()) fail(code, tr("the repeating tail in [] is empty"));
  if (std::ranges::count(tail, tail[0]) == std::ssize(tail)) tail.resize(tail[0].bits == 0 ? 0 : 1);
  rule.tail = std::move(tail);
  rule.tail_start = digits.size();
  return rule;
}

}  // namespace nimber
