// The operations on lists whose length is known, though their items may not be.
#include <numeric>

#include "language/built_ins/call.hpp"
#include "laws/proof/symbolic.hpp"

namespace nimber::automata {
namespace {

using Shapes = std::vector<Shape>;

Word constant_in(const Shape& shape, Op op) {
  if (!shape.number.is_constant() || !shape.number.constant.to_int64())
    throw BeyondLogic{tr("a list whose length varies with the numbers, by {}", quote(name_of(op)))};
  return *shape.number.constant.to_int64();
}

/// For a function that only picks and arranges items: the interpreter runs it on the items' indices.
Shapes rearranged(Op op, const Shapes& operands, Budget& budget) {
  constexpr std::size_t kLongestList = 1 << 16;
  const Shapes& items = operands[0].items;
  Words places(items.size());
  std::iota(places.begin(), places.end(), 0);
  const auto operand = [&](std::size_t i) {
    return Datum{i < operands.size() ? constant_in(operands[i], op) : 0};
  };
  ListBuilder builder(budget);
  std::unique_ptr<Graph> no_graph;
  Factoriser factoriser(budget);
  const WordRow result = built_in_for(op)
                             ->run({Type::list,
                                    {.list = places},
                                    operand(1),
                                    operand(2),
                                    {},
                                    builder,
                                    no_graph,
                                    factoriser,
                                    budget})
                             .list;
  if (result.size() > kLongestList) throw BeyondLogic{tr("a list of more than 65,536 items")};
  const auto picked = [&](WordRow some) {
    Shapes shapes;
    for (const Word place : some) shapes.push_back(op == Op::indices ? Shape{place} : items[place]);
    return shapes;
  };
  if (op != Op::subsets) return picked(result);
  Shapes subsets;
  for (std::size_t i = 0; i < rows_of(result).size(); ++i)
    subsets.push_back({{}, picked(rows_of(result)[i])});
  return subsets;
}

}  // namespace

Symbolic Algebra::as_index(const Linear& number, std::size_t count,
                           absl::FunctionRef<Symbolic(std::size_t)> use) {
  // Only a constant index can be negative here, and it counts from the end.
  const Linear place = number.is_constant() && number.constant < 0 ? number + count : number;
  fail(tr("an index outside its list"), compare(Op::less, place, 0) | compare(Op::at_least, place, count));
  Symbolic places;
  for (std::size_t i = 0; i < count; ++i) places.push_back({{i}, compare(Op::equal, place, i)});
  return then(places, [&](const Shape& i) { return use(saturated_size(i.number.constant)); });
}

Symbolic Algebra::fold(Op op, const Shapes& items) {
  if (items.empty())
    return op == Op::min || op == Op::max ? fail(tr("an extreme of an empty list")) : just(0);
  Symbolic total = just(items[0].number);
  for (const Shape& item : std::span(items).subspan(1))
    total = then(total, [&](const Shape& so_far) { return on_numbers(op, so_far.number, item.number); });
  return total;
}

/// By insertion, with a branch for each place that an item may go to.
Symbolic Algebra::sorted(const Shapes& items, bool drops_equal) {
  Symbolic lists = list({});
  for (const Shape& item : items) {
    lists = then(lists, [&](const Shape& before) {
      Symbolic longer;
      Claim is_past = Claim::truth(true);
      for (std::size_t i = 0; i <= before.items.size(); ++i) {
        const bool is_last = i == before.items.size();
        Branch& branch = longer.emplace_back(Branch{before, is_past});
        branch.shape.items.insert(branch.shape.items.begin() + static_cast<std::ptrdiff_t>(i), item);
        if (is_last) break;
        const Linear& next = before.items[i].number;
        branch.guard = is_past & compare(Op::less, item.number, next);
        if (drops_equal) longer.push_back({before, compare(Op::equal, item.number, next)});
        is_past = compare(drops_equal ? Op::greater : Op::at_least, item.number, next);
      }
      return longer;
    });
  }
  return lists;
}

Symbolic Algebra::order_of(const Shape& a, const Shape& b, int depth) {
  if (depth == 0) {
    return {{{-1}, compare(Op::less, a.number, b.number)},
            {{0}, compare(Op::equal, a.number, b.number)},
            {{1}, compare(Op::greater, a.number, b.number)}};
  }
  Symbolic order = order_of({a.items.size()}, {b.items.size()}, 0);
  for (std::size_t i = std::min(a.items.size(), b.items.size()); i-- > 0;) {
    order = then(order_of(a.items[i], b.items[i], depth - 1),
                 [&](const Shape& sign) { return sign.number == 0 ? order : just(sign.number); });
  }
  return order;
}

Symbolic Algebra::on_list(Op op, Type type, const Shapes& operands) {
  Shapes items = operands[0].items;
  budget_.spend(8 * items.size());
  const bool is_flat = depth_of(type) == 1;
  switch (op) {
    case Op::length:
      return just(items.size());
    case Op::item:
    case Op::item_from_end:
      return as_index(operands[1].number, items.size(), [&](std::size_t i) { return Symbolic{{items[i]}}; });
    case Op::replace:
    case Op::remove:
      return as_index(operands[1].number, items.size(), [&](std::size_t i) {
        Shapes changed = items;
        if (op == Op::replace) changed[i] = operands[2];
        if (op == Op::remove) changed.erase(changed.begin() + static_cast<std::ptrdiff_t>(i));
        return list(std::move(changed));
      });
    case Op::unpack:
      return operands[1].number == items.size() ? list(items) : fail(tr("a list of the wrong length"));
    case Op::join:
      items.insert(items.end(), operands[1].items.begin(), operands[1].items.end());
      return list(items);
    case Op::compare:
      return order_of(operands[0], operands[1], depth_of(type));
    case Op::sum:
    case Op::xor_of_items:
      return fold(op == Op::sum ? Op::add : Op::bit_xor, items);
    case Op::count:
    case Op::leading: {
      Symbolic count = just(0);
      for (std::size_t i = items.size(); i-- > 0;) {
        const auto one_more = [&] {
          return then(count, [](const Shape& later) { return just(later.number + 1); });
        };
        count =
            choice(same(items[i], operands[1]), one_more, [&] { return op == Op::count ? count : just(0); });
      }
      return count;
    }
    case Op::differences:
      for (std::size_t i = items.size(); i-- > 1;) items[i].number = items[i].number - items[i - 1].number;
      return list(items);
    case Op::slice:
    case Op::every:
    case Op::repeat:
    case Op::reversed:
    case Op::indices:
    case Op::subsets:
      try {
        return list(rearranged(op, operands, budget_));
      } catch (const Fault& fault) {
        return fail(fault.message);
      }
    default:
      if (is_flat && (op == Op::least_item || op == Op::greatest_item))
        return fold(op == Op::least_item ? Op::min : Op::max, items);
      if (is_flat && (op == Op::sorted || op == Op::distinct)) return sorted(items, op == Op::distinct);
      throw BeyondLogic{tr("{} of a list that varies", quote(name_of(op)))};
  }
}

}  // namespace nimber::automata
