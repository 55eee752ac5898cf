#include "export/node_facts.hpp"

namespace nimber::cpp {

std::optional<Words> literal_items(const Node& node) {
  const Node& list = node.without_lets();
  if (list.op == Op::constant) return list.items;
  if (list.op != Op::list || !list.clauses.empty()) return std::nullopt;
  Words numbers;
  std::vector<Words> rows;
  for (const Node* item : list.operands) {
    std::optional<Words> row = is_list(item->type) ? literal_items(*item) : std::nullopt;
    if (!row && item->op != Op::constant) return std::nullopt;
    row ? rows.push_back(std::move(*row)) : numbers.push_back(item->value);
  }
  return rows.empty() ? numbers : list_of_rows(rows);
}

bool NodeFacts::is_total(const Node& node) {
  const auto known = total_.find(&node);
  return known != total_.end() ? known->second : total_.emplace(&node, compute_is_total(node)).first->second;
}

bool NodeFacts::compute_is_total(const Node& node) {
  const auto has_items = [](const Node* list) {
    return list->without_lets().op == Op::list && list->without_lets().clauses.empty();
  };
  const auto is_positive = [&](const Node& number) { return bounds_of(number).low > 0; };
  bool is_safe = !may_overflow(node);
  // clang-format off
  switch (node.op) {
    case Op::divide: case Op::modulo: case Op::digits: case Op::subsets:
      is_safe = is_positive(node.right());
      break;
    case Op::least_item: case Op::greatest_item:
      is_safe = has_items(&node.left()) || (node.left().op == Op::join && std::ranges::any_of(node.left().operands, has_items));
      break;
    case Op::item:
      // As in a loop over the indices, or a table for each remainder.
      is_safe = is_index_of(node.right(), node.left());
      break;
    case Op::item_from_end: case Op::power: case Op::shift_left: case Op::replace: case Op::replace_text: case Op::remove:
    case Op::unpack: case Op::as_character: case Op::all_subsets: case Op::repeat: case Op::replace_cell: case Op::transposed: case Op::turned:
      is_safe = false;
      break;
    default:
      break;
  }
  // clang-format on
  for (const auto& [variable, source] : node.clauses) sources_[variable] = source;
  return is_safe &&
         std::ranges::all_of(node.clauses, [&](const Clause& clause) { return is_total(*clause.source); }) &&
         std::ranges::all_of(node.operands, [&](const Node* operand) { return is_total(*operand); });
}

bool NodeFacts::is_index_of(const Node& index, const Node& list) {
  if (index.op == Op::modulo && index.right().op == Op::constant && list.type == Type::list) {
    const std::optional<Words> items = literal_items(list);
    return items && index.right().value > 0 && index.right().value <= std::ssize(*items);
  }
  const auto loop = sources_.find(&index);
  if (loop == sources_.end() || loop->second->op != Op::range || !is_natural(loop->second->left()))
    return false;
  const Node& last = loop->second->right();
  return last.op == Op::subtract && last.left().op == Op::length && &last.left().left() == &list &&
         last.right().op == Op::constant && last.right().value > 0;
}

}  // namespace nimber::cpp
