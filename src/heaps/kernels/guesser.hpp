// Step 1 of the sparse-space method: the least common value that no move reaches. That is the heap's
// value, unless step 2 finds that a smaller rare one is out of reach too.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include "heaps/kernels/rows.hpp"
#include "heaps/kernels/sparse_space.hpp"

namespace nimber {

class Guesser {
 public:
  /// What a span reaches is kept on the stack, and a code stands for two values.
  static constexpr std::size_t kWidestColouring = 2 * kMostCodes;

  /// Valid as long as the space keeps this colouring. The rows stop growing at twice `most_history` bytes,
  /// and pairings that reach further back are read from the table.
  Guesser(const Splitting& moves, const SparseSpace& space, const Colouring& colouring, Budget& budget,
          std::size_t most_history = std::size_t{1} << 24);

  /// The first heap that can be guessed, given the space's rare heaps.
  static std::size_t first_heap(const Splitting& moves, const SparseSpace& space);

  /// Guesses the heaps from `first` to before `end`, and returns where it stopped: earlier, if a heap
  /// reaches every code of the rows so far.
  std::size_t guess(Value* g, std::size_t first, std::size_t end);

  /// Says that the guesses from `heap` on were wrong.
  void forget_from(std::size_t heap) { rows_end_ = std::min(rows_end_, heap); }

 private:
  /// From a heap n, some move reaches G(n - offset) ^ value.
  struct Pairing {
    std::size_t offset;
    Value value;
  };

  using Pairings = std::pmr::vector<Pairing>;

  void pair_with(std::size_t rare, Value value);
  void add_pairing(std::size_t offset, Value value);
  void plan();
  void plan_moves(RowMoves& moves, const Pairings& pairings) const;
  void load_rows(const Value* g, std::size_t end);
  RowView rows_from(std::size_t heap);
  void begin_span(const Value* g, std::size_t span, bool is_first, SpanReach& far, SpanReach& reached);
  void add_beyond_rows(const Value* g, std::size_t first, std::size_t count, std::uint8_t* far) const;
  [[nodiscard]] bool is_in_rows(const Pairing& pairing) const {
    return pairing.offset + kBlockHeaps <= history_;
  }
  [[nodiscard]] std::size_t plane_count() const {
    return (row_count_ * kRowCodes + kPlaneCodes - 1) / kPlaneCodes;
  }

  const Splitting& moves_;
  const SparseSpace& space_;
  const Colouring& colouring_;
  Budget& budget_;
  const std::size_t most_history_;
  std::pmr::vector<Value> value_of_code_;  ///< For an even heap and for an odd one, by turns.

  /// A near pairing has an offset of about a span or less. A far pairing stands for several, one with each
  /// delay added to its offset, so that the takes of a short code share their work.
  Pairings near_;
  Pairings far_;
  std::vector<std::size_t> delays_;
  std::size_t paired_rare_heaps_ = 0;

  /// The rows have the heaps from `rows_begin_` to before `rows_end_`. When they are full, they keep the
  /// last `history_` heaps.
  std::pmr::vector<std::uint8_t> rows_;
  std::size_t row_count_ = 1;
  std::size_t history_ = 0;
  std::size_t rows_begin_ = 0;
  std::size_t rows_end_ = 0;

  /// The pairings in the form that the vector loops read. A code's *echo* is what later heaps of the same
  /// block reach through a heap with that code.
  bool is_planned_ = false;
  std::pmr::vector<std::uint64_t> echoes_;
  RowMoves near_moves_;
  RowMoves far_moves_;
  Pairings beyond_rows_;
};

}  // namespace nimber
