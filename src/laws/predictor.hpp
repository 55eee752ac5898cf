// What a law says of a position.
#pragma once

#include "laws/compiled_formula.hpp"
#include "laws/law.hpp"

namespace nimber {

/// Arithmetic is exact at any size. A formula with loops or lists runs in the interpreter, in 64 bits.
class Predictor {
 public:
  Predictor(const Law& law, Vocabulary variables, Budget& budget);

  /// The code of the position's cell. Empty where the law is silent.
  std::optional<Integer> cell_at(NumberSpan position);

 private:
  struct Part {
    Formula formula;
    std::unique_ptr<CompiledFormula> compiled{};
  };

  std::optional<Integer> value_of(const Part& part, NumberSpan position);

  Quantity subject_;
  Vocabulary variables_;
  Budget& budget_;
  Part formula_;
  Part draws_;
  Part where_;
};

}  // namespace nimber
