#include "laws/linear_span.hpp"

#include <algorithm>

namespace nimber {
namespace {

constexpr std::int64_t kPrime = (std::int64_t{1} << 31) - 1;

std::int64_t reduced(std::int64_t number) { return (number % kPrime + kPrime) % kPrime; }

std::int64_t inverse(std::int64_t number) {
  std::int64_t result = 1;
  for (std::int64_t exponent = kPrime - 2; exponent > 0; exponent /= 2, number = number * number % kPrime) {
    if (exponent % 2 == 1) result = result * number % kPrime;
  }
  return result;
}

void subtract_multiple(std::vector<std::int64_t>& from, std::int64_t times,
                       const std::vector<std::int64_t>& other) {
  for (std::size_t i = 0; i < std::min(from.size(), other.size()); ++i)
    from[i] = (from[i] + (kPrime - times) * other[i]) % kPrime;
}

/// The fractions with a small common denominator that the negated residues stand for.
Relation as_fractions(std::span<const std::int64_t> residues) {
  constexpr std::int64_t kLargestDenominator = 64;
  constexpr std::int64_t kLargestNumerator = 1 << 16;
  for (Relation relation; relation.denominator <= kLargestDenominator; ++relation.denominator) {
    relation.coefficients.clear();
    for (const std::int64_t residue : residues) {
      relation.coefficients.push_back(reduced(kLargestNumerator - residue * relation.denominator) -
                                      kLargestNumerator);
    }
    if (std::ranges::all_of(relation.coefficients, [](std::int64_t c) { return c <= kLargestNumerator; }))
      return relation;
  }
  return {0, {}};
}

}  // namespace

std::optional<Relation> LinearSpan::add(std::span<const std::int64_t> sequence) {
  Row row{{sequence.begin(), sequence.end()}, std::vector<std::int64_t>(size() + 1)};
  std::ranges::transform(row.terms, row.terms.begin(), reduced);
  row.combination.back() = 1;
  for (const Row& earlier : rows_) {
    if (earlier.pivot >= row.terms.size() || row.terms[earlier.pivot] == 0) continue;
    const std::int64_t times = row.terms[earlier.pivot];
    subtract_multiple(row.terms, times, earlier.terms);
    subtract_multiple(row.combination, times, earlier.combination);
  }
  while (row.pivot < row.terms.size() && row.terms[row.pivot] == 0) ++row.pivot;
  if (row.pivot == row.terms.size()) return as_fractions(std::span(row.combination).first(size()));
  const std::int64_t scale = inverse(row.terms[row.pivot]);
  for (std::int64_t& term : row.terms) term = term * scale % kPrime;
  for (std::int64_t& term : row.combination) term = term * scale % kPrime;
  rows_.push_back(std::move(row));
  return std::nullopt;
}

}  // namespace nimber
