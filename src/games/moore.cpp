// Moore's Nim: take from up to K heaps. The mover loses exactly when each binary column of the heaps
// sums to a multiple of K + 1 (Moore, 1910).
//
// Winning moves are built from the top column down. A heap that has lost a higher bit is "lowered",
// and its lower bits are free. Whatever has been chosen, the next column can still be put right.
#include <map>
#include <numeric>

#include "games/games.hpp"
#include "search/search.hpp"
#include "syntax/numbers.hpp"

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

/// The fixed order of moves: by the heaps that change, then by the takes.
bool comes_before(NumberSpan heaps, const Move& a, const Move& b) {
  const auto key = [&](const Move& move) {
    std::pair<Indices, Numbers> changes;
    for (std::size_t i = 0; i < heaps.size(); ++i) {
      if (move.after[i] == heaps[i]) continue;
      changes.first.push_back(i);
      changes.second.push_back(heaps[i] - move.after[i]);
    }
    return changes;
  };
  return key(a) < key(b);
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

  /// Empty if the sets of lowered heaps are too many.
  [[nodiscard]] std::optional<Integer> count() const {
    const std::uint64_t last_step = budget_.steps() + kCountingSteps;
    std::map<Indices, Integer> ways{{{}, 1}};
    for (std::size_t bit = bits_; bit-- > 0;) {
      std::map<Indices, Integer> next;
      for (const auto& [lowered, count] : ways) {
        for (const Lowering& lowering : lowerings(lowered, bit)) {
          budget_.spend(16 + boxed_bytes(count) / 64);
          if (budget_.steps() > last_step) return std::nullopt;
          budget_.require_room(next.size() + 1, 256 + 16 * lowering.lowered.size());
          next[lowering.lowered] += count * binomial(lowered.size(), lowering.ones);
        }
      }
      ways = std::move(next);
    }
    Integer total;
    for (const auto& [lowered, count] : ways) total += count;
    return total;
  }

  /// Counts through the choices at the columns like an odometer, with the lowest column fastest.
  [[nodiscard]] Generator<Move> all() const {
    Indices choices(bits_, 0);
    for (std::size_t turning = 0; turning < bits_;) {
      turning = bits_;
      Indices lowered;
      std::map<std::size_t, std::vector<bool>> new_bits;
      for (std::size_t bit = bits_; bit-- > 0;) {
        if (choose(choices[bit], bit, lowered, new_bits)) turning = bit;
      }
      Move move(heaps_);
      for (const auto& [heap, bits] : new_bits) move.after[heap] = with_bits(bits);
      co_yield std::move(move);
      std::fill_n(choices.begin(), turning, 0);
      if (turning < bits_) ++choices[turning];
    }
  }

 private:
  static constexpr std::uint64_t kCountingSteps = 20'000'000;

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

class Moore final : public Game {
 public:
  Moore(Integer most_heaps, Budget& budget) : Game(budget), most_heaps_(std::move(most_heaps)) {}

  [[nodiscard]] std::string name(Detail detail) const override {
    return "moore:" + show(most_heaps_, detail);
  }
  [[nodiscard]] std::size_t arity() const override { return kWholeList; }

  [[nodiscard]] Generator<Move> moves(NumberSpan heaps) const override {
    Indices chosen;
    for (std::size_t next = 0; next < heaps.size() || !chosen.empty(); ++next) {
      if (next == heaps.size() || chosen.size() == most_of(heaps)) {
        next = chosen.back();
        chosen.pop_back();
      } else if (heaps[next] > 0) {
        chosen.push_back(next);
        Move move(heaps);
        for (const std::size_t heap : chosen) --move.after[heap];
        for (bool more = true; more; more = take_more(heaps, chosen, move)) co_yield Move(move);
      }
    }
  }

  [[nodiscard]] bool allows(NumberSpan heaps, const Move& move) const override {
    if (!std::ranges::equal(move.after, heaps, std::less_equal{})) return false;
    const auto changed = std::inner_product(heaps.begin(), heaps.end(), move.after.begin(), 0, std::plus{},
                                            std::not_equal_to{});
    return changed >= 1 && changed <= most_heaps_;
  }

  [[nodiscard]] std::string describe(NumberSpan heaps, const Move& move, std::size_t /*index*/,
                                     Detail detail) const override {
    std::vector<std::string> takes;
    for (std::size_t i = 0; i < heaps.size(); ++i) {
      if (move.after[i] != heaps[i])
        takes.push_back(fmt::format("{} from heap {}", show(heaps[i] - move.after[i], detail), i + 1));
    }
    return "take " + join_items(takes.size(), " and ", detail, [&](std::size_t i) { return takes[i]; });
  }

  Integer value(NumberSpan heaps) override {
    if (const auto known = value_by_formula(heaps)) return *known;
    return at_place(
        [&] { return fmt::format("the value of {} needs a search", write(Splice(heaps), Detail::brief)); },
        [&] { return Game::value(heaps); });
  }

  void find_moves(NumberSpan heaps, const Integer& target, MoveTally& tally) override {
    constexpr std::size_t kMostToSort = 5000;
    if (target != 0) return Game::find_moves(heaps, target, tally);
    if (mover_loses(heaps)) return;
    const WinningMoves winning(heaps, most_of(heaps), budget());
    const std::optional<Integer> count = winning.count();
    count ? tally.count(*count) : tally.give_up_counting();
    // The first moves in the fixed order are known only when all have been seen.
    const bool sees_all = count && *count <= kMostToSort &&
                          *count * heaps.size() * bit_length(std::ranges::max(heaps)) < 10'000'000;
    std::vector<Move> found;
    for (Move& move : winning.all()) {
      if (!tally.wants_more() || (!sees_all && found.size() == tally.room())) break;
      budget().require_room(found.size() + 1, 2 * sizeof move + heaps.size_bytes());
      found.push_back(std::move(move));
    }
    std::ranges::sort(found, [&](const Move& a, const Move& b) { return comes_before(heaps, a, b); });
    for (Move& move : found) tally.list(std::move(move));
  }

  std::optional<Verdict> decide_alone(NumberSpan heaps, const Question& question) override {
    constexpr std::uint64_t kCheapSteps = 2'000'000;
    if (question.misere) return std::nullopt;
    Verdict verdict(question, budget());
    verdict.winner = first_if(!mover_loses(heaps));
    find_moves(heaps, 0, verdict.winning);
    verdict.value = value_by_formula(heaps);
    const auto is_small = [](const Integer& heap) { return heap < 200; };
    if (!verdict.value && std::ranges::all_of(heaps, is_small) && budget().has_room(64 << 20, 1)) {
      verdict.value = search().evaluate_within(heaps, kCheapSteps);
    }
    return verdict;
  }

  void explain_alone(NumberSpan heaps, bool /*misere*/, Explanation& out) override {
    out.line("The mover loses exactly when each binary column sums to a multiple of {}. A move changes the",
             most_heaps_ + 1);
    out.line("highest column that it touches by less than that. Each column's remainder is below the line:");
    out.binary_columns(heaps, most_heaps_ > heaps.size() ? heaps.size() + 2 : most_of(heaps) + 1);
  }

  void explain_values(NumberSpan heaps, Explanation& out) override {
    out.line("{} has value {}.", write(Splice(heaps), Detail::brief), value(heaps));
  }

 private:
  [[nodiscard]] std::size_t most_of(NumberSpan heaps) const {
    return std::min(saturated_size(most_heaps_), heaps.size());
  }

  /// Steps to the next takes from the chosen heaps, with the last heap fastest.
  static bool take_more(NumberSpan heaps, const Indices& chosen, Move& move) {
    for (auto heap = chosen.rbegin(); heap != chosen.rend(); ++heap) {
      if (--move.after[*heap] >= 0) return true;
      move.after[*heap] = heaps[*heap] - 1;
    }
    return false;
  }

  [[nodiscard]] bool mover_loses(NumberSpan heaps) const {
    Indices ones;
    for (const Integer& heap : heaps) {
      budget().spend(bit_length(heap) + 1);
      ones.resize(std::max(ones.size(), bit_length(heap)));
      for (std::size_t bit = bit_length(heap); bit-- > 0;) ones[bit] += test_bit(heap, bit) ? 1 : 0;
    }
    return std::ranges::all_of(ones, [&](std::size_t count) { return count % (most_of(heaps) + 1) == 0; });
  }

  /// With K = 1 the game is Nim; if one move can touch every heap, they act as one heap.
  [[nodiscard]] std::optional<Integer> value_by_formula(NumberSpan heaps) const {
    if (most_heaps_ == 1) return xor_of(heaps);
    if (std::ssize(heaps) - std::ranges::count(heaps, 0) <= most_heaps_) {
      return std::accumulate(heaps.begin(), heaps.end(), Integer());
    }
    return mover_loses(heaps) ? std::optional<Integer>(0) : std::nullopt;
  }

  Integer most_heaps_;
};

}  // namespace

GamePointer make_moore(const GameArguments& arguments) {
  Integer most_heaps = parse_number(arguments.parameter.value_or(""));
  if (most_heaps == 0)
    throw InputError("a move must take from at least one heap, so K in moore:K starts at 1");
  return std::make_shared<Moore>(std::move(most_heaps), arguments.budget);
}

}  // namespace nimber
