// A rule file, and formulas about its positions, as claims on the tracks of a layout.
#pragma once

#include "language/form/program.hpp"
#include "laws/automata/claim.hpp"
#include "laws/proof/layout.hpp"

namespace nimber::automata {

/// An error, and the points at which a program would stop with it.
struct Hazard {
  Claim where;
  std::string message;
};

struct RuleClaims {
  /// All of the claims in one, to find a numeration that suits them.
  [[nodiscard]] Claim whole() const;

  Claim exists;
  // The ends that the rules name, for normal play.
  Claim is_lost;
  Claim is_won;
  /// For each `move` line: it leads from the position to the one after, if both exist and the game is not
  /// over.
  std::vector<Claim> moves;
  std::vector<Hazard> hazards;
};

// All functions below throw Unprovable for what automata cannot say.

RuleClaims claims_of(const ProgramPointer& rules, const Layout& layout, Budget& budget);

/// Just `exists`, for rules of any kind.
Claim positions_of(const ProgramPointer& rules, const Layout& layout, Budget& budget);

struct FormulaClaim {
  [[nodiscard]] Claim whole() const;

  Claim claim;
  std::vector<Hazard> hazards;
};

/// The claim that the formula holds, or with `is_value` that it gives the number on the value track.
FormulaClaim claim_of(const ProgramPointer& formula, bool is_value, const Layout& layout, Budget& budget);

/// A formula as a sum of products, whose variables the claim defines.
struct PolynomialClaim : FormulaClaim {
  std::vector<std::vector<Linear>> products;
};

PolynomialClaim polynomial_of(const ProgramPointer& formula, const Layout& layout, Budget& budget);

/// The layout of all positions: each list needs a `require` that bounds its length.
Layout layout_of(const ProgramPointer& rules, Budget& budget);

}  // namespace nimber::automata
