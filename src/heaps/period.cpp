// Guy and Smith's periodicity theorem, for moves that take at most t and leave at most k heaps.
// If G(n + p) = G(n) from n = e >= 1 up to heaps of k(e + p) + t, it holds for ever: every move from
// a larger heap leaves a part of e + p or more, and that part can be made p smaller.
// With k = 1 this is the repeated window of a subtraction game.
#include "heaps/period.hpp"

#include <cstring>

namespace nimber {
namespace {

/// The first heap from `first` on at which the `length` values from heap `needle` on occur.
std::size_t first_occurrence(const ValueTable& table, std::size_t first, std::size_t needle,
                             std::size_t length) {
  const std::size_t width = table.bytes_per_value();
  const char* bytes = table.bytes().data();
  const char* end = bytes + (needle + length) * width;
  for (const char* at = bytes + first * width;; ++at) {
    // memmem needs linear time and no memory, where a failure table would be larger than the values.
    at = static_cast<const char*>(
        memmem(at, static_cast<std::size_t>(end - at), bytes + needle * width, length * width));
    const auto offset = static_cast<std::size_t>(at - bytes);
    if (offset % width == 0) return offset / width;
  }
}

/// The least period of the values from `start` on, given that `multiple` is one.
std::size_t least_period(const ValueTable& table, std::size_t start, std::size_t multiple) {
  const std::size_t width = table.bytes_per_value();
  const char* values = table.bytes().data() + start * width;
  std::size_t period = multiple;
  std::size_t unfactored = multiple;
  for (std::size_t factor = 2; unfactored > 1; ++factor) {
    if (factor * factor > unfactored) factor = unfactored;
    for (; unfactored % factor == 0; unfactored /= factor) {
      const std::size_t shorter = period / factor;
      if (std::memcmp(values, values + shorter * width, (period - shorter) * width) == 0) period = shorter;
    }
  }
  return period;
}

std::optional<ProvedPeriod> prove_without_saltus(const HeapRule& rule, const ValueTable& table,
                                                 Budget& budget) {
  const std::size_t longest = saturated_size(rule.longest_take().value_or(0));
  // Shrinking a part could make two parts equal; in a heap this much larger, both can be moved instead.
  const std::size_t parts = rule.most_parts() + (rule.has_unequal_parts() ? 2 : 0);
  if (table.size() <= longest || (table.size() - longest - 1) / parts < 2) return std::nullopt;

  // The values from `needle` on must have come before. Most tables fail on a short piece of them.
  const std::size_t needle = (table.size() - longest - 1) / parts;
  std::size_t start = 1;
  for (std::size_t length = 0; length < table.size() - needle;) {
    length = std::min(16 * length + 64, table.size() - needle);
    budget.require_time(static_cast<double>(table.bytes().size()) / 1e9);
    start = first_occurrence(table, start, needle, length);
    if (start == needle) return std::nullopt;
  }

  const std::size_t length = least_period(table, start, needle - start);
  while (start > 0 && table[start - 1] == table[start - 1 + length]) --start;
  return ProvedPeriod{
      {start, length, 0},
      parts == 1 ? translatable("a repeated window") : translatable("the Guy-Smith periodicity theorem"),
      table.size() - 1,
      parts * (start + 1 + length) + longest,
      length};
}

bool is_all_but(const HeapRule& rule) {
  return rule.most_parts() == 1 && rule.tail.size() == 1 && rule.tail[0].leaves(1);
}

}  // namespace

Period shortest_period(std::span<const std::int64_t> values, bool allow_saltus, Budget& budget) {
  // The Knuth-Morris-Pratt borders of the reversed sequence give the least period of every suffix.
  const std::size_t count = values.size() - (allow_saltus ? 1 : 0);
  const auto from_end = [&](std::size_t i) {
    return allow_saltus ? values[count - i] - values[count - i - 1] : values[count - i - 1];
  };
  std::pmr::vector<std::size_t> border(count + 1, 0, &budget);
  Period best{count - 1, 1, 0};
  for (std::size_t length = 2; length <= count; ++length) {
    budget.spend();
    std::size_t matched = border[length - 1];
    while (matched > 0 && from_end(matched) != from_end(length - 1)) matched = border[matched];
    border[length] = matched + (from_end(matched) == from_end(length - 1) ? 1 : 0);
    if (count - border[length] < best.preperiod + best.length)
      best = {count - length, length - border[length], 0};
  }
  if (allow_saltus) best.saltus = values[best.preperiod + best.length] - values[best.preperiod];
  return best;
}

bool has_period_theorem(const HeapRule& rule) {
  return is_all_but(rule) || is_word(rule.longest_take().value_or(UINT64_MAX));
}

std::optional<ProvedPeriod> prove_period(const HeapRule& rule, const ValueTable& table, Budget& budget) {
  if (!has_period_theorem(rule) || table.size() < 4) return std::nullopt;
  if (!is_all_but(rule)) {
    auto period = prove_without_saltus(rule, table, budget);
    if (period || rule.most_parts() <= 2 || rule.has_unequal_parts()) return period;
  }
  std::pmr::vector<std::int64_t> values(table.size(), &budget);
  for (std::size_t heap = 0; heap < table.size(); ++heap) values[heap] = table[heap];
  const Period candidate = shortest_period(values, true, budget);
  if (candidate.saltus <= 0) return std::nullopt;
  return is_all_but(rule) ? prove_all_but(rule, table, candidate)
                          : prove_hexadecimal(rule, table, candidate, budget);
}

}  // namespace nimber
