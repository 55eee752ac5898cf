// Interval arithmetic on a program's tree.
#include <algorithm>

#include "export/node_facts.hpp"
#include "language/functions.hpp"

namespace nimber::cpp {
namespace {

constexpr Word kQuickToFactor = 100'000'000'000'000;

Bounds product_of(const Bounds& a, const Bounds& b) {
  const auto [low, high] = std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
  return {low, high};
}

/// Past 128 bits, any larger number will do.
Integer large_power(const Integer& base, const Integer& exponent) {
  return power(base, std::min<std::size_t>(saturated_size(std::max<Integer>(exponent, 0)), 128));
}

Bounds bounds_of_constant(WordRow words, Type type) {
  const ListView items(words, type);
  std::optional<Bounds> all;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Bounds own =
        depth_of(type) > 1 ? bounds_of_constant(items[i], item_of(type)) : Bounds{items[i][0], items[i][0]};
    all = all ? all->with(own) : own;
  }
  Bounds found = all.value_or(Bounds());
  found.length = std::max<Integer>(found.length, items.size());
  return found;
}

}  // namespace

Integer NodeFacts::enter(std::span<const Clause> clauses) {
  Integer bindings = 1;
  for (const Clause& clause : clauses) {
    const Bounds source = bounds_of(*clause.source);
    if (clause.variable == nullptr) continue;
    assume(*clause.variable, {source.low, source.high, is_list(clause.variable->type) ? source.length : 0});
    if (!clause.is_naming()) bindings = std::min<Integer>(bindings * source.length, Bounds::kLongest);
  }
  return bindings;
}

Bounds NodeFacts::bounds_of(const Node& node) {
  if (const auto known = bounds_.find(&node); known != bounds_.end()) return known->second;
  const Integer bindings = enter(node.clauses);
  for (const Node* operand : node.operands) bounds_of(*operand);
  const bool is_arithmetic =
      (node.op >= Op::add && node.op <= Op::bit_xor) || (node.op >= Op::min && node.op <= Op::nimmul);
  Bounds own = is_arithmetic ? bounds_of_number(node) : bounds_of_other(node, bindings);
  const Integer most = width_.most();
  const bool is_vast_shift = node.op == Op::shift_left && bounds_of(node.right()).high >= width_.bits();
  // A loop counts one past its end.
  if (own.size() > most || is_vast_shift || (node.op == Op::range && own.high == most)) {
    overflowing_.insert(&node);
    width_.is_exceeded = true;
  }
  own = {std::clamp(own.low, -most, most), std::clamp(own.high, -most, most),
         std::clamp<Integer>(own.length, 0, Bounds::kLongest)};
  return bounds_[&node] = own;
}

Bounds NodeFacts::bounds_of_number(const Node& node) {
  Bounds a = bounds_of(node.left());
  const Bounds b = bounds_of(*node.operands.back());
  const bool is_plain = a.low >= 0 && b.low >= 0;
  const Integer ones = power(2, bit_length(a.with(b).size())) - 1;
  switch (node.op) {
    case Op::add:
      return {a.low + b.low, a.high + b.high};
    case Op::subtract:
      return {a.low - b.high, a.high - b.low};
    case Op::multiply:
      return product_of(a, b);
    case Op::divide:
      return is_plain ? Bounds{0, a.high / std::max<Integer>(b.low, 1)} : Bounds{-a.size(), a.size()};
    case Op::modulo:
      return is_plain ? Bounds{0, std::min(a.high, b.high)}
                      : Bounds{b.low < 0 ? b.low : 0, std::max<Integer>(b.high, 0)};
    case Op::power: {
      const Integer most = std::max<Integer>(large_power(a.size(), b.high), 1);
      return {a.low < 0 ? -most : std::min<Integer>(a.low, 1), most};
    }
    case Op::shift_left:
      return product_of(a, {1, large_power(2, b.high)});
    case Op::shift_right:
      return product_of(a, {0, 1});
    case Op::bit_and:
      if (a.low >= 0 || b.low >= 0)
        return {0, std::min(a.low >= 0 ? a.high : b.high, b.low >= 0 ? b.high : a.high)};
      [[fallthrough]];
    case Op::bit_or:
    case Op::bit_xor:
      return {is_plain ? 0 : std::max(-ones - 1, -width_.most()), ones};
    case Op::isqrt:
      return {0, isqrt(a.size())};
    case Op::popcount:
      return {0, bit_length(a.size())};
    case Op::is_prime:
      width_.is_slow = width_.is_slow || a.high > kQuickToFactor;
      return {0, 1};
    case Op::nimmul:
      return {0, power(2, bit_length(ones) <= 32 ? 32 : 64) - 1};
    default:
      break;
  }
  for (const Node* operand : node.operands) {
    const Bounds next = bounds_of(*operand);
    a = node.op == Op::min   ? Bounds{std::min(a.low, next.low), std::min(a.high, next.high)}
        : node.op == Op::max ? Bounds{std::max(a.low, next.low), std::max(a.high, next.high)}
                             : Bounds{0, a.with(next).size()};
  }
  return a;
}

