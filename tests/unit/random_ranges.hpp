// Random rules on two numbers whose moves are mostly ranges along a line, and otherwise nearly so.
#pragma once

#include <fmt/format.h>

#include <array>
#include <string>

#include "cases.hpp"

namespace nimber::testing {

/// Every move lowers a + b, so play ends. `kind` picks values, winners or scores in turn.
inline std::string random_ranges(Random& random, int kind) {
  static constexpr std::array kTargets{"(a - k, b)", "(a, b - k)", "(a - k, b - k)", "(a - 2 * k, b + k)",
                                       "(a - 3 * k, b - k)", "(a + k - 1, b - 2 * k)", "(b, a - k)",
                                       "(a - k, min(b, k - 1))", "(max(a - k, 3) - 4, b)", "(a - k, b / 2)",
                                       // Not along a line.
                                       "(a - k * k, b)", "(a - k, b - k % 2)", "(a - k, b / k)"};
  static constexpr std::array kFirsts{"1", "1", "2", "a / 3 + 1", "max(1, b - 4)", "a % 4 + 1"};
  static constexpr std::array kLasts{"a",     "b",  "a / 2",        "min(a, b)", "2 * b + 1",
                                     "a - 1", "17", "isqrt(a * b)", "a * 7 % 19"};
  static constexpr std::array kTests{"",
                                     "",
                                     "",
                                     "if k != b",
                                     "if 2 * k < a + 3",
                                     "if k < 3 or k > b",
                                     "if a % 3",
                                     "for j in 0..1 if k > 2 * j",
                                     "if k % 3",
                                     "if k * k != a"};
  static constexpr std::array kGains{"k",         "b - 2 * k", "sum(p[:max(a - k, 0)])", "p[a % 9]",
                                     "k * k % 7", "a * k",     "sum(p[max(a - k, 0):a])"};
  static constexpr std::array kLimits{"", "", "require a != b + 2\n", "lose if a == 2 * b + 1\n",
                                      "require (a + b) % 11 != 5 or a > 20\n"};
  std::string text =
      fmt::format("param p = [3, -1, 4, 1, -5, 9, 2, -6, 5]\nposition a, b\n{}", random.one_of(kLimits));
  if (kind % 3 == 1) text += "win if a * b % 23 == 7\n";
  for (std::size_t lines = random.between(1, 3); lines > 0; --lines) {
    text += fmt::format("move {}", random.one_of(kTargets));
    if (kind % 3 == 2) text += fmt::format(" gain {}", random.one_of(kGains));
    text += fmt::format(" for k in {}", random.one_of(kFirsts));
    text += fmt::format("..{}", random.one_of(kLasts));
    text += fmt::format(" {}\n", random.one_of(kTests));
  }
  return text;
}

}  // namespace nimber::testing
