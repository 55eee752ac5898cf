#include "language/run/columns.hpp"

#include "language/analysis/ranges.hpp"
#include "language/built_ins/checked.hpp"

namespace nimber {
namespace {

/// A `let` is computed again at each use, so a large tree is left to the interpreter.
bool fits_columns(const Node& node, int& operations_left) {
  const auto fits = [&](const Node* own) { return fits_columns(*own, operations_left); };
  if (--operations_left < 0 || (node.type != Type::number && node.type != Type::range)) return false;
  if (node.op == Op::variable) return !node.uses_position;
  if (node.op == Op::item) return literal_items(node.left()) && fits(&node.right());
  if ((node.op == Op::in || node.op == Op::not_in) && node.right().type == Type::list)
    return literal_items(node.right()) && fits(&node.left());
  const bool is_known = node.op <= Op::with || is_arithmetic(node.op) || is_condition(node.op) ||
                        node.op == Op::choice || node.op == Op::range ||
                        (node.op >= Op::min && node.op <= Op::popcount);
  return is_known && std::ranges::all_of(node.operands, fits) &&
         std::ranges::all_of(node.clauses, fits, &Clause::source);
}

constexpr auto kRemainder = [](Word x, Word y) -> Word {
  if ((x | y) >> 32 != 0 || y == 0) [[unlikely]]
    return checked::modulo(x, y);
  return static_cast<std::uint32_t>(x) % static_cast<std::uint32_t>(y);
};

}  // namespace

bool Columns::can_compute(const Node& node) {
  int operations_left = 400;
  return fits_columns(node, operations_left);
}

Column Columns::each(auto number_at) {
  Word* const numbers = (used_ < storage_.size() ? storage_[used_] : storage_.emplace_back()).data();
  ++used_;
  for (std::size_t i = 0, count = count_; i < count; ++i) numbers[i] = number_at(i);
  return {numbers};
}

const Words& Columns::items_of(const Node& list) {
  const auto known = lists_.find(&list);
  return known != lists_.end() ? known->second : lists_[&list] = literal_items(list).value();
}

Column Columns::compute(const Node& node, const Word* wanted) {
  const auto operand = [&](std::size_t i) { return compute(*node.operands[i], wanted); };
  switch (node.op) {
    case Op::constant:
      return Column::of(node.value);
    case Op::coordinate:
    case Op::variable:
      return known_[node.id];
    case Op::let:
    case Op::with:
      for (const auto& [variable, source] : node.clauses) known_[variable->id] = compute(*source, wanted);
      return operand(0);
    case Op::choice:
      return choose(operand(0), node.right(), *node.operands[2], wanted);
    case Op::both:
    case Op::either: {
      const Column left = operand(0);
      const bool goes_on_if = node.op == Op::both;
      const Column goes_on =
          each([=](std::size_t i) { return (left[i] != 0) == goes_on_if && (!wanted || wanted[i]); });
      const Column right = compute(node.right(), goes_on.first);
      return each([=](std::size_t i) { return goes_on[i] != 0 ? right[i] != 0 : !goes_on_if; });
    }
    case Op::item: {
      const WordRow items = items_of(node.left());
      const Column index = operand(1);
      return each([=](std::size_t i) { return wanted && !wanted[i] ? 0 : checked::item(items, index[i]); });
    }
    default:
      break;
  }
  Column so_far = operand(0);
  if (node.operands.size() == 1) return of_two(node.op, so_far, so_far, wanted);
  if (!is_condition(node.op)) {
    for (std::size_t i = 1; i < node.operands.size(); ++i)
      so_far = of_two(node.op, so_far, operand(i), wanted);
    return so_far;
  }
  // All operands of a chain are computed, so it may have a fault that the interpreter would not meet.
  Column all;
  for (std::size_t i = 1; i < node.operands.size(); ++i) {
    const Op test = node.op == Op::chain ? node.links[i - 1] : node.op;
    const Column left = so_far;
    Column holds = test == Op::in || test == Op::not_in ? is_among(left, *node.operands[i], wanted)
                                                        : of_two(test, left, so_far = operand(i), wanted);
    if (test == Op::not_in) holds = of_two(Op::negation, holds, holds, wanted);
    all = i == 1 ? holds : of_two(Op::bit_and, all, holds, wanted);
  }
  return all;
}

Column Columns::choose(Column condition, const Node& yes, const Node& no, const Word* wanted) {
  const auto where = [&](bool is_true) {
    return each([=](std::size_t i) { return (condition[i] != 0) == is_true && (!wanted || wanted[i]); })
        .first;
  };
  const Column first = compute(yes, where(true));
  const Column second = compute(no, where(false));
  return each([=](std::size_t i) { return std::array{second[i], first[i]}[condition[i] != 0 ? 1 : 0]; });
}

Column Columns::is_among(Column number, const Node& list, const Word* wanted) {
  if (list.type == Type::range) {
    const Column first = compute(list.left(), wanted);
    const Column last = compute(list.right(), wanted);
    return each([=](std::size_t i) { return Word{first[i] <= number[i]} & Word{number[i] <= last[i]}; });
  }
  const WordRow items = items_of(list);
  return each([=](std::size_t i) { return checked::member(items, number[i]); });
}

/// An operation with a single operand ignores `b`.
Column Columns::of_two(Op op, Column a, Column b, const Word* wanted) {
  const auto always = [&](auto apply) {
    if (b.stride == 0) return each([=, y = b[0]](std::size_t i) -> Word { return apply(a[i], y); });
    return each([=](std::size_t i) -> Word { return apply(a[i], b[i]); });
  };
  const auto if_wanted = [&](auto apply) {
    if (wanted == nullptr) return always(apply);
    return each([=](std::size_t i) -> Word { return wanted[i] != 0 ? apply(a[i], b[i]) : 0; });
  };
  // Most laws end in a remainder, and a division takes longer than all the rest.
  if (const auto divisor = static_cast<std::uint64_t>(b[0]); op == Op::modulo && b.stride == 0 && b[0] > 0) {
    if (std::has_single_bit(divisor)) return always([](Word x, Word y) { return x & (y - 1); });
    // Lemire, Kaser and Kurz, "Faster remainder by direct computation", 2019. It is exact within 32 bits.
    return always([divisor, inverse = UINT64_MAX / divisor + 1](std::uint64_t x, Word y) {
      if ((x | divisor) > UINT32_MAX) [[unlikely]]
        return checked::modulo(static_cast<Word>(x), y);
      return static_cast<Word>(static_cast<__uint128_t>(inverse * x) * divisor >> 64);
    });
  }
  // clang-format off
  switch (op) {
    case Op::add:         return always([](Word x, Word y) { return checked::add(x, y); });
    case Op::subtract:    return always([](Word x, Word y) { return checked::subtract(x, y); });
    case Op::multiply:    return always([](Word x, Word y) { return checked::multiply(x, y); });
    case Op::divide:      return if_wanted([](Word x, Word y) { return checked::divide(x, y); });
    case Op::modulo:      return if_wanted(kRemainder);
    case Op::power:       return if_wanted(checked::power);
    case Op::shift_left:  return if_wanted(checked::shift_left);
    case Op::shift_right: return if_wanted([](Word x, Word y) { return checked::shift_right(x, y); });
    case Op::bit_and:     return always(std::bit_and());
    case Op::bit_or:      return always(std::bit_or());
    case Op::bit_xor:     return always(std::bit_xor());
    case Op::equal:       return always(std::equal_to());
    case Op::unequal:     return always(std::not_equal_to());
    case Op::less:        return always(std::less());
    case Op::at_most:     return always(std::less_equal());
    case Op::greater:     return always(std::greater());
    case Op::at_least:    return always(std::greater_equal());
    case Op::negation:    return always([](Word x, Word /*y*/) { return x == 0; });
    case Op::min:         return always([](Word x, Word y) { return checked::min(x, y); });
    case Op::max:         return always([](Word x, Word y) { return checked::max(x, y); });
    case Op::gcd:         return if_wanted(checked::gcd);
    case Op::abs:         return always([](Word x, Word /*y*/) { return checked::abs(x); });
    case Op::isqrt:       return if_wanted([](Word x, Word /*y*/) { return word(isqrt(checked::non_negative("isqrt", x))); });
    case Op::popcount:    return if_wanted([](Word x, Word /*y*/) { return checked::popcount(x); });
    default:              throw std::logic_error("not an operation on columns");
  }
  // clang-format on
}

}  // namespace nimber