Bounds NodeFacts::bounds_of_other(const Node& node, const Integer& bindings) {
  constexpr Word kLastCharacter = 0x10FFFF;
  if (node.op == Op::constant)
    return is_list(node.type) ? bounds_of_constant(node.items, node.type) : Bounds{node.value, node.value};
  if (node.op == Op::coordinate || node.op == Op::variable)
    return {-width_.most(), width_.most(), Bounds::kLongest};
  if (node.op == Op::chain || (node.op >= Op::equal && node.op <= Op::negation)) return {0, 1};
  if (node.operands.empty()) return {};
  Bounds a = bounds_of(node.left());
  const Bounds b = bounds_of(*node.operands.back());
  Bounds all = a;
  for (const Node* operand : node.operands) all = all.with(bounds_of(*operand));
  // clang-format off
  switch (node.op) {
    case Op::list:
      return {all.low, all.high, std::max(all.length, bindings * node.operands.size())};
    case Op::range:
      return {a.low, std::max(a.low, b.high), b.high - a.low + 1};
    case Op::choice:
      return bounds_of(node.right()).with(b);
    case Op::index:
      return {std::max<Integer>(a.low, 0), std::max<Integer>(a.high, 0)};
    case Op::sum:
      return product_of(a, {0, a.length});
    case Op::xor_of_items: {
      const Integer ones = power(2, bit_length(a.size())) - 1;
      return {a.low >= 0 ? 0 : std::max(-ones - 1, -width_.most()), ones};
    }
    case Op::differences:
      return {std::min(a.low, a.low - a.high), std::max(a.high, a.high - a.low), a.length};
    case Op::compare: case Op::any: case Op::all:
      return {node.op == Op::compare ? -1 : 0, 1};
    case Op::length: case Op::count: case Op::count_text: case Op::leading:
      return {0, a.length + (node.op == Op::count_text ? 1 : 0)};
    case Op::indices: case Op::runs: case Op::runs_of:
      return {0, a.length, a.length};
    case Op::cells: case Op::cells_with: case Op::near_cells:
      return {0, a.length, a.length * a.length + 4};
    case Op::divisors: case Op::factors:
      width_.is_slow = width_.is_slow || a.high > kQuickToFactor;
      return {1, std::max<Integer>(a.high, 1), node.op == Op::factors ? Integer(bit_length(a.size())) : 2 * isqrt(a.size())};
    case Op::digits:
      return {0, b.size(), bit_length(a.size()) + 1};
    case Op::ord: case Op::chr: case Op::as_character: case Op::as_string:
      return {0, kLastCharacter, 1};
    case Op::text:
      return {0, kLastCharacter, node.left().type == Type::number ? 40 : Bounds::kLongest};
    case Op::join: case Op::replace_text:
      return {a.with(b).low, a.with(b).high, a.length + b.length};
    case Op::repeat:
      return {a.low, a.high, a.length * std::max<Integer>(b.high, 1)};
    case Op::subsets: case Op::all_subsets:
      return {a.low, a.high, std::max(a.length, large_power(2, a.length))};
    case Op::grid_parts:
      return {all.low, all.high, a.length * a.length};
    case Op::replace: case Op::replace_cell:
      return a.with(b);
    case Op::item: case Op::item_from_end: case Op::least_item: case Op::greatest_item:
      return {a.low, a.high, is_list(node.type) ? a.length : 0};
    case Op::slice: case Op::remove: case Op::unpack: case Op::every:
      return a;
    default:
      return all;
  }
  // clang-format on
}

}  // namespace nimber::cpp
