// The entries of a table, and the work on one chunk of them.
#pragma once

#include "core/parallel.hpp"
#include "core/zero_pages.hpp"
#include "language/fill/chunk.hpp"
#include "language/fill/pairs.hpp"

namespace nimber::fill {

template <typename Fold>
constexpr bool kJoins = requires { Fold::kEmpty; };

template <typename Fold>
struct Cells {
  using Entry = Fold::Entry;

  struct Run {
    std::array<Word, 2> steps;
    /// The table that it reads.
    const Entry* entries;
    bool is_split;
    std::optional<std::conditional_t<kJoins<Fold>, JoinedWindows<Fold>, SetWindows>> windows{};
  };

  static std::size_t bytes_for(const Plan& plan, const Layout& layout) {
    return (1 + plan.arrivals.size()) * (layout.cells + Layout::kFirstCell) * sizeof(Entry);
  }

  Cells(Fold own, const Plan& plan, const Layout& layout, Budget& memory)
      : fold(std::move(own)),
        budget(memory),
        size(layout.cells + Layout::kFirstCell),
        pages(bytes_for(plan, layout), memory) {
    entries[Layout::kNoMove] = Fold::kAbsent;
    for (const auto& [stretch, arrival] : plan.runs)
      runs.push_back(
          {id_steps(*stretch, layout), entries + arrival * size, stretch->steps.size() > layout.axes.size()});
  }

  /// False if they would take far more memory than the table.
  [[gnu::noinline]] bool open_windows(Run& run) {
    const std::size_t lines = run.steps[0];
    if constexpr (kJoins<Fold>) {
      run.windows.emplace(lines, &budget);
    } else if (lines * SetWindows::words_for(fold.bound()) <= size) {
      run.windows.emplace(lines, fold.bound(), &budget);
    }
    return run.windows.has_value();
  }

  void forget_windows() {
    for (Run& run : runs) run.windows.reset();
  }

  Fold fold;
  Budget& budget;
  std::size_t size;
  ZeroPages pages;
  /// By id. For each of the plan's arrivals a copy follows, with that arrival taken off each entry.
  Entry* entries = static_cast<Entry*>(pages.data());
  std::vector<Run> runs;
};

/// Takes the options that are solved as soon as they are listed, and keeps the others for the chunk's turn.
template <typename Fold>
class ChunkFiller final : private ChunkSink {
 public:
  using Entry = Fold::Entry;

  ChunkFiller(Cells<Fold>& cells, const Plan& plan, const Layout& layout)
      : cells_(cells), chunk_(plan, layout) {}

  /// The cells below `solved` are. Returns the steps taken, which do not depend on that.
  std::size_t list(Word first, std::size_t count, Word solved, std::size_t most) {
    first_ = first;
    count_ = count;
    solved_ = kJoins<Fold> ? solved : 0;
    if constexpr (kJoins<Fold>) std::fill_n(early_.begin(), count, Fold::kEmpty);
    neighbours_.clear();
    waiting_.clear();
    runs_.clear();
    if (std::exchange(has_lists_, false)) std::ranges::for_each(lists_, [](auto& list) { list.clear(); });
    return chunk_.list(first, count, *this, most) + count / 4;
  }

  /// Returns the steps taken.
  std::size_t finish() {
    std::size_t work = 0;
    absl::InlinedVector<const WaitingRuns*, 8> late;
    for (const WaitingRuns& own : runs_)
      kJoins<Fold>&& own.is_early ? void(work += add_solved_runs(own)) : late.push_back(&own);
    const bool is_plain = !has_lists_ && late.empty() && std::ranges::none_of(waiting_, &Waiting::is_split);
    return (work + (is_plain ? finish_cells<true>(late) : finish_cells<false>(late))) / 4;
  }

 private:
  using Tally = Fold::Tally;
  using Other = std::conditional_t<Fold::kHasGains, Word, std::uint32_t>;
  /// The padding keeps the rows of a lane out of one set of the cache.
  template <typename Number>
  using Row = std::array<Number, Lanes::kMost + 16>;

  struct Waiting {
    Waiting() {}  // NOLINT(modernize-use-equals-default): that would clear the rows.

    Row<std::uint32_t> ids;
    Row<Other> other;
    bool is_split;
  };

  struct WaitingRuns : Waiting {
    WaitingRuns() {}  // NOLINT(modernize-use-equals-default)

    /// A run starts so many steps after its id, which is then the first of its line.
    Row<std::uint32_t> places;
    Row<std::uint32_t> counts;
    /// All of its cells come before the chunk.
    bool is_early;
    Cells<Fold>::Run* run;
  };

  struct Option {
    std::uint32_t id;
    Other other;
  };

