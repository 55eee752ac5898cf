// Running results. The cells of a run lie on a line through the table, and the next run on that line mostly
// covers the same cells but for a few at its ends. So each line keeps a *window*: a summary of its last run.
#pragma once

#include <algorithm>
#include <bit>
#include <memory_resource>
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

/// A set of numbers that finds its first gap quickly.
class ValueSet {
 public:
  explicit ValueSet(std::pmr::memory_resource* memory) : words_(memory), full_words_(memory) {}

  void insert(std::size_t value) {
    if (value / 64 >= words_.size()) [[unlikely]]
      words_.resize(value / 64 + 1 + value / 256);
    if ((words_[value / 64] |= bit(value)) == UINT64_MAX) [[unlikely]]
      note_full(value / 64);
  }
  void erase(std::size_t value) {
    if (words_[value / 64] == UINT64_MAX) unmark(value / 64);
    words_[value / 64] &= ~bit(value);
  }
  void clear() {
    words_.clear();
    full_words_.clear();
    first_open_ = 1;
  }

  [[nodiscard]] std::uint64_t word(std::size_t i) const { return i < words_.size() ? words_[i] : 0; }
  /// The first word with a gap, apart from word 0.
  [[nodiscard]] std::size_t first_open() const { return first_open_; }

 private:
  static std::uint64_t bit(std::size_t value) { return std::uint64_t{1} << value % 64; }

  // `full_words_` has a bit for each word, and after each 64 of its own a word with a bit for each of them.
  static constexpr std::size_t kGroup = 65;
  std::uint64_t& marks(std::size_t word) { return full_words_[word / 4096 * kGroup + 1 + word / 64 % 64]; }
  std::uint64_t& summary(std::size_t word) { return full_words_[word / 4096 * kGroup]; }

  void unmark(std::size_t word) {
    marks(word) &= ~bit(word);
    summary(word) &= ~bit(word / 64);
    first_open_ = std::min(first_open_, word);
  }
  void note_full(std::size_t word) {
    const auto make_room = [&](std::size_t own) {
      full_words_.resize(std::max(full_words_.size(), own / 4096 * kGroup + 2 + own / 64 % 64));
    };
    make_room(word);
    if ((marks(word) |= bit(word) | (word < 64 ? 1 : 0)) == UINT64_MAX) summary(word) |= bit(word / 64);
    if (word != first_open_) return;
    for (word -= word % 4096; summary(word) == UINT64_MAX; make_room(word)) word += 4096;
    make_room(word += 64 * std::size_t(std::countr_one(summary(word))));
    first_open_ = word + std::countr_one(marks(word));
  }

  std::size_t first_open_ = 1;
  std::pmr::vector<std::uint64_t> words_;
  std::pmr::vector<std::uint64_t> full_words_;
};

/// For the mex of large values. Each window is the set of its cells' entries, each plus kShift.
class SetWindows {
 public:
  /// It puts the two entries that are no values in word 0.
  static constexpr std::size_t kShift = 62;

  SetWindows(std::size_t lines, std::pmr::memory_resource* memory) : windows_(memory) {
    windows_.reserve(lines);
    while (windows_.size() < lines)
      windows_.push_back({{}, 0, ValueSet(memory), std::pmr::vector<std::uint32_t>(memory)});
  }

  /// The set must stay as it is while one `user` needs it, so a second run on that line gets null.
  [[gnu::always_inline]] const ValueSet* over(std::size_t index, Line<std::uint32_t> line, Places wanted,
                                              std::uint32_t user, std::size_t& work) {
    Window& own = windows_[index];
    if (std::exchange(own.user, user) == user) return nullptr;
    if (!wanted.covers(own.places) || own.places.high == 0) [[unlikely]]
      shrink(own, line, wanted, work);
    work += (own.places.low - wanted.low) + (wanted.high - own.places.high);
    for (std::size_t i = wanted.low; i < own.places.low; ++i) insert(own, line[i]);
    for (std::size_t i = own.places.high; i < wanted.high; ++i) insert(own, line[i]);
    own.places = wanted;
    return &own.values;
  }

 private:
  struct Window {
    Places places;
    std::uint32_t user;
    ValueSet values;
    /// By entry. Only a window that has had to shrink keeps them.
    std::pmr::vector<std::uint32_t> counts;
  };

  [[gnu::always_inline]] static void insert(Window& own, std::size_t entry) {
    if (!own.counts.empty()) {
      if (entry >= own.counts.size()) own.counts.resize(entry + 1 + entry / 4);
      if (own.counts[entry]++ > 0) return;
    }
    own.values.insert(entry + kShift);
  }

  /// Leaves a window that `wanted` covers.
  static void shrink(Window& own, Line<std::uint32_t> line, Places wanted, std::size_t& work) {
    const bool overlaps = wanted.overlaps(own.places);
    const Places kept = overlaps && !own.counts.empty() ? Places{std::max(wanted.low, own.places.low),
                                                                 std::min(wanted.high, own.places.high)}
                                                        : Places{wanted.low, wanted.low};
    if (own.counts.empty()) {
      own.values.clear();
      // It has slid if it keeps most of its cells.
      const Word common = Word{std::min(wanted.high, own.places.high)} - std::max(wanted.low, own.places.low);
      own.counts.resize(2 * common > own.places.high - own.places.low ? 1 : 0);
    } else {
      const auto erase = [&](std::size_t from, std::size_t to) {
        for (; from < to; ++from, ++work) {
          if (--own.counts[line[from]] == 0) own.values.erase(line[from] + kShift);
        }
      };
      erase(own.places.low, overlaps ? kept.low : own.places.high);
      if (overlaps) erase(kept.high, own.places.high);
    }
    own.places = kept;
  }

  std::pmr::vector<Window> windows_;
};

}  // namespace nimber::fill
