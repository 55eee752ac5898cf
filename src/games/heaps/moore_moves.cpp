// Winning moves are built from the top column down. A heap that has lost a higher bit is "lowered",
// and its lower bits are free. Whatever has been chosen, the next column can still be put right.
#include "games/heaps/moore_moves.hpp"

#include <map>
#include <numeric>

#include "planner/tuning.hpp"

namespace nimber {
namespace {

using Indices = std::vector<std::size_t>;

/// The subsets of a given size, in lexicographic order.
Generator<Indices> subsets(Indices items, std::size_t size) {
  if (size > items.size()) co_return;
  Indices at(size);
  std::iota(at.begin(), at.end(), 0);
  while (true) {
    Indices subset(size);
    for (std::size_t i = 0; i < size; ++i) subset[i] = items[at[i]];
    co_yield std::move(subset);
    std::size_t i = size;
    while (i > 0 && at[i - 1] + size - i + 1 == items.size()) --i;
    if (i == 0) co_return;
    std::iota(at.begin() + static_cast<std::ptrdiff_t>(i) - 1, at.end(), at[i - 1] + 1);
  }
}

/// A way to put one column right.
struct Lowering {
  Indices lowered;       ///< All lowered heaps after this column, ascending.
  Indices cleared;       ///< Those that lose their bit in this column.
  std::size_t ones = 0;  ///< How many of the heaps lowered earlier must have a 1 here.
};

class WinningMoves {
 public:
  WinningMoves(NumberSpan heaps, std::size_t most_heaps, Budget& budget)
      : heaps_(heaps), most_(most_heaps), budget_(budget), bits_(bit_length(std::ranges::max(heaps))) {}

  /// Empty if the sets of lowered heaps are too many for the time or the memory.
  [[nodiscard]] std::optional<Integer> count() const {
    const std::uint64_t last_step = budget_.steps() + tuning::kMooreCount;
    std::map<Indices, Integer> ways{{{}, 1}};
    std::size_t bytes_of_ways = 0;
    for (std::size_t bit = bits_; bit-- > 0;) {
      std::map<Indices, Integer> next;
      std::size_t bytes_of_next = 0;
      for (const auto& [lowered, count] : ways) {
        for (const Lowering& lowering : lowerings(lowered, bit)) {
          budget_.spend(16 + lowering.lowered.size() / 4 + boxed_bytes(count) / 64);
          if (budget_.steps() > last_step || !budget_.has_room(bytes_of_ways + bytes_of_next, 2))
            return std::nullopt;
          const auto [entry, is_new] = next.try_emplace(lowering.lowered);
          entry->second += count * binomial(lowered.size(), lowering.ones);
          if (is_new) bytes_of_next += 96 + sizeof(std::size_t) * lowering.lowered.size();
        }
      }
      ways = std::move(next);
      bytes_of_ways = bytes_of_next;
    }
    Integer total;
    for (const auto& [lowered, count] : ways) total += count;
    return total;
  }

  /// Counts through the choices at the columns like an odometer, with the lowest column fastest.
  [[nodiscard]] Generator<State> all() const {
    std::pmr::vector<std::size_t> choices(bits_, 0, &budget_);
    for (std::size_t turning = 0; turning < bits_;) {
      turning = bits_;
      Indices lowered;
      std::map<std::size_t, std::vector<bool>> new_bits;
      for (std::size_t bit = bits_; bit-- > 0;) {
        if (choose(choices[bit], bit, lowered, new_bits)) turning = bit;
      }
      State after = copy_of(heaps_);
      for (const auto& [heap, bits] : new_bits) after[heap] = with_bits(bits);
      co_yield std::move(after);
      std::fill_n(choices.begin(), turning, 0);
      if (turning < bits_) ++choices[turning];
    }
  }

 private:
  [[nodiscard]] Generator<Lowering> lowerings(Indices lowered, std::size_t bit) const {
    budget_.spend(heaps_.size());
    Indices with_one;
    for (std::size_t i = 0; i < heaps_.size(); ++i) {
      if (test_bit(heaps_[i], bit) && !std::ranges::binary_search(lowered, i)) with_one.push_back(i);
    }
    for (std::size_t count = 0; count <= std::min(most_ - lowered.size(), with_one.size()); ++count) {
      Lowering lowering;
      lowering.ones = (most_ + 1 - (with_one.size() - count) % (most_ + 1)) % (most_ + 1);
      if (lowering.ones > lowered.size()) continue;
      for (Indices& cleared : subsets(with_one, count)) {
        lowering.lowered.clear();
        std::ranges::merge(lowered, cleared, std::back_inserter(lowering.lowered));
        lowering.cleared = std::move(cleared);
        co_yield Lowering(lowering);
      }
    }
  }

  /// Makes the choice with the given number at a column, and says whether the column has a further one.
  bool choose(std::size_t choice, std::size_t bit, Indices& lowered,
              std::map<std::size_t, std::vector<bool>>& new_bits) const {
    const Indices before = lowered;
    std::size_t seen = 0;
    for (const Lowering& lowering : lowerings(before, bit)) {
      for (const Indices& ones : subsets(before, lowering.ones)) {
        budget_.spend(before.size() + 1);
        if (seen > choice) return true;
        if (seen++ < choice) continue;
        for (const std::size_t heap : lowering.cleared) {
          new_bits[heap].resize(bits_);
          for (std::size_t high = bit + 1; high < bits_; ++high)
            new_bits[heap][high] = test_bit(heaps_[heap], high);
        }
        for (const std::size_t heap : ones) new_bits[heap][bit] = true;
        lowered = lowering.lowered;
      }
    }
    return false;
  }

  NumberSpan heaps_;
  std::size_t most_;
  Budget& budget_;
  std::size_t bits_;
};

}  // namespace

std::optional<Integer> count_moore_wins(NumberSpan heaps, std::size_t most_heaps, Budget& budget) {
  return WinningMoves(heaps, most_heaps, budget).count();
}

Generator<State> moore_wins(NumberSpan heaps, std::size_t most_heaps, Budget& budget) {
  const WinningMoves winning(heaps, most_heaps, budget);
  for (State& after : winning.all()) co_yield std::move(after);
}

}  // namespace nimber
