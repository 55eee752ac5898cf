#include "language/move_list.hpp"

#include <numeric>

#include "model/tuples.hpp"

namespace nimber {
namespace {

/// Keeps moves as words, which take a fraction of the time and memory of a Move.
class Collector {
 public:
  struct Record {
    std::size_t start;
    std::size_t length;
    std::int64_t gain;
  };

  /// With `drops_empty`, a split leaves out its parts that are all zeros.
  Collector(WordSpan position, bool drops_empty, Budget& budget)
      : position_(position), drops_empty_(drops_empty), budget_(budget), words_(&budget), records_(&budget) {
    constexpr std::size_t kFewMoves = 8;
    words_.reserve(kFewMoves * position.size());
    records_.reserve(kFewMoves);
  }

  bool move(WordSpan state, std::int64_t gain) {
    budget_.spend(state.size() + 1);
    records_.push_back({words_.size(), state.size(), gain});
    words_.insert(words_.end(), state.begin(), state.end());
    return true;
  }

  bool split(WordStates states) {
    absl::InlinedVector<WordSpan, 2> parts;
    for (std::size_t i = 0; i < states.size(); ++i) {
      const bool is_only_part = parts.empty() && i + 1 == states.size();
      if (!drops_empty_ || is_only_part || std::ranges::max(states[i]) > 0) parts.push_back(states[i]);
    }
    std::ranges::sort(parts, std::ranges::lexicographical_compare);
    absl::InlinedVector<std::int64_t, 8> all;
    for (const WordSpan part : parts) all.insert(all.end(), part.begin(), part.end());
    return move(all, 0);
  }

  bool run(WordStates first, WordSpan steps, std::uint64_t count, std::int64_t gain) {
    budget_.require_room(count, 3 * (sizeof(Record) + steps.size_bytes()));
    return each_move_of_run(first, steps, count, [&](WordStates after) {
      return after.size() == 1 ? move(after[0], gain) : split(after);
    });
  }

  std::span<const Record> in_order() {
    std::ranges::sort(records_, [&](const Record& a, const Record& b) {
      budget_.spend();
      return comes_before(a, b);
    });
    const auto is_same = [&](const Record& a, const Record& b) {
      return std::ranges::equal(after(a), after(b));
    };
    return {records_.begin(), std::ranges::unique(records_, is_same).begin()};
  }

  [[nodiscard]] WordSpan after(const Record& record) const {
    return WordSpan(words_).subspan(record.start, record.length);
  }

 private:
  /// For one heap: by the take, then by the parts. For more coordinates: moves in one of them first,
  /// in their order and with the smallest take first, and splits last.
  [[nodiscard]] bool comes_before(const Record& first, const Record& second) const {
    const WordSpan a = after(first);
    const WordSpan b = after(second);
    const auto total = [](WordSpan heaps) {
      return std::accumulate(heaps.begin(), heaps.end(), __int128_t{0});
    };
    if (position_.size() == 1 && total(a) != total(b)) return total(b) < total(a);
    if (a.size() != b.size()) return a.size() < b.size();
    if (std::ranges::equal(a, b)) return first.gain > second.gain;
    if (a.size() != position_.size()) return std::ranges::lexicographical_compare(a, b);
    const auto changes = [&](WordSpan to) {
      return std::pair(std::inner_product(position_.begin(), position_.end(), to.begin(), 0, std::plus{},
                                          std::not_equal_to{}),
                       std::ranges::mismatch(position_, to).in1);
    };
    return changes(a) != changes(b) ? changes(a) < changes(b) : std::ranges::lexicographical_compare(b, a);
  }

  WordSpan position_;
  bool drops_empty_;
  Budget& budget_;
  std::pmr::vector<std::int64_t> words_;
  std::pmr::vector<Record> records_;
};

/// Seeks the best gain among the moves to one position.
class Finder {
 public:
  explicit Finder(StateView target) : target_(target) {}

  bool move(WordSpan state, std::int64_t gain) {
    return note(std::ranges::equal(state, target_, {}, [](std::int64_t word) { return Integer(word); }),
                gain);
  }

  bool split(WordStates states) { return states.size() != 1 || move(states[0], 0); }

  bool run(WordStates first, WordSpan steps, std::uint64_t count, std::int64_t gain) {
    if (steps.size() != target_.size()) return true;
    Integer along;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (steps[i] != 0) along = (target_[i] - first[0][i]) / steps[i];
    }
    bool is_on_run = along >= 0 && along < count;
    for (std::size_t i = 0; i < steps.size(); ++i)
      is_on_run = is_on_run && first[0][i] + along * steps[i] == target_[i];
    return note(is_on_run, gain);
  }

  std::optional<std::int64_t> best_gain;

 private:
  bool note(bool is_found, std::int64_t gain) {
    if (is_found) best_gain = std::max(gain, best_gain.value_or(gain));
    return true;
  }

  StateView target_;
};

/// Stops at the first move.
struct AnyMove {
  bool move(WordSpan /*state*/, std::int64_t /*gain*/) { return is_none = false; }
  bool split(WordStates /*states*/) { return is_none = false; }
  bool run(WordStates /*first*/, WordSpan /*steps*/, std::uint64_t /*count*/, std::int64_t /*gain*/) {
    return is_none = false;
  }

  bool is_none = true;
};

/// Whether the position of zeros has no move, so that it adds nothing to a sum.
bool is_empty_over(Interpreter& interpreter) {
  AnyMove moves;
  try {
    interpreter.list_moves(std::vector<std::int64_t>(interpreter.program().arity()), moves);
  } catch (const InputError&) {
    return false;  // Play may never get there.
  }
  return moves.is_none;
}

}  // namespace

absl::InlinedVector<std::int64_t, 4> words_of(StateView position) {
  absl::InlinedVector<std::int64_t, 4> words;
  for (const Integer& coordinate : position) {
    const std::optional<std::int64_t> value = coordinate.to_int64();
    if (!value)
      throw LimitError(
          fmt::format("{} is past the limit of 64 bits for a coordinate in a rule file", coordinate));
    words.push_back(*value);
  }
  return words;
}

Generator<Move> ordered_moves(Interpreter& interpreter, StateView position, Budget& budget) {
  const auto words = words_of(position);
  Collector collector(words, interpreter.program().has_splits() && is_empty_over(interpreter), budget);
  interpreter.list_moves(words, collector);
  for (const Collector::Record& record : collector.in_order()) {
    Move move;
    for (WordSpan rest = collector.after(record); !rest.empty(); rest = rest.subspan(words.size()))
      move.after.emplace_back(rest.data(), rest.data() + words.size());
    label_tuple_move(position, move);
    move.gain = record.gain;
    co_yield std::move(move);
  }
}

bool is_won(Interpreter& interpreter, StateView position) {
  Finder nothing({});
  return interpreter.list_moves(words_of(position), nothing);
}

std::optional<Move> move_to_one(Interpreter& interpreter, StateView position, StateView target) {
  Finder finder(target);
  interpreter.list_moves(words_of(position), finder);
  if (!finder.best_gain) return std::nullopt;
  Move move = tuple_move(position, {copy_of(target)});
  move.gain = *finder.best_gain;
  return move;
}

}  // namespace nimber
