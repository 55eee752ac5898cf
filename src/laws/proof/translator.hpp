// Translates a program's expressions to their symbolic values at all points of a layout.
#pragma once

#include "language/run/interpreter.hpp"
#include "laws/proof/layout.hpp"
#include "laws/proof/symbolic.hpp"

namespace nimber::automata {

class ClaimTranslator {
 public:
  ClaimTranslator(ProgramPointer program, const Layout& layout, Budget& budget);

  using Make = absl::FunctionRef<Symbolic()>;

  /// What `make` gives, with the coordinates on the tracks of a position. `make` is called once for each
  /// length that the lists can have. Throws Unprovable.
  Symbolic at_any_point(Make make);
  /// The same at a position with these fields.
  Symbolic at(const std::vector<Shape>& fields, Make make);
  /// The fields at each point: of a position, or of the one after a move.
  Symbolic positions(bool is_after);

  // For use inside `make`:
  Symbolic value(const Node& node);
  Symbolic values(std::span<const Node* const> nodes, Algebra::OfShapes then);
  Claim holds(const Node& node);
  /// All that `body` gives for any binding of the clauses.
  Symbolic for_any(std::span<const Clause> clauses, Make body);

  /// The message of an error that has its place in the program.
  [[nodiscard]] std::string placed(std::size_t offset, std::string_view text) const;

  Algebra algebra;

 private:
  Symbolic compute(const Node& node);
  Symbolic call(const Node& node);
  Symbolic fold(const Node& node);
  std::optional<Symbolic> interpreted(const Node& node);
  Symbolic bound(const Node* variable, const Shape& shape, Make body);
  /// All that `use` gives for any item of a list or a range.
  Symbolic for_any_in(const Node& source, Algebra::OfShape use);
  Symbolic for_any_between(const Linear& first, const Linear& last, Algebra::OfShape use);
  /// The items of a comprehension, in order.
  Symbolic collect(std::span<const Clause> clauses, const Node& list);
  Claim has_item(const Node& source, absl::FunctionRef<Claim(const Shape&)> passes);
  Claim chain_holds(const Node& chain, std::size_t link, const Shape& left);

  ProgramPointer program_;
  const Layout& layout_;
  Budget& budget_;
  Interpreter interpreter_;
  std::map<const Node*, Shape> bindings_;
  /// The value of each `let` at the position that is bound.
  std::map<const Node*, Symbolic> lets_;
};

}  // namespace nimber::automata
