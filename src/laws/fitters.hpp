// The kinds of law, and the wording that they share.
#pragma once

#include "core/text.hpp"
#include "laws/formula_parts.hpp"
#include "laws/law.hpp"

namespace nimber {

// For one coordinate.
std::optional<Law> fit_period(const Sample& sample);
std::optional<Law> fit_residues(const Sample& sample);
std::optional<Law> fit_digits(const Sample& sample);
std::optional<Law> fit_recurrence(const Sample& sample);

/// Sets the formulas of a law on one heap to calls of `cell`. `closed_form` is only their text.
void define_by_cells(Law& law, const Formula& heap, const CellOfHeap& cell, const Formula& closed_form,
                     bool has_draws);

/// A digit law that people know, as a sentence and as a formula. Both are empty for any other.
struct FamiliarLaw {
  std::string sentence;
  Formula formula;
};
FamiliarLaw name_digit_law(const Sample& sample, std::int64_t base);

// For two coordinates. Cells with a coordinate below `least` are left out.
std::optional<Law> fit_reduction(const Sample& sample, std::size_t least);
std::optional<Law> fit_separable(const Sample& sample, std::size_t least);
std::optional<Law> fit_grid_period(const Sample& sample, std::size_t least);
std::optional<Law> fit_beatty_pairs(const Sample& sample, std::size_t least);
std::optional<Law> fit_ratio(const Sample& sample, std::size_t least);

/// Whether `holds(row, column)` for every cell of a grid from `least` on.
bool holds_on_square(const Sample& sample, std::size_t least, auto holds) {
  for (std::size_t row = least; row < sample.side; ++row) {
    sample.budget.spend(sample.side);
    for (std::size_t column = least; column < sample.side; ++column) {
      if (!holds(row, column)) return false;
    }
  }
  return true;
}

/// "The value", "The score" or "Who wins".
std::string_view subject_words(Quantity subject);

/// "g(2n+1)", as a symbol for an equation.
Formula cell_symbol(Quantity subject, std::int64_t slope, const std::string& name, std::int64_t offset);

/// "; g(0) = 1, g(1) = 0": the first `count` cells, which equations need to start from.
std::string first_cells_text(const Sample& sample, std::size_t count);

}  // namespace nimber
