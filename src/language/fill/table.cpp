#include "language/fill/table.hpp"

#include "language/fill/cells.hpp"

namespace nimber::fill {
namespace {

/// Lanes are added or taken away, so that a chunk takes about this many steps.
constexpr std::size_t kStepsForChunk = 1 << 16;
constexpr std::size_t kMostStepsForChunk = 1 << 19;

/// Cuts each row into chunks. Short rows count as one long row.
struct Cuts {
  Cuts(const Layout& layout, Word lanes)
      : row(layout.axes.back().side < 64 ? layout.cells : layout.axes.back().side) {
    const Axis& last = layout.axes.back();
    if (last.side >= 8 * lanes) {
      // In a chunk the high bits of the coordinate are then the same, which settles most tests on a bit mask.
      length = static_cast<Word>(std::bit_floor<std::uint64_t>(lanes));
      shift = (last.low - (last.factors[last.pivot] < 0 ? 1 : 0)) & (length - 1);
    } else {
      length = (row - 1) / ((row - 1) / lanes + 1) + 1;
    }
    in_row = (row + shift - 1) / length + 1;
  }

  [[nodiscard]] Word start_of(Word chunk) const {
    return Layout::kFirstCell + chunk / in_row * row + std::max<Word>(chunk % in_row * length - shift, 0);
  }
  [[nodiscard]] Word chunk_of(Word id) const {
    const Word cell = id - Layout::kFirstCell;
    return cell / row * in_row + (cell % row + shift) / length;
  }

  Word row;
  Word length;
  /// What the first chunk of a row lacks.
  Word shift = 0;
  Word in_row;
};

/// Works in rounds. Threads list the moves of chunks side by side, and then finish them in turn. A round ends
/// by its steps, so nothing depends on the number of threads.
template <typename Fold>
class TableOf final : public Table {
 public:
  TableOf(Fold fold, const Plan& plan, Layout layout, Budget& budget)
      : plan_(plan),
        layout_(std::move(layout)),
        budget_(budget),
        cells_(std::move(fold), plan, layout_, budget) {}

  /// Throws Stop::narrow_entry.
  bool fill_to(Word id) override {
    Crew crew;
    while (filled_ <= id && lanes_ > 0) {
      // Whoever asks for one cell mostly asks for the next too.
      run_round(crew, std::min<Word>(id + 1 + filled_ / 8, cells_.size));
      budget_.report_positions(cells_filled());
    }
    return filled_ > id;
  }

  [[nodiscard]] std::optional<Word> code_at(Word id) const override {
    if (id >= filled_ || cells_.entries[id] == 0 || cells_.entries[id] == Fold::kAbsent) return std::nullopt;
    return Fold::code_of(cells_.entries[id]);
  }

  [[nodiscard]] Word cells_filled() const override { return filled_ - Layout::kFirstCell; }

  void take_over(const TableOf<SmallValues>& old) {
    std::copy_n(old.cells_.entries, filled_ = old.filled_, cells_.entries);
  }

 private:
  template <typename>
  friend class TableOf;

  void run_round(Crew& crew, Word end) {
    constexpr Steps kLongestRound = 1 << 21;
    constexpr Steps kWorthThreads = 1 << 17;
    const Cuts cuts(layout_, lanes_);
    const Word begin = filled_;
    const auto start_of = [&](Word chunk) { return std::clamp(cuts.start_of(chunk), begin, end); };
    const unsigned threads = plan_.code.needs_interpreter || round_ < kWorthThreads
                                 ? 1
                                 : std::min(budget_.threads(), usable_cores());
    while (fillers_.size() < threads)
      fillers_.push_back(std::make_unique<ChunkFiller<Fold>>(cells_, plan_, layout_));

    // 1. Fill in chunks. Only the thread whose turn it is touches `steps`, `error` and `filled_`.
    std::atomic<bool> is_over = false;
    std::exception_ptr error;
    Steps steps = 0;
    wavefront_.run(crew, cuts.chunk_of(begin), threads, [&](unsigned worker) {
      while (!is_over) {
        const auto chunk = static_cast<Word>(wavefront_.claim(1));
        const Word first = start_of(chunk);
        const Word count = start_of(chunk + 1) - first;
        std::size_t own_steps = 0;
        std::exception_ptr own_error = error_of([&] {
          const Word solved = start_of(static_cast<Word>(wavefront_.finished()));
          if (count > 0) own_steps = fillers_[worker]->list(first, count, solved, kMostStepsForChunk);
        });
        wavefront_.wait_for_turn(chunk);
        if (!is_over) {
          if (!own_error && count > 0)
            own_error = error_of([&] { steps += own_steps + fillers_[worker]->finish(); });
          error = own_error;
          if (!error) filled_ = first + count;
          is_over = error || filled_ == end || steps >= round_;
        }
        wavefront_.finish_below(chunk + 1);
      }
    });

    // 2. Fit the next round to this one.
    round_ = std::min(2 * round_, kLongestRound);
    if (filled_ > begin)
      lanes_ = std::clamp<Word>(static_cast<Word>(kStepsForChunk * (filled_ - begin) / (steps + 1)), 1,
                                Lanes::kMost);
    // One may be half changed.
    if (error) cells_.forget_windows();
    try {
      if (error) std::rethrow_exception(error);
    } catch (const Fault&) {
      lanes_ = cuts.length / 4;
      steps += kMostStepsForChunk;
    }
    budget_.spend(steps);
  }

