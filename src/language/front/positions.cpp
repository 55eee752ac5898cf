#include "language/front/positions.hpp"

#include "language/front/typing.hpp"
#include "model/ruleset.hpp"

namespace nimber {

using syntax::Expression;
using syntax::Token;

void PositionCompiler::add_parts(const Expression& parts, MoveRule& rule, std::vector<Clause>& namings) {
  if (nodes_.expand_call(parts, namings, [&](const Expression& body) { add_parts(body, rule, namings); }))
    return;
  if (parts.kind == Expression::Kind::list) {
    std::vector<Clause> own;
    rule.part_clauses = nodes_.within(parts.clauses, [&] {
      for (const Expression& part : parts.operands)
        add_position(part, rule.coordinates, parts.clauses.empty() ? namings : own);
    });
    rule.part_clauses.insert(rule.part_clauses.end(), own.begin(), own.end());
    return;
  }
  const Node* list = nodes_.value(parts);
  const Type wanted = type_of_sum();
  if (parts.kind == Expression::Kind::tuple || !converts(*list, wanted))
    nodes_.fail(parts.token, tr("\"split\" needs a list of positions, in [square brackets]"));
  list = nodes_.converted(list, wanted, parts.token);
  add_fields_of(nodes_.add_loop(list, {.offset = parts.token.offset}, rule.part_clauses), parts.token,
                rule.coordinates, rule.part_clauses);
}

void PositionCompiler::add_position(const Expression& position, Nodes& fields, std::vector<Clause>& namings) {
  const Token& token = position.token;
  const std::size_t arity = game_.arity();
  const bool is_lone_list = arity == 1 && !game_.is_all_numbers();
  const auto add_body = [&](const Expression& body) { add_position(body, fields, namings); };
  if (position.kind == Expression::Kind::tuple && !is_lone_list) {
    expect_arity(position.operands.size(), token);
    for (std::size_t i = 0; i < arity; ++i)
      fields.push_back(as_field(nodes_.value(position.operands[i]), i, position.operands[i].token));
  } else if (arity > 1 && position.kind == Expression::Kind::operation && token.text == "if") {
    const Nodes chosen = self_contained_fields(position.operands[1]);
    const Nodes other = self_contained_fields(position.operands[2]);
    const Node* condition = nodes_.number(position.operands[0]);
    for (std::size_t i = 0; i < arity; ++i)
      fields.push_back(nodes_.operation("if", token, {condition, chosen[i], other[i]}));
  } else if (arity == 1 || !nodes_.expand_call(position, namings, add_body)) {
    if (arity > 1 && position.kind == Expression::Kind::list && position.clauses.empty())
      expect_arity(position.operands.size(), token);
    add_fields_of(nodes_.value(position), token, fields, namings);
  }
}

Nodes PositionCompiler::self_contained_fields(const Expression& position) {
  Nodes fields;
  std::vector<Clause> namings;
  add_position(position, fields, namings);
  for (const Node*& field : fields) field = nodes_.with(namings, field);
  return fields;
}

/// A list of numbers can stand for several coordinates.
void PositionCompiler::add_fields_of(const Node* node, const Token& token, Nodes& fields,
                                     std::vector<Clause>& namings) {
  if (game_.arity() == 1) return fields.push_back(as_field(node, 0, token));
  if (node->type != Type::list || !game_.is_all_numbers()) expect_arity(1, token);
  std::ranges::copy(nodes_.unpack(node, game_.arity(), token, namings), std::back_inserter(fields));
}

const Node* PositionCompiler::as_field(const Node* node, std::size_t index, const Token& token) {
  const FieldKind kind = game_.vocabulary.kinds[index];
  node = nodes_.converted(node, type_of(kind), token);
  const Node* unchanged = node;
  while (unchanged->op == Op::replace_cell) unchanged = &unchanged->left();
  if (kind == FieldKind::matrix && unchanged != game_.coordinates[index])
    return nodes_.apply(Op::as_matrix, Type::matrix, token.offset, {node});
  if (node == game_.coordinates[index] || (kind != FieldKind::multiset && kind != FieldKind::set))
    return node;
  return nodes_.operation(kind == FieldKind::set ? "set" : "sorted", token, {node});
}

void PositionCompiler::expect_arity(std::size_t given, const Token& token) const {
  if (given == game_.arity()) return;
  nodes_.fail(token, tr("a position has {}, but this one has {}",
                        counted(game_.arity(), "{} coordinate", "{} coordinates"), given));
}

Type PositionCompiler::type_of_sum() const {
  return list_of(game_.arity() > 1 ? Type::list : game_.coordinates[0]->type);
}

/// The parts of a sum, each as a position has it: a set in order, and a matrix checked.
const Node* PositionCompiler::with_fields_in_form(const Node* parts, const Token& token) {
  const FieldKind kind = game_.vocabulary.kinds[0];
  if (kind != FieldKind::multiset && kind != FieldKind::set && kind != FieldKind::matrix) return parts;
  std::vector<Clause> loop;
  const Node* part =
      as_field(nodes_.add_loop(parts, {.text = "part", .offset = token.offset}, loop), 0, token);
  return nodes_.apply(Op::list, parts->type, token.offset, {part}, loop);
}

Start PositionCompiler::start(const Expression& written) {
  if (written.kind != Expression::Kind::tuple && (game_.arity() == 1 || game_.is_all_numbers())) {
    const Node* parts = nodes_.value(written);
    if (parts->type == type_of_sum()) return {{with_fields_in_form(parts, written.token)}, true};
    if (game_.arity() == 1) return {{as_field(parts, 0, written.token)}};
  }
  return {self_contained_fields(written)};
}

StateList states_of(const Start& start, const Program& game, std::size_t offset,
                    absl::FunctionRef<Datum(std::size_t field)> value) {
  const std::vector<FieldKind>& kinds = game.vocabulary.kinds;
  const auto expect_signs = [&](WordRow field, std::size_t index) {
    if (!game.vocabulary.is_signed(index) && checked::has_negative(field))
      throw NoSuchPosition(game.source.point_at(
          offset, tr("this position has a negative number; only a single number can be \"signed\"")));
    return field;
  };
  Numbers state;
  if (!start.is_sum) {
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      const Datum field = value(i);
      append_field(expect_signs(field.as_field(kinds[i]), i), kinds, i, state);
    }
    return StateList::of_one(std::move(state));
  }
  const WordRow parts = value(0).list;
  if (kinds.size() == 1) expect_signs(parts, 0);
  if (start.nodes[0]->type == Type::list) return StateList::in_groups({parts.begin(), parts.end()}, 1);
  StateList states;
  const WordStates rows = rows_of(parts);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    state.assign(rows[i].begin(), rows[i].end());
    if (kinds.size() > 1 && state.size() != kinds.size()) {
      game.source.fail(offset, tr("a position has {}, but one of this sum has {}",
                                  counted(kinds.size(), "{} coordinate", "{} coordinates"), state.size()));
    }
    for (std::size_t j = 0; kinds.size() > 1 && j < kinds.size(); ++j)
      expect_signs({rows[i].data() + j, 1}, j);
    states.push_back(state);
  }
  return states;
}

}  // namespace nimber
