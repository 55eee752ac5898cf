// Fibonacci Nim: take up to a limit, and the next limit is twice the take. Write the heap as a sum of
// Fibonacci numbers, no two of them neighbours (Zeckendorf). The mover wins exactly when the limit
// allows the smallest of them (Whinihan, 1963).
#pragma once

#include "core/budget.hpp"
#include "core/generator.hpp"
#include "core/integer_math.hpp"

namespace nimber {

/// The terms of Zeckendorf's sum, largest first.
Generator<Integer> zeckendorf_terms(Integer number, Budget& budget);

bool fibonacci_mover_wins(const Integer& heap, const Integer& limit, Budget& budget);

}  // namespace nimber
