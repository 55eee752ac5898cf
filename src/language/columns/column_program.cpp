#include "language/columns/columns.hpp"

namespace nimber {
namespace {

bool suits_columns(const Clause& clause) {
  const Node& source = *clause.source;
  return source.type != Type::graph &&
         (depth_of(source.type) <= 1 ||
          (depth_of(source.type) == 2 && source.is_fixed() && !clause.is_naming()));
}

}  // namespace

bool has_column_form(const Node& node) {
  if (!std::ranges::all_of(node.clauses, suits_columns)) return false;
  if (node.op == Op::variable) return !node.uses_position;
  if (node.op == Op::item) return depth_of(node.left().type) == 1 || node.left().is_fixed();
  const auto is_flat = [](const Node* operand) {
    return depth_of(operand->type) <= 1 && operand->type != Type::graph;
  };
  if (!std::ranges::all_of(node.operands, is_flat)) return false;
  if (is_list(node.type)) return node.op == Op::let || node.op == Op::unpack || node.op == Op::slice;
  return node.op <= Op::chain || (node.op >= Op::range && node.op <= Op::popcount) || node.op == Op::ord ||
         node.op == Op::index || node.op == Op::length || (node.op >= Op::sum && node.op <= Op::count);
}

bool is_walked_by_columns(const Node& list) {
  return !list.is_fixed() && depth_of(list.type) == 1 && std::ranges::all_of(list.clauses, suits_columns) &&
         (list.op == Op::list ||
          (list.op == Op::digits && list.right().op == Op::constant && list.right().value > 1));
}

bool ColumnProgram::add(std::span<const Clause> clauses) {
  return std::ranges::all_of(clauses, [&](const Clause& clause) {
    return suits_columns(clause) && (clause.is_naming() ? add(*clause.source) : add_walked(*clause.source));
  });
}

bool ColumnProgram::add_walked(const Node& list) {
  return is_walked_by_columns(list) ? add_parts(list) : add(list);
}

bool ColumnProgram::add_parts(const Node& node) {
  const bool walks = is_condition(node.op) || (node.op >= Op::length && node.op <= Op::count);
  return add(node.clauses) && std::ranges::all_of(node.operands, [&](const Node* operand) {
           return walks ? add_walked(*operand) : add(*operand);
         });
}

bool ColumnProgram::add(const Node& node) {
  if (--operations_left_ < 0 || depth_of(node.type) > 2) return false;
  if (node.is_fixed()) return (node.op == Op::constant && !is_list(node.type)) || add_constant(node);
  if (has_column_form(node)) return add_parts(node);
  return needs_interpreter = interpreter != nullptr;
}

bool ColumnProgram::add_constant(const Node& node) {
  if (constant(node) != nullptr) return true;
  auto own = std::make_unique<Constant>();
  if (interpreter != nullptr) {
    const Datum value = interpreter->value(node);
    own->number = value.number;
    if (is_list(node.type)) own->words.assign(value.list.begin(), value.list.end());
  } else if (std::optional<Words> items = is_list(node.type) ? literal_items(node) : std::nullopt) {
    own->words = std::move(*items);
  } else {
    return false;
  }
  if (depth_of(node.type) == 2) {
    const WordStates rows = rows_of(own->words);
    for (std::size_t i = 0; i <= rows.size(); ++i) own->starts.push_back(static_cast<Word>(rows.start(i)));
    own->words.resize(own->starts.back());
  }
  own->length = std::ssize(own->words);
  // A lane without an item reads this one.
  own->words.push_back(own->words.empty() ? 0 : own->words.back());
  std::tie(own->low, own->high) = ColumnKernels::best().extremes(own->words.data(), own->words.size());
  constants_.resize(std::max<std::size_t>(constants_.size(), node.id + 1));
  constants_[node.id] = std::move(own);
  return true;
}

}  // namespace nimber
