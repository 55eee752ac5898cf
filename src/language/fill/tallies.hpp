// How a table makes a cell's entry from those of its options. These are the folds of search/folds.hpp, with
// two more entries: 0 for a cell without a result, which spoils every cell that has it as an option, and
// kAbsent for a move that does not exist. So no loop over options needs a test.
#pragma once

#include <span>
#include "language/fill/layout.hpp"
#include "language/fill/windows.hpp"
#include "model/cell.hpp"
#include "search/folds.hpp"

namespace nimber::fill {

/// A fold in which the least option is the best one.
template <typename Number, Number kNone>
struct Least {
  using Entry = Number;
  using Tally = Number;
  static constexpr Entry kAbsent = kNone;
  static constexpr Tally kEmpty = kNone;
  static constexpr bool kAddsUp = false;
  static constexpr bool kHasGains = false;

  static void add(Tally& tally, Entry option, Word /*gain*/) { tally = std::min(tally, option); }
  static void join(Tally& tally, Tally other, Word /*gain*/) { tally = std::min(tally, other); }
};

struct Wins : Least<std::uint8_t, UINT8_MAX> {
  static constexpr Entry kLost = 1;
  static constexpr Entry kWon = 2;

  static Word code_of(Entry entry) { return static_cast<Word>(first_if(entry == kWon)); }
  [[nodiscard]] Entry without_moves(bool ends_in_win) const { return ends_in_win != misere ? kWon : kLost; }
  [[nodiscard]] Entry result(Tally least) const {
    return least == kEmpty ? without_moves(false) : least == 0 ? 0 : kWon + kLost - least;
  }

  bool misere;
};

struct Lengths : Least<std::uint32_t, UINT32_MAX> {
  static Word code_of(Entry entry) { return LengthFold::code_of(entry); }
  [[nodiscard]] Entry without_moves(bool ends_in_win) const {
    return LengthFold(misere).without_moves(ends_in_win);
  }
  [[nodiscard]] Entry result(Tally least) const {
    return least == kEmpty ? without_moves(false)
           : least == 0    ? 0
                           : LengthTally{LengthTally::worth_in(least)}.result();
  }

  bool misere;
};

/// Scores and gains are at most Layout::kLargest, so an entry less two gains still shows what kind it is.
struct Scores : Least<Word, Word{1} << 62> {
  static constexpr Word kZero = Word{1} << 61;
  static constexpr bool kHasGains = true;

  static void add(Tally& tally, Entry option, Word gain) { tally = std::min(tally, option - gain); }
  static void join(Tally& tally, Tally other, Word gain) { add(tally, other, gain); }
  static Word code_of(Entry entry) { return entry - kZero; }
  static Entry without_moves(bool /*ends_in_win*/) { return kZero; }
  static Entry result(Tally least) {
    return least > kZero + kZero / 2                    ? kZero
           : std::abs(kZero - least) > Layout::kLargest ? 0
                                                        : 2 * kZero - least;
  }
};

/// An entry is the Grundy value plus kLeastResult.
template <typename Number>
struct Values {
  using Entry = Number;
  static constexpr Entry kAbsent = 1;
  static constexpr bool kAddsUp = true;
  static constexpr bool kHasGains = false;

  static Word code_of(Entry entry) { return entry - kLeastResult; }
  static Entry without_moves(bool /*ends_in_win*/) { return kLeastResult; }
  static Entry sum(Entry a, Entry b) {
    return std::min(a, b) < kLeastResult ? std::min(a, b)
                                         : static_cast<Entry>((code_of(a) ^ code_of(b)) + kLeastResult);
  }
};

/// A tally has a bit for each entry.
struct SmallValues : Values<std::uint8_t> {
  using Tally = std::uint64_t;
  static constexpr Tally kEmpty = 0;

  static void add(Tally& tally, Entry option, Word /*gain*/) { tally |= Tally{1} << option; }
  static void join(Tally& tally, Tally other, Word /*gain*/) { tally |= other; }
  [[nodiscard]] Entry result(Tally seen) const {
    const int least = std::countr_one(seen | 3);
    if ((seen & 1) != 0) [[unlikely]]
      return 0;
    if (least >= bound) [[unlikely]]
      stop(Stop::narrow_entry);
    return static_cast<Entry>(least);
  }

  /// Above every entry. With splits, the xor of two values must have a bit too.
  int bound;
};

/// There is one tally, for the cell whose turn it is.
class LargeValues : public Values<std::uint32_t> {
 public:
  struct Tally {
    std::uint32_t* seen;
    std::uint32_t stamp;
    const std::uint64_t** end_of_sets;
    std::size_t first_open = 1;
  };

  explicit LargeValues(std::pmr::memory_resource* memory) : seen_(bound() + 64, memory) {}

  /// Above every entry, and the xor of any two values.
  [[nodiscard]] std::size_t bound() const { return values_ + kLeastResult; }

  Tally begin() { return {seen_.data(), ++stamp_, sets_.data()}; }
  static void add(Tally tally, Entry option, Word /*gain*/) { tally.seen[option] = tally.stamp; }
  /// False if it has too many sets already.
  [[nodiscard]] bool has_room(Tally tally) const { return tally.end_of_sets < sets_.data() + sets_.size(); }
  static void add(Tally& tally, EntrySet set) {
    *tally.end_of_sets++ = set.words;
    tally.first_open = std::max(tally.first_open, set.first_open);
    if ((set.words[0] >> EntrySet::kShift & 1) != 0) add(tally, 0, 0);
  }

  Entry result(Tally tally, std::size_t& work) {
    if (tally.seen[0] == tally.stamp) return 0;
    for (std::size_t word = tally.first_open;; ++word, ++work) {
      std::uint64_t taken = 0;
      for (const std::uint64_t* set : std::span(sets_.data(), tally.end_of_sets)) taken |= set[word];
      for (std::uint64_t open = ~taken; open != 0; open &= open - 1) {
        const std::size_t entry = 64 * word + std::countr_zero(open) - EntrySet::kShift;
        if (tally.seen[entry] == tally.stamp) continue;
        if (entry >= bound()) [[unlikely]] {
          seen_.resize(bound() + values_ + 64);
          values_ *= 2;
        }
        return static_cast<Entry>(entry);
      }
    }
  }

 private:
  std::size_t values_ = 128;
  /// For each entry, the stamp of the last cell that had it as an option.
  std::pmr::vector<std::uint32_t> seen_;
  std::uint32_t stamp_ = 0;
  std::array<const std::uint64_t*, 64> sets_{};
};

}  // namespace nimber::fill
