// Grids that come down to something smaller: a repeating tile, one line, or a line for each coordinate.
#include "laws/fitters.hpp"
#include "laws/formula_parts.hpp"

namespace nimber {
namespace {

/// Ways to make one number of two.
constexpr auto kReductions = std::to_array<std::string_view>(
    {"{0}", "{1}", "{0} xor {1}", "{0} + {1}", "abs({0} - {1})", "min({0}, {1})", "max({0}, {1})",
     "{0} & {1}", "{0} | {1}", "gcd({0}, {1})", "({0} & -{0}) xor ({1} & -{1})"});

std::optional<Law> first_law_of_line(const Sample& grid, Quantity subject, const std::string& name,
                                     std::span<const std::int64_t> line) {
  std::vector<Law> laws = fit_laws({subject, {name}, line.size(), line, grid.budget});
  return laws.empty() ? std::nullopt : std::optional(std::move(laws[0]));
}

/// The cell for each result of the reduction. Empty if one result has different cells. A result that never
/// comes up repeats the cell before it.
std::optional<std::vector<std::int64_t>> reduced_line(const Sample& sample, std::size_t least,
                                                      const Formula& reduction) {
  constexpr std::int64_t kUnseen = INT64_MIN;
  std::vector<std::int64_t> line;
  const bool decides = holds_on_square(sample, least, [&](std::size_t a, std::size_t b) {
    const std::size_t key = saturated_size(reduction.at(sample.names, std::array<Integer, 2>{a, b}).value());
    if (key >= line.size()) line.resize(key + 1, kUnseen);
    if (line[key] == kUnseen) line[key] = sample.at(a, b);
    return line[key] == sample.at(a, b);
  });
  if (!decides) return std::nullopt;
  std::int64_t last = *std::ranges::find_if(line, [](std::int64_t cell) { return cell != kUnseen; });
  for (std::int64_t& cell : line) last = cell = cell == kUnseen ? last : cell;
  return line;
}

/// The least shift along an axis that leaves the grid as it is; 0 if there is none.
std::size_t period_along(const Sample& sample, std::size_t least, std::size_t axis) {
  constexpr std::size_t kLongest = 24;
  for (std::size_t period = 1; period <= std::min(kLongest, sample.fitted() / 2); ++period) {
    const auto repeats = [&](std::size_t a, std::size_t b) {
      if ((axis == 0 ? a : b) + period >= sample.side) return true;
      return sample.at(a, b) == (axis == 0 ? sample.at(a + period, b) : sample.at(a, b + period));
    };
    if (holds_on_square(sample, least, repeats)) return period;
  }
  return 0;
}

/// For a tile that repeats, given row by row. An axis on which nothing changes is left out.
Formula tile_formula(const Sample& sample, std::size_t rows, std::size_t columns,
                     const std::vector<std::int64_t>& tile) {
  const auto along = [&](std::size_t axis, const auto& cell) {
    const std::size_t length = axis == 0 ? rows : columns;
    const auto repeated = [&](const Integer& at) { return cell(saturated_size(at) % length); };
    return periodic_law(sample.subject, sample.axis(axis), {0, length, 0}, repeated, sample.budget).formula;
  };
  if (rows == 1 || columns == 1) return along(rows == 1 ? 1 : 0, [&](std::size_t i) { return tile[i]; });

  // Many tiles follow from one of their rows and one of their columns: by xor, or by both being lost.
  const bool is_winner = sample.subject == Quantity::winner;
  std::vector<std::int64_t> losses;
  for (std::int64_t i = 0; is_winner && i < std::ssize(tile); ++i) {
    if (tile[i] == kMoverLoses) losses.push_back(i);
  }
  if (is_winner && losses.empty()) return 0;
  const std::size_t pivot = is_winner ? losses[0] : 0;
  const auto of_row = [&](std::size_t i) { return tile[i * columns + pivot % columns]; };
  const auto of_column = [&](std::size_t j) {
    return tile[pivot - pivot % columns + j] ^ (is_winner ? 0 : tile[0]);
  };
  bool is_split = true;
  for (std::size_t i = 0; i < tile.size(); ++i) {
    const std::int64_t a = of_row(i / columns);
    const std::int64_t b = of_column(i % columns);
    is_split = is_split && (is_winner ? (tile[i] == kMoverLoses) == (a == kMoverLoses && b == kMoverLoses)
                                      : tile[i] == (a ^ b));
  }
  if (is_split)
    return Formula::of(is_winner ? "{} and {}" : "{} xor {}", along(0, of_row), along(1, of_column));
  const Formula place =
      Formula::of("{0} % {1} * {3} + {2} % {3}", sample.axis(0), rows, sample.axis(1), columns);
  return is_winner ? among(place, losses) : Formula::of("{}[{}]", Formula::list(tile), place);
}

}  // namespace

std::optional<Law> fit_grid_period(const Sample& sample, std::size_t least) {
  const std::size_t rows = period_along(sample, least, 0);
  const std::size_t columns = rows == 0 ? 0 : period_along(sample, least, 1);
  if (columns == 0) return std::nullopt;
  std::vector<std::int64_t> tile;
  for (std::size_t i = 0; i < rows * columns; ++i)
    tile.push_back(sample.at(2 * rows + i / columns, 2 * columns + i % columns));
  std::vector<std::string> causes;
  if (rows > 1) causes.push_back(tr("{} modulo {}", sample.names[0], rows));
  if (columns > 1) causes.push_back(tr("{} modulo {}", sample.names[1], columns));
  std::string text = causes.empty() ? tr("{} is the same everywhere.", subject_words(sample.subject))
                                    : tr("{} depends only on {}.", subject_words(sample.subject),
                                         fmt::join(causes, translated_in("between items", " and ")));
  Formula draws;
  if (sample.subject == Quantity::winner && std::ranges::count(tile, kDrawn) > 0) {
    std::vector<std::int64_t> draws_as_losses = tile;
    for (std::int64_t& cell : draws_as_losses) cell = cell == kDrawn ? kMoverLoses : kMoverWins;
    draws = tile_formula(sample, rows, columns, draws_as_losses);
    text += causes.empty() ? tr(" The game is drawn.") : tr(" The game is drawn when {}.", draws.text());
  }
  return Law{.kind = "residues",
             .text = std::move(text),
             .formula = tile_formula(sample, rows, columns, tile),
             .draws = draws,
             .facts = {{"row_modulus", rows}, {"column_modulus", columns}}};
}

std::optional<Law> fit_reduction(const Sample& sample, std::size_t least) {
  const std::string n = std::ranges::count(sample.names, "n") == 0 ? "n" : sample.names[0] + sample.names[1];
  for (const std::string_view pattern : kReductions) {
    const Formula key = Formula::of(pattern, sample.axis(0), sample.axis(1));
    const auto line = reduced_line(sample, least, key);
    const std::optional<Law> inner =
        line ? first_law_of_line(sample, sample.subject, n, *line) : std::nullopt;
    if (!inner) continue;
    const bool is_zero_test = inner->statement() == n + " == 0";
    const bool is_equality = is_zero_test && (pattern == "{0} xor {1}" || pattern == "abs({0} - {1})");
    Law law{.kind = "reduction",
            .text = is_zero_test || inner->statement() == n
                        ? tr("{} depends only on {}.", subject_words(sample.subject), key.text())
                        : tr("{} depends only on {} = {}. {}", subject_words(sample.subject), n, key.text(),
                             inner->text),
            .formula = is_equality ? Formula::of("{} == {}", sample.axis(0), sample.axis(1))
                                   : inner->formula.with(n, key),
            .draws = inner->draws.with(n, key),
            .has_equations = inner->has_equations,
            .preimages = [](const Integer& cell, NumberSpan at) {
              return std::vector<Numbers>{
                  {at[1] ^ cell, at[1]}, {at[0], at[0] ^ cell}, {at[1], at[1]}, {at[0], at[0]}};
            }};
    // A key that stands in many places is better named once.
    if (!inner->summary.empty() ||
        law.formula.text().size() >= inner->statement().size() + 2 * key.text().size() + 8)
      law.summary = tr("{}, where {} = {}", inner->statement(), n, key.text());
    return law;
  }
  return std::nullopt;
}

std::optional<Law> fit_separable(const Sample& sample, std::size_t least) {
  const auto separates = [&](std::size_t a, std::size_t b) {
    return sample.at(a, b) == (sample.at(a, least) ^ sample.at(least, b) ^ sample.at(least, least));
  };
  if (sample.subject != Quantity::value || !holds_on_square(sample, least, separates)) return std::nullopt;
  std::array<std::vector<std::int64_t>, 2> lines;
  for (std::size_t i = 0; i < sample.side; ++i) {
    lines[0].push_back(sample.at(std::max(i, least), least));
    lines[1].push_back(sample.at(least, std::max(i, least)) ^ sample.at(least, least));
  }
  const std::optional<Law> rows = first_law_of_line(sample, Quantity::value, sample.names[0], lines[0]);
  const std::optional<Law> columns = first_law_of_line(sample, Quantity::value, sample.names[1], lines[1]);
  if (!rows || !columns) return std::nullopt;
  const std::array parts{*rows, *columns};
  const auto part_at = [parts, names = sample.names](NumberSpan at, std::size_t axis) {
    return parts[axis].formula.at(names, at).value_or(0);
  };
  const bool has_summary = !rows->summary.empty() || !columns->summary.empty();
  return Law{
      .kind = "xor",
      .text = tr("The value is the xor of one for {0} and one for {1}. For {0}: {2} For {1}: {3}",
                 sample.names[0], sample.names[1], rows->text, columns->text),
      .formula = Formula::of("{} xor {}", rows->formula, columns->formula),
      .summary = has_summary ? fmt::format("({}) xor ({})", rows->statement(), columns->statement()) : "",
      .has_equations = rows->has_equations || columns->has_equations,
      .preimages = [parts, part_at](const Integer& cell, NumberSpan at) {
        std::vector<Numbers> found;
        for (std::size_t axis = 0; axis < 2; ++axis) {
          for (const Numbers& number :
               parts[axis].preimages(cell ^ part_at(at, 1 - axis), at.subspan(axis, 1))) {
            found.emplace_back(at.begin(), at.end())[axis] = number[0];
          }
        }
        return found;
      }};
}

}  // namespace nimber
