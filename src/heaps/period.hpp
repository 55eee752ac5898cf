// Periods of Grundy sequences: finding a candidate, and proving it for all heaps.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/budget.hpp"
#include "heaps/heap_rule.hpp"
#include "heaps/value_table.hpp"

namespace nimber {

/// G(n + length) = G(n) + saltus for all n >= preperiod.
struct Period {
  std::size_t preperiod = 0;
  std::size_t length = 1;
  std::int64_t saltus = 0;
};

struct ProvedPeriod : Period {
  std::string_view theorem;
  std::size_t checked_to = 0;  ///< The largest heap that the proof looked at.

  /// Heaps from `base` to `base + stride` have moves that stretch to any heap whole strides above.
  std::size_t base = 0;
  std::size_t stride = 0;
  /// The numbers that the theorem was applied with, as docs/periods.md names them.
  std::vector<std::pair<std::string_view, std::int64_t>> constants{};
  /// From a formula, whose period may be too long to spell out: the value of heap {0}, and when it is lost.
  std::string value_expression{};
  std::string losing_expression{};
  /// For a period from a formula: the first remainder that is lost, and how many remainders are.
  std::pair<std::size_t, std::size_t> losing_remainders{};
};

/// The period that describes the values most briefly, with the least preperiod + length. No proof.
/// With `allow_saltus` the differences of the values must not overflow.
Period shortest_period(std::span<const std::int64_t> values, bool allow_saltus, Budget& budget);

/// Whether any of the theorems below can apply to the rule.
bool has_period_theorem(const HeapRule& rule);

/// The least period, if the table is long enough for a theorem to prove it.
std::optional<ProvedPeriod> prove_period(const HeapRule& rule, const ValueTable& table, Budget& budget);

// The theorems with a saltus. Each checks its conditions on a candidate that fits the whole table.
std::optional<ProvedPeriod> prove_all_but(const HeapRule& rule, const ValueTable& table, Period candidate);
std::optional<ProvedPeriod> prove_hexadecimal(const HeapRule& rule, const ValueTable& table, Period candidate,
                                              Budget& budget);

}  // namespace nimber
