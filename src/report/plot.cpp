// A table as a picture. A large table is binned, so the file stays small.
// The colours are Okabe and Ito's, and one hue from light to dark, so nobody needs to tell red from green.
#include "report/report.hpp"

#include <cmath>

#include "report/position_fields.hpp"
#include "report/svg.hpp"
#include "solver/laws/claim_terms.hpp"
#include "solver/laws/pattern.hpp"
#include "solver/laws/period_laws.hpp"

namespace nimber {
namespace {

constexpr std::array<std::string_view, 1> kLosing{"#d55e00"};
constexpr std::array<std::string_view, 1> kOther{"#0072b2"};
constexpr std::array<std::string_view, 1> kPeriod{"#f7e9a8"};
constexpr std::array<std::string_view, 12> kShades{"#eaf3fa", "#d6e7f4", "#c0daee", "#a8cce6",
                                                   "#8ebcdd", "#73abd3", "#5999c7", "#4186ba",
                                                   "#2c72aa", "#1b5e96", "#0f4a7e", "#083763"};
constexpr std::string_view kLosingText = translatable("the player to move loses");

// A bin holds 0 if it is empty, kLosingBin if it has a losing cell, and else 1 + its shade.
constexpr std::uint8_t kLosingBin = kShades.size() + 1;

std::string title_of(const Table& table) {
  const std::string name = table.domain().name(Detail::brief);
  std::string title = table.quantity() == Quantity::winner  ? tr("Who wins {}", name)
                      : table.quantity() == Quantity::score ? tr("Scores of {}", name)
                                                            : tr("Grundy values of {}", name);
  if (const std::optional<Side> mover = mover_of(table.domain()))
    title = tr("{}, with {}", title, as_mover(*mover));
  return table.range().misere ? tr("{}, in misere play", title) : title;
}

/// Winners are drawn like scores: -1 for a loss, 0 for a draw and 1 for a win.
std::int64_t height_of(Cell cell) {
  if (cell.quantity != Quantity::winner) return cell.code;
  return cell.winner() == Winner::draw ? 0 : cell.is_losing() ? -1 : 1;
}

Axis height_axis(Table& table) {
  if (table.quantity() == Quantity::winner) return {tr("-1 loses, 0 draws, 1 wins"), -1, 1};
  Axis axis{table.quantity() == Quantity::value ? tr("Grundy value") : std::string(noun_of(table.quantity())),
            INT64_MAX, INT64_MIN};
  table.each_run([&](Coordinates /*first*/, CellRun cells) {
    for (const Cell cell : cells) {
      if (!cell.is_gap()) axis.least = std::min(axis.least, cell.code);
      axis.most = std::max(axis.most, cell.code);
    }
  });
  if (axis.least > axis.most) axis.least = axis.most = 0;
  return axis;
}

Axis coordinate_axis(const Table& table, std::size_t index) {
  const std::string name = table.axis_names()[index];
  return {table.axes() == 1 && !table.domain().line ? tr("heap size {}", name) : name, table.range().from,
          table.range().to};
}

std::size_t bin_count(const Axis& axis, double most) {
  return static_cast<std::size_t>(std::min(axis.count(), most));
}

void draw_bins(std::span<const std::uint8_t> bins, std::size_t columns, Svg& svg) {
  for (std::size_t shade = 0; shade < kShades.size(); ++shade)
    svg.layer(bins, columns, static_cast<std::uint8_t>(shade + 1), kShades[shade]);
  svg.layer(bins, columns, kLosingBin, kLosing[0]);
}

void mark_period(Table& table, Svg& svg, Budget& budget) {
  constexpr std::int64_t kMostBands = 60;
  const std::optional<ProvedPeriod> period = quick_period(table, budget);
  if (!period) return;
  const std::int64_t from = table.range().from;
  const std::int64_t to = table.range().to;
  const auto length = static_cast<std::int64_t>(period->length);
  const auto preperiod = static_cast<std::int64_t>(period->preperiod);
  // Every other period is shaded; where they are too thin to see, only the first.
  const bool shades_all = (to - from) / length <= 2 * kMostBands;
  for (Integer start = preperiod + ceil_divide(std::max<std::int64_t>(from - preperiod, 0), length) * length;
       start <= to; start += Integer(length) * 2) {
    svg.band(word(start), word(std::min<Integer>(start + length - 1, to)), kPeriod[0]);
    if (!shades_all) break;
  }
  const std::string words = period->saltus == 0
                                ? tr("period {} from heap {}", length, preperiod)
                                : tr("period {} from heap {}, saltus {}", length, preperiod, period->saltus);
  svg.key(kPeriod, period->theorem.empty() ? tr("{} (fits, not proved)", words) : tr("{} (proved)", words));
}

/// Shades each bin by the logarithm of how many heaps it holds.
void draw_density(Table& table, const Axis& x, const Axis& y, Svg& svg) {
  constexpr std::size_t kLightest = 4;
  const std::size_t columns = bin_count(x, 400);
  const std::size_t rows = bin_count(y, 200);
  std::vector<double> counts(rows * columns);
  std::vector<std::uint8_t> bins(counts.size());
  each_cell(table, [&](Coordinates at, Cell cell) {
    const std::size_t bin = y.bin(height_of(cell), rows) * columns + x.bin(at[0], columns);
    ++counts[bin];
    if (cell.is_losing()) bins[bin] = kLosingBin;
  });
  const double most = std::ranges::max(counts);
  for (std::size_t i = 0; i < bins.size(); ++i) {
    if (counts[i] == 0 || bins[i] != 0) continue;
    bins[i] = static_cast<std::uint8_t>(
        1 + kLightest + (kShades.size() - kLightest) * std::log(counts[i]) / std::log(most + 1));
  }
  draw_bins(bins, columns, svg);
  svg.key(std::span(kShades).subspan(kLightest), tr("from 1 to {:.0f} heaps in a bin", most));
}

std::string plot_line(Table& table, double width, Budget& budget) {
  constexpr double kMostDots = 3000;
  const Axis x = coordinate_axis(table, 0);
  const Axis y = height_axis(table);
  Svg svg(title_of(table), x, y, width, y.count() <= 4 ? 160 : std::max(width / 2, 200.0));
  mark_period(table, svg, budget);
  if (x.count() > kMostDots) {
    draw_density(table, x, y, svg);
  } else {
    const double radius = std::clamp(width / 2 / x.count(), 1.5, 4.0);
    each_cell(table, [&](Coordinates at, Cell cell) {
      svg.dot(at[0], height_of(cell), radius, cell.is_losing() ? kLosing[0] : kOther[0]);
    });
  }
  svg.key(kLosing, translated(kLosingText));
  return svg.finish();
}

/// A bin with any losing cell shows as losing, so that thin rays of them stay visible.
std::string plot_grid(Table& table, double width) {
  const Axis y = coordinate_axis(table, 0);
  const Axis x = coordinate_axis(table, 1);
  const Axis heights = height_axis(table);
  const std::size_t side = bin_count(x, 300);
  std::vector<std::uint8_t> bins(side * side);
  each_cell(table, [&](Coordinates at, Cell cell) {
    const std::size_t shade =
        table.quantity() == Quantity::winner ? 1 + 3 * cell.code : heights.bin(cell.code, kShades.size());
    std::uint8_t& bin = bins[y.bin(at[0], side) * side + x.bin(at[1], side)];
    bin = std::max(bin, cell.is_losing() ? kLosingBin : static_cast<std::uint8_t>(1 + shade));
  });
  Svg svg(title_of(table), x, y, width, width);
  draw_bins(bins, side, svg);
  if (table.quantity() != Quantity::winner) {
    svg.key(kShades, tr("{} from {} to {}", heights.name, heights.least, heights.most));
  } else {
    svg.key(std::span(kShades).subspan(1, 1), tr("the player to move wins"));
    svg.key(std::span(kShades).subspan(7, 1), tr("a draw"));
  }
  svg.key(kLosing, translated(kLosingText));
  return svg.finish();
}

}  // namespace

std::string plot_svg(Table& table, Budget& budget, double width) {
  if (table.axes() > 2 || table.has_lists())
    throw InputError(
        tr("a plot has room for one or two coordinates, and this game has more; {} plots a line through it",
           control("--at")));
  return table.axes() == 1 ? plot_line(table, width, budget) : plot_grid(table, std::min(width, 600.0));
}

}  // namespace nimber
