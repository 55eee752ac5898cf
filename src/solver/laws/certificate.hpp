// A proof as a file that MONA can check.
#pragma once

#include "solver/laws/trial.hpp"

namespace nimber {

/// Of the formula if there is one, and else of who wins. Throws LimitError if that cannot be proved.
std::string certificate_for(const Finding& finding, const std::optional<UserFormula>& formula, bool misere,
                            Budget& budget);

}  // namespace nimber
