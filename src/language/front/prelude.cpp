#include "language/front/prelude.hpp"

namespace nimber {

std::span<const PreludeFunction> prelude() {
  static const RuleSource kSource{"prelude", std::string(prelude_text()), RuleSource::Form::prelude};
  static const std::vector<PreludeFunction> kFunctions = [] {
    // No request pays for this, or the first one would count more steps than the others.
    Budget unlimited({.seconds = 0, .bytes = SIZE_MAX, .threads = 1});
    std::vector<PreludeFunction> functions;
    for (syntax::Statement& definition : syntax::parse_statements(kSource, unlimited)) {
      std::string letters;
      for (const syntax::Token& letter : definition.letters) letters += letter.text;
      functions.push_back({std::move(definition), std::move(letters)});
    }
    return functions;
  }();
  return kFunctions;
}

}  // namespace nimber
