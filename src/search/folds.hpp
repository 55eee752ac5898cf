// A fold makes a state's result from those of its options. Each has
//   Entry    a result as the store keeps it: never 0 or 1, which mark states that have none;
//   Gain     what it needs to know of a move besides;
//   Tally    the options seen so far, in one pass over the moves; and
//   Summary  a few bytes of that, which a state keeps while it waits for the rest.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

#include "core/budget.hpp"
#include "model/cell.hpp"

namespace nimber {

constexpr unsigned kUnvisited = 0;
constexpr unsigned kOnPath = 1;
constexpr unsigned kLeastResult = 2;

struct NoGain {
  explicit NoGain(std::int64_t /*gain*/) {}
};

/// The Grundy value: the least number that no option has.
class MexFold {
 public:
  using Entry = std::uint32_t;
  using Gain = NoGain;

  struct Tally {
    void add(Entry option, Gain /*gain*/) const { seen[option] = stamp; }
    static bool is_settled() { return false; }

    /// It may be given the marks of states that have no result. This says whether it was.
    [[nodiscard]] bool takes_back_marks() const {
      return (std::exchange(seen[kUnvisited], 0) == stamp) + (std::exchange(seen[kOnPath], 0) == stamp) > 0;
    }

    std::uint32_t* seen;
    std::uint32_t stamp;
  };

  /// Only the small values, a bit for each. They mostly have a gap, and then the others do not matter.
  struct Summary {
    static constexpr unsigned kValues = 32;

    void add(Entry option, Gain /*gain*/) {
      if (option - kLeastResult < kValues) seen |= 1U << (option - kLeastResult);
    }
    static bool is_settled() { return false; }
    [[nodiscard]] std::optional<Entry> result() const {
      return seen == UINT32_MAX ? std::nullopt : std::optional<Entry>(kLeastResult + std::countr_one(seen));
    }

    std::uint32_t seen = 0;
  };

  explicit MexFold(Budget& budget) : seen_(kLeastResult + 2 * bound_, 0, &budget) {}

  static Cell cell(Entry entry) { return {Quantity::value, entry - kLeastResult}; }
  static Entry sum(Entry a, Entry b) { return ((a - kLeastResult) ^ (b - kLeastResult)) + kLeastResult; }
  static Entry without_moves(bool /*ends_in_win*/) { return kLeastResult; }

  Tally begin() {
    if (++stamp_ == 0) std::ranges::fill(seen_, stamp_++);
    if (2 * bound_ + kLeastResult > seen_.size()) seen_.resize(kLeastResult + 2 * bound_);
    return {seen_.data(), stamp_};
  }

  static Entry result(Tally tally) {
    Entry least = kLeastResult;
    while (tally.seen[least] == tally.stamp) ++least;
    return least;
  }

  [[nodiscard]] Summary summarise(Tally tally) const {
    Summary summary;
    for (unsigned value = 0; value < std::min(bound_, Summary::kValues); ++value)
      summary.seen |= (tally.seen[kLeastResult + value] == tally.stamp ? 1U : 0U) << value;
    return summary;
  }

  /// Every result passes through here before it is an option.
  void note(Entry result) {
    if (result - kLeastResult >= bound_) bound_ *= 2;
  }

 private:
  /// A power of two above every value so far, and so above every xor of them.
  unsigned bound_ = 2;
  /// By entry: the stamp of the last state that could reach it.
  std::pmr::vector<std::uint32_t> seen_;
  std::uint32_t stamp_ = 0;
};

/// For folds whose tally is small enough to be its own summary.
template <typename Small>
struct SmallFold {
  using Tally = Small;
  using Summary = Small;

  static auto result(Tally tally) { return *tally.result(); }
  static Summary summarise(Tally tally) { return tally; }
  static void note(auto /*result*/) {}
};

struct WinTally {
  static constexpr std::uint8_t kLost = kLeastResult;
  static constexpr std::uint8_t kWon = kLeastResult + 1;

