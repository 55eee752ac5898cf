#include "language/run/move_list.hpp"

#include "model/field_moves.hpp"
#include "model/tuples.hpp"
#include "planner/tuning.hpp"

namespace nimber {
namespace {

/// Stops at the first move.
struct AnyMove final : MoveSink {
  bool move(WordRow /*state*/, Word /*gain*/) override { return is_none = false; }
  bool split(const WordStates& /*states*/) override { return is_none = false; }

  bool is_none = true;
};

struct MoveCounter final : MoveSink {
  bool move(WordRow /*state*/, Word /*gain*/) override { return ++count > 0; }
  bool split(const WordStates& /*states*/) override { return ++count > 0; }

  std::int64_t count = 0;
};

/// The empty position, if it has no move. A split that leaves it can then omit it.
std::optional<Words> part_to_drop(Interpreter& interpreter) {
  const Program& program = interpreter.program();
  if (!program.has_splits()) return std::nullopt;
  const Words empty(program.arity() - (program.vocabulary.kinds.back() == FieldKind::number ? 0 : 1));
  AnyMove moves;
  try {
    interpreter.list_moves(empty, moves);
    if (program.is_partizan()) interpreter.list_moves(empty, moves, Side::right);
  } catch (const InputError&) {
    return std::nullopt;  // Play may never get there.
  }
  return moves.is_none ? std::optional(empty) : std::nullopt;
}

using Parts = absl::InlinedVector<WordSpan, 2>;

Parts parts_of(const WordStates& states, const std::optional<Words>& dropped) {
  Parts parts;
  for (std::size_t i = 0; i < states.size(); ++i) {
    const bool is_only_part = parts.empty() && i + 1 == states.size();
    if (!dropped || is_only_part || !std::ranges::equal(states[i], *dropped)) parts.emplace_back(states[i]);
  }
  return parts;
}

States states_of(const Parts& parts) {
  States states;
  for (const WordSpan part : parts) states.emplace_back(part.data(), part.data() + part.size());
  return states;
}

States sorted(States states) {
  std::ranges::sort(states);
  return states;
}

/// Hands on each move as the parts that it leaves.
class PartSink final : public MoveSink {
 public:
  using Visit = absl::FunctionRef<void(const Parts&, Word gain, const std::string& name)>;

  PartSink(Interpreter& interpreter, Visit visit) : dropped_(part_to_drop(interpreter)), visit_(visit) {}

  bool move(WordRow state, Word gain) override { return hand_on({WordSpan(state)}, gain); }
  bool split(const WordStates& states) override { return hand_on(parts_of(states, dropped_), 0); }
  void name(WordRow characters) override { name_ = text_of(characters); }

 private:
  bool hand_on(const Parts& parts, Word gain) {
    visit_(parts, gain, name_);
    name_.clear();
    return true;
  }

  std::optional<Words> dropped_;
  Visit visit_;
  std::string name_;
};

/// Keeps the moves of a tuple as words, which take a fraction of the time and memory of a Move.
class TupleMoveCollector final : public MoveSink {
 public:
  struct Record {
    std::size_t start;
    std::size_t length;
    std::int64_t gain;
  };

  TupleMoveCollector(WordSpan position, std::optional<Words> dropped, Budget& budget)
      : position_(position),
        dropped_(std::move(dropped)),
        budget_(budget),
        words_(&budget),
        records_(&budget) {
    constexpr std::size_t kFewMoves = 8;
    words_.reserve(kFewMoves * position.size());
    records_.reserve(kFewMoves);
  }

  bool move(WordRow state, Word gain) override {
    budget_.spend(state.size() + 1);
    records_.push_back({words_.size(), state.size(), gain});
    words_.insert(words_.end(), state.begin(), state.end());
    return true;
  }

  bool split(const WordStates& states) override {
    Parts parts = parts_of(states, dropped_);
    std::ranges::sort(parts, std::ranges::lexicographical_compare);
    absl::InlinedVector<std::int64_t, 8> all;
    for (const WordSpan part : parts) all.insert(all.end(), part.begin(), part.end());
    return move(all, 0);
  }

  bool run(const MoveRun& moves) override {
    budget_.require_room(moves.count,
                         3 * (sizeof(Record) + moves.first.start(moves.first.size()) * sizeof(Word)));
    return MoveSink::run(moves);
  }

  std::span<const Record> in_order() {
    const auto is_earlier = [&](const Record& a, const Record& b) {
      budget_.spend();
      return std::ranges::equal(after(a), after(b)) ? a.gain > b.gain
                                                    : comes_before<__int128_t>(position_, after(a), after(b));
    };
    // A long range of moves mostly comes in order, or in reverse.
    if (records_.size() > 1 && is_earlier(records_.back(), records_.front())) std::ranges::reverse(records_);
    if (!std::ranges::is_sorted(records_, is_earlier)) std::ranges::sort(records_, is_earlier);
    const auto is_same = [&](const Record& a, const Record& b) {
      return std::ranges::equal(after(a), after(b));
    };
    return {records_.begin(), std::ranges::unique(records_, is_same).begin()};
  }

  [[nodiscard]] WordSpan after(const Record& record) const {
    return WordSpan(words_).subspan(record.start, record.length);
  }

