#include "language/dense_search.hpp"

#include <bit>

#include "core/text.hpp"
#include "core/zero_pages.hpp"
#include "language/row_sweep.hpp"

namespace nimber {
namespace {

/// A stack of plain items that costs one comparison a push.
template <typename T>
class Stack {
 public:
  explicit Stack(Budget& budget) : storage_(&budget) {}

  void push(const T& item) {
    if (size == storage_.size()) [[unlikely]]
      storage_.resize(2 * size + 64);
    storage_[size++] = item;
  }
  T& operator[](std::size_t i) { return storage_[i]; }

  std::size_t size = 0;

 private:
  std::pmr::vector<T> storage_;
};

/// Thrown when a move leaves the array; `wanted_` then says how large it must be.
struct Outside {};

/// A cell is 0 until it is visited, and 1 while it is on the stack.
/// Scores take 64 bits; other results take 32, as 4 * result + 2.
template <bool Scores>
class ArraySearch final : public DenseSearch {
  using Cell = std::conditional_t<Scores, std::uint64_t, std::uint32_t>;
  static constexpr Cell kOnStack = 1;

 public:
  ArraySearch(Program& program, Goal goal, Budget& budget)
      : program_(program),
        goal_(goal),
        budget_(budget),
        arity_(program.arity()),
        sides_(arity_, 0),
        wanted_(arity_, 1),
        position_(arity_),
        frames_(budget),
        options_(budget),
        seen_(4, 0, &budget) {
    if (Scores && RowSweep::suits(program)) rows_.emplace(program);
  }

  void prepare(std::int64_t last) override {
    if (last < std::ranges::min(sides_)) return;
    for (std::int64_t& side : wanted_) side = std::max(side, last + 1);
    reallocate();
  }

  std::optional<std::int64_t> evaluate(WordSpan position) override {
    // Play rarely goes far beyond where it starts, so a search that leaves the array starts again in a larger
    // one.
    while (true) {
      try {
        const std::size_t root = index_of(position);
        if (cells_[root] == 0) search(root);
        return decode(cells_[root]);
      } catch (const Outside&) {
        abandon();
        if (!reallocate()) return std::nullopt;
      } catch (...) {
        abandon();
        throw;
      }
    }
  }

  // The program's sink.
  void move(WordSpan coordinates, std::int64_t gain) {
    if (coordinates.size() == arity_) [[likely]]
      return options_.push({index_of(coordinates), 0, 1, 1, gain});
    if (coordinates.empty()) options_.push({0, 0, 1, 0, 0});
    const auto parts = static_cast<std::uint32_t>(coordinates.size() / arity_);
    for (std::size_t i = 0; i < parts; ++i)
      options_.push({index_of(coordinates.subspan(i * arity_, arity_)), 0, 1, parts, 0});
  }

  void run(WordSpan first, WordSpan steps, std::uint64_t count, std::int64_t gain) {
    if (count == 1) return move(first, gain);
    const auto parts = static_cast<std::uint32_t>(first.size() / arity_);
    bool backwards = false;
    for (std::size_t part = 0; part < parts; ++part) {
      const std::size_t start = index_of(first.subspan(part * arity_, arity_));
      for (std::size_t i = 0, at = part * arity_; i < arity_; ++i, ++at) {
        position_[i] = static_cast<std::int64_t>(static_cast<std::uint64_t>(first[at]) +
                                                 static_cast<std::uint64_t>(steps[at]) * (count - 1));
      }
      const std::size_t finish = index_of(position_);
      const std::ptrdiff_t stride =
          static_cast<std::ptrdiff_t>(finish - start) / static_cast<std::ptrdiff_t>(count - 1);
      // Low cells first: most games lead downwards, and each cell then finds all of its options done.
      if (part == 0) backwards = stride < 0;
      options_.push({backwards ? finish : start, backwards ? -stride : stride,
                     static_cast<std::uint32_t>(count), parts, gain});
    }
  }

 private:
  /// One part of `count` moves. The other parts of a split follow it.
  struct Option {
    std::size_t cell;
    std::ptrdiff_t stride;
    std::uint32_t count;
    std::uint32_t parts;
    std::int64_t gain;

    [[nodiscard]] std::size_t at(std::size_t i) const { return cell + i * static_cast<std::size_t>(stride); }
  };

