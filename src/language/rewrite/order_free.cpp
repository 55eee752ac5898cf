// Each expression gets a kind, which says what a reordering of the list does to its value.
#include "language/rewrite/order_free.hpp"

#include <map>

namespace nimber::rewrite {
namespace {

enum class Effect : std::uint8_t {
  none,
  same_order,   ///< A list that is reordered in the same way.
  other_order,  ///< A list that keeps its items, in some order.
  place,        ///< An index that moves with its item.
  unknown,
};

bool keeps_items(Effect effect) { return effect <= Effect::other_order; }

class OrderAnalysis {
 public:
  OrderAnalysis(const Program& program, std::size_t field) : program_(program), field_(field) {
    known_[program.coordinates[field]] = Effect::same_order;
  }

  /// Says what happens to the order of the bindings.
  Effect enter(std::span<const Clause> clauses) {
    Effect all = Effect::none;
    for (const Clause& clause : clauses) {
      const bool is_over_places = lists_all_places(*clause.source);
      const Effect own = is_over_places ? Effect::other_order : of(*clause.source);
      if (clause.is_naming()) {
        known_[clause.variable] = own;
        if (own == Effect::unknown) return own;
      } else if (clause.variable == nullptr ? own != Effect::none : !keeps_items(own)) {
        return Effect::unknown;
      } else if (own != Effect::none) {
        all = Effect::other_order;
        if (is_over_places) known_[clause.variable] = Effect::place;
      }
    }
    return all;
  }

  Effect of(const Node& node) {
    if (known_.contains(&node)) return known_.at(&node);
    return known_[&node] = node.is_leaf() || node.is_steady() ? Effect::none : compute(node);
  }

 private:
  bool lists_all_places(const Node& range) {
    if (range.op != Op::range || !range.left().is_constant(0)) return false;
    const Node& last = range.right();
    return last.op == Op::subtract && last.right().is_constant(1) &&
           last.left().without_lets().op == Op::length &&
           of(last.left().without_lets().left()) == Effect::same_order;
  }

  Effect compute(const Node& node) {
    const Effect bindings = enter(node.clauses);
    std::vector<Effect> parts;
    for (const Node* operand : node.operands) parts.push_back(of(*operand));
    const auto are = [&](std::initializer_list<Effect> wanted) { return std::ranges::equal(parts, wanted); };
    const auto if_so = [](bool is_so, Effect effect) { return is_so ? effect : Effect::unknown; };
    if (bindings == Effect::unknown ||
        (node.op == Op::call && program_.coordinates_read(std::array{node.function->body})[field_]))
      return Effect::unknown;
    if (std::ranges::count(parts, Effect::none) == std::ssize(parts))
      return if_so(bindings == Effect::none || node.op == Op::list, bindings);
    switch (node.op) {
      case Op::let:
      case Op::with:
      case Op::index:
        return parts[0];
      case Op::item:
        return if_so(are({Effect::same_order, Effect::place}), Effect::none);
      case Op::replace:
        return if_so(are({Effect::same_order, Effect::place, Effect::none}), Effect::same_order);
      case Op::remove:
        return if_so(are({Effect::same_order, Effect::place}), Effect::other_order);
      case Op::equal:
      case Op::unequal:
        return if_so(are({Effect::place, Effect::place}), Effect::none);
      case Op::join:
        return if_so(keeps_items(parts[0]) && keeps_items(parts[1]), Effect::other_order);
      case Op::choice:
        return if_so(parts[0] == Effect::none && keeps_items(parts[1]) && keeps_items(parts[2]),
                     parts[1] == parts[2] ? parts[1] : Effect::other_order);
      case Op::in:
      case Op::not_in:
        return if_so(parts[0] == Effect::none && !is_list(node.left().type) && keeps_items(parts[1]),
                     Effect::none);
      default:
        const bool ignores_order = node.op == Op::length || (node.op >= Op::sum && node.op <= Op::count) ||
                                   node.op == Op::sorted || node.op == Op::distinct;
        const bool seeks_item =
            parts.size() == 1 || (parts[1] == Effect::none && node.right().type == item_of(node.left().type));
        return if_so(ignores_order && keeps_items(parts[0]) && seeks_item, Effect::none);
    }
  }

  const Program& program_;
  std::size_t field_;
  std::map<const Node*, Effect> known_;
};

}  // namespace

bool is_order_free(const Program& program, std::size_t field) {
  OrderAnalysis order(program, field);
  const auto is_unchanged = [&](const Node* node) {
    return node == nullptr || order.of(*node) == Effect::none;
  };
  for (const MoveRule& rule : program.move_rules) {
    if (order.enter(rule.clauses) == Effect::unknown || order.enter(rule.part_clauses) == Effect::unknown ||
        !is_unchanged(rule.gain))
      return false;
    for (std::size_t i = 0; i < rule.coordinates.size(); ++i) {
      if (i % program.arity() == field ? !keeps_items(order.of(*rule.coordinates[i]))
                                       : !is_unchanged(rule.coordinates[i]))
        return false;
    }
  }
  return std::ranges::all_of(program.end_rules, is_unchanged, &EndRule::condition) &&
         std::ranges::all_of(program.requirements, [&](const auto& own) { return is_unchanged(own.first); });
}

}  // namespace nimber::rewrite
