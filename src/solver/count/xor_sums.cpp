// Sums of positions, by the transform that turns xor into multiplication.
#include "solver/count/totals.hpp"

namespace nimber {
namespace {

/// A modulus of 0 is none.
Integer raised(const Integer& base, const Integer& exponent, const Integer& modulus, Budget& budget) {
  constexpr std::size_t kMostBits = 33'000'000;
  if (modulus == 0 && magnitude(base) > 1 && exponent * (bit_length(magnitude(base)) - 1) > kMostBits)
    throw LimitError(tr("the count is past the limit of 10^7 digits, so it needs a modulus"));
  Integer result = 1;
  for (std::size_t bit = bit_length(exponent); bit-- > 0;) {
    budget.spend(8);
    result = result * result * (test_bit(exponent, bit) ? base : 1);
    if (modulus != 0) result = result % modulus;
  }
  return result;
}

}  // namespace

Totals losses_among(const TotalsByValue& totals, const CountJob& job) {
  if (job.request.heaps == 1) return totals.contains(0) ? totals.at(0) : Totals{};
  const std::size_t size = std::bit_ceil<std::size_t>(totals.empty() ? 1 : totals.rbegin()->first + 1);
  job.budget.require_room(size, 8 * sizeof(Totals));
  std::vector<Totals> all(size);
  for (const auto& [value, own] : totals) all[value] = own;
  for (std::size_t bit = 1; bit < size; bit *= 2) {
    for (std::size_t mask = bit; mask < size; mask = (mask + 1) | bit) {
      job.budget.spend(4);
      Totals& low = all[mask - bit];
      all[mask] = {low.count - all[mask].count, low.sum - all[mask].sum};
      low = {2 * low.count - all[mask].count, 2 * low.sum - all[mask].sum};
    }
  }
  Spectrum spectrum;
  for (const Totals& own : all) {
    job.budget.spend(32);
    ++spectrum[own];
  }
  return losses_among(spectrum, job);
}

/// The mean divides by the count of masks, so until then the modulus is that much larger.
Totals losses_among(const Spectrum& spectrum, const CountJob& job) {
  const Integer& heaps = job.request.heaps;
  if (heaps == 0) return {1, 0};
  Integer all_masks;
  for (const auto& [own, masks] : spectrum) all_masks += masks;
  const Integer modulus = job.request.modulus.value_or(0) * all_masks;
  Totals totals;
  for (const auto& [own, masks] : spectrum) {
    const Integer others = masks * raised(own.count, heaps - 1, modulus, job.budget);
    totals.count += others * own.count;
    totals.sum += others * own.sum * heaps;
  }
  return {totals.count / all_masks, totals.sum / all_masks};
}

}  // namespace nimber
