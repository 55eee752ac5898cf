#include "syntax/numbers.hpp"

#include <absl/strings/charconv.h>

#include <charconv>
#include <cmath>

#include "core/text.hpp"
#include "syntax/characters.hpp"

namespace nimber {
namespace {

class NumberParser {
 public:
  NumberParser(std::string_view text, std::string_view what) : text_(text), rest_(text), what_(what) {}

  Integer parse() {
    Integer number = term();
    if (accept("*")) {
      const Integer factor = term();
      if (digit_count_bound(number) + digit_count_bound(factor) > kMaxDigits + 3)
        throw_too_many_digits(text_);
      number *= factor;
      if (!has_exponent_) fail();
    }
    if (has_exponent_ && accept("+")) {
      number += term();
    } else if (has_exponent_ && accept("-")) {
      number -= term();
    }
    if (!rest_.empty() || number < 0) fail();
    if (digit_count_bound(number) > kMaxDigits && bit_length(number) >= kBitsOfLimit &&
        number >= power(10, kMaxDigits))
      throw_too_many_digits(text_);
    return number;
  }

 private:
  /// DIGITS, DIGITS e DIGITS, or a tower of powers, which binds to the right.
  Integer term() {
    Numbers tower{digits()};
    if (accept("e") || accept("E")) {
      has_exponent_ = true;
      accept("+");
      const Integer exponent = digits();
      return tower[0] == 0 ? 0 : tower[0] * bounded_power(10, exponent);
    }
    while (accept("^") || accept("**")) {
      if (tower.size() == kTallestTower) fail();
      has_exponent_ = true;
      tower.push_back(digits());
    }
    for (std::size_t i = tower.size() - 1; i-- > 0;) tower[i] = bounded_power(tower[i], tower[i + 1]);
    return tower[0];
  }

  Integer digits() {
    std::string found;
    while (!rest_.empty() && is_digit(rest_[0])) {
      found += rest_[0];
      rest_.remove_prefix(rest_.size() > 2 && rest_[1] == '_' && is_digit(rest_[2]) ? 2 : 1);
    }
    if (found.empty()) fail();
    if (found.size() - std::min(found.find_first_not_of('0'), found.size()) > kMaxDigits) {
      throw_too_many_digits(text_);
    }
    return from_digits(found, 10);
  }

  /// GMP aborts on an oversized power, so its size is bounded from below first.
  [[nodiscard]] Integer bounded_power(const Integer& base, const Integer& exponent) const {
    constexpr std::size_t kMaxBits = kMaxDigits * 10 / 3;
    if (base <= 1) return exponent == 0 ? 1 : base;
    if (exponent * (bit_length(base) - 1) > kMaxBits) throw_too_many_digits(text_);
    return power(base, saturated_size(exponent));
  }

  bool accept(std::string_view mark) {
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(mark.size());
    return true;
  }

  [[nodiscard]] std::string hint() const {
    if (std::string encoding = encoding_hint(text_); !encoding.empty()) return encoding;
    if (rest_.empty() ? has_exponent_ && is_digit(text_.back())
                      : text_.starts_with('-') && !text_.starts_with("--"))
      return tr("; numbers cannot be negative");
    if ((rest_.starts_with(',') || rest_.starts_with(' ')) && opens_with_three_digits(rest_.substr(1)))
      return tr("; numbers have no thousands mark, unless \":thousands\" follows a file's name");
    if (rest_.starts_with('.') && !rest_.starts_with("..")) return tr("; numbers have no decimal point");
    if (rest_.size() < text_.size()) return tr("; numbers look like 1000, 1_000, 1e18, 2^64-1 or 1e9+7");
    return "";
  }

  [[noreturn]] void fail() const {
    throw InputError(tr("expected {}, found {}{}", translated(what_), quote(text_), hint()));
  }

  static constexpr std::size_t kTallestTower = 5;
  /// A lower bound on the bits of 10^kMaxDigits.
  static constexpr std::size_t kBitsOfLimit = kMaxDigits * 33'219'280 / 10'000'000;
  std::string_view text_;
  std::string_view rest_;
  std::string_view what_;
  bool has_exponent_ = false;
};

/// A finite number that is not negative, and the text after it.
std::optional<std::pair<double, std::string>> leading_amount(std::string_view text) {
  if (lower_case(text).starts_with("0x")) return std::nullopt;
  double amount = 0;
  const auto [end, error] = absl::from_chars(text.begin(), text.end(), amount);
  if (error != std::errc{} || !std::isfinite(amount) || amount < 0) return std::nullopt;
  return std::pair(amount, lower_case(trim({end, text.end()})));
}

}  // namespace

Integer parse_number(std::string_view text, std::string_view what) {
  std::uint64_t plain = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), plain);
  if (error == std::errc{} && end == text.end()) return plain;
  return NumberParser(text, what).parse();
}

std::pair<std::optional<Integer>, Integer> parse_range(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) return {std::nullopt, parse_number(text)};
  Integer least = parse_number(text.substr(0, dots));
  Integer most = parse_number(text.substr(dots + 2));
  if (least > most) throw InputError(tr("the range {} is empty: write the smaller end first", quote(text)));
  return {std::move(least), std::move(most)};
}

void throw_too_many_digits(std::string_view text) {
  throw LimitError(tr("{} is past the limit of 10^7 digits for one number", quote(text)));
}

double parse_seconds(std::string_view text, std::string_view name) {
  const auto amount = leading_amount(text);
  if (amount && (amount->second.empty() || amount->second == "s")) return amount->first;
  throw InputError(tr("{}: expected seconds, such as 60 or 0.5, found {}", name, quote(text)));
}

std::size_t parse_bytes(std::string_view text, std::string_view name) {
  const auto amount = leading_amount(text);
  double unit_bytes = 1;
  for (const std::string unit : {"", "k", "m", "g", "t"}) {
    if (amount && amount->first * unit_bytes >= 1 &&
        (amount->second == unit || amount->second == unit + "b" || amount->second == unit + "ib")) {
      return static_cast<std::size_t>(std::min(amount->first * unit_bytes, 1e18));
    }
    unit_bytes *= 1024;
  }
  throw InputError(tr("{}: expected a size, such as 500M or 2G, found {}", name, quote(text)));
}

Integer Integer::parse(std::string_view text) { return parse_number(text); }

}  // namespace nimber
