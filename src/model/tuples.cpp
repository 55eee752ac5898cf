#include "model/tuples.hpp"

#include "model/field_notation.hpp"

namespace nimber {
namespace {

constexpr Wording kSplitHeap{translatable("split heap {here} into {...}")};
constexpr Wording kTakeAndSplit{translatable("take {} from heap {here} and split the rest into {...}")};

// For all other moves. The label holds the state before the move, and then the states after it.
constexpr Wording kMoveTo{translatable("move from {...} to {...}{in heap}")};
constexpr Wording kSplitInto{translatable("split {...} into {...}{in heap}")};
constexpr Wording kRemove{translatable("remove {...}")};

bool repeats_state(const Label& label) {
  return label.wording == &kMoveTo || label.wording == &kSplitInto || label.wording == &kRemove;
}

}  // namespace

void label_tuple_move(StateView before, Move& move) {
  const States& after = move.after;
  auto& [wording, numbers] = move.label;
  numbers.resize(0);
  Integer take = before[0];
  for (const State& state : after) take -= state[0];
  if (before.size() > 1 || after.empty() || take < 0 || (take == 0 && after.size() == 1)) {
    wording = after.empty() ? &kRemove : after.size() == 1 ? &kMoveTo : &kSplitInto;
    for (const Integer& number : before) numbers.push_back(number);
  } else {
    wording = after.size() == 1 ? &kTake : take == 0 ? &kSplitHeap : &kTakeAndSplit;
    if (take != 0) numbers.push_back(std::move(take));
  }
  if (wording == &kTake) return;
  for (const State& state : after) {
    for (const Integer& number : state) numbers.push_back(number);
  }
}

Move tuple_move(StateView before, States after) {
  Move move({}, std::move(after));
  label_tuple_move(before, move);
  return move;
}

Move heap_move(const Integer& heap, NumberSpan parts) {
  States after;
  for (const Integer& part : parts) after.push_back(state_of(part));
  return tuple_move({&heap, 1}, std::move(after));
}

std::optional<Move> TupleRules::move_called(StateView state, Side side, const Label& label,
                                            Budget& budget) const {
  Numbers left(label.numbers.begin(), label.numbers.end());
  const std::size_t skipped = repeats_state(label) ? state.size() : label.wording == &kTakeAndSplit ? 1 : 0;
  if (left.size() < skipped || (left.size() - skipped) % state.size() != 0) return std::nullopt;
  if (label.wording == &kTake) left[0] = state[0] - left[0];
  if (!traits.has_signs && std::ranges::any_of(left, [](const Integer& number) { return number < 0; }))
    return std::nullopt;
  States after;
  for (std::size_t i = skipped; i < left.size(); i += state.size())
    after.push_back(copy_of(NumberSpan(left).subspan(i, state.size())));
  return tuple_move(state, after).label == label ? move_to(state, side, after, budget) : std::nullopt;
}

TupleNotation::TupleNotation(Name name, Vocabulary names, std::optional<StateList> start)
    : Notation({&kTake, &kSplitHeap, &kTakeAndSplit, &kMoveTo, &kSplitInto, &kRemove}, std::move(names)),
      name_(std::move(name)),
      start_(std::move(start)) {}

TupleNotation::TupleNotation(std::string name, Vocabulary names, std::optional<StateList> start)
    : TupleNotation([name = std::move(name)](Detail detail) { return shortened_name(name, detail); },
                    std::move(names), std::move(start)) {}

StateList TupleNotation::read(const Operands& typed) const {
  if (typed.words.empty() && start_) return *start_;
  Numbers numbers = expect_numbers(typed);
  if (numbers.size() % axes() != 0) {
    throw InputError(tr("a position of {} has {} numbers, so {} of them cannot be read in groups",
                        name(Detail::brief), axes(), numbers.size()));
  }
  for (std::size_t i = 0; vocabulary.has_signs() && i < numbers.size(); ++i) {
    if (numbers[i] < 0 && !vocabulary.is_signed(i % axes()))
      throw NoSuchPosition(
          tr("{} is not signed, so it cannot be {}", vocabulary.coordinates[i % axes()], numbers[i]));
  }
  if (axes() > 1 && numbers.size() > axes()) {
    typed.lists.note(
        tr("a position of {} has {} numbers, so these {} were read as a sum of {} games; to say so, "
           "join them with \"+\"",
           printable(name(Detail::brief)), axes(), numbers.size(), numbers.size() / axes()));
  }
  return StateList::in_groups(std::move(numbers), axes());
}

std::string TupleNotation::describe(const Label& label, std::size_t index, Detail detail) const {
  if (!repeats_state(label)) return Notation::describe(label, index, detail);
  const auto tuple = [&](std::size_t i) {
    const std::string text = join(NumberSpan(label.numbers).subspan(i * axes(), axes()), ", ", detail);
    return axes() == 1 ? text : "(" + text + ")";
  };
  const std::string after =
      join_items(label.numbers.size() / axes() - 1, translated_in("between items", " and "), detail,
                 [&](std::size_t i) { return tuple(i + 1); });
  return worded(label, index, detail, {tuple(0), after});
}

Board TupleNotation::board(const StateList& states) const {
  return axes() == 1 && !vocabulary.has_signs() ? Board{Board::Shape::heaps, states.numbers()}
                                                : board_of_fields(states, vocabulary);
}

}  // namespace nimber
