// Answers at sizes that no table reaches, from laws that fit but are not proved.
#pragma once

#include "laws/law.hpp"
#include "positions/domain.hpp"
#include "positions/position.hpp"

namespace nimber {

Premise premise_of(const Domain& domain, const Law& law);

/// A verdict that says which laws it rests on. Empty if none helps, and `why_not` then has a clause.
std::optional<Verdict> solve_by_fitted_laws(const Position& position, const Question& question,
                                            bool needs_value, std::string& why_not, Budget& budget);

}  // namespace nimber
