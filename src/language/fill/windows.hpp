// Running results. The cells of a run lie on a line through the table, and the next run on that line mostly
// covers the same cells but for a few at its ends. So each line keeps a *window*: a summary of its last run.
#pragma once

#include <algorithm>
#include <bit>
#include <memory_resource>
#include <optional>
#include <utility>
#include <vector>

#include "model/word_states.hpp"

namespace nimber::fill {

/// The cells from `low` up to, but without, `high`, counted along their line.
struct Places {
  [[nodiscard]] bool overlaps(Places other) const { return low < other.high && other.low < high; }
  [[nodiscard]] bool covers(Places other) const { return low <= other.low && other.high <= high; }

  std::uint32_t low = 0;
  std::uint32_t high = 0;
};

template <typename Entry>
struct Line {
  Entry operator[](std::size_t place) const { return first[place * step]; }

  const Entry* first;
  std::size_t step;
};

/// For a fold whose tallies can be joined in any order, but not taken apart.
template <typename Fold>
class JoinedWindows {
 public:
  using Tally = Fold::Tally;

  JoinedWindows(std::size_t lines, std::pmr::memory_resource* memory)
      : growing_(lines, memory), sliding_(memory) {}

  /// Adds the cells that it reads to `work`.
  [[gnu::always_inline]] Tally over(std::size_t index, Line<typename Fold::Entry> line, Places wanted,
                                    std::size_t& work) {
    if (!sliding_.empty()) return slide(sliding_[index], line, wanted, work);
    Growing own = growing_[index];
    if (!wanted.covers(own.places) || own.places.high == 0) [[unlikely]] {
      // To begin afresh is cheap enough while it is rare.
      if (wanted.overlaps(own.places) && (wasted_ += wanted.high - wanted.low) > 2 * served_ + 4096)
        sliding_.resize(growing_.size());
      own = {{wanted.low, wanted.low}};
    }
    ++served_;
    work += (own.places.low - wanted.low) + (wanted.high - own.places.high);
    for (std::size_t i = wanted.low; i < own.places.low; ++i) Fold::add(own.tally, line[i], 0);
    for (std::size_t i = own.places.high; i < wanted.high; ++i) Fold::add(own.tally, line[i], 0);
    growing_[index] = {wanted, own.tally};
    return own.tally;
  }

 private:
  struct Growing {
    Places places;
    Tally tally = Fold::kEmpty;
  };

  /// Has the tallies of all runs that start at the pivot, in either direction. A run across it joins two.
  struct Sliding {
    using allocator_type = std::pmr::polymorphic_allocator<>;

    explicit Sliding(allocator_type memory) : below(1, Fold::kEmpty, memory), above(below, memory) {}
    Sliding(const Sliding& other, allocator_type memory)
        : pivot(other.pivot), below(other.below, memory), above(other.above, memory) {}

    std::uint32_t pivot = 0;
    std::pmr::vector<Tally> below;
    std::pmr::vector<Tally> above;
  };

  static Tally slide(Sliding& own, Line<typename Fold::Entry> line, Places wanted, std::size_t& work) {
    if (own.pivot < wanted.low || own.pivot > wanted.high) {
      // The window will go on in the same direction, so the pivot goes to its front.
      own.pivot = own.pivot < wanted.low ? wanted.high : wanted.low;
      own.below.resize(1);
      own.above.resize(1);
    }
    const auto reach = [&](std::pmr::vector<Tally>& tallies, std::size_t count, auto place_of) {
      for (std::size_t i = tallies.size() - 1; i < count; ++i, ++work)
        Fold::add(tallies.emplace_back(Tally(tallies[i])), line[place_of(i)], 0);
      return tallies[count];
    };
    Tally tally = reach(own.below, own.pivot - wanted.low, [&](std::size_t i) { return own.pivot - 1 - i; });
    Fold::join(tally, reach(own.above, wanted.high - own.pivot, [&](std::size_t i) { return own.pivot + i; }),
               0);
    return tally;
  }

  std::pmr::vector<Growing> growing_;
  /// In place of those, once windows have often had to shrink.
  std::pmr::vector<Sliding> sliding_;
  std::size_t served_ = 0;
  std::size_t wasted_ = 0;
};

/// The entries in a window, a bit for each.
struct EntrySet {
  /// Added to an entry, it puts the two that are no values in word 0.
  static constexpr std::size_t kShift = 62;

  const std::uint64_t* words;
  /// The first word with a gap, apart from word 0.
  std::size_t first_open;
};

/// For the mex of large values.
class SetWindows {
 public:
  /// Every entry is below `bound`.
  SetWindows(std::size_t lines, std::size_t bound, std::pmr::memory_resource* memory)
      : width_(words_for(bound)),
        bound_(bound),
        windows_(lines, memory),
        words_(lines * width_, memory),
        counts_(memory),
        full_(memory) {}

