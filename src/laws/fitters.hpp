// The kinds of law, and the wording that they share.
#pragma once

#include "core/text.hpp"
#include "laws/law.hpp"

namespace nimber {

// For one coordinate.
std::optional<Law> fit_period(const Sample& sample);
std::optional<Law> fit_residues(const Sample& sample);
std::optional<Law> fit_digits(const Sample& sample);
std::optional<Law> fit_recurrence(const Sample& sample);

/// A familiar name for a digit law, as a sentence; empty if it has none.
std::string name_digit_law(const Sample& sample, std::int64_t base);

// For two coordinates. Cells with a coordinate below `least` are left out.
std::optional<Law> fit_reduction(const Sample& sample, std::size_t least);
std::optional<Law> fit_separable(const Sample& sample, std::size_t least);
std::optional<Law> fit_grid_period(const Sample& sample, std::size_t least);
std::optional<Law> fit_beatty_pairs(const Sample& sample, std::size_t least);
std::optional<Law> fit_ratio(const Sample& sample, std::size_t least);

/// Whether `holds(row, column)` for every cell of a grid from `least` up to, but without, `end`.
template <typename Holds>
bool holds_on_square(std::size_t least, std::size_t end, Holds holds) {
  for (std::size_t row = least; row < end; ++row) {
    for (std::size_t column = least; column < end; ++column) {
      if (!holds(row, column)) return false;
    }
  }
  return true;
}

/// "g", "score" or "lose".
std::string_view function_name(Quantity subject);

/// "The value", "The score" or "Who wins".
std::string_view subject_words(Quantity subject);

/// A coefficient, and what it multiplies: nothing for a constant.
using Term = std::pair<std::int64_t, std::string>;

/// "2*g(n) - n + 1".
std::string sum_text(const std::vector<Term>& terms);

/// "g(2n+1)".
std::string call_text(Quantity subject, std::int64_t slope, const std::string& name, std::int64_t offset);

/// "; g(0) = 1, g(1) = 0": the first `count` cells, which equations need to start from.
std::string first_cells_text(const Sample& sample, std::size_t count);

}  // namespace nimber
