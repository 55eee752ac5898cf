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
  /// Adds the sequence to the basis if it is independent, and gives nothing. Otherwise it gives the
  /// relation, whose denominator is 0 if its numbers are not small. Only the sequence's terms are
  /// compared, so it may be shorter than those before it.
  std::optional<Relation> add(std::span<const std::int64_t> sequence);

  [[nodiscard]] std::size_t size() const { return rows_.size(); }

 private:
  struct Row {
    std::vector<std::int64_t> terms;        ///< 1 at the pivot, and 0 at the pivots of earlier rows.
    std::vector<std::int64_t> combination;  ///< Of the basis sequences, that gives the terms.
    std::size_t pivot = 0;
  };

  std::vector<Row> rows_;
};

}  // namespace nimber