  static std::size_t words_for(std::size_t bound) { return bound / 64 + 2; }

  /// A set must stay as it is while one `user` needs it, so a second run on that line gets none.
  [[gnu::always_inline]] std::optional<EntrySet> over(std::size_t index, Line<std::uint32_t> line,
                                                      Places wanted, std::uint32_t user, std::size_t& work) {
    Window& own = windows_[index];
    if (std::exchange(own.user, user) == user) [[unlikely]]
      return std::nullopt;
    std::uint64_t* const words = &words_[index * width_];
    if (!counts_.empty() || !wanted.covers(own.places) || own.places.high == 0) [[unlikely]] {
      if (slides(index, line, wanted, work)) return EntrySet{words, own.first_open};
    }
    ++served_;
    work += (own.places.low - wanted.low) + (wanted.high - own.places.high);
    for (std::size_t i = wanted.low; i < own.places.low; ++i) insert(words, line[i] + EntrySet::kShift);
    for (std::size_t i = own.places.high; i < wanted.high; ++i) insert(words, line[i] + EntrySet::kShift);
    own.places = wanted;
    while (words[own.first_open] == UINT64_MAX) ++own.first_open;
    return EntrySet{words, own.first_open};
  }

 private:
  struct Window {
    Places places;
    std::uint32_t user = 0;
    std::uint32_t first_open = 1;
  };

  static std::uint64_t bit(std::size_t place) { return std::uint64_t{1} << place % 64; }
  static void insert(std::uint64_t* words, std::size_t place) { words[place / 64] |= bit(place); }

  /// False if it has only emptied the window. That is cheap enough while it is rare.
  [[gnu::noinline]] bool slides(std::size_t index, Line<std::uint32_t> line, Places wanted,
                                std::size_t& work) {
    constexpr std::size_t kMostCounts = 1 << 26;
    Window& own = windows_[index];
    if (counts_.empty()) {
      if (wanted.overlaps(own.places)) wasted_ += wanted.high - wanted.low;
      if (wasted_ <= 2 * served_ + 4096 || windows_.size() * bound_ > kMostCounts) {
        std::fill_n(&words_[index * width_], width_, 0);
        work += width_ / 8;
        own = {{wanted.low, wanted.low}, own.user};
        return false;
      }
      // The sets that the user has now stay as they are, until their windows next move.
      counts_.resize(windows_.size() * bound_);
      full_.resize(windows_.size() * marks_for_line());
      for (Window& window : windows_) window.places = {};
    }
    if (own.places.high == 0) {
      std::fill_n(&words_[index * width_], width_, 0);
      own.first_open = 1;
    }
    const auto change = [&](std::size_t from, std::size_t to, int by) {
      for (; from < to; ++from, work += 4) {
        std::uint32_t& count = counts_[index * bound_ + line[from]];
        if ((count += by) == (by > 0 ? 1 : 0)) flip(index, line[from] + EntrySet::kShift);
      }
    };
    const auto [low, high] = std::exchange(own.places, wanted);
    change(wanted.low, std::min(wanted.high, low), 1);
    change(std::max(wanted.low, high), wanted.high, 1);
    change(low, std::min(high, wanted.low), -1);
    change(std::max(low, wanted.high), high, -1);
    return true;
  }

  [[nodiscard]] std::size_t marks_for_line() const { return width_ / 64 + width_ / 4096 + 2; }

  /// A bit marks each full word, and another each full word of those, so that the first gap is near at hand.
  void flip(std::size_t index, std::size_t place) {
    const std::size_t at = place / 64;
    std::uint64_t& word = words_[index * width_ + at];
    if (((word ^= bit(place)) | bit(place)) != UINT64_MAX) return;
    std::uint64_t* const marks = &full_[index * marks_for_line()];
    std::uint64_t* const summary = marks + width_ / 64 + 1;
    marks[0] |= 1;
    if (((marks[at / 64] ^= bit(at)) | bit(at)) == UINT64_MAX) summary[at / 4096] ^= bit(at / 64);
    std::size_t open = 0;
    while (summary[open] == UINT64_MAX) ++open;
    open = 64 * open + std::countr_one(summary[open]);
    windows_[index].first_open = static_cast<std::uint32_t>(64 * open + std::countr_one(marks[open]));
  }

  std::size_t width_;
  std::size_t bound_;
  std::pmr::vector<Window> windows_;
  /// By line.
  std::pmr::vector<std::uint64_t> words_;
  // Once windows have often had to shrink: how often each has each entry, and its marks of full words.
  std::pmr::vector<std::uint32_t> counts_;
  std::pmr::vector<std::uint64_t> full_;
  std::size_t served_ = 0;
  std::size_t wasted_ = 0;
};

}  // namespace nimber::fill
