#include "heaps/kernels/sparse_space.hpp"

#include <algorithm>

namespace nimber {
namespace {

constexpr std::size_t kMostRareHeaps = std::size_t{1} << 20;

/// Afterwards entry m is the sum over i of the old entry i, negated where i & m has an odd bit count.
void walsh_hadamard(std::span<std::int64_t> counts) {
  for (std::size_t bit = 1; bit < counts.size(); bit *= 2) {
    for (std::size_t i = 0; i < counts.size(); ++i) {
      if ((i & bit) == 0) counts[i] += std::exchange(counts[i | bit], counts[i] - counts[i | bit]);
    }
  }
}

}  // namespace

SparseSpace::SparseSpace(const Splitting& moves, Budget& budget)
    : budget_(budget),
      parity_is_additive_(std::ranges::all_of(
          moves.splits, [&](const Split& split) { return split.take % 2 == moves.splits[0].take % 2; })),
      colouring_{.shift = moves.splits[0].take % 2},
      rare_(&budget) {}

void SparseSpace::update(const Value* g, std::size_t size) {
  const std::size_t first = std::exchange(size_, size);
  const std::size_t old_width = colouring_.width;
  for (std::size_t heap = first; heap < size; ++heap) {
    while (g[heap] >= colouring_.width) colouring_.width *= 2;
  }
  if (exists_) list_rare_heaps(g, first);
  if (colouring_.width != old_width || (exists_ ? rare_.size() : size_) >= next_choice_) choose_colouring(g);
}

void SparseSpace::choose_colouring(const Value* g) {
  std::pmr::vector<std::int64_t> excess(2 * colouring_.width, &budget_);
  for (std::size_t heap = 1; heap < size_; ++heap)
    ++excess[2 * std::size_t{g[heap]} + (heap + colouring_.shift) % 2];
  walsh_hadamard(excess);
  std::size_t best = 2;
  for (std::size_t i = 2; i < excess.size(); i += parity_is_additive_ ? 1 : 2) {
    if (excess[i] < excess[best]) best = i;
  }
  colouring_.mask = best / 2;
  colouring_.by_parity = best % 2;

  const auto rare_count = static_cast<std::size_t>(excess[0] + excess[best]) / 2;
  exists_ = rare_count <= std::min(size_ / 4, kMostRareHeaps);
  rare_.clear();
  if (exists_) list_rare_heaps(g, 1);
  next_choice_ = (exists_ ? rare_count : size_) * 9 / 8 + 8;
}

void SparseSpace::list_rare_heaps(const Value* g, std::size_t first) {
  for (std::size_t heap = first; heap < size_; ++heap) {
    if (!colouring_.is_common(g[heap], heap)) rare_.push_back(heap);
  }
}

}  // namespace nimber
