// From expressions to the fields of the positions that they stand for.
#pragma once

#include "language/front/expressions.hpp"

namespace nimber {

/// Fields may use variables that are added to `namings`. The caller must bind those around the fields.
class PositionCompiler {
 public:
  /// The positions are those of `game`, which need not be the program that gets the nodes.
  PositionCompiler(const Program& game, ExpressionCompiler& nodes) : game_(game), nodes_(nodes) {}

  void add_parts(const syntax::Expression& parts, MoveRule& rule, std::vector<Clause>& namings);
  void add_position(const syntax::Expression& position, Nodes& fields, std::vector<Clause>& namings);

  /// A position, or a list of them for their sum.
  Start start(const syntax::Expression& written);

 private:
  Nodes self_contained_fields(const syntax::Expression& position);
  void add_fields_of(const Node* node, const syntax::Token& token, Nodes& fields,
                     std::vector<Clause>& namings);
  const Node* with_fields_in_form(const Node* parts, const syntax::Token& token);
  const Node* as_field(const Node* node, std::size_t index, const syntax::Token& token);
  void expect_arity(std::size_t given, const syntax::Token& token) const;
  [[nodiscard]] Type type_of_sum() const;

  const Program& game_;
  ExpressionCompiler& nodes_;
};

/// The states of the position that is written at `offset`. Throws NoSuchPosition for a negative number.
StateList states_of(const Start& start, const Program& game, std::size_t offset,
                    absl::FunctionRef<Datum(std::size_t field)> value);

}  // namespace nimber
