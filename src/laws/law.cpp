#include "laws/expression.hpp"
#include "laws/fitters.hpp"

namespace nimber {
namespace {

std::vector<Law> fit_line(const Sample& sample) {
  std::optional<Law> period = fit_period(sample);
  std::optional<Law> recurrence = sample.subject == Quantity::winner ? fit_recurrence(sample) : std::nullopt;
  // Losses that thin out fast can leave the end of a table looking constant.
  if (period && !(recurrence && period->period.value_or(Period()).length == 1)) return {std::move(*period)};
  std::vector<Law> laws;
  if (recurrence) laws.push_back(std::move(*recurrence));
  std::optional<Law> residues = fit_residues(sample);
  std::optional<Law> digits = fit_digits(sample);
  // All describe one table, so the shortest expression serves them all.
  std::string shortest;
  for (const Law* law :
       {laws.empty() ? nullptr : laws.data(), residues ? &*residues : nullptr, digits ? &*digits : nullptr}) {
    if (law != nullptr && !law->expression.empty() &&
        (shortest.empty() || law->expression.size() < shortest.size()))
      shortest = law->expression;
  }
  if (residues && digits && residues->formula == digits->formula) {
    if (sample.subject != Quantity::winner) digits->preimages = residues->preimages;
    residues.reset();
  }
  if (residues) laws.push_back(std::move(*residues));
  if (digits) laws.push_back(std::move(*digits));
  for (Law& law : laws) law.expression = shortest;
  return laws;
}

/// The expression for the cells with one coordinate fixed, in terms of the other.
std::string margin_expression(const Sample& grid, std::size_t axis, std::size_t fixed) {
  std::vector<std::int64_t> line;
  for (std::size_t i = 0; i < grid.side; ++i)
    line.push_back(axis == 0 ? grid.at(fixed, i) : grid.at(i, fixed));
  const std::vector<Law> laws =
      fit_laws({grid.subject, {grid.names[1 - axis]}, grid.side, line, grid.budget});
  return laws.empty() ? "" : laws[0].expression;
}

/// An expression that holds from `least` on, with a law for each earlier row and column that needs one.
std::string with_margins(const Sample& grid, std::size_t least, const std::string& inside) {
  if (inside.empty()) return "";
  std::string choices;
  std::string losses;
  const auto whole = [&] { return choices + (losses.empty() ? inside : losses + as_condition(inside)); };
  for (std::size_t i = 0; i < 2 * least; ++i) {
    const std::size_t axis = i % 2;
    const std::size_t fixed = i / 2;
    const auto is_here = [&](const std::vector<std::int64_t>& at) { return std::cmp_equal(at[axis], fixed); };
    if (std::ranges::none_of(cells_missed(grid, whole()), is_here)) continue;
    const std::string margin = margin_expression(grid, axis, fixed);
    if (margin.empty()) return "";
    if (grid.subject == Quantity::winner && margin == "1") {
      losses += fmt::format("{} == {} or ", grid.names[axis], fixed);
    } else {
      choices += fmt::format("{} if {} == {} else ", as_condition(margin), grid.names[axis], fixed);
    }
  }
  return cells_missed(grid, whole()).empty() ? whole() : "";
}

std::vector<Law> fit_grid(const Sample& sample) {
  // An empty heap or a strip of width 1 is often a case of its own.
  for (std::size_t least = 0; least <= 2; ++least) {
    for (const auto fit : {fit_grid_period, fit_reduction, fit_separable, fit_beatty_pairs, fit_ratio}) {
      sample.budget.poll();
      std::optional<Law> law = fit(sample, least);
      if (!law) continue;
      law->expression = with_margins(sample, least, law->expression);
      if (least == 0) return {std::move(*law)};
      law->text +=
          tr(" This holds where {} and {} are at least {}.", sample.names[0], sample.names[1], least);
      law->facts.emplace_back("from", least);
      law->predict = [least, inside = std::move(law->predict)](NumberSpan at) {
        return std::min(at[0], at[1]) < least ? std::nullopt : inside(at);
      };
      return {std::move(*law)};
    }
  }
  return {};
}

}  // namespace

std::vector<Law> fit_laws(const Sample& sample) {
  // The fitters take differences and small multiples of cells in 64 bits.
  const auto is_huge = [](std::int64_t cell) { return std::abs(cell) >= std::int64_t{1} << 56; };
  sample.budget.spend(sample.cells.size());
  if (sample.names.size() > 2 || sample.fitted() < 2 || std::ranges::any_of(sample.cells, is_huge)) return {};
  std::vector<Law> laws = sample.names.size() == 1 ? fit_line(sample) : fit_grid(sample);
  for (Law& law : laws) {
    law.subject = sample.subject;
    law.checked_to = sample.side - 1;
  }
  return laws;
}

}  // namespace nimber
