// Reads the expressions of a program as terms. Together with the definitions, this is what a proof takes on
// trust.
#pragma once

#include "language/run/interpreter.hpp"
#include "laws/induction/value.hpp"
#include "laws/logic/context.hpp"

namespace nimber::induction {

/// Where an expression has an error, or where its term would not mean the same. A proof must rule that out.
struct Hazard {
  Fact where;
  /// With its place.
  std::string cause;
};

/// A function that calls itself. Its definition means something only if each call lowers a measure.
struct Recursion {
  const logic::Symbol* symbol;
  /// Where each call is made, and its operands.
  std::vector<std::pair<Fact, Terms>> calls{};
};

/// What all expressions of one proof share.
struct Workspace {
  explicit Workspace(Budget& budget) : store(budget) {}

  logic::Store store;
  logic::Definitions definitions{store};
  logic::Context context{definitions};
  Lists lists{definitions, context};
  /// The conditions on the way to the expression that is being read.
  Facts& path = context.path;
  std::vector<Hazard> hazards;
  std::vector<Recursion> recursions;

  /// By their number of operands and their body, in which they call a stand-in for themselves.
  logic::Lookup<std::pair<std::size_t, Term>, const logic::Symbol*> functions;
  std::map<std::size_t, const logic::Symbol*> stand_ins;
};

class Reader {
 public:
  Reader(ProgramPointer program, Workspace& workspace);

  /// For a coordinate, or an open parameter.
  void bind(const Node* name, Value value) { bindings_[name] = std::move(value); }

  // These throw Beyond.
  Value value(const Node& node);
  Fact holds(const Node& node);
  Fact passes(Op test, const Value& left, const Node& right);
  /// Takes any one binding of the clauses. Its variables are added to these, and its conditions to the path.
  void choose(std::span<const Clause> clauses, Terms& variables);

  bool follows(Fact fact) { return work_.context.follows(fact); }
  /// Notes a hazard, at the node that is being read.
  void fail(Fact where, std::string_view cause);
  [[nodiscard]] std::string placed(const Beyond& beyond) const;

  /// Which items a subset of any size has. By default, any.
  std::function<Fact(const Term& index)> guessed_subset;
  bool has_chosen_subset = false;
  std::size_t offset = 0;

 private:
  Value compute(const Node& node);
  Value constant(Datum datum, Type type);
  Value blank(Type type);
  Term number(const Node& node) { return value(node).number; }
  Value where(Fact condition, absl::FunctionRef<Value()> read);
  Value bound(const Node* variable, Value own, absl::FunctionRef<Value()> read);
  Term not_below_zero(const Term& term);

  Value choose_from(const Node& source, std::string_view name, Terms& variables);
  Value comprehension(std::span<const Clause> clauses, const Node& list);
  Value fold(const Node& node);
  Value call(const Node& node);
  Term recursive_call(const Node& node, const Terms& operands);

  // In built_ins.cpp.
  Term of_numbers(const Node& node, const Term& a, const Term& b);
  Value of_list(const Node& node, const Values& operands);
  Value made_from_list(const Node& node, const Values& operands);
  Value slice(const List& list, const Node& node, const Values& operands);
  Value by_name(const Node& node, const Values& operands);

  ProgramPointer program_;
  Workspace& work_;
  Lists& lists_;
  /// For what is constant, which may use all of the language.
  std::unique_ptr<Interpreter> interpreter_;
  std::map<const Node*, Value> bindings_;
  /// The functions whose bodies are being read: the symbol, and where its calls are noted.
  std::map<const Function*, Recursion> open_functions_;
};

}  // namespace nimber::induction