  static std::exception_ptr error_of(auto work) noexcept try {
    work();
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }

  const Plan& plan_;
  Layout layout_;
  Budget& budget_;
  Cells<Fold> cells_;
  std::vector<std::unique_ptr<ChunkFiller<Fold>>> fillers_;
  Wavefront wavefront_;
  /// The first id that is not filled in.
  Word filled_ = Layout::kFirstCell;
  /// 0 if even one cell is too much.
  Word lanes_ = Lanes::kMost;
  Steps round_ = 1 << 14;
};

template <typename Fold>
std::unique_ptr<TableOf<Fold>> table_of(Fold fold, const Plan& plan, const Layout& layout, Budget& budget) {
  if (!budget.has_room(Cells<Fold>::bytes_for(plan, layout) / 4, 5)) return nullptr;
  return std::make_unique<TableOf<Fold>>(std::move(fold), plan, layout, budget);
}

/// Keeps a byte for each value, until one is too large.
class ValueTable final : public Table {
 public:
  ValueTable(std::unique_ptr<TableOf<SmallValues>> small, const Plan& plan, Layout layout, Budget& budget)
      : plan_(plan),
        layout_(std::move(layout)),
        budget_(budget),
        small_(small.get()),
        table_(std::move(small)) {}

  bool fill_to(Word id) override {
    try {
      return table_->fill_to(id);
    } catch (const Stop /*narrow_entry*/) {
      auto large = table_of(LargeValues(&budget_), plan_, layout_, budget_);
      if (!large) return false;
      large->take_over(*small_);
      table_ = std::move(large);
    }
    return table_->fill_to(id);
  }
  [[nodiscard]] std::optional<Word> code_at(Word id) const override { return table_->code_at(id); }
  [[nodiscard]] Word cells_filled() const override { return table_->cells_filled(); }

 private:
  const Plan& plan_;
  Layout layout_;
  Budget& budget_;
  const TableOf<SmallValues>* small_;
  std::unique_ptr<Table> table_;
};

struct IdleChunkSink final : ChunkSink {
  void add(const Moves& /*moves*/) override {}
  void add(std::size_t /*lane*/, const Moves& /*moves*/, std::size_t /*count*/) override {}
  void add(const Runs& /*runs*/) override {}
};

}  // namespace

std::unique_ptr<Table> Table::make(Goal goal, const Plan& plan, const Layout& layout, Budget& budget) {
  if (goal.quantity == Quantity::score) return table_of(Scores{}, plan, layout, budget);
  if (goal.counts_moves) return table_of(Lengths{{}, goal.misere}, plan, layout, budget);
  if (goal.quantity == Quantity::winner) return table_of(Wins{{}, goal.misere}, plan, layout, budget);
  auto small = table_of(SmallValues{{}, plan.code.program.has_splits() ? 34 : 64}, plan, layout, budget);
  return small ? std::make_unique<ValueTable>(std::move(small), plan, layout, budget) : nullptr;
}

Steps Table::cost(const Plan& plan, const Layout& layout, Budget& budget) {
  constexpr Word kSamples = 5;
  constexpr std::size_t kMostForSample = 1 << 15;
  Chunk chunk(plan, layout);
  IdleChunkSink sink;
  Steps total = 0;
  Word lanes = std::min<Word>(layout.cells, 128);
  for (Word sample = 0; sample < kSamples;) {
    try {
      const Word first = Layout::kFirstCell + (layout.cells - lanes) * (2 * sample + 1) / (2 * kSamples);
      const Steps steps =
          chunk.list(first, lanes, sink, lanes == 1 ? kMostStepsForChunk : kMostForSample) + lanes / 4;
      budget.spend(steps);
      total += steps * layout.cells / lanes;
      ++sample;
    } catch (const Fault&) {
      budget.spend(kMostForSample);
      if (lanes == 1) return kNoEnd;
      lanes = (lanes + 15) / 16;
    }
  }
  return total / kSamples;
}

}  // namespace nimber::fill
