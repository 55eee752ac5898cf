// The positions that a law over features is to speak of, where no table can hold them.
#pragma once

#include "laws/features/examples.hpp"
#include "model/random_fields.hpp"
#include "positions/domain.hpp"

namespace nimber {

struct Specimen {
  /// The values of the law's variables.
  Words point;
  /// It has no parts on a line, which finds its positions from the point.
  Position position;
  /// The same with another state, if that is in the population too. May be null.
  std::function<std::optional<Specimen>(StateView)> moved{};
};

struct Population {
  [[nodiscard]] bool has_lists() const { return !are_all_numbers(variables.kinds); }
  [[nodiscard]] Extent extent_of(WordSpan point) const;
  [[nodiscard]] LawTerms terms(Quantity subject) const;

  Domain domain;
  /// Each has its kind.
  Vocabulary variables;
  std::size_t position_fields;
  /// Visits all that are so small.
  std::function<void(Extent, absl::FunctionRef<void(Specimen)>)> each_within{};
  /// A random one of about this extent, unless chance has made none.
  std::function<std::optional<Specimen>(Extent, Dice&)> draw{};
  /// The variables that are parameters. A game grows with them as with the length of a list.
  std::vector<std::size_t> parameters{};
  /// Some of those change the rules, so that the domain's game is only one of many.
  bool has_many_games = false;
  /// In the rule language: which of the game's positions these are. Empty for all.
  std::string where{};
  /// Its members are called the cases of a problem, and not positions.
  bool has_cases = false;
};

/// A few of the small numbers in a rule file, and those after them, as likely moduli.
Words numbers_in_rules(const Domain& domain);

/// All positions of the game. Then, for a game on lists, the parts of those that may have a law if all do
/// not.
std::vector<Population> populations_of(const Domain& domain, Budget& budget);

/// Gives random values for some parameters, up to about a size; or none.
using ParameterDraw = std::function<std::optional<Words>(Word size, Dice&)>;

/// All positions, for several values of these parameters, which are numbers. By default, for any from 1 on.
Population across_parameters(const GamePointer& game, const std::vector<std::string>& names,
                             ParameterDraw draw, Budget& budget);

}  // namespace nimber