  void add(std::uint8_t option, NoGain /*gain*/) { wins = wins || option == kLost; }
  [[nodiscard]] bool is_settled() const { return wins && stops_at_win; }
  [[nodiscard]] std::optional<std::uint8_t> result() const { return wins ? kWon : kLost; }

  bool stops_at_win;
  bool wins = false;
};

/// Who wins: the mover, if some option loses.
class WinFold : public SmallFold<WinTally> {
 public:
  using Entry = std::uint8_t;
  using Gain = NoGain;

  WinFold(bool misere, bool stops_at_win) : misere_(misere), stops_at_win_(stops_at_win) {}

  static Cell cell(Entry entry) { return Cell::of(first_if(entry == Tally::kWon)); }
  [[nodiscard]] Entry without_moves(bool ends_in_win) const {
    return ends_in_win != misere_ ? Tally::kWon : Tally::kLost;
  }
  [[nodiscard]] Tally begin() const { return {stops_at_win_}; }

 private:
  bool misere_;
  bool stops_at_win_;
};

[[noreturn, gnu::cold, gnu::noinline]] inline void throw_score_overflow() {
  throw InputError("a score overflows 64 bits");
}

/// What a move is worth to the mover: its gain, less the other player's lead after it.
[[gnu::always_inline]] inline std::int64_t lead_after(std::int64_t gain, std::int64_t reply) {
  std::int64_t lead = 0;
  if (__builtin_sub_overflow(gain, reply, &lead)) throw_score_overflow();
  if (lead < INT64_MIN + kLeastResult) throw_score_overflow();
  return lead;
}

/// A score's entry has its top bit flipped, so that the two lowest scores are the marks.
struct ScoreTally {
  static std::int64_t score_in(std::uint64_t entry) { return static_cast<std::int64_t>(entry) ^ INT64_MIN; }

  void add(std::uint64_t option, std::int64_t gain) {
    best = std::max(best, lead_after(gain, score_in(option)));
  }
  static bool is_settled() { return false; }
  [[nodiscard]] std::optional<std::uint64_t> result() const { return best ^ INT64_MIN; }

  std::int64_t best = INT64_MIN;
};

/// A win in k moves counts as kLongest - k, and a loss as the negative of that.
struct LengthTally {
  static constexpr std::int32_t kLongest = INT32_MAX - kLeastResult;

  static std::uint32_t entry_of(std::int32_t worth) { return static_cast<std::uint32_t>(worth ^ INT32_MIN); }
  static std::int32_t worth_in(std::uint32_t entry) { return static_cast<std::int32_t>(entry) ^ INT32_MIN; }

  void add(std::uint32_t option, NoGain /*gain*/) { least = std::min(least, worth_in(option)); }
  static bool is_settled() { return false; }
  [[nodiscard]] std::optional<std::uint32_t> result() const {
    return entry_of(least < 0 ? -least - 1 : 1 - least);
  }

  std::int32_t least = INT32_MAX;
};

/// Who wins, and how soon.
class LengthFold : public SmallFold<LengthTally> {
 public:
  using Entry = std::uint32_t;
  using Gain = NoGain;

  explicit LengthFold(bool misere) : misere_(misere) {}

  static Cell cell(Entry entry) { return {Quantity::score, Tally::worth_in(entry)}; }
  [[nodiscard]] Entry without_moves(bool ends_in_win) const {
    return Tally::entry_of(ends_in_win != misere_ ? Tally::kLongest : -Tally::kLongest);
  }
  static Tally begin() { return {}; }

 private:
  bool misere_;
};

/// The mover's lead under best play.
struct ScoreFold : SmallFold<ScoreTally> {
  using Entry = std::uint64_t;
  using Gain = std::int64_t;

  static Cell cell(Entry entry) { return {Quantity::score, Tally::score_in(entry)}; }
  static Entry without_moves(bool /*ends_in_win*/) { return result({0}); }
  static Tally begin() { return {}; }
};

}  // namespace nimber
