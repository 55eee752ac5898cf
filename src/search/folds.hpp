// A fold makes a state's result from those of its options. Each has
//   Entry    a result as the store keeps it: never 0 or 1, which mark states that have none;
//   Gain     what it needs to know of a move besides;
//   Tally    the options seen so far, in one pass over the moves; and
//   Summary  a few bytes of that, which a state keeps while it waits for the rest.
// Portable.
#pragma once

#include "core/stack.hpp"
#include "model/word_states.hpp"
#include "search/stop.hpp"

namespace nimber {

constexpr unsigned kUnvisited = 0;
constexpr unsigned kOnPath = 1;
constexpr unsigned kLeastResult = 2;

struct NoGain {
  explicit NoGain(Word /*gain*/) {}
};

/// The Grundy value: the least number that no option has.
template <typename Stored>
class MexFold {
 public:
  using Entry = Stored;
  using Gain = NoGain;
  static constexpr bool kAddsUp = true;

  struct Tally {
    void add(Entry option, Gain /*gain*/) const { seen[option] = stamp; }
    static bool is_settled() { return false; }

    /// `add` may be given kUnvisited or kOnPath. This removes those marks, and says whether there were any.
    [[nodiscard]] bool clear_marks() const {
      const bool had_mark = seen[kUnvisited] == stamp || seen[kOnPath] == stamp;
      seen[kUnvisited] = seen[kOnPath] = 0;
      return had_mark;
    }

    std::uint32_t* seen;
    std::uint32_t stamp;
  };

  /// Only the small values, a bit for each. They mostly have a gap, and then larger values do not matter.
  struct Summary {
    static constexpr unsigned kValues = 32;

    void add(Entry option, Gain /*gain*/) {
      seen |= option - kLeastResult < kValues ? 1U << (option - kLeastResult) : 0;
    }
    static bool is_settled() { return false; }
    [[nodiscard]] Entry result() const {
      return static_cast<Entry>(seen == UINT32_MAX ? kUnvisited : kLeastResult + __builtin_ctz(~seen));
    }

    std::uint32_t seen = 0;
  };

  explicit MexFold(Meter& meter) : seen_(meter) { make_room(2); }

  static Word code_of(Entry entry) { return entry - kLeastResult; }
  static Entry entry_of(Word value) { return static_cast<Entry>(value + kLeastResult); }
  static Entry sum(Entry a, Entry b) { return entry_of(code_of(a) ^ code_of(b)); }
  static Entry without_moves(bool /*ends_in_win*/) { return kLeastResult; }
  static bool stops_early() { return false; }
  static Summary begin_summary() { return {}; }

  Tally begin() {
    if (++stamp_ == 0) [[unlikely]]
      make_room(bound_);
    return {seen_.data(), stamp_};
  }

  static Entry result(Tally tally) {
    std::size_t least = kLeastResult;
    while (tally.seen[least] == tally.stamp) ++least;
    return static_cast<Entry>(least);
  }

  [[nodiscard]] Summary summarise(Tally tally) const {
    Summary summary;
    for (unsigned value = 0; value < bound_ && value < Summary::kValues; ++value)
      summary.seen |= (tally.seen[kLeastResult + value] == tally.stamp ? 1U : 0U) << value;
    return summary;
  }

  /// Makes room for all results that another has seen.
  void catch_up_with(const MexFold& other) { note(entry_of(other.bound_ - 1)); }

  /// Every result passes through here before it is an option.
  void note(Entry result) {
    while (result - kLeastResult >= bound_) [[unlikely]]
      make_room(2 * std::size_t{bound_});
  }

 private:
  [[gnu::noinline]] void make_room(std::size_t bound) {
    if (bound > static_cast<Entry>(-1)) stop(Stop::narrow_entry);
    seen_.extend(kLeastResult + bound + 1 - seen_.size());
    for (std::uint32_t& stamp : seen_) stamp = 0;
    stamp_ = 1;
    bound_ = static_cast<unsigned>(bound);
  }

  /// A power of two above every value so far, and so above every xor of them.
  unsigned bound_ = 0;
  /// For each entry, the stamp of the last state that had an option with that entry.
  Stack<std::uint32_t> seen_;
  std::uint32_t stamp_ = 0;
};

/// For folds whose tally is small enough to be its own summary.
template <typename Small>
struct SmallFold {
  using Tally = Small;
  using Summary = Small;
  static constexpr bool kAddsUp = false;

