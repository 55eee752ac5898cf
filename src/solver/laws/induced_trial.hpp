// A user's formula, proved by induction, or refuted at a position that the failed proof points to.
#pragma once

#include "solver/laws/trial.hpp"

namespace nimber {

/// Gives the trial its proof, or else says why there is none. With `allows`, it also looks for a
/// counterexample, at values of the parameters that pass that test.
void try_by_induction(Trial& trial, const UserFormula& formula, const LawSetting& setting,
                      const ParameterTest& allows, Budget& budget);

}  // namespace nimber
