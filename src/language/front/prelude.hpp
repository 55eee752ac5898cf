// The functions that the rule language defines for itself, in built_ins/prelude.game.
#pragma once

#include "language/front/syntax.hpp"

namespace nimber {

struct PreludeFunction {
  syntax::Statement definition;
  /// Its operands' letters, as in BuiltIn::signature.
  std::string letters;
};

/// It is parsed when it is first needed.
std::span<const PreludeFunction> prelude();
std::string_view prelude_text();

}  // namespace nimber
