// Answers at sizes that no table reaches, from laws that fit but are not proved.
#pragma once

#include "solver/position.hpp"

namespace nimber {

/// As `solve` where that is quick. Otherwise the verdict may rest on fitted laws, and then says which.
Verdict solve_or_conjecture(const Position& position, const Question& question, Budget& budget);

}  // namespace nimber
