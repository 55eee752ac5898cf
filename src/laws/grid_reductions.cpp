// Grids that come down to something smaller: a repeating tile, one line, or a line for each coordinate.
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
};

// clang-format off
constexpr std::array<Reduction, 11> kReductions{{
    {"{0}", [](const Integer& a, const Integer&) { return a; }},
    {"{1}", [](const Integer&, const Integer& b) { return b; }},
    {"{0} xor {1}", [](const Integer& a, const Integer& b) { return a ^ b; }},
    {"{0} + {1}", [](const Integer& a, const Integer& b) { return a + b; }},
    {"abs({0} - {1})", [](const Integer& a, const Integer& b) { return magnitude(a - b); }},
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
  const bool decides = holds_on_square(least, sample.side, [&](std::size_t a, std::size_t b) {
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
    if (holds_on_square(least, sample.side, repeats)) return period;
  }
  return 0;
}

}  // namespace

std::optional<Law> fit_grid_period(const Sample& sample, std::size_t least) {
  const std::size_t rows = period_along(sample, least, 0);
  const std::size_t columns = rows == 0 ? 0 : period_along(sample, least, 1);
  if (columns == 0) return std::nullopt;
  std::vector<std::int64_t> tile;
  for (std::size_t i = 0; i < rows * columns; ++i)
    tile.push_back(sample.at(2 * rows + i / columns, 2 * columns + i % columns));
  const std::string place =
      fmt::format("{} % {} * {} + {} % {}", sample.names[0], rows, columns, sample.names[1], columns);
  const bool has_draws = sample.subject == Quantity::winner && std::ranges::count(tile, kDrawn) > 0;
  return Law{.kind = "residues",
             .text = fmt::format("{} depends only on {} modulo {} and {} modulo {}.{}",
                                 subject_words(sample.subject), sample.names[0], rows, sample.names[1],
                                 columns, has_draws ? " A 2 in the list is a draw." : ""),
             .formula = fmt::format("[{}][{}]{}", fmt::join(tile, ", "), place, has_draws ? " == 1" : ""),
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
    return Law{
        .kind = "reduction",
        .text = fmt::format("{} depends only on {}{}", subject_words(sample.subject),
                            is_key ? key : fmt::format("{} = {}", n, key), is_key ? "." : ". " + law->text),
        .formula = !is_key             ? fmt::format("{}, where {} = {}", law->formula, n, key)
                   : law->formula == n ? key
                                       : "(" + key + ") == 0",
        .predict = [inner = law->predict,
                    of = reduction.of](NumberSpan at) { return inner(std::array{of(at[0], at[1])}); },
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
  if (sample.subject != Quantity::value || !holds_on_square(least, sample.side, separates))
    return std::nullopt;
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
  return Law{
      .kind = "xor",
      .text = fmt::format("The value is the xor of one for {0} and one for {1}. For {0}: {2} For {1}: {3}",
                          sample.names[0], sample.names[1], rows->text, columns->text),
      .formula = fmt::format("({}) xor ({})", rows->formula, columns->formula),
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