 private:
  WordSpan position_;
  std::optional<Words> dropped_;
  Budget& budget_;
  std::pmr::vector<std::int64_t> words_;
  std::pmr::vector<Record> records_;
};

/// Seeks the best gain among the moves to one position.
class MoveFinder final : public MoveSink {
 public:
  explicit MoveFinder(StateView target) : target_(target) {}

  bool move(WordRow state, Word gain) override {
    return note(std::ranges::equal(state, target_, {}, [](Word word) { return Integer(word); }), gain);
  }

  bool split(const WordStates& states) override { return states.size() != 1 || move(states[0], 0); }

  bool run(const MoveRun& moves) override {
    const auto& [first, step_words, count, gain] = moves;
    const WordSpan steps(step_words, first.start(first.size()));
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

Generator<Move> tuple_moves(Interpreter& interpreter, StateView position, Side side, Budget& budget) {
  const auto words = words_of(position);
  TupleMoveCollector collector(words, part_to_drop(interpreter), budget);
  interpreter.list_moves(words, collector, side);
  for (const TupleMoveCollector::Record& record : collector.in_order()) {
    Move move;
    for (WordSpan rest = collector.after(record); !rest.empty(); rest = rest.subspan(words.size()))
      move.after.emplace_back(rest.data(), rest.data() + words.size());
    label_tuple_move(position, move);
    move.gain = record.gain;
    co_yield std::move(move);
  }
}

/// Lists have no order of their own, so their moves keep that of the rules.
Generator<Move> list_moves(Interpreter& interpreter, StateView position, Side side, Budget& budget) {
  DistinctMoves moves(budget);
  const auto add = [&](const Parts& parts, Word gain, const std::string& /*name*/) {
    moves.add(states_of(parts), gain);
  };
  PartSink sink(interpreter, add);
  interpreter.list_moves(words_of(position), sink, side);
  for (Move& move : moves.in_order) co_yield std::move(move);
}

}  // namespace

absl::InlinedVector<std::int64_t, 4> words_of(StateView position) {
  absl::InlinedVector<std::int64_t, 4> words(position.size());
  auto* word = words.data();
  for (const Integer& coordinate : position) {
    const std::optional<std::int64_t> value = coordinate.to_int64();
    if (!value)
      throw LimitError(tr("{} is past the limit of 64 bits for a coordinate in a rule file", coordinate));
    *word++ = *value;
  }
  return words;
}

Generator<Move> ordered_moves(Interpreter& interpreter, StateView position, Side side, Budget& budget) {
  return (interpreter.program().is_all_numbers() ? tuple_moves : list_moves)(interpreter, position, side,
                                                                             budget);
}

bool has_move(Interpreter& interpreter, StateView position, Side side) {
  AnyMove moves;
  interpreter.list_moves(words_of(position), moves, side);
  return !moves.is_none;
}

std::int64_t count_listed(Interpreter& interpreter, StateView position, Side side) {
  MoveCounter moves;
  interpreter.list_moves(words_of(position), moves, side);
  return moves.count;
}

MoveNames::MoveNames(Interpreter& interpreter, StateView position, Side side, Budget& budget) {
  constexpr std::size_t kMostNames = 16;
  if (!std::ranges::all_of(position, [](const Integer& number) { return number.to_int64().has_value(); }))
    return;
  const auto add = [&](const Parts& parts, Word gain, const std::string& name) {
    budget.spend(32 + name.size() + parts.size() * position.size());
    if (name.empty()) return;
    std::vector<std::string>& names = names_[{gain, sorted(states_of(parts))}];
    if (names.size() < kMostNames) names.push_back(name);
  };
  PartSink sink(interpreter, add);
  budget.finishes_within(tuning::kNamesOfMoves,
                         [&] { interpreter.list_moves(words_of(position), sink, side); });
}

std::vector<std::string> MoveNames::of(const Move& move) const {
  const auto known = names_.find({move.gain, sorted(move.after)});
  return known == names_.end() ? std::vector<std::string>() : known->second;
}

std::optional<std::size_t> failed_requirement(Interpreter& interpreter, StateView position) {
  for (const auto& [condition, offset] : interpreter.program().requirements) {
    if (interpreter.value_at(words_of(position), *condition).number == 0) return offset;
  }
  return std::nullopt;
}

bool is_won(Interpreter& interpreter, StateView position) {
  MoveFinder nothing({});
  return interpreter.list_moves(words_of(position), nothing);
}

bool is_drawn(Interpreter& interpreter, StateView position) {
  const auto words = words_of(position);
  for (const EndRule& end : interpreter.program().end_rules) {
    if (interpreter.value_at(words, *end.condition).number != 0) return end.winner == Winner::draw;
  }
  return false;
}

std::optional<Move> move_to_one(Interpreter& interpreter, StateView position, Side side, StateView target) {
  MoveFinder finder(target);
  interpreter.list_moves(words_of(position), finder, side);
  if (!finder.best_gain) return std::nullopt;
  Move move = interpreter.program().is_all_numbers() ? tuple_move(position, {copy_of(target)})
                                                     : Move(Label(kLeave), copy_of(target));
  move.gain = *finder.best_gain;
  return move;
}

}  // namespace nimber
