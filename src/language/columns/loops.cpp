// Loops on columns. All lanes go through a loop together, and those that have no item left are masked.
#include <absl/cleanup/cleanup.h>
#include "language/columns/columns.hpp"

namespace nimber {

void Columns::name(const Clause& naming, const Column& wanted) {
  const Node& variable = *naming.variable;
  is_list(variable.type) ? void(lists_[variable.id] = list(*naming.source, wanted))
                         : set(variable, number(*naming.source, wanted));
}

void Columns::each_binding(std::span<const Clause> clauses, const Column& wanted, bool may_turn, Body body) {
  constexpr Word kMostRounds = 40;
  if (wanted.is(0)) return;
  const Scope scope(*this);
  if (clauses.empty()) return body(*this, wanted);
  const Node* const variable = clauses[0].variable;
  const Node& source = *clauses[0].source;
  const auto go_on = [&](const Column& own) { each_binding(clauses.subspan(1), own, may_turn, body); };
  if (variable == nullptr) return go_on(where(wanted, number(source, wanted)));

  bound_.push_back(variable);
  const absl::Cleanup unbind = [&] { bound_.pop_back(); };
  const auto bind = [&](const Column& item, const Column& own) { set(*variable, item), go_on(own); };
  if (clauses[0].is_naming()) {
    name(clauses[0], wanted);
    go_on(wanted);
  } else if (is_list(variable->type)) {
    const ColumnProgram::Constant& rows = *code_.constant(source);
    for (Word i = 0; i + 1 < std::ssize(rows.starts); ++i) {
      lists_[variable->id] = row(rows, Column::of(i));
      go_on(wanted);
    }
  } else if (is_walked_by_columns(source)) {
    each_item(source, wanted, bind);
  } else {
    Lists items = list(source, wanted);
    items.length = measured(select(wanted, items.length, Column::of(0)));
    may_turn&& items.length.high > std::max<Word>(kMostRounds, std::ssize(*this))
        ? turn(clauses, items, body)
        : each_item(items, wanted, bind);
  }
}

void Columns::each_item(const Node& node, const Column& wanted, ItemBody body) {
  if (!is_walked_by_columns(node)) return each_item(list(node, wanted), wanted, body);
  if (node.op == Op::digits) return each_digit(node, wanted, body);
  each_binding(node.clauses, wanted, false, [&](Columns& /*own*/, const Column& own) {
    for (const Node* item : node.operands) {
      const Scope scope(*this);
      body(number(*item, own), own);
    }
  });
}

void Columns::each_item(const Lists& items, const Column& wanted, ItemBody body) {
  for (Word round = 0;; ++round) {
    const Scope scope(*this);
    const Column own = where(wanted, apply(Op::greater, items.length, round));
    if (own.is(0)) return;
    const Column place = apply(Op::add, items.start, Column::of(round), own);
    if (items.words == nullptr) {
      body(place, own);
    } else {
      const Column safe = items.length.low > round ? place : select(own, place, Column::of(0));
      body(gather(items.words, safe, items.low, items.high), own);
    }
  }
}

/// The last digit comes first.
void Columns::each_digit(const Node& node, const Column& wanted, ItemBody body) {
  const Column base = Column::of(node.right().value);
  Column rest = number(node.left(), wanted);
  fail(where(wanted, apply(Op::less, rest, 0)));
  for (Column own = wanted; !own.is(0); own = where(own, apply(Op::greater, rest, 0))) {
    const Column digit = apply(Op::modulo, rest, base);
    rest = apply(Op::divide, rest, base);
    body(digit, own);
  }
}

void Columns::turn(std::span<const Clause> clauses, const Lists& items, Body body) {
  if (!turned_) turned_ = std::make_unique<Columns>(code_);
  Columns& inner = *turned_;
  inner.most_work = most_work;
  for (std::size_t lane = 0; lane < size(); ++lane) {
    if (items.length[lane] <= 0) continue;
    inner.owner_ = lane;
    for (const Node* own : code_.program.coordinates) inner.set(*own, Column::of(numbers_[own->id][lane]));
    for (const Node* own : std::span(bound_).first(bound_.size() - 1)) {
      const Lists& all = lists_[own->id];
      if (!is_list(own->type)) inner.set(*own, Column::of(numbers_[own->id][lane]));
      if (is_list(own->type))
        inner.lists_[own->id] = {all.words, Column::of(all.start[lane]), Column::of(all.length[lane]),
                                 all.low, all.high};
    }
    for (Word done = 0, length = items.length[lane]; done < length; done += std::ssize(inner)) {
      inner.begin(std::min<Word>(length - done, kMost));
      inner.work = 0;
      const Column places = inner.count_up(items.start[lane] + done, 1);
      inner.set(*clauses[0].variable,
                items.words == nullptr ? places : inner.measured({items.words + places.first}));
      inner.each_binding(clauses.subspan(1), Column::of(1), false, body);
      if (!inner.faults().is(0)) fail(lane);
      charge(inner.work + 1);
    }
  }
}

}  // namespace nimber
