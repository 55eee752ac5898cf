// Computes a program's expressions with numbers of any size. It is far slower than the interpreter, and is
// for the few cases that 64 bits cannot hold.
#pragma once

#include <functional>
#include <map>

#include "language/built_ins/call.hpp"
#include "language/form/program.hpp"

namespace nimber {

/// A number, or the items of a list. A graph is its list of edges.
struct Exact {
  static Exact of(Datum value, Type type);
  static Exact list(std::vector<Exact> items) {
    return {0, std::make_shared<const std::vector<Exact>>(std::move(items))};
  }

  [[nodiscard]] std::span<const Exact> items() const { return held ? *held : std::span<const Exact>(); }
  /// Visits the numbers at any depth, in order.
  void each_number(Type type, absl::FunctionRef<void(const Integer&)> visit) const;
  /// The same with each number changed, in order.
  [[nodiscard]] Exact mapped(Type type, absl::FunctionRef<Integer(const Integer&)> change) const;
  /// As the interpreter lays it out, with a number as one word. Empty if a number does not fit.
  [[nodiscard]] std::optional<Words> words(Type type) const;

  Integer number = 0;
  std::shared_ptr<const std::vector<Exact>> held{};
};

/// Its functions throw a Fault.
class ExactEvaluator {
 public:
  explicit ExactEvaluator(Budget& budget) : budget_(budget), factoriser_(budget) {}

  /// For a coordinate.
  void set(const Node& leaf, Exact value) { values_[&leaf] = std::move(value); }
  Exact value(const Node& node);
  bool holds(const Node& node) { return value(node).number != 0; }
  void each_binding(std::span<const Clause> clauses, absl::FunctionRef<void()> body);

  std::function<Exact(const Node& ask, std::span<const Exact> fields)> oracle;

 private:
  Exact compute(const Node& node);
  Exact call(const Node& node, std::span<const Exact> operands);
  bool passes(Op test, const Exact& left, const Node& right, Exact& value_of_right);
  Exact of_built_in(const Node& node, std::span<const Exact> operands);
  Exact on_words(const Node& node, std::span<const Exact> operands);

  Budget& budget_;
  Factoriser factoriser_;
  /// Of the leaves, and of each `let` that has been needed.
  std::map<const Node*, Exact> values_;
  std::size_t depth_ = 0;
};

}  // namespace nimber
