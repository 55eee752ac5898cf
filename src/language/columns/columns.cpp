#include "language/columns/columns.hpp"

namespace nimber {

Column Columns::value(const Node& node) {
  if (node.op == Op::coordinate) return numbers_[node.id];
  work = 0;
  const Column result = number(node, Column::of(1));
  if (!faults().is(0)) throw Fault{};
  return result;
}

Column Columns::number(const Node& node, const Column& wanted) {
  if (node.op == Op::constant) return Column::of(node.value);
  if (node.is_leaf()) {
    const Column& own = numbers_[node.id];
    return own.low == INT64_MIN ? measured(own) : own;
  }
  if (const ColumnProgram::Constant* known = code_.constant(node)) return Column::of(known->number);
  if (wanted.is(0)) return wanted;
  Scope scope(*this);
  return scope.keep(compute(node, wanted));
}

Column Columns::compute(const Node& node, const Column& wanted) {
  const auto operand = [&](std::size_t i) { return number(*node.operands[i], wanted); };
  if (!has_column_form(node)) {
    Word* const results = allocate();
    std::fill_n(results, size(), 0);
    interpret(node, wanted, [&](std::size_t lane, Datum value) { results[lane] = value.number; });
    return measured({results});
  }
  if (is_condition(node.op)) return test(node, wanted);
  if (node.op >= Op::sum || (node.op == Op::length && is_walked_by_columns(node.left())))
    return total(node.op, node.left(), node.op == Op::count ? operand(1) : wanted, wanted);
  switch (node.op) {
    case Op::let:
    case Op::with:
    case Op::ord:
      for (const Clause& naming : node.clauses) name(naming, wanted);
      return operand(0);
    case Op::choice: {
      const Column yes = where(wanted, operand(0));
      const Column no = where(wanted, yes, false);
      if (yes.is(0) || no.is(0)) return operand(yes.is(0) ? 2 : 1);
      const Column first = number(node.right(), yes);
      return select(yes, first, number(*node.operands[2], no));
    }
    case Op::index: {
      const Column place = operand(0);
      fail(where(wanted, apply(Op::less, place, 0)));
      return place;
    }
    case Op::length:
      return list(node.left(), wanted).length;
    case Op::item: {
      const Lists items = list(node.left(), wanted);
      const Column place = apply(Op::add, items.start, within(operand(1), items.length, wanted));
      return gather(items.words, place, items.low, items.high);
    }
    default:
      Column so_far = operand(0);
      if (node.operands.size() == 1) return apply(node.op, so_far, so_far, wanted);
      for (std::size_t i = 1; i < node.operands.size(); ++i)
        so_far = apply(node.op, so_far, operand(i), wanted);
      return so_far;
  }
}

Column Columns::test(const Node& node, const Column& wanted) {
  Column left = number(node.left(), wanted);
  if (node.op == Op::negation) return apply(Op::equal, left, 0);
  if (node.op == Op::both || node.op == Op::either) {
    const Column goes_on = where(wanted, left, node.op == Op::both);
    const Column holds = where(goes_on, number(node.right(), goes_on));
    return node.op == Op::both ? holds : apply(Op::at_least, holds, goes_on);
  }
  Column all = wanted;
  for (std::size_t i = 1; i < node.operands.size(); ++i) {
    const Op link = node.op == Op::chain ? node.links[i - 1] : node.op;
    const Node& right = *node.operands[i];
    Column holds;
    if (right.type == Type::range) {
      const Column is_above = where(all, apply(Op::at_least, left, number(right.left(), all)));
      holds = where(is_above, apply(Op::at_most, left, number(right.right(), is_above)));
    } else if (is_list(right.type)) {
      holds = apply(Op::greater, total(Op::count, right, left, all), 0);
    } else {
      const Column before = std::exchange(left, number(right, all));
      holds = apply(link, before, left);
    }
    if (link == Op::not_in) holds = apply(Op::equal, holds, 0);
    if (node.operands.size() == 2) return holds;
    all = where(all, holds);
  }
  return all;
}

/// One number from all items of a list. `count` counts the sought one.
Column Columns::total(Op op, const Node& list, const Column& sought, const Column& wanted) {
  const bool is_extreme = op == Op::least_item || op == Op::greatest_item;
  const Word none = !is_extreme ? 0 : op == Op::least_item ? INT64_MAX : INT64_MIN;
  const Op combining = op == Op::xor_of_items ? Op::bit_xor
                       : !is_extreme          ? Op::add
                       : none > 0             ? Op::min
                                              : Op::max;
  Word* const held = allocate();
  Column so_far = Column::of(none);
  each_item(list, wanted, [&](const Column& item, const Column& own) {
    const Column term = op == Op::length  ? Column::of(1)
                        : op == Op::count ? apply(Op::equal, item, sought)
                        : op == Op::any   ? apply(Op::unequal, item, 0)
                        : op == Op::all   ? apply(Op::equal, item, 0)
                                          : item;
    so_far = apply(combining, so_far, select(own, term, Column::of(none)), own);
    if (so_far.items == nullptr || so_far.items == held) return;
    copy(so_far, held);
    so_far.items = held;
  });
  if (is_extreme) fail(where(wanted, apply(Op::equal, so_far, none)));
  if (op == Op::any || op == Op::all) return apply(op == Op::any ? Op::unequal : Op::equal, so_far, 0);
  return is_extreme ? measured(select(wanted, so_far, Column::of(0))) : so_far;
}

/// The index, or 0 in the lanes where it is not below the length.
Column Columns::within(const Column& index, const Column& length, const Column& wanted) {
  const Column is_inside = apply(Op::bit_and, apply(Op::at_least, index, 0), apply(Op::less, index, length));
  fail(where(wanted, is_inside, false));
  return select(is_inside, index, Column::of(0));
}

Columns::Lists Columns::row(const ColumnProgram::Constant& rows, const Column& index) {
  const Column start = gather(rows.starts.data(), index, 0, rows.length);
  const Column end = gather(rows.starts.data() + (rows.starts.size() > 1 ? 1 : 0), index, 0, rows.length);
  return {rows.words.data(), start, apply(Op::subtract, end, start), rows.low, rows.high};
}

Columns::Lists Columns::list(const Node& node, const Column& wanted) {
  const auto operand = [&](std::size_t i) { return number(*node.operands[i], wanted); };
  if (const ColumnProgram::Constant* known = code_.constant(node))
    return {known->words.data(), Column::of(0), Column::of(known->length), known->low, known->high};
  if (!has_column_form(node) && node.type != Type::range) return interpreted_list(node, wanted);
  if (node.op == Op::variable) return lists_[node.id];
  if (node.op == Op::range) {
    const Column first = operand(0);
    return {nullptr, first,
            apply(Op::add, apply(Op::subtract, operand(1), first, wanted), Column::of(1), wanted)};
  }
  if (node.op == Op::item) {
    const ColumnProgram::Constant& rows = *code_.constant(node.left());
    return row(rows, within(operand(1), Column::of(std::ssize(rows.starts) - 1), wanted));
  }
  Lists items = list(node.left(), wanted);
  if (node.op == Op::unpack) fail(where(wanted, apply(Op::unequal, items.length, operand(1))));
  if (node.op != Op::slice) return items;
  const auto clamped = [&](const Column& end) {
    const Column from_end = apply(Op::add, apply(Op::min, end, 0), items.length);
    return select(apply(Op::less, end, 0), apply(Op::max, from_end, 0), apply(Op::min, end, items.length));
  };
  const Column from = clamped(operand(1));
  const Column to = clamped(operand(2));
  items.start = apply(Op::add, items.start, from);
  items.length = apply(Op::max, apply(Op::subtract, to, from), 0);
  return items;
}

Columns::Lists Columns::interpreted_list(const Node& node, const Column& wanted) {
  if (lists_used_ == listed_.size()) listed_.emplace_back();
  Words& words = listed_[lists_used_++];
  words.clear();
  Word* const starts = allocate();
  Word* const lengths = allocate();
  std::fill_n(starts, size(), 0);
  std::fill_n(lengths, size(), 0);
  interpret(node, wanted, [&](std::size_t lane, Datum value) {
    charge(value.list.size() / 8);
    starts[lane] = std::ssize(words);
    lengths[lane] = std::ssize(value.list);
    words.insert(words.end(), value.list.begin(), value.list.end());
  });
  words.push_back(0);
  const auto [low, high] = ColumnKernels::best().extremes(words.data(), words.size());
  return {words.data(), measured({starts}), measured({lengths}), low, high};
}

void Columns::interpret(const Node& node, const Column& wanted,
                        absl::FunctionRef<void(std::size_t, Datum)> take) {
  constexpr std::size_t kStepsForLane = 8;
  Interpreter& interpreter = *code_.interpreter;
  absl::InlinedVector<Word, 8> position(code_.program.arity());
  for (std::size_t lane = 0; lane < size(); ++lane) {
    if (wanted[lane] == 0) continue;
    charge(kStepsForLane);
    for (std::size_t i = 0; i < position.size(); ++i)
      position[i] = numbers_[code_.program.coordinates[i]->id][lane];
    interpreter.enter(position);
    for (const Node* variable : node.loop_variables) {
      const Lists& items = lists_[variable->id];
      interpreter.set(*variable,
                      !is_list(variable->type)
                          ? Datum{numbers_[variable->id][lane]}
                          : Datum{.list = WordRow(items.words + items.start[lane], items.length[lane])});
    }
    std::optional<Datum> result;
    try {
      result = interpreter.value(node);
    } catch (const Fault&) {
      fail(lane);
    }
    result ? take(lane, *result) : charge(kStepsForFault);
  }
}

}  // namespace nimber
