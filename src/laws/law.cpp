#include "laws/fitters.hpp"
#include "laws/formula_parts.hpp"

namespace nimber {
namespace {

std::vector<Law> fit_line(const Sample& sample) {
  std::optional<Law> period = fit_period(sample);
  std::optional<Law> recurrence = sample.subject == Quantity::winner ? fit_recurrence(sample) : std::nullopt;
  // Losses that thin out fast can leave the end of a table looking constant.
  if (period && !(recurrence && period->period.value_or(Period()).length == 1)) return {std::move(*period)};
  std::optional<Law> residues = fit_residues(sample);
  std::optional<Law> digits = fit_digits(sample);
  // The laws describe one table, so the shortest closed form serves them all.
  Formula shortest;
  for (const std::optional<Law>* law : {&recurrence, &residues, &digits}) {
    const std::size_t length = *law ? (*law)->formula.text().size() : 0;
    if (length > 0 && (!shortest || length < shortest.text().size())) shortest = (*law)->formula->closed_form;
  }
  if (residues && digits && residues->summary == digits->summary) {
    if (sample.subject != Quantity::winner) digits->preimages = residues->preimages;
    residues.reset();
  }
  std::vector<Law> laws;
  if (recurrence) laws.push_back(std::move(*recurrence));
  if (residues) laws.push_back(std::move(*residues));
  if (digits) laws.push_back(std::move(*digits));
  for (Law& law : laws) law.formula = law.formula.written_as(shortest);
  return laws;
}

/// The formula for the cells with one coordinate fixed, in terms of the other.
Formula margin_formula(const Sample& grid, std::size_t axis, std::size_t fixed) {
  std::vector<std::int64_t> line;
  for (std::size_t i = 0; i < grid.side; ++i)
    line.push_back(axis == 0 ? grid.at(fixed, i) : grid.at(i, fixed));
  const std::vector<Law> laws =
      fit_laws({grid.subject, {grid.names[1 - axis]}, grid.side, line, grid.budget});
  return laws.empty() || laws[0].expression().empty() ? Formula() : laws[0].formula;
}

/// Extends a formula that holds from `least` on by a case for each earlier row and column that it gets wrong.
Formula with_margins(const Sample& grid, std::size_t least, const Formula& inside) {
  if (inside.text().empty() || grid.has_draws()) return {};
  std::vector<std::pair<Formula, Formula>> choices;
  std::vector<Formula> losses;
  const auto whole = [&] {
    Formula all = joined("or", std::array{joined("or", losses), inside});
    for (auto choice = choices.rbegin(); choice != choices.rend(); ++choice)
      all = Formula::of("{} if {} else {}", choice->second, choice->first, all);
    return all;
  };
  for (std::size_t i = 0; i < 2 * least; ++i) {
    const std::size_t axis = i % 2;
    const std::size_t fixed = i / 2;
    const auto is_here = [&](const std::vector<std::int64_t>& at) { return std::cmp_equal(at[axis], fixed); };
    if (std::ranges::none_of(cells_missed(grid, whole()), is_here)) continue;
    const Formula test = Formula::of("{} == {}", grid.axis(axis), fixed);
    const Formula margin = margin_formula(grid, axis, fixed);
    if (!margin) return {};
    if (grid.subject == Quantity::winner && margin.is(1)) {
      losses.push_back(test);
    } else {
      choices.emplace_back(test, margin);
    }
  }
  return cells_missed(grid, whole()).empty() ? whole() : Formula();
}

std::vector<Law> fit_grid(const Sample& sample) {
  // An empty heap or a strip of width 1 is often a case of its own.
  for (std::size_t least = 0; least <= 2; ++least) {
    for (const auto fit : {fit_grid_period, fit_reduction, fit_separable, fit_beatty_pairs, fit_ratio}) {
      sample.budget.poll();
      std::optional<Law> law = fit(sample, least);
      if (!law) continue;
      if (least == 0) return {std::move(*law)};
      law->text +=
          tr(" This holds where {} and {} are at least {}.", sample.names[0], sample.names[1], least);
      law->facts.emplace_back("from", least);
      law->summary = law->statement();
      if (const Formula whole = with_margins(sample, least, law->formula)) {
        law->formula = whole;
      } else {
        law->where = Formula::of("min({}, {}) >= {}", sample.axis(0), sample.axis(1), least);
      }
      return {std::move(*law)};
    }
  }
  return {};
}

}  // namespace

std::string Law::expression() const {
  // The expression must fit into a rule file.
  constexpr std::size_t kLongest = 1'000'000;
  std::string whole = where ? "" : formula.text();
  return whole.size() > kLongest ? "" : whole;
}

void Law::open_with(std::string_view words) {
  text = Locale::current().language == Language::english
             ? fmt::format("{} {}{}", words, lower_case(text.substr(0, 1)), text.substr(1))
             : std::string(words) + text;
}

void define_by_cells(Law& law, const Formula& heap, const CellOfHeap& cell, const Formula& closed_form,
                     bool has_draws) {
  const auto value = [cell, subject = law.subject](NumberSpan at) {
    return subject == Quantity::winner ? cell(at[0]) == kMoverLoses : cell(at[0]);
  };
  law.formula = Formula::call(value, {heap}, closed_form);
  if (has_draws) law.draws = Formula::call([cell](NumberSpan at) { return cell(at[0]) == kDrawn; }, {heap});
}

std::vector<Law> fit_laws(const Sample& sample) {
  // The fitters take differences and small multiples of cells in 64 bits.
  const auto is_huge = [](std::int64_t cell) { return std::abs(cell) >= std::int64_t{1} << 56; };
  sample.budget.spend(sample.cells.size());
  if (sample.names.size() > 2 || sample.fitted() < 2 || std::ranges::any_of(sample.cells, is_huge)) return {};
  std::vector<Law> laws = sample.is_line() ? fit_line(sample) : fit_grid(sample);
  for (Law& law : laws) {
    law.subject = sample.subject;
    law.evidence.checked_to = sample.side - 1;
  }
  return laws;
}

}  // namespace nimber
