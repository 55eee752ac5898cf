// Laws over features: the shortest expression that is right at every example.
#pragma once

#include "laws/features/examples.hpp"
#include "laws/law.hpp"

namespace nimber {

constexpr int kHighestEffort = 2;

/// Empty if no formula is found. `effort` runs from 0 to kHighestEffort.
Formula fit_formula(const LawTerms& terms, std::span<const Example> examples, int effort, Budget& budget);

/// Whether the formula gives every example's answer.
bool fits_all(const Formula& formula, const LawTerms& terms, std::span<const Example> examples,
              Budget& budget);

Law feature_law(const Formula& formula, Quantity subject);

/// A formula for the first part of a line or a grid, which may have gaps.
Formula fit_formula(const Sample& sample, const Words& numbers);
/// The formula's law, if the formula is right at all of the cells.
std::optional<Law> feature_law_of(const Sample& sample, const Formula& formula);

}  // namespace nimber
