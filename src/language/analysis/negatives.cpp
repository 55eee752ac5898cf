#include "language/analysis/negatives.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "language/built_ins/checked.hpp"

namespace nimber {
namespace {

class SignAnalysis {
 public:
  explicit SignAnalysis(const MoveRule& rule) {
    add_sources(rule.clauses);
    add_sources(rule.part_clauses);
  }

  /// Whether the node can be negative only by taking too much from a natural number.
  bool is_lowered(const Node& node) {
    const auto known = lowered_.find(&node);
    if (known != lowered_.end()) return known->second;
    // A recursion is lowered if all of its other results are.
    lowered_[&node] = true;
    return lowered_[&node] = compute_is_lowered(node);
  }

  /// Whether the field subtracts the coordinate from something that is no coordinate, as `gain - lead` does.
  bool reflects(const Node& field, const Node& coordinate) {
    terms_.clear();
    add_terms(field, true);
    const auto is_added_coordinate = [](const auto& term) {
      return term.second && term.first->op == Op::coordinate;
    };
    return terms_.contains({&coordinate, false}) && std::ranges::none_of(terms_, is_added_coordinate);
  }

 private:
  void add_sources(std::span<const Clause> clauses) {
    for (const Clause& clause : clauses) sources_[clause.variable] = clause.source;
  }

  bool compute_is_lowered(const Node& node) {
    add_sources(node.clauses);
    const auto is_operand_lowered = [&](const Node* operand) { return is_lowered(*operand); };
    // clang-format off
    switch (node.op) {
      case Op::constant:
        return node.value >= 0 && !checked::has_negative(node.items);
      case Op::coordinate:
        return !node.is_signed;
      case Op::variable:
        return !sources_.contains(&node) || is_lowered(*sources_[&node]);
      case Op::call:
        return std::ranges::all_of(node.operands, is_operand_lowered) && is_lowered(*node.function->body);
      case Op::fold: case Op::scan:
        sources_[node.operands[2]] = &node.left();
        return is_lowered(node.left()) && is_lowered(node.right());
      case Op::subtract:
        // -x is compiled as 0 - x.
        return !node.left().is_constant(0) && is_lowered(node.left());
      case Op::add: case Op::max: case Op::bit_and:
        return std::ranges::any_of(node.operands, is_operand_lowered);
      case Op::modulo:
        return is_lowered(node.right());
      case Op::choice:
        return is_lowered(node.right()) && is_lowered(*node.operands[2]);
      case Op::replace: case Op::replace_cell:
        return is_lowered(node.left()) && is_operand_lowered(node.operands.back());
      case Op::range: case Op::power: case Op::item: case Op::item_from_end: case Op::slice: case Op::remove: case Op::repeat:
        return is_lowered(node.left());
      case Op::let: case Op::with: case Op::list: case Op::multiply: case Op::divide: case Op::min: case Op::sum: case Op::unpack: case Op::as_matrix:
      case Op::join: case Op::sorted: case Op::distinct: case Op::reversed: case Op::least_item: case Op::greatest_item:
        return std::ranges::all_of(node.operands, is_operand_lowered);
      default:
        return true;
    }
    // clang-format on
  }

  /// Collects the node's terms, each with whether it is added or subtracted.
  void add_terms(const Node& node, bool is_added) {
    if (node.type != Type::number || !terms_.emplace(&node, is_added).second) return;
    add_sources(node.clauses);
    if (node.op == Op::variable && sources_.contains(&node)) return add_terms(*sources_[&node], is_added);
    const bool is_sum = is_arithmetic(node.op) || (node.op >= Op::min && node.op <= Op::isqrt);
    if (!is_sum && node.op != Op::let && node.op != Op::with && node.op != Op::choice) return;
    const auto is_negative = [](const Node* factor) {
      return factor->op == Op::constant && factor->value < 0;
    };
    if (node.op == Op::multiply && std::ranges::any_of(node.operands, is_negative)) is_added = !is_added;
    for (std::size_t i = node.op == Op::choice ? 1 : 0; i < node.operands.size(); ++i)
      add_terms(*node.operands[i], is_added != (node.op == Op::subtract && i == 1));
  }

  std::map<const Node*, const Node*> sources_;
  std::map<const Node*, bool> lowered_;
  std::set<std::pair<const Node*, bool>> terms_;
};

/// The constant c of `c - coordinate`, if the field is that.
std::optional<Word> axis_of(const Node& field, const Node& coordinate) {
  if (field.op == Op::let) return axis_of(field.left(), coordinate);
  const bool is_flip =
      field.op == Op::subtract && field.left().op == Op::constant && &field.right() == &coordinate;
  return is_flip ? std::optional(field.left().value) : std::nullopt;
}

}  // namespace

void classify_negatives(Program& program) {
  const std::size_t arity = program.arity();
  // `1 - turn` only swaps 0 and 1, unless another move subtracts `turn` from a different constant.
  std::vector<std::set<Word>> axes(arity);
  for (const MoveRule& rule : program.move_rules) {
    for (std::size_t i = 0; i < rule.coordinates.size(); ++i) {
      if (const auto axis = axis_of(*rule.coordinates[i], *program.coordinates[i % arity]))
        axes[i % arity].insert(*axis);
    }
  }
  const auto classify = [&](MoveRule& rule, OnNegative if_meant) {
    SignAnalysis signs(rule);
    for (std::size_t i = 0; i < rule.coordinates.size(); ++i) {
      const Node& field = *rule.coordinates[i];
      const Node& own = *program.coordinates[i % arity];
      const bool is_flip = axis_of(field, own) && axes[i % arity].size() == 1;
      const bool is_meant = !signs.is_lowered(field) || (!is_flip && signs.reflects(field, own));
      rule.on_negative.push_back(own.is_signed ? OnNegative::allowed
                                 : is_meant    ? if_meant
                                               : OnNegative::no_move);
    }
  };
  for (MoveRule& rule : program.move_rules) classify(rule, OnNegative::error);
  for (MoveRule& rule : program.symmetries) classify(rule, OnNegative::no_move);
}

}  // namespace nimber
