#pragma once

#include "language/front/compiler.hpp"

namespace nimber::testing {

inline ProgramPointer compiled(std::string_view text, Budget& budget) {
  std::set<std::string> parameters;
  ListReader lists(budget, false);
  return compile_rules(rule_text(text), {}, parameters, lists, budget);
}

}  // namespace nimber::testing
