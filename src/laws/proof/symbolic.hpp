// The values of the rule language at all positions at once, and its operations on them.
#pragma once

#include "language/built_ins/table.hpp"
#include "laws/automata/claim.hpp"

namespace nimber::automata {

/// A number, or the items of a list. In a number, the variable ~t stands for the count of 1-bits on track t.
struct Shape {
  bool operator==(const Shape&) const = default;

  Linear number{};
  std::vector<Shape> items{};
};

/// One form that a value may have. The guard says where, and what the hidden variables are.
struct Branch {
  Shape shape;
  Claim guard = Claim::truth(true);
  Tracks hidden{};
};

/// A value as its branches. Where no branch's guard holds, there is no value.
using Symbolic = std::vector<Branch>;

/// An operation that is not in the logic of automata.
struct BeyondLogic {
  std::string cause;
  std::optional<std::size_t> offset{};
};

/// Where the rules have an error. Its free variables may have any values.
struct NotedError {
  Claim where;
  std::string cause;
  std::size_t offset;
};

class Algebra {
 public:
  Algebra(Track first_spare, Budget& budget) : next_track_(first_spare), budget_(budget) {}

  using OfShape = absl::FunctionRef<Symbolic(const Shape&)>;
  using OfShapes = absl::FunctionRef<Symbolic(const std::vector<Shape>&)>;

  static Symbolic just(Linear number) { return {{{std::move(number)}}}; }
  static Symbolic list(std::vector<Shape> items) { return {{{{}, std::move(items)}}}; }
  /// 1 where the claim holds, and 0 elsewhere.
  static Symbolic number_for(const Claim& claim);
  /// The claim that some branch's guard holds.
  static Claim has_value(const Symbolic& value);

  /// What `make` gives where the guard holds.
  Symbolic where(const Claim& guard, absl::FunctionRef<Symbolic()> make, const Tracks& hidden = {});
  /// Something that has a value just where the claim holds.
  Symbolic defined_where(const Claim& claim) {
    return where(claim, [] { return just(1); });
  }
  /// What `make` claims, with its errors noted only where the guard holds.
  Claim assuming(const Claim& guard, absl::FunctionRef<Claim()> make);
  /// What `use` gives for each branch.
  Symbolic then(const Symbolic& value, OfShape use);
  /// The same for each way to pick a branch of each value.
  Symbolic then(std::span<const Symbolic> values, OfShapes use);
  Symbolic choice(const Claim& condition, absl::FunctionRef<Symbolic()> yes,
                  absl::FunctionRef<Symbolic()> no);
  /// Where the value's shape passes the test.
  Claim test(const Symbolic& value, absl::FunctionRef<Claim(const Shape&)> passes);

  Claim compare(Op test, const Linear& a, const Linear& b);
  /// The claim that two numbers, or two lists, are equal.
  Claim same(const Shape& a, const Shape& b);
  /// For a function of two numbers, or of the first alone. Throws BeyondLogic.
  Symbolic on_numbers(Op op, const Linear& a, const Linear& b);
  /// For a function whose first operand is a list.
  Symbolic on_list(Op op, Type type, const std::vector<Shape>& operands);
  /// The square root of the product, rounded down.
  Symbolic root_of(const std::vector<Shape>& factors);

  /// Calls `use` with a variable that equals the number, which must not be negative.
  Symbolic as_variable(const Linear& number, absl::FunctionRef<Symbolic(Track)> use);
  /// The same number as one branch that has no variables but its own.
  Branch merged(const Symbolic& number);
  Track new_track() { return next_track_++; }

  /// Notes an error where the claim and all guards on the way here hold.
  Symbolic fail(std::string cause, const Claim& claim = Claim::truth(true));

  std::vector<NotedError> errors;
  /// The place in the source of the node that is being translated.
  std::size_t offset = 0;

 private:
  void merge_branches(Symbolic& value);
  Symbolic divide(const Linear& number, const Integer& divisor);
  Symbolic modulo(const Linear& number, const Integer& modulus);
  Symbolic bitwise(Op op, const Linear& a, const Linear& b);
  Symbolic fold(Op op, const std::vector<Shape>& items);
  Symbolic sorted(const std::vector<Shape>& items, bool drops_equal);
  Symbolic order_of(const Shape& a, const Shape& b, int depth);
  /// Calls `use` with each constant below `count` that the number can be. Any other number is an error.
  Symbolic as_index(const Linear& number, std::size_t count, absl::FunctionRef<Symbolic(std::size_t)> use);

  Track next_track_;
  Budget& budget_;
  /// The guards on the way here.
  std::vector<Claim> path_;
};

}  // namespace nimber::automata
