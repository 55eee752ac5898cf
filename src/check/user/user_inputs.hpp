// Inputs that find faults, all inside the limits that a rule file states.
#pragma once

#include "check/tests.hpp"
#include "check/user/referee.hpp"

namespace nimber {

/// In order: all tiny cases; random ones as far as the referee reaches, about half of them losses; the ends
/// of the ranges; and the largest inputs. Throws InputError if no case meets the limits.
Generator<Input> generate_inputs(UserProblem& problem, Referee& referee, std::uint64_t seed);

/// Adds a case's part to each total, and says whether all are still within their limits.
bool add_to_totals(const Case& one, CaseFrame& frame, Numbers& totals);

}  // namespace nimber
