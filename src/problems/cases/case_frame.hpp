// Evaluates the expressions of a problem at one case, even while only its first inputs are known.
#pragma once

#include "language/run/exact.hpp"
#include "language/run/interpreter.hpp"
#include "problems/cases/field_limits.hpp"

namespace nimber {

class CaseFrame {
 public:
  /// A number of the input that does not fit in 64 bits. The frame has the nearest word in its place.
  struct LargeNumber {
    std::size_t input;
    /// Among the numbers of that input.
    std::size_t place;
    Integer number;
  };

  CaseFrame(const ProblemProgram& layout, Budget& budget);

  /// A list must last while the frame is at this case. `storage` can hold it.
  void set(std::size_t input, Datum value) {
    const InputField& field = layout.inputs[input];
    values_[field.slot] = value;
    rules_serial_ += field.sets_rules ? 1 : 0;
    has_changed_ = true;
    if (input < layout.shared_inputs) interpreter_.forget_shared();
  }
  ListBuilder& storage(std::size_t input) { return lists_[input]; }
  void set(std::size_t input, const Rows& rows);
  void set(Given given, Datum value) {
    values_[static_cast<std::size_t>(given)] = value;
    has_changed_ = true;
  }
  /// If the case has several queries, the frame is then at the first.
  void enter(const Case& one);
  void enter_query(const Case& one, std::size_t query);

  [[nodiscard]] Datum input(std::size_t index) const { return values_[layout.inputs[index].slot]; }
  [[nodiscard]] Rows rows_of_input(std::size_t index) const;
  /// Changes whenever an input that sets the rules may have.
  [[nodiscard]] std::uint64_t rules_serial() const { return rules_serial_; }

  /// Throws RuleError for a fault.
  Datum value(const Node& node) {
    if (node.op == Op::coordinate) return values_[static_cast<std::size_t>(node.value)];
    return node.op == Op::constant ? Datum{node.value, node.items} : interpreter().evaluate(node);
  }
  /// At this case.
  Interpreter& interpreter() {
    if (std::exchange(has_changed_, false)) interpreter_.enter_values(values_);
    return interpreter_;
  }
  /// The same for numbers of any size, with the inputs as they were typed.
  ExactEvaluator exact();

  /// With `is_open`, a large constant at the end of a range is ignored, since it only bounds the size of the
  /// tests and says nothing of the game. The result lasts until the next call for that input.
  const FieldLimits& limits(std::size_t input, bool is_open = false);
  /// The fewest and the most cases, where the file says that.
  std::pair<Word, Word> case_counts();
  /// Adds the amounts of this case to the running `totals`, and says whether all are still within their
  /// limits.
  bool add_to_totals(Numbers& totals);
  /// The place of an input's limits in the file, with a message.
  [[nodiscard]] std::string at_limits_of(std::size_t input, std::string_view message) const;

  const ProblemProgram& layout;
  Budget& budget;
  // These two are for a reader to set.
  std::vector<LargeNumber> large_numbers;
  /// No input has a sign, or more than 15 digits.
  bool has_only_short_numbers = false;

 private:
  void evaluate(const Node& domain, std::optional<Word> open_from, Allowed& allowed);

  Interpreter interpreter_;
  std::vector<Datum> values_;
  bool has_changed_ = true;
  std::uint64_t rules_serial_ = 1;
  // By input.
  std::vector<ListBuilder> lists_;
  std::vector<FieldLimits> limits_;
};

}  // namespace nimber