  template <typename Number>
  void store(const Column& column, Row<Number>& row, std::size_t count) {
    if (column.items != nullptr) return void(std::copy_n(column.items, count, row.begin()));
    for (std::size_t i = 0; i < count; ++i)
      row[i] = static_cast<Number>(column.first + column.stride * static_cast<Word>(i));
  }

  [[gnu::always_inline]] static void add_option(Tally& tally, const Entry* entries, std::size_t id,
                                                Word other, bool is_split) {
    if constexpr (Fold::kAddsUp) {
      if (is_split) return Fold::add(tally, Fold::sum(entries[id], entries[other]), 0);
    }
    Fold::add(tally, entries[id], other);
  }

  [[nodiscard]] bool are_solved(const Moves& moves) const {
    return moves.ids.high < solved_ && (!moves.is_split || moves.other.high < solved_);
  }

  void add(const Moves& moves) override {
    const Entry* const entries = cells_.entries;
    const bool are_neighbours =
        moves.ids.items == nullptr && moves.ids.stride == 1 && !moves.is_split && moves.other.is_uniform();
    if (are_neighbours && are_solved(moves)) {
      const Entry* __restrict const options = entries + moves.ids.first;
      for (std::size_t i = 0, count = count_; i < count; ++i)
        Fold::add(early_[i], options[i], moves.other.low);
      return;
    }
    if (are_neighbours)
      return neighbours_.push_back(
          {static_cast<std::uint32_t>(moves.ids.first), static_cast<Other>(moves.other.low)});
    Waiting& own = waiting_.emplace_back();
    store(moves.ids, own.ids, count_);
    if (Fold::kHasGains || moves.is_split) store(moves.other, own.other, count_);
    own.is_split = moves.is_split;
    if (!are_solved(moves)) return;
    for (std::size_t i = 0, count = count_; i < count; ++i)
      add_option(early_[i], entries, own.ids[i], other_of(own, i), own.is_split);
    waiting_.pop_back();
  }

  static Word other_of(const Waiting& own, std::size_t lane) {
    return Fold::kHasGains || own.is_split ? own.other[lane] : 0;
  }

  void add(std::size_t lane, const Moves& moves, std::size_t count) override {
    store(moves.ids, scratch_.ids, count);
    store(moves.other, scratch_.other, count);
    if (are_solved(moves)) {
      Tally tally = early_[lane];
      for (std::size_t i = 0; i < count; ++i)
        add_option(tally, cells_.entries, scratch_.ids[i], scratch_.other[i], moves.is_split);
      early_[lane] = tally;
      return;
    }
    has_lists_ = true;
    std::vector<Option>& list = lists_[lane];
    std::size_t size = list.size();
    list.resize(size + count);
    for (std::size_t i = 0; i < count; size += scratch_.ids[i++] != Layout::kNoMove ? 1 : 0)
      list[size] = {scratch_.ids[i], scratch_.other[i]};
    list.resize(size);
  }

  void add(const Runs& runs) override {
    typename Cells<Fold>::Run& run = cells_.runs[runs.run];
    if constexpr (std::is_same_v<Fold, SmallValues>) {
      const auto are_solved_neighbours = [&](const Column& ids, Word step) {
        return ids.items == nullptr && ids.stride == 1 &&
               ids.high + std::max<Word>(step, 0) * (runs.count.high - 1) < solved_;
      };
      if (run.is_split && runs.count.is_uniform() && are_solved_neighbours(runs.first, run.steps[0]) &&
          are_solved_neighbours(runs.other, run.steps[1]))
        return pairs_.across(run.entries + runs.first.first, run.steps[0], run.entries + runs.other.first,
                             run.steps[1], runs.count.high, early_.data(), count_);
    }
    WaitingRuns& own = runs_.emplace_back();
    store(runs.first, own.ids, count_);
    store(runs.count, own.counts, count_);
    if (Fold::kHasGains || run.is_split) store(runs.other, own.other, count_);
    own.is_split = run.is_split;
    own.is_early = false;
    own.run = &run;
    const auto step = static_cast<std::uint32_t>(run.steps[0]);
    if (run.is_split || step == 0) return void(std::fill_n(own.places.begin(), count_, 0));
    std::uint32_t last = 0;
    for (std::size_t i = 0, count = count_; i < count; ++i) {
      last = std::max(last, own.counts[i] == 0 ? 0 : own.ids[i] + (own.counts[i] - 1) * step);
      own.places[i] = own.ids[i] / step;
      own.ids[i] %= step;
    }
    own.is_early = last < first_;
    // A window must not keep a cell that is not solved yet.
    for (std::size_t i = 0; !own.is_early && i < count_; ++i) {
      if (own.counts[i] == 0 ||
          own.ids[i] + (own.places[i] + own.counts[i] - 1) * step < first_ + static_cast<Word>(i))
        continue;
      own.counts[i] = 1;
      own.ids[i] = Layout::kOutside;
      own.places[i] = 0;
    }
  }

