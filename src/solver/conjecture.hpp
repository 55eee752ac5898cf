// Answers at sizes that no table reaches, from laws that fit but are not proved.
#pragma once

#include "laws/law.hpp"
#include "solver/position.hpp"

namespace nimber {

Premise premise_of(const Game& game, const Law& law);

/// As `solve` where that is quick. Otherwise the verdict may rest on fitted laws, and then says which.
Verdict solve_or_conjecture(const Position& position, const Question& question, Budget& budget);

}  // namespace nimber
