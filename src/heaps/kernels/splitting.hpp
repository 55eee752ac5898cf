// The moves of a rule with finitely many takes that leave at most two heaps, from a heap that is
// longer than every take.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "heaps/heap_rule.hpp"
#include "heaps/kernels/pairs.hpp"

namespace nimber {

struct Split {
  /// The largest that the smaller part can be.
  [[nodiscard]] std::size_t last_part(std::size_t heap) const {
    return (heap - take - (unequal ? 1 : 0)) / 2;
  }

  std::size_t take;
  bool unequal;
};

/// A split move, by its smaller part.
struct Cut {
  const Split* split;
  std::size_t part;
};

struct Splitting {
  explicit Splitting(const HeapRule& rule);

  /// A split of `heap` whose parts have the xor `value`, with a smaller part from `first` to `last`.
  /// It prefers small parts.
  [[nodiscard]] std::optional<Cut> find(const Value* g, std::size_t heap, Value value, std::size_t first,
                                        std::size_t last = SIZE_MAX) const;

  std::vector<std::size_t> single_takes;  ///< Those that leave one heap.
  std::vector<Split> splits;
  std::size_t longest_take = 0;
};

}  // namespace nimber
