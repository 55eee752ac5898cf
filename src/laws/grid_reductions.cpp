// Grids that come down to something smaller: a repeating tile, one line, or a line for each coordinate.
#include "laws/expression.hpp"
#include "laws/fitters.hpp"

namespace nimber {
namespace {

Integer gcd(Integer a, Integer b) {
  while (b != 0) a = std::exchange(b, a % b);
  return a;
}

/// One number made of two. The text names them {0} and {1}.
struct Reduction {
  std::string_view text;
  Integer (*of)(const Integer&, const Integer&);
  bool is_zero_only_if_equal = false;
};

// clang-format off
constexpr std::array<Reduction, 11> kReductions{{
    {"{0}", [](const Integer& a, const Integer&) { return a; }},
    {"{1}", [](const Integer&, const Integer& b) { return b; }},
    {"{0} xor {1}", [](const Integer& a, const Integer& b) { return a ^ b; }, true},
    {"{0} + {1}", [](const Integer& a, const Integer& b) { return a + b; }},
    {"abs({0} - {1})", [](const Integer& a, const Integer& b) { return magnitude(a - b); }, true},
    {"min({0}, {1})", [](const Integer& a, const Integer& b) { return std::min(a, b); }},
    {"max({0}, {1})", [](const Integer& a, const Integer& b) { return std::max(a, b); }},
    {"{0} & {1}", [](const Integer& a, const Integer& b) { return a & b; }},
    {"{0} | {1}", [](const Integer& a, const Integer& b) { return a + b - (a & b); }},
    {"gcd({0}, {1})", [](const Integer& a, const Integer& b) { return gcd(a, b); }},
    {"({0} & -{0}) xor ({1} & -{1})", [](const Integer& a, const Integer& b) { return (a & -a) ^ (b & -b); }},
}};
// clang-format on

std::optional<Law> fit_line(const Sample& grid, Quantity subject, const std::string& name,
                            std::span<const std::int64_t> line) {
  std::vector<Law> laws = fit_laws({subject, {name}, line.size(), line, grid.budget});
  return laws.empty() ? std::nullopt : std::optional(std::move(laws[0]));
}

/// The cell for each result of the reduction, if that decides it. Gaps repeat the cell before them.
std::optional<std::vector<std::int64_t>> reduced_line(const Sample& sample, std::size_t least,
                                                      const Reduction& reduction) {
  constexpr std::int64_t kUnseen = INT64_MIN;
  std::vector<std::int64_t> line;
  const bool decides = holds_on_square(sample, least, [&](std::size_t a, std::size_t b) {
    const std::size_t key = saturated_size(reduction.of(a, b));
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
std::string tile_expression(const Sample& sample, std::size_t rows, std::size_t columns,
                            const std::vector<std::int64_t>& tile) {
  const auto along = [&](std::size_t axis, const auto& cell) {
    const std::size_t length = axis == 0 ? rows : columns;
    const auto repeated = [&](const Integer& at) { return cell(saturated_size(at) % length); };
    return periodic_law(sample.subject, sample.names[axis], {0, length, 0}, repeated, sample.budget)
        .expression;
  };
  if (rows == 1 || columns == 1) return along(rows == 1 ? 1 : 0, [&](std::size_t i) { return tile[i]; });

  // Many tiles follow from one of their rows and one of their columns: by xor, or by both being lost.
  const bool is_winner = sample.subject == Quantity::winner;
  std::vector<std::int64_t> losses;
  for (std::int64_t i = 0; is_winner && i < std::ssize(tile); ++i) {
    if (tile[i] == kMoverLoses) losses.push_back(i);
  }
  if (is_winner && losses.empty()) return "0";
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
  if (is_split && is_winner)
    return as_condition(along(0, of_row)) + " and " + as_condition(along(1, of_column));
  if (is_split) return bracketed(along(0, of_row)) + " xor " + bracketed(along(1, of_column));
  const std::string place =
      fmt::format("{} % {} * {} + {} % {}", sample.names[0], rows, columns, sample.names[1], columns);
  return is_winner ? among(place, losses) : fmt::format("{}[{}]", list_text(tile), place);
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
  if (sample.subject == Quantity::winner && std::ranges::count(tile, kDrawn) > 0) {
    std::vector<std::int64_t> draws_as_losses = tile;
    for (std::int64_t& cell : draws_as_losses) cell = cell == kDrawn ? kMoverLoses : kMoverWins;
    text += causes.empty()
                ? tr(" The game is drawn.")
                : tr(" The game is drawn when {}.", tile_expression(sample, rows, columns, draws_as_losses));
  }
  const std::string expression = tile_expression(sample, rows, columns, tile);
  return Law{.kind = "residues",
             .text = std::move(text),
             .formula = expression,
             .expression = expression,
             .predict =
                 [=](NumberSpan at) {
                   return Integer(tile[saturated_size(at[0] % rows * columns + at[1] % columns)]);
                 },
             .facts = {{"row_modulus", rows}, {"column_modulus", columns}}};
}

std::optional<Law> fit_reduction(const Sample& sample, std::size_t least) {
  const std::string n = std::ranges::count(sample.names, "n") == 0 ? "n" : sample.names[0] + sample.names[1];
  for (const Reduction& reduction : kReductions) {
    const auto line = reduced_line(sample, least, reduction);
    const std::optional<Law> law = line ? fit_line(sample, sample.subject, n, *line) : std::nullopt;
    if (!law) continue;
    const std::string key = fmt::format(fmt::runtime(reduction.text), sample.names[0], sample.names[1]);
    const bool is_key = law->formula == n || law->formula == n + " == 0";
    // A loop in the line's expression must not hide a coordinate.
    std::string inner = law->expression;
    for (const std::string& name : sample.names) {
      if (name != n) inner = substituted(inner, name, sample.names[0] + sample.names[1] + "_");
    }
    const bool is_equality = inner == n + " == 0" && reduction.is_zero_only_if_equal;
    const std::string expression =
        is_equality ? fmt::format("{} == {}", sample.names[0], sample.names[1]) : substituted(inner, n, key);
    const bool is_short = !expression.empty() && law->formula == law->expression &&
                          expression.size() < law->formula.size() + 2 * key.size() + 8;
    return Law{.kind = "reduction",
               .text = is_key ? tr("{} depends only on {}.", subject_words(sample.subject), key)
                              : tr("{} depends only on {} = {}. {}", subject_words(sample.subject), n, key,
                                   law->text),
               .formula = is_short ? expression : tr("{}, where {} = {}", law->formula, n, key),
               .expression = expression,
               .predict = [of_line = law->predict, of = reduction.of](
                              NumberSpan at) { return of_line(std::array{of(at[0], at[1])}); },
               .preimages =
                   [](const Integer& cell, NumberSpan at) {
                     return std::vector<Numbers>{
                         {at[1] ^ cell, at[1]}, {at[0], at[0] ^ cell}, {at[1], at[1]}, {at[0], at[0]}};
                   }};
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
  const std::optional<Law> rows = fit_line(sample, Quantity::value, sample.names[0], lines[0]);
  const std::optional<Law> columns = fit_line(sample, Quantity::value, sample.names[1], lines[1]);
  if (!rows || !columns) return std::nullopt;
  const std::array parts{*rows, *columns};
  const auto part_at = [parts](NumberSpan at, std::size_t axis) {
    return parts[axis].predict(at.subspan(axis, 1)).value_or(0);
  };
  return Law{.kind = "xor",
             .text = tr("The value is the xor of one for {0} and one for {1}. For {0}: {2} For {1}: {3}",
                        sample.names[0], sample.names[1], rows->text, columns->text),
             .formula = fmt::format("{} xor {}", bracketed(rows->formula), bracketed(columns->formula)),
             .expression =
                 rows->expression.empty() || columns->expression.empty()
                     ? ""
                     : fmt::format("{} xor {}", bracketed(rows->expression), bracketed(columns->expression)),
             .predict = [part_at](NumberSpan at) { return part_at(at, 0) ^ part_at(at, 1); },
             .preimages =
                 [parts, part_at](const Integer& cell, NumberSpan at) {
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