  /// A position that waits for its options; those before `option` and `step` are done.
  struct Frame {
    std::size_t cell;
    std::size_t first_option;
    std::size_t option;
    std::size_t step;
  };

  static std::int64_t decode(Cell cell) {
    return Scores ? score_in(cell) : static_cast<std::int64_t>(cell / 4);
  }

  void search(std::size_t root) {
    for (std::size_t next = root;;) {
      visit(next);
      for (;; --frames_.size) {
        if (frames_.size == 0) return;
        Frame& frame = frames_[frames_.size - 1];
        if (find_unvisited(frame, next)) break;
        conclude(frame.cell, frame.first_option, false);
      }
    }
  }

  void visit(std::size_t cell) {
    const std::size_t first_option = options_.size;
    budget_.spend();
    if ((++visited_ & 0xFFFF) == 0) budget_.report("positions", visited_);
    if (conclude(cell, first_option, program_.list_moves(coordinates_of(cell), *this))) return;
    frames_.push({cell, first_option, first_option, 0});
    cells_[cell] = kOnStack;
  }

  bool find_unvisited(Frame& frame, std::size_t& found) {
    const std::size_t end = options_.size;
    for (std::size_t i = frame.option, step = frame.step; i < end; ++i, step = 0) {
      const Option& option = options_[i];
      for (; step < option.count && option.parts > 0; ++step) {
        const std::size_t cell = option.at(step);
        if (cells_[cell] > kOnStack) continue;
        if (cells_[cell] == kOnStack) throw_cycle(cell);
        if constexpr (Scores) {
          if (rows_ && cell + 1 == frame.cell && sweep_up_to(cell)) continue;
        }
        frame.option = i;
        frame.step = step + 1;
        found = cell;
        return true;
      }
    }
    return false;
  }

  /// Where the search keeps walking down rows, a sweep upwards is cheaper. It starts a little further down
  /// than such walks have gone. True if it gave the cell a score.
  bool sweep_up_to(std::size_t cell) {
    walk_ = std::exchange(walked_to_, cell) == cell + 1 ? walk_ + 1 : 1;
    longest_walk_ = std::max(longest_walk_, walk_);
    if (walk_ != 1 || longest_walk_ < 16) return false;
    const WordSpan position = coordinates_of(cell);
    const std::int64_t last = position.back();
    const std::int64_t first = std::max<std::int64_t>(0, last - longest_walk_ * 9 / 8);
    if (!rows_->sweep(position, first, last, sides_, cells_, cell - static_cast<std::size_t>(last)))
      rows_.reset();
    if (cells_[cell] == 0) longest_walk_ /= 2;
    return cells_[cell] != 0;
  }

  [[noreturn, gnu::cold]] void throw_cycle(std::size_t cell) {
    throw CycleError(
        fmt::format("play can come back to position ({})", fmt::join(coordinates_of(cell), ", ")));
  }

  /// Writes the cell's result and drops its options, unless one of them has no result yet.
  bool conclude(std::size_t cell, std::size_t first_option, bool ends_in_win) {
    if constexpr (Scores) {
      std::int64_t best = first_option == options_.size ? 0 : INT64_MIN;
      for (std::size_t i = first_option; i < options_.size; ++i) {
        const Option& option = options_[i];
        for (std::size_t step = 0; step < option.count; ++step) {
          if (cells_[option.at(step)] <= kOnStack) return false;
          best = std::max(best, lead_after(option.gain, decode(cells_[option.at(step)])));
        }
        if (option.count > 1) budget_.spend(option.count);
      }
      cells_[cell] = cell_with(best);
    } else {
      if (++stamp_ == 0) std::ranges::fill(seen_, stamp_++);
      for (std::size_t i = first_option; i < options_.size; i += std::max(options_[i].parts, 1U)) {
        if (!mark(&options_[i])) return false;
      }
      Cell result = 0;
      if (goal_ == Goal::value) {
        while (seen_[result] == stamp_) ++result;
        if (2 * result >= seen_.size()) seen_.resize(2 * seen_.size());
      } else {
        result =
            first_option < options_.size ? seen_[0] == stamp_ : ends_in_win != (goal_ == Goal::misere_win);
      }
      cells_[cell] = 4 * result + 2;
    }
    options_.size = first_option;
    return true;
  }

