// What a law, a trial or a count takes for granted. It says so, and claims no more.
#pragma once

#include "laws/law.hpp"
#include "positions/domain.hpp"
#include "positions/position.hpp"

namespace nimber {

/// Empty if it makes no difference who moves.
std::optional<Side> mover_of(const Domain& domain);
/// "Left as the mover".
std::string as_mover(Side side);

struct ClaimTerms {
  /// The claim is for all values of the parameters in `varied`, and of those that a line runs over.
  ClaimTerms(const Domain& domain, std::span<const std::string> varied);
  ClaimTerms(const Domain& domain, const Law& law);

  /// "k = 3, Left as the mover". Empty if nothing is fixed.
  [[nodiscard]] std::string in_words() const;

  std::vector<std::string> for_all;
  /// They last as long as the game.
  std::vector<const RuleParameter*> fixed;
  std::optional<Side> mover;
};

}  // namespace nimber
