// Arithmetic periodicity: G(n + p) = G(n) + s. Both proofs are inductions whose premises are checked
// on the table. docs/periods.md gives them in full.
#include <bit>
#include <numeric>

#include "heaps/period.hpp"

namespace nimber {
namespace {

/// The values that every heap from `heap` on reaches by a take in the tail. The first entry is the least
/// value that is not reached, and the other entries are the larger values that are.
std::vector<std::int64_t> values_in_reach(const HeapRule& rule, const ValueTable& g, std::size_t heap) {
  std::vector<bool> seen(heap + 2);
  for (std::size_t rest = 1; rest + rule.tail_start <= heap; ++rest) seen[g[rest]] = true;
  if (rule.tail[0].leaves(0)) seen[0] = true;
  std::vector<std::int64_t> values{std::ranges::find(std::as_const(seen), false) - seen.cbegin()};
  for (std::int64_t value = values[0]; value < std::ssize(seen); ++value) {
    if (seen[static_cast<std::size_t>(value)]) values.push_back(value);
  }
  return values;
}

/// Cuts each value into a low part of `low_bits` bits, and a high part.
/// A step of `step` heaps in the periodic zone keeps the low part, and adds `rise` to the value.
class HexadecimalProof {
 public:
  HexadecimalProof(const HeapRule& rule, const ValueTable& table, Period period, unsigned low_bits,
                   Budget& budget)
      : rule_(rule),
        g_(table),
        budget_(budget),
        period_(period),
        low_bits_(low_bits),
        periodic_from_(std::max<std::size_t>(period.preperiod, 1)),
        rise_(std::lcm(static_cast<std::size_t>(period.saltus), std::size_t{1} << low_bits)),
        step_(period.length * (rise_ / static_cast<std::size_t>(period.saltus))),
        base_(rule.most_parts() * (periodic_from_ + step_) + saturated_size(rule.listed.back().most)) {}

  /// Checks the premises for one stride of heaps, at the least base or a few times that.
  std::optional<ProvedPeriod> prove() {
    const std::size_t stride = 2 * step_;
    for (int attempt = 0; attempt < 3 && base_ + stride <= g_.size(); ++attempt, base_ *= 2) {
      std::size_t heap = base_;
      while (heap < base_ + stride && holds_at(heap)) ++heap;
      if (heap < base_ + stride) continue;
      ProvedPeriod proved{period_, translatable("the periodicity theorem for hexadecimal games"),
                          g_.size() - 1, base_, stride};
      proved.constants = {{"b", low_bits_}, {"P", step_}, {"R", rise_}, {"B", base_}};
      return proved;
    }
    return std::nullopt;
  }

 private:
  // How a move from heap n stretches to a move from n + 2 * step.
  static constexpr unsigned kRises = 1;    // one part grows, and the value rises with the heap's own
  static constexpr unsigned kStays = 2;    // two parts with equal high parts grow, and the value stays
  static constexpr unsigned kSpreads = 4;  // either, again and again

  bool holds_at(std::size_t heap) {
    const std::size_t own = g_[heap];
    std::vector<unsigned> stretches(own, 0);
    for (const Heaps& parts : rule_.moves(heap)) {
      budget_.spend();
      std::size_t value = 0;
      std::size_t high_sum = 0;
      for (const Integer& part : parts) {
        value ^= g_[saturated_size(part)];
        high_sum += high(part);
      }
      // An xor is at most the sum and has its parity; otherwise stretching could reach the heap's own value.
      const std::size_t own_high = own >> low_bits_;
      if (((value ^ own) & low_mask()) == 0 && high_sum >= own_high && (high_sum - own_high) % 2 == 0)
        return false;
      if (value < own) stretches[value] |= ways_to_stretch(parts, value);
    }
    // The values below must stay, then spread over a band as wide as the rise of a stride, then rise.
    std::size_t first_rising = own;
    while (first_rising > 0 && (stretches[first_rising - 1] & kRises) != 0) --first_rising;
    std::size_t band = 0;
    for (std::size_t value = 0; value < own && (stretches[value] & kStays) != 0; ++value) {
      band = (stretches[value] & kSpreads) != 0 ? band + 1 : 0;
      if (band >= 2 * rise_ && value + 1 >= first_rising) return true;
    }
    return false;
  }

  [[nodiscard]] unsigned ways_to_stretch(NumberSpan parts, std::size_t value) const {
    const auto can_grow = [&](std::size_t i) { return parts[i] >= periodic_from_; };
    std::size_t risers = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (can_grow(i) && high(parts[i]) == value >> low_bits_) risers |= std::size_t{1} << i;
    }
    unsigned ways = risers != 0 ? kRises : 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      for (std::size_t j = i + 1; j < parts.size(); ++j) {
        if (!can_grow(i) || !can_grow(j) || high(parts[i]) != high(parts[j])) continue;
        const std::size_t pair = (std::size_t{1} << i) | (std::size_t{1} << j);
        ways |= (risers & ~pair) != 0 ? kStays | kSpreads : kStays;
      }
    }
    return ways;
  }

  [[nodiscard]] std::size_t high(const Integer& heap) const { return g_[saturated_size(heap)] >> low_bits_; }
  [[nodiscard]] std::size_t low_mask() const { return (std::size_t{1} << low_bits_) - 1; }

  const HeapRule& rule_;
  const ValueTable& g_;
  Budget& budget_;
  Period period_;
  unsigned low_bits_;
  std::size_t periodic_from_;
  std::size_t rise_;
  std::size_t step_;
  std::size_t base_;
};

}  // namespace

// All that decides the future of an all-but game is the last few values and the values in reach.
// If both stand `saltus` higher after one period, so does everything that follows.
std::optional<ProvedPeriod> prove_all_but(const HeapRule& rule, const ValueTable& table, Period candidate) {
  const std::size_t last = table.size() - 1;
  if (candidate.preperiod + candidate.length + rule.tail_start >= last) return std::nullopt;
  std::vector<std::int64_t> before = values_in_reach(rule, table, last - candidate.length);
  for (std::int64_t& value : before) value += candidate.saltus;
  if (before != values_in_reach(rule, table, last)) return std::nullopt;
  return ProvedPeriod{candidate, translatable("the periodicity theorem for all-but games"), last};
}

std::optional<ProvedPeriod> prove_hexadecimal(const HeapRule& rule, const ValueTable& table, Period candidate,
                                              Budget& budget) {
  const auto twos = static_cast<unsigned>(std::countr_zero(static_cast<std::uint64_t>(candidate.saltus)));
  for (unsigned low_bits = twos; low_bits <= twos + 4; ++low_bits) {
    if (auto proved = HexadecimalProof(rule, table, candidate, low_bits, budget).prove()) return proved;
  }
  return std::nullopt;
}

}  // namespace nimber
