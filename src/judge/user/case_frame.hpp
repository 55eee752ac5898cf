// Evaluates the expressions of a problem at one case, even while only its first inputs are known.
#pragma once

#include "judge/user/field_limits.hpp"
#include "language/interpreter.hpp"

namespace nimber {

class CaseFrame {
 public:
  CaseFrame(const ProblemProgram& layout, Budget& budget);

  void set(std::size_t input, const Rows& rows);
  void set(Given given, Word number);
  void enter(const Case& one);

  [[nodiscard]] Datum input(std::size_t index) const { return values_[layout.inputs[index].slot]; }

  /// Throws InputError for a fault.
  Datum value(const Node& node);

  /// With `is_open`, a large constant at the end of a range is ignored, since it only bounds the size of the
  /// tests and says nothing of the game. The result lasts until the next call for that input.
  const FieldLimits& limits(std::size_t input, bool is_open = false);

  /// Adds a case's amounts to the running `totals`, and says whether all are still within their limits.
  bool add_to_totals(const Case& one, Numbers& totals);

  /// The place of an input's limits in the file, with a message.
  [[nodiscard]] std::string at_limits_of(std::size_t input, std::string_view message) const;

  const ProblemProgram& layout;
  Budget& budget;

 private:
  void evaluate(const Node& domain, std::optional<Word> open_from, Allowed& allowed);

  Interpreter interpreter_;
  std::vector<Datum> values_;
  bool has_changed_ = true;
  // By input.
  std::vector<ListBuilder> lists_;
  std::vector<FieldLimits> limits_;
};

}  // namespace nimber
