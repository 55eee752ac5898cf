// The vector loops of the Guesser. A row stands for 16 codes, and has a byte for each heap that says which of
// them the heap has, if any. One byte shuffle then xors the codes of many heaps with a number, and turns the
// results into bits.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include "core/budget.hpp"

namespace nimber {

using CommonCode = std::uint16_t;
/// The code of a rare heap, which is in no row.
constexpr CommonCode kNoCode = UINT16_MAX;
constexpr std::size_t kMostCodes = 1024;
constexpr std::size_t kRowCodes = 16;
/// A plane is the codes whose bits make up one word.
constexpr std::size_t kPlaneCodes = 64;

/// Moves that lead out of a span of heaps are done for all of it at once, and so are those out of a block.
constexpr std::size_t kSpanHeaps = 256;
constexpr std::size_t kBlockHeaps = 32;

/// The codes that each heap of a span and a block reaches: for each eight codes, a byte for each heap.
constexpr std::size_t kReachHeaps = kSpanHeaps + kBlockHeaps;
using SpanReach = std::array<std::uint8_t, kMostCodes / 8 * kReachHeaps>;

/// The rows, from some heap on.
struct RowView {
  std::uint8_t* bytes;
  std::size_t stride;
  std::size_t count;
};

/// Moves that each reach the code of the heap some offset back, xor a number.
struct RowMoves {
  struct Move {
    std::uint32_t offset : 24;
    std::uint32_t within_row : 8;  ///< The number's last four bits, times kRowCodes.
  };
  /// The moves of a run, which ends at `end`, share the number's higher bits.
  struct Run {
    std::size_t between_rows;
    std::size_t end;
  };

  explicit RowMoves(Budget& budget) : moves(&budget) {}

  std::pmr::vector<Move> moves;
  std::vector<Run> runs;
};

/// Writes the codes of a block, and leaves the next block empty.
void write_block(const RowView& rows, const CommonCode* codes);

/// Adds what the moves reach from a span, or from a block, to its place in a SpanReach.
void unite_span(const RowMoves& moves, const RowView& rows, std::uint8_t* reached);
void unite_block(const RowMoves& moves, const RowView& rows, std::uint8_t* reached);

/// Gives each heap of a block its least unreached code, or the first beyond the planes, and adds that code's
/// echo to the later heaps. An echo has a word for each plane and each distance within a block.
void choose_codes(const std::uint8_t* reached, std::size_t planes, const std::uint64_t* echoes,
                  CommonCode* codes);

}  // namespace nimber
