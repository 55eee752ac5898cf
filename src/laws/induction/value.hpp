// The values of the rule language at any position. A list is its length, and its item at any index.
#pragma once

#include "laws/logic/context.hpp"

namespace nimber::induction {

using logic::Fact;
using logic::Facts;
using logic::Term;
using logic::Terms;

struct List;

struct Value {
  friend bool operator==(const Value&, const Value&) = default;

  Term number{};
  std::shared_ptr<const List> list{};
};

using Values = std::vector<Value>;

/// What stands in the way of a proof, as the object of "has".
struct Beyond {
  std::string cause;
  std::optional<std::size_t> offset{};
};

struct List {
  [[nodiscard]] bool is_dense() const { return has.is(true) && !is_nested; }
  [[nodiscard]] Value at(const Term& place) const;
  /// The same items in the form that is easiest to add up.
  [[nodiscard]] const List& in_any_order() const { return bag ? *bag : *this; }

  /// A variable, which the fields below read.
  Term index;
  /// The indices run from 0 to before this, which is not negative.
  Term span;
  Value item;
  /// The indices that fail it have no item.
  Fact has = Fact::truth(true);
  /// Each item is a list, and stands for its own items.
  bool is_nested = false;
  bool is_sorted = false;
  std::shared_ptr<const List> bag{};
  /// For the edges of a graph: whether one leads from a vertex to another.
  const logic::Symbol* leads = nullptr;
};

Value as_value(List list);
Value rewritten(const Value& value, logic::Rewriter& rewriter);
Value chosen(Fact test, const Value& yes, const Value& no);

/// The functions of lists. Those that count places throw Beyond for a list that is not dense.
class Lists {
 public:
  Lists(logic::Definitions& definitions, logic::Context& context)
      : definitions_(definitions), context_(context) {}

  using Test = absl::FunctionRef<Fact(const Value&)>;
  using Measure = absl::FunctionRef<Term(const Value&)>;

  Value made(const Term& span, absl::FunctionRef<Value(const Term& index)> item);
  /// `blank` is any value of the items' type.
  Value of_items(const Values& items, const Value& blank);

  Term length(const List& list);
  Term total(logic::Symbol::Role role, const List& list, Measure measure);
  Term count(const List& list, Test test);
  Fact any(const List& list, Test test);
  /// How many items come before the first that passes.
  Term before_first(const List& list, Test test);
  /// With a sign of 1 the greatest item, and with -1 the least.
  Term extreme(const List& list, int sign);
  Term mex(const List& list);
  Fact same(const Value& a, const Value& b);

  Value joined(const List& a, const List& b);
  Value every(const List& list, const Integer& step);
  Value sorted(const Value& list);
  Value subsets(const List& list, std::size_t size);

  static const List& dense(const Value& list);

 private:
  Value subsets_after(const List& list, const Values& picked, const Term& last, std::size_t size);

  logic::Definitions& definitions_;
  logic::Context& context_;
};

}  // namespace nimber::induction
