#include "games/heaps/moore_values.hpp"

#include <bit>
#include <numeric>

#include "core/integer_math.hpp"

namespace nimber {
namespace {

Integer cells_in(std::span<const std::size_t> sides) {
  return std::accumulate(sides.begin(), sides.end(), Integer(1), std::multiplies());
}

}  // namespace

Integer MooreValues::cells_for(StateView heaps) {
  if (heaps.size() - std::ranges::count(heaps, 0) > kMostHeaps) return 0;
  Integer cells = 1;
  for (const Integer& heap : heaps) cells *= heap + 1;
  return cells;
}

std::optional<std::uint32_t> MooreValues::of(StateView heaps) {
  Sizes sizes{};
  std::size_t count = 0;
  for (const Integer& heap : heaps) {
    if (heap > 0 && count == kMostHeaps) return std::nullopt;
    if (heap > 0) sizes[count++] = saturated_size(heap);
  }
  std::ranges::sort(sizes);
  const auto cell = [&] {
    return std::inner_product(sizes.begin(), sizes.end(), strides_.begin(), std::size_t{0});
  };
  const bool is_inside = std::ranges::equal(sizes, sides_, std::less());
  if (is_inside && cell() < values_.size()) return values_[cell()];

  // A box that takes in the last one serves a row of similar questions, unless it is far too large.
  Sizes own{};
  Sizes both{};
  for (std::size_t i = 0; i < kMostHeaps; ++i) {
    budget_.require_room(sizes[i], sizeof(std::uint32_t));
    both[i] = std::max(own[i] = sizes[i] + 1, sides_[i]);
  }
  const Sizes& sides = cells_in(both) <= std::max<Integer>(2 * cells_in(own), 1 << 20) ? both : own;
  if (sides != sides_) begin_box(sides);
  while (values_.size() <= cell()) add_cell();
  return values_.back();
}

void MooreValues::begin_box(const Sizes& sides) {
  sides_ = at_ = {};
  values_.clear();
  budget_.require_room(saturated_size(cells_in(sides)), sizeof(std::uint32_t));
  std::exclusive_scan(sides.begin(), sides.end(), strides_.begin(), std::size_t{1}, std::multiplies());

  const auto empty = static_cast<std::size_t>(std::ranges::count(sides, 1));
  sets_.clear();
  for (unsigned set = 0; set < 1 << kMostHeaps; set += 1 << empty) {
    if (std::cmp_equal(std::popcount(set), std::min(reach_, kMostHeaps - empty))) sets_.push_back(set);
  }
  // Each move takes a token, so no value is above the number of tokens.
  words_in_row_ = std::accumulate(sides.begin(), sides.end(), std::size_t{0}) / 64 + 1;
  rows_.clear();
  sides_ = sides;
}

void MooreValues::add_cell() {
  constexpr std::size_t kLast = kMostHeaps - 1;
  const std::size_t block = sets_.size() * words_in_row_;
  budget_.spend(1 + block / 8);
  if (values_.size() < strides_[kLast]) rows_.resize((values_.size() + 1) * block);
  std::uint64_t* const own = &rows_[values_.size() % strides_[kLast] * block];
  std::uint64_t* row = own;
  for (const unsigned set : sets_) {
    if (set >> kLast == 0) std::fill_n(row, words_in_row_, 0);
    for (unsigned rest = set & ((1 << kLast) - 1); rest != 0; rest &= rest - 1) {
      const int heap = std::countr_zero(rest);
      if (at_[heap] > 0)
        std::transform(row, row + words_in_row_, row - strides_[heap] * block, row, std::bit_or());
    }
    row += words_in_row_;
  }
  std::size_t value = 0;
  for (std::size_t word = 0; value == 64 * word; ++word) {
    std::uint64_t reached = 0;
    for (std::size_t i = word; i < block; i += words_in_row_) reached |= own[i];
    value += std::countr_one(reached);
  }
  values_.push_back(static_cast<std::uint32_t>(value));
  for (std::size_t i = value / 64; i < block; i += words_in_row_) own[i] |= std::uint64_t{1} << value % 64;
  for (std::size_t i = 0; i < kMostHeaps && ++at_[i] == sides_[i]; ++i) at_[i] = 0;
}

}  // namespace nimber
