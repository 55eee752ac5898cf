// The functions that a proof defines, each with its axioms. Every one of them exists, so its axioms add
// nothing that is false. The variables of a definition, other than its index, become the first operands of
// its calls.
#pragma once

#include "laws/logic/term.hpp"

namespace nimber::logic {

class Definitions {
 public:
  explicit Definitions(Store& own_store) : store(own_store) {}

  /// The least index below the span that passes the test, or else the span, which is not negative.
  Term first(const Term& index, const Term& span, Fact test);
  Fact any(const Term& index, const Term& span, Fact test);
  /// Whether some values of the variables pass.
  Fact exists(const Terms& variables, Fact test);
  /// The least index that passes. The caller knows that one does.
  Term least_with(const Term& index, Fact test);
  /// An index below the span that passes the test and has the greatest item, if any passes.
  Term best(const Term& index, const Term& span, Fact test, const Term& item);
  /// The sum or the xor of the item for each index below `rounds`.
  Term total(Role role, const Term& index, const Term& item, const Term& rounds);
  /// What so many rounds make of the start. In the step, `so_far` stands for the result before it.
  Term fold(const Term& index, const Term& so_far, const Term& start, const Term& step, const Term& rounds);
  /// Of the indices that pass the test, the one that has this place when their items are sorted. They are
  /// `count` in all.
  Term sorted_index(const Term& index, const Term& span, Fact test, const Term& item, const Term& count,
                    const Term& place);

  /// Any function of so many operands.
  Symbol& unknown(std::string name, std::size_t operands);
  /// Adds an axiom, whose variables are the first operands of the symbol and then any others.
  void state(Symbol& symbol, std::string_view suffix, std::size_t given, const Terms& others, Fact body);

  Store& store;

 private:
  /// The symbol, and the operands that the variables have become. `add_axioms` is called for a new one.
  std::pair<Symbol*, Terms> defined(Symbol draft, const Terms& own_variables,
                                    absl::FunctionRef<void(Symbol&)> add_axioms);

  Lookup<std::tuple<Role, std::string, Terms, Fact>, Symbol*> known_;
};

/// The calls of a symbol with rounds have them as their last operand.
Term after_rounds(const Symbol& symbol, Terms operands, const Term& rounds);

}  // namespace nimber::logic
