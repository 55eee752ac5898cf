// Comparisons of terms, each with the examples at which it holds.
#pragma once

#include "laws/features/terms.hpp"

namespace nimber::synthesis {

struct Test {
  enum class Form : std::uint8_t { equals, at_most, remainder, equals_term, below_term, at_most_term };

  /// Of the test, or of its opposite.
  [[nodiscard]] Formula formula(bool is_negated) const;

  Subset holds;
  int cost;
  Form form;
  std::int32_t number;
  std::int32_t modulus;
  const Term* term;
  const Term* other;
};

/// The cheapest first. No two are the same or opposite on the examples.
std::pmr::vector<Test> find_tests(const TermBank& bank, const Words& moduli, Budget& budget);

}  // namespace nimber::synthesis
