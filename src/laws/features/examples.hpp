// What a law over features is fitted to. synthesis.hpp has the search.
#pragma once

#include <string>
#include <vector>

#include "model/cell.hpp"
#include "model/notation.hpp"

namespace nimber {

struct Example {
  /// A value for each variable, laid out as a state is.
  Words point;
  /// What the law must give: the number, or 1 if the mover loses and else 0.
  Word answer;
};

/// What a law may speak of.
struct LawTerms {
  /// Every variable has its kind.
  Vocabulary variables;
  Quantity subject;
  /// How many of the variables, from the first on, are the position. The others are parameters or inputs.
  std::size_t position_fields;
  /// The numbers that stand in the rules, which are likely moduli.
  Words numbers{};
  /// Features that were made for this game, in the rule language.
  std::vector<std::string> own_features{};
};

}  // namespace nimber
