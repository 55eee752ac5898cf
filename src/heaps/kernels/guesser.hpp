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
  /// The planes of a block's codes are kept on the stack, and a code stands for two values.
  static constexpr std::size_t kMostPlanes = 16;
  static constexpr std::size_t kWidestColouring = 2 * kMostPlanes * kPlaneCodes;

  /// It serves as long as the space keeps this colouring.
  Guesser(const Splitting& moves, const SparseSpace& space, const Colouring& colouring, Budget& budget);

  /// Guesses the heaps from `first` to before `end`, and returns where it stopped: earlier, if a heap
  /// reaches every common value. The last rare heap must lie more than the longest take before `first`.
  std::size_t guess(Value* g, std::size_t first, std::size_t end);

  /// Says that the guesses from `heap` on were wrong.
  void forget_from(std::size_t heap) { rows_end_ = std::min(rows_end_, heap); }

 private:
  /// From a heap n, some move reaches G(n - offset) ^ value.
  struct Pairing {
    std::size_t offset;
    Value value;
  };

  void add_pairing(std::size_t offset, Value value);
  void plan();
  [[nodiscard]] RowSources sources_of(std::size_t plane) const;
  [[nodiscard]] bool is_in_ring(const Pairing& pairing) const {
    return pairing.offset + 2 * kBlockHeaps <= ring_size_;
  }
  void load_rows(const Value* g, std::size_t end);
  void begin_block(const Value* g, std::size_t block, std::size_t first, std::uint64_t* reached);
  void clear_rows(std::size_t first, std::size_t count);
  void set_row(std::size_t heap, std::size_t code);
  std::size_t least_code_beyond_planes(const Value* g, std::size_t heap);

  const Splitting& moves_;
  const SparseSpace& space_;
  const Colouring& colouring_;
  const std::size_t code_count_;
  const std::size_t plane_count_;
  Budget& budget_;

  std::pmr::vector<Pairing> pairings_;
  std::size_t paired_rare_heaps_ = 0;
  std::pmr::vector<Pairing> beyond_ring_;
  std::pmr::vector<Value> value_of_code_;  ///< For even heaps, then for odd ones.

  /// A ring of recent heaps for each plane of 64 codes; a heap's word has the bit of its code.
  std::pmr::vector<std::uint64_t> rows_;
  std::size_t ring_size_ = 0;
  std::size_t rows_begin_ = 0;
  std::size_t rows_end_ = 0;
  std::size_t longest_offset_ = 0;

  /// The planes that are worked out for whole blocks; higher ones only for the heaps that need them.
  std::vector<RowSources> sources_;
  std::vector<std::size_t> heaps_in_plane_;
  std::size_t plan_again_at_ = 0;
  /// For each code and plane, what a heap with that code adds to the heaps that follow it in its block.
  std::pmr::vector<std::uint64_t> echoes_;
  std::pmr::vector<std::uint8_t> reached_values_;
};

}  // namespace nimber
