#include "syntax/limits.hpp"

#include <absl/strings/charconv.h>

#include <cmath>
#include <optional>

#include "core/text.hpp"

namespace nimber {
namespace {

/// A finite number that is not negative, and the text after it.
std::optional<std::pair<double, std::string>> leading_amount(std::string_view text) {
  if (lower_case(text).starts_with("0x")) return std::nullopt;
  double amount = 0;
  const auto [end, error] = absl::from_chars(text.begin(), text.end(), amount);
  if (error != std::errc{} || !std::isfinite(amount) || amount < 0) return std::nullopt;
  return std::pair(amount, lower_case(trim({end, text.end()})));
}

}  // namespace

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

}  // namespace nimber
