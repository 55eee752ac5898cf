// Answers at sizes that no table reaches, from laws that were fitted. Induction may have proved them.
#pragma once

#include "laws/law.hpp"
#include "positions/domain.hpp"
#include "positions/position.hpp"

namespace nimber {

Premise premise_of(const Domain& domain, const Law& law);

/// Whether its lists, numbers or parameters are so large that a law is more likely to answer than a search.
bool is_beyond_search(const Position& position);

/// A verdict that says which unproved laws it rests on, if the question allows any. Empty if none helps, and
/// `why_not` then has a clause.
std::optional<Verdict> solve_by_fitted_laws(const Position& position, const Question& question,
                                            bool needs_value, std::string& why_not, Budget& budget);

}  // namespace nimber