  template <bool kIsPlain>
  [[gnu::noinline]] std::size_t finish_cells(std::span<const WaitingRuns* const> runs) {
    Fold& fold = cells_.fold;
    Entry* const entries = cells_.entries;
    const std::span<const Option> neighbours = neighbours_;
    const std::span<const Waiting> waiting = waiting_;
    std::size_t work = 0;
    for (std::size_t lane = 0, count = count_, id = first_; lane < count; ++lane, ++id) {
      Tally tally = early_[lane];
      if constexpr (!kJoins<Fold>) tally = fold.begin();
      for (const Option& option : neighbours) Fold::add(tally, entries[option.id + lane], option.other);
      for (const Waiting& own : waiting)
        add_option(tally, entries, own.ids[lane], other_of(own, lane), !kIsPlain && own.is_split);
      if constexpr (!kIsPlain) {
        for (const Option& option : lists_[lane])
          add_option(tally, entries, option.id, option.other, option.other != 0);
        for (const WaitingRuns* own : runs) add_run(tally, *own, lane, work);
      }
      Entry result = 0;
      if (const Chunk::Kind kind = chunk_.kinds[lane]; kind != Chunk::Kind::ordinary) [[unlikely]] {
        result = kind == Chunk::Kind::won      ? fold.without_moves(true)
                 : kind == Chunk::Kind::absent ? Fold::kAbsent
                                               : 0;
      } else if constexpr (kJoins<Fold>) {
        result = fold.result(tally);
      } else {
        const std::size_t bound = fold.bound();
        result = fold.result(tally, work);
        if (result >= bound) cells_.forget_windows();
      }
      entries[id] = result;
      if constexpr (Fold::kHasGains) {
        for (std::size_t i = 0; i < chunk_.arrivals.size(); ++i) {
          const Word arrival = chunk_.arrivals[i][lane];
          const bool is_small = arrival >= -Layout::kLargest && arrival <= Layout::kLargest;
          entries[(i + 1) * cells_.size + id] = is_small ? result - arrival : 0;
        }
      }
    }
    return work;
  }

  /// With no cell waiting for the one before, the processor works on many at once.
  [[gnu::noinline]] std::size_t add_solved_runs(const WaitingRuns& own) {
    std::size_t work = 0;
    for (std::size_t lane = 0, count = count_; lane < count; ++lane) {
      Tally tally = early_[lane];
      add_run(tally, own, lane, work);
      early_[lane] = tally;
    }
    return work;
  }

  [[gnu::always_inline]] void add_run(Tally& tally, const WaitingRuns& own, std::size_t lane,
                                      std::size_t& work) {
    constexpr std::uint32_t kShortestWindow = 4;
    const std::uint32_t count = own.counts[lane];
    if (count == 0) return;
    typename Cells<Fold>::Run& run = *own.run;
    const std::size_t step = run.steps[0];
    const Word other = other_of(own, lane);
    const Line<Entry> line{run.entries + own.ids[lane], step};
    const Places places{own.places[lane], own.places[lane] + count};
    if constexpr (std::is_same_v<Fold, SmallValues>) {
      if (own.is_split)
        return Fold::join(
            tally, pairs_.along(run.entries + own.ids[lane], step, run.entries + other, run.steps[1], count),
            0);
    }
    if (count >= kShortestWindow && !own.is_split && (run.windows || cells_.open_windows(run))) {
      if constexpr (kJoins<Fold>) {
        return Fold::join(tally, run.windows->over(own.ids[lane], line, places, work), other);
      } else if (cells_.fold.has_room(tally)) {
        if (const auto set = run.windows->over(own.ids[lane], line, places, tally.stamp, work))
          return Fold::add(tally, *set);
      }
    }
    if (!own.is_split) work += count;
    for (std::size_t i = 0; i < count; ++i)
      add_option(tally, run.entries, own.ids[lane] + (places.low + i) * step,
                 other + static_cast<Word>(i) * run.steps[1], own.is_split);
  }

  Cells<Fold>& cells_;
  const PairKernels& pairs_ = PairKernels::best();
  Chunk chunk_;
  Word first_ = 0;
  std::size_t count_ = 0;
  Word solved_ = 0;
  /// By lane: the tally of the options that were solved.
  std::array<Tally, Lanes::kMost> early_{};
  /// The first lane's options, where those of the other lanes follow in a row.
  std::vector<Option> neighbours_;
  std::vector<Waiting> waiting_;
  std::vector<WaitingRuns> runs_;
  std::array<std::vector<Option>, Lanes::kMost> lists_;
  bool has_lists_ = false;
  Waiting scratch_;
};

}  // namespace nimber::fill
