// Laws over features: the shortest expression that is right at every example.
#pragma once

#include "laws/features/examples.hpp"
#include "laws/law.hpp"

namespace nimber {

constexpr int kHighestEffort = 2;

/// Empty if there is none. `effort` runs from 0.
std::string fit_expression(const LawTerms& terms, std::span<const Example> examples, int effort,
                           Budget& budget);

/// The first few at which it is wrong.
std::vector<const Example*> examples_missed(const std::string& expression, const LawTerms& terms,
                                            std::span<const Example> examples, Budget& budget);

/// It predicts states of the game with this vocabulary, but only those that pass `where`, if that is given.
Law feature_law(const std::string& expression, Quantity subject, const Vocabulary& game,
                const std::string& where, Budget& budget);

// For a line or a grid, which may have gaps: an expression for its first part, and its law if that is right
// at all of the cells.
std::string fit_expression(const Sample& sample, const Words& numbers);
std::optional<Law> feature_law_of(const Sample& sample, const std::string& expression);

}  // namespace nimber
