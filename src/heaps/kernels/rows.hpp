// The vector loops of step 1. A row is a set of 64 codes, and a block is 32 heaps in a line.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace nimber {

constexpr std::size_t kBlockHeaps = 32;
constexpr std::size_t kPlaneCodes = 64;

/// The rows that make up one plane of what a heap reaches, sorted by the xor to apply to their codes.
struct RowSources {
  struct Source {
    std::uint32_t offset;  ///< How many heaps back.
    std::uint32_t ring;    ///< Where its plane starts in the rows.
  };

  std::pmr::vector<Source> sources;
  std::array<std::uint32_t, kPlaneCodes + 1> first_with_xor{};
};

/// For each heap of the block, the union of its sources. A ring's first block repeats after its end.
void unite_rows(const RowSources& plane, const std::uint64_t* rows, std::size_t ring_size, std::size_t block,
                std::uint64_t* reached);

/// Gives each heap from `first` to before `end`, counted within the block, its least unreached code,
/// and adds that code's echo to the later heaps. Returns the first heap that has all planes full, or `end`.
/// With `has_code`, heap `first` has its code already.
std::size_t choose_codes(std::uint64_t* reached, std::size_t planes, const std::uint64_t* echoes,
                         std::size_t first, std::size_t end, bool has_code, std::uint32_t* codes);

}  // namespace nimber
