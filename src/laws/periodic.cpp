// Periods, with or without a saltus.
#include "laws/fitters.hpp"

namespace nimber {
namespace {

using CellOf = std::function<Integer(const Integer&)>;

/// A formula spells out at most this many cells.
constexpr std::size_t kLongestSpelled = 200;

Numbers cells_from(const CellOf& cell, std::size_t first, std::size_t end) {
  Numbers cells;
  for (std::size_t heap = first; heap < end; ++heap) cells.push_back(cell(heap));
  return cells;
}

/// The cells of one period by remainder, with the saltus taken out.
Numbers by_remainder(const CellOf& cell, Period period) {
  Numbers cells(period.length);
  for (std::size_t heap = period.preperiod; heap < period.preperiod + period.length; ++heap) {
    cells[heap % period.length] = cell(heap) - Integer(heap / period.length) * period.saltus;
  }
  return cells;
}

std::string value_formula(const std::string& n, Period period, const CellOf& cell) {
  const Numbers cycle = by_remainder(cell, period);
  const std::string remainder = fmt::format("{} % {}", n, period.length);
  bool is_remainder = true;
  for (std::size_t i = 0; i < cycle.size(); ++i) is_remainder = is_remainder && cycle[i] == i;
  const Term rise{period.saltus, period.length == 1 ? n : fmt::format("({} / {})", n, period.length)};
  const Term place =
      period.length == 1
          ? Term{word(cycle[0]), ""}
          : Term{1, is_remainder ? remainder
                                 : fmt::format("[{}][{}]", join(cycle, ", ", Detail::full), remainder)};
  std::string tail = sum_text({rise, place});
  if (period.preperiod == 0) return tail;
  return fmt::format("[{}][{}] if {} < {} else {}",
                     join(cells_from(cell, 0, period.preperiod), ", ", Detail::full), n, n, period.preperiod,
                     tail);
}

/// "n == 3" or "n in [3, 5]", for the places that hold the outcome; empty if none does.
std::string among(const std::string& expression, NumberSpan cells, std::int64_t outcome) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i] == outcome) places.push_back(i);
  }
  if (places.size() <= 1) return places.empty() ? "" : fmt::format("{} == {}", expression, places[0]);
  return fmt::format("{} in [{}]", expression, fmt::join(places, ", "));
}

/// Empty if the outcome never occurs.
std::string outcome_formula(const std::string& n, Period period, const CellOf& cell, std::int64_t outcome) {
  std::string early = among(n, cells_from(cell, 0, period.preperiod), outcome);
  std::string late = among(fmt::format("{} % {}", n, period.length), by_remainder(cell, period), outcome);
  if (late.empty()) return early;
  const std::string is_late = fmt::format("{} >= {}", n, period.preperiod);
  if (period.length == 1) {
    late = is_late;
  } else if (period.preperiod > 0) {
    late = is_late + " and " + late;
  }
  return early.empty() ? late : early + " or " + late;
}

std::vector<Numbers> preimages(Period period, const CellOf& cell, const Integer& wanted,
                               const Integer& below) {
  std::vector<Numbers> found;
  for (std::size_t heap = period.preperiod;
       heap < period.preperiod + std::min<std::size_t>(period.length, 1 << 16); ++heap) {
    const Integer rise = wanted - cell(heap);
    if (period.saltus == 0 ? rise != 0 : rise % period.saltus != 0) continue;
    found.push_back({heap + (period.saltus == 0 ? (below - heap) / period.length : rise / period.saltus) *
                                period.length});
  }
  return found;
}

}  // namespace

Law periodic_law(Quantity subject, const std::string& name, Period period, const CellOf& cell) {
  const bool is_winner = subject == Quantity::winner;
  const bool is_spelled =
      period.preperiod + period.length <= (is_winner && period.length == 1 ? 64 : 1) * kLongestSpelled;
  std::string text =
      fmt::format("{} repeats with period {}{}{}.", subject_words(subject), period.length,
                  period.preperiod == 0 ? "" : fmt::format(" from {} = {} on", name, period.preperiod),
                  period.saltus == 0 ? "" : fmt::format(", and changes by {:+} each time", period.saltus));
  std::string formula;
  if (!is_spelled) {
    formula = fmt::format(
        "{} = {} for {} >= {}", call_text(subject, 1, name, static_cast<std::int64_t>(period.length)),
        sum_text({{1, call_text(subject, 1, name, 0)}, {period.saltus, ""}}), name, period.preperiod);
  } else if (!is_winner) {
    formula = value_formula(name, period, cell);
  } else {
    formula = outcome_formula(name, period, cell, kMoverLoses);
    if (formula.empty()) formula = "0";
    const std::string draws = outcome_formula(name, period, cell, kDrawn);
    if (!draws.empty()) text += fmt::format(" The game is drawn when {}.", draws);
  }
  return {.kind = "periodic",
          .text = std::move(text),
          .formula = std::move(formula),
          .predict = [cell](NumberSpan at) { return cell(at[0]); },
          .preimages = [period, cell](const Integer& wanted,
                                      NumberSpan below) { return preimages(period, cell, wanted, below[0]); },
          .facts = {{"preperiod", period.preperiod}, {"period", period.length}, {"saltus", period.saltus}},
          .period = period,
          .subject = subject};
}

std::optional<Law> fit_period(const Sample& sample) {
  const auto cells = sample.cells;
  // A period shows once it has come round again, so the fit looks at twice as much as it may use.
  Period period =
      shortest_period(cells.first(2 * sample.fitted()), sample.subject != Quantity::winner, sample.budget);
  if (period.preperiod + period.length > sample.fitted()) return std::nullopt;
  for (std::size_t heap = period.preperiod; heap + period.length < cells.size(); ++heap) {
    if (cells[heap + period.length] != cells[heap] + period.saltus) return std::nullopt;
  }
  const std::vector head(cells.begin(),
                         cells.begin() + static_cast<std::ptrdiff_t>(period.preperiod + period.length));
  return periodic_law(sample.subject, sample.names[0], period, [period, head](const Integer& heap) {
    const Integer periods = std::max<Integer>(heap - period.preperiod, 0) / period.length;
    return head[saturated_size(heap - periods * period.length)] + periods * period.saltus;
  });
}

}  // namespace nimber