  /// Marks the values that a run of moves reaches, and says whether all of them were known.
  bool mark(const Option* parts) {
    const Option first = parts[0];
    const Cell* cells = cells_;
    Cell* seen = seen_.data();
    const Cell stamp = stamp_;
    Cell known = 2;
    budget_.spend(first.count);
    if (first.parts == 1) {
      for (std::size_t i = 0; i < first.count; ++i) {
        const Cell cell = cells[first.at(i)];
        known &= cell;
        seen[cell / 4] = stamp;
      }
    } else if (first.parts == 2) {
      const Option second = parts[1];
      for (std::size_t i = 0; i < first.count; ++i) {
        const Cell a = cells[first.at(i)];
        const Cell b = cells[second.at(i)];
        known &= a & b;
        seen[(a ^ b) / 4] = stamp;
      }
    } else {
      for (std::size_t i = 0; i < first.count; ++i) {
        Cell sum = 0;
        for (const Option& part : std::span(parts, first.parts)) {
          known &= cells[part.at(i)];
          sum ^= cells[part.at(i)];
        }
        seen[sum / 4] = stamp;
      }
    }
    return known != 0;
  }

  std::size_t index_of(WordSpan position) {
    std::size_t index = 0;
    for (std::size_t i = 0; i < position.size(); ++i) {
      if (position[i] >= sides_[i]) [[unlikely]]
        leave(position);
      index = index * static_cast<std::size_t>(sides_[i]) + static_cast<std::size_t>(position[i]);
    }
    return index;
  }

  WordSpan coordinates_of(std::size_t cell) {
    auto rest = static_cast<std::uint32_t>(cell);
    for (std::size_t i = arity_ - 1; i > 0; --i) {
      const auto side = static_cast<std::uint32_t>(sides_[i]);
      position_[i] = rest % side;
      rest /= side;
    }
    position_[0] = rest;
    return position_;
  }

  [[noreturn]] void leave(WordSpan position) {
    for (std::size_t i = 0; i < arity_; ++i) {
      if (position[i] >= sides_[i])
        wanted_[i] = std::max(std::min(position[i], kMostCells) + 1, 2 * sides_[i]);
    }
    throw Outside{};
  }

  bool reallocate() {
    Integer volume = 1;
    for (const std::int64_t side : wanted_) volume *= side;
    if (volume > kMostCells || !budget_.has_room(saturated_size(volume), 2 * sizeof(Cell))) {
      for (std::size_t i = 0; i < arity_; ++i) wanted_[i] = std::max<std::int64_t>(sides_[i], 1);
      return false;
    }
    std::ranges::fill(sides_, 0);
    pages_.reset();
    cells_ = static_cast<Cell*>(pages_.emplace(saturated_size(volume) * sizeof(Cell), budget_).data());
    sides_ = wanted_;
    return true;
  }

  void abandon() {
    for (; frames_.size > 0; --frames_.size) cells_[frames_[frames_.size - 1].cell] = 0;
    options_.size = 0;
  }

  /// So that 4 * value + 2 fits in a cell.
  static constexpr std::int64_t kMostCells = std::int64_t{1} << 29;

  Program& program_;
  Goal goal_;
  Budget& budget_;
  std::size_t arity_;
  std::vector<std::int64_t> sides_;
  std::vector<std::int64_t> wanted_;
  std::vector<std::int64_t> position_;
  std::optional<ZeroPages> pages_;
  Cell* cells_ = nullptr;
  Stack<Frame> frames_;
  Stack<Option> options_;
  std::pmr::vector<Cell> seen_;  ///< By value: the stamp of the last position that could reach it.
  Cell stamp_ = 0;
  std::uint64_t visited_ = 0;
  std::optional<RowSweep> rows_;
  std::size_t walked_to_ = 0;
  std::int64_t walk_ = 0;
  std::int64_t longest_walk_ = 0;
};

}  // namespace

std::unique_ptr<DenseSearch> make_dense_search(Program& program, Goal goal, Budget& budget) {
  if (goal == Goal::score) return std::make_unique<ArraySearch<true>>(program, goal, budget);
  return std::make_unique<ArraySearch<false>>(program, goal, budget);
}

}  // namespace nimber
