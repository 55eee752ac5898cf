// The vector loops over columns. None can fail: the caller has seen from the bounds that every result fits.
#pragma once

#include <utility>

#include "language/form/op.hpp"
#include "model/word_states.hpp"

namespace nimber {

struct ColumnKernels {
  /// For the best vector instructions of this processor.
  static const ColumnKernels& best();

  /// Without `b`, the second operand is `same` in each lane. A division is by `same`, of numbers that are
  /// natural and below 2^31.
  void (*combine)(Op op, const Word* a, const Word* b, Word same, Word* out, std::size_t count);
  /// Without `no`, that is 0.
  void (*select)(const Word* condition, const Word* yes, const Word* no, Word* out, std::size_t count);
  void (*count_up)(Word first, Word step, Word* out, std::size_t count);
  std::pair<Word, Word> (*extremes)(const Word* items, std::size_t count);
};

}  // namespace nimber
