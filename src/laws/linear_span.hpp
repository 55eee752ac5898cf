// Finds how a sequence depends linearly on earlier ones. It works modulo a prime, so its answer is
// a guess, which the caller checks in exact arithmetic.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace nimber {

/// denominator * sequence = the sum of coefficient i times basis sequence i.
struct Relation {
  std::int64_t denominator = 1;
  std::vector<std::int64_t> coefficients;
};

class LinearSpan {
 public:
  /// An independent sequence joins the basis, and the result is empty. For any other the result is the
  /// relation, whose denominator is 0 if its numbers are not small. A sequence may be shorter than the basis
  /// sequences, and is then compared with their first terms.
  std::optional<Relation> add(std::span<const std::int64_t> sequence);

  [[nodiscard]] std::size_t size() const { return rows_.size(); }

 private:
  struct Row {
    std::vector<std::int64_t> terms;        ///< 1 at the pivot, and 0 at the pivots of earlier rows.
    std::vector<std::int64_t> combination;  ///< The coefficients of the basis sequences that give the terms.
    std::size_t pivot = 0;
  };

  std::vector<Row> rows_;
};

}  // namespace nimber
