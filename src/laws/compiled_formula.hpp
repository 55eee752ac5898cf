// An expression that nimber wrote, ready to run. Where it has an error, it has no value.
#pragma once

#include "language/interpreter.hpp"

namespace nimber {

using FieldValues = absl::InlinedVector<Datum, 4>;

/// The lists point into the state.
FieldValues values_at(WordSpan state, std::span<const FieldKind> kinds);

/// As a program whose result is a number.
ProgramPointer compile_law(std::string_view expression, const Vocabulary& variables, Budget& budget);

class CompiledFormula {
 public:
  CompiledFormula(std::string_view text, const Vocabulary& variables, Budget& budget);

  [[nodiscard]] const Program& program() const { return interpreter_.program(); }

  /// A list lasts until the next call.
  std::optional<Datum> at(std::span<const Datum> values);
  std::optional<Word> number_at(WordSpan state);

  /// The numbers that its parts have there, without those inside loops.
  Words parts_at(std::span<const Datum> values);

 private:
  std::optional<Datum> value_of(const Node& node);

  Interpreter interpreter_;
  Budget& budget_;
};

}  // namespace nimber