  [[nodiscard]] Tally begin() const { return empty; }
  [[nodiscard]] Summary begin_summary() const { return empty; }
  static bool stops_early() { return false; }
  static auto result(Tally tally) { return tally.result(); }
  static Summary summarise(Tally tally) { return tally; }
  static void catch_up_with(const SmallFold& /*other*/) {}
  static void note(auto /*result*/) {}

  Small empty{};
};

struct WinTally {
  static constexpr std::uint8_t kWon = kLeastResult;
  static constexpr std::uint8_t kLost = kLeastResult + 1;

  void add(std::uint8_t option, NoGain /*gain*/) { wins |= option == kLost; }
  [[nodiscard]] bool is_settled() const { return wins & stops_at_win; }
  [[nodiscard]] std::uint8_t result() const { return wins ? kWon : kLost; }

  bool stops_at_win;
  bool wins = false;
};

/// Who wins: the mover, if some option loses. The codes are those of Winner.
class WinFold : public SmallFold<WinTally> {
 public:
  using Entry = std::uint8_t;
  using Gain = NoGain;

  WinFold(bool misere, bool stops_at_win) : SmallFold{{stops_at_win}}, misere_(misere) {}

  static Word code_of(Entry entry) { return entry - kLeastResult; }
  [[nodiscard]] bool stops_early() const { return empty.stops_at_win; }
  [[nodiscard]] Entry without_moves(bool ends_in_win) const {
    return ends_in_win != misere_ ? Tally::kWon : Tally::kLost;
  }

 private:
  bool misere_;
};

/// What a move is worth to the mover: its gain, less the other player's lead after it.
[[gnu::always_inline]] inline Word lead_after(Word gain, Word reply) {
  Word lead = 0;
  if (__builtin_sub_overflow(gain, reply, &lead)) stop(Stop::score_overflow);
  return lead;
}

/// A score's entry counts up from the lowest score that it can hold, so that the two lowest are the marks.
template <typename Entry>
struct ScoreTally {
  static constexpr std::uint64_t kZero = std::uint64_t{1} << (8 * sizeof(Entry) - 1);

  static Word score_in(Entry entry) { return static_cast<Word>(entry - kZero); }

  void add(Entry option, Word gain) {
    const Word lead = lead_after(gain, score_in(option));
    best = lead > best ? lead : best;
  }
  static bool is_settled() { return false; }
  [[nodiscard]] Entry result() const {
    const std::uint64_t entry = static_cast<std::uint64_t>(best) + kZero;
    if (entry - kLeastResult > static_cast<Entry>(-1) - kLeastResult)
      stop(sizeof(Entry) < sizeof(Word) ? Stop::narrow_entry : Stop::score_overflow);
    return static_cast<Entry>(entry);
  }

  Word best = INT64_MIN;
};

/// The mover's lead under best play.
template <typename Stored>
struct ScoreFold : SmallFold<ScoreTally<Stored>> {
  using Entry = Stored;
  using Gain = Word;

  static Word code_of(Entry entry) { return ScoreTally<Entry>::score_in(entry); }
  static Entry entry_of(Word score) { return ScoreTally<Entry>{score}.result(); }
  static Entry without_moves(bool /*ends_in_win*/) { return entry_of(0); }
};

/// A win in k moves is worth kLongest - k, and a loss the negative of that.
struct LengthTally {
  static constexpr std::int32_t kLongest = INT32_MAX - kLeastResult;

  static std::uint32_t entry_of(std::int32_t worth) { return static_cast<std::uint32_t>(worth ^ INT32_MIN); }
  static std::int32_t worth_in(std::uint32_t entry) { return static_cast<std::int32_t>(entry) ^ INT32_MIN; }

  void add(std::uint32_t option, NoGain /*gain*/) {
    least = worth_in(option) < least ? worth_in(option) : least;
  }
  static bool is_settled() { return false; }
  [[nodiscard]] std::uint32_t result() const { return entry_of(least < 0 ? -least - 1 : 1 - least); }

  std::int32_t least = INT32_MAX;
};

/// Who wins, and how soon.
class LengthFold : public SmallFold<LengthTally> {
 public:
  using Entry = std::uint32_t;
  using Gain = NoGain;

  explicit LengthFold(bool misere) : misere_(misere) {}

  static Word code_of(Entry entry) { return Tally::worth_in(entry); }
  static Word moves_in(Word code) { return Tally::kLongest - (code < 0 ? -code : code); }
  [[nodiscard]] Entry without_moves(bool ends_in_win) const {
    return Tally::entry_of(ends_in_win != misere_ ? Tally::kLongest : -Tally::kLongest);
  }

 private:
  bool misere_;
};

}  // namespace nimber
