// An expression that nimber wrote, ready to run. An error in running it only means that it has no value.
#pragma once

#include "language/run/interpreter.hpp"

namespace nimber {

using FieldValues = absl::InlinedVector<Datum, 4>;

/// The lists point into the state.
FieldValues values_at(WordSpan state, std::span<const FieldKind> kinds);

/// Compiles the expression to a program whose result is a number.
ProgramPointer compile_law(std::string_view expression, const Vocabulary& variables, Budget& budget);

class CompiledFormula {
 public:
  CompiledFormula(std::string_view text, const Vocabulary& variables, Budget& budget);
  /// The user's own, whose result must be a number.
  CompiledFormula(const RuleSource& source, const Vocabulary& variables, Budget& budget);

  [[nodiscard]] const Program& program() const { return interpreter_.program(); }

  /// A list lasts until the next call.
  std::optional<Datum> at(std::span<const Datum> values);
  /// The same for a number, without overflow but far more slowly.
  std::optional<Integer> exactly_at(std::span<const Datum> values);
  std::optional<Word> number_at(WordSpan state);

  /// The values of the numeric subexpressions that depend on the position, except those inside loops.
  Words parts_at(std::span<const Datum> values);

 private:
  std::optional<Datum> value_of(const Node& node);

  Interpreter interpreter_;
  Budget& budget_;
};

}  // namespace nimber
