// Periods, with or without a saltus.
#include "laws/fitters.hpp"
#include "laws/formula_parts.hpp"

namespace nimber {
namespace {

/// A longer formula is shown by its main part.
constexpr std::size_t kLongestShown = 800;
/// A longer period is not spelled out.
constexpr std::size_t kMostCellsListed = 2'000'000;

/// Writes formulas for a periodic sequence, from its cells up to the end of the first period.
class PeriodFormulas {
 public:
  PeriodFormulas(Quantity subject, Formula heap, Period period, const CellOfHeap& cell, Budget& budget)
      : subject_(subject),
        n_(std::move(heap)),
        period_(period),
        cells_(&budget),
        cycle_(period.length, &budget),
        budget_(budget) {
    // A saltus that is a multiple of the period is best written as a multiple of the heap.
    slope_ = period.saltus % static_cast<std::int64_t>(period.length) == 0
                 ? period.saltus / static_cast<std::int64_t>(period.length)
                 : 0;
    for (std::size_t i = 0; i < period.preperiod + period.length; ++i) {
      budget.spend(8);
      cells_.push_back(formula_value_of(subject, cell_code(cell(i))));
      cycle_[i % period.length] = cells_.back() - rise_at(i);
    }
  }

  /// The formula that is right from the preperiod on.
  [[nodiscard]] Formula usual() const {
    if (subject_ == Quantity::winner) return losing_remainders();
    const Addend rise =
        slope_ != 0 ? Addend(slope_, n_) : Addend(period_.saltus, Formula::of("{} / {}", n_, period_.length));
    if (std::ranges::count(cycle_, cycle_[0]) == std::ssize(cycle_))
      return linear_sum({rise, {cycle_[0], {}}});

    const auto run = static_cast<std::size_t>(
        std::ranges::find_if(cycle_, [](std::int64_t cell) { return cell != 0; }) - cycle_.begin());
    bool rises_in_runs = run > 0;
    for (std::size_t i = 0; rises_in_runs && i < cycle_.size(); ++i)
      rises_in_runs = std::cmp_equal(cycle_[i], i / run);
    return linear_sum({rise,
                       {1, !rises_in_runs ? Formula::of("{}[{}]", Formula::list(cycle_), remainder())
                                          : Formula::of(run == 1 ? "{}" : "{} / {}", remainder(), run)}});
  }

  [[nodiscard]] Formula whole() const { return with_exceptions(subject_, n_, usual(), exceptions(), cells_); }

  [[nodiscard]] std::pmr::vector<std::int64_t> exceptions() const {
    std::pmr::vector<std::int64_t> wrong_at(&budget_);
    for (std::size_t heap = 0; heap < period_.preperiod; ++heap) {
      if (cells_[heap] != cycle_[heap % period_.length] + rise_at(heap))
        wrong_at.push_back(static_cast<std::int64_t>(heap));
    }
    return wrong_at;
  }

 private:
  [[nodiscard]] std::int64_t rise_at(std::size_t heap) const {
    return slope_ != 0 ? slope_ * static_cast<std::int64_t>(heap)
                       : period_.saltus * static_cast<std::int64_t>(heap / period_.length);
  }

  [[nodiscard]] Formula remainder() const { return Formula::of("{} % {}", n_, period_.length); }

  [[nodiscard]] Formula losing_remainders() const {
    std::array<std::vector<std::int64_t>, 2> remainders;
    for (std::int64_t r = 0; r < std::ssize(cycle_); ++r) remainders[cycle_[r]].push_back(r);
    if (remainders[0].empty() || remainders[1].empty()) return remainders[1].empty() ? 0 : 1;
    const bool lists_wins = remainders[0].size() < remainders[1].size();
    return among(remainder(), remainders[lists_wins ? 0 : 1], lists_wins);
  }

  Quantity subject_;
  Formula n_;
  Period period_;
  std::int64_t slope_ = 0;
  std::pmr::vector<std::int64_t> cells_;
  /// The cell for each remainder, less the rise that the saltus makes.
  std::pmr::vector<std::int64_t> cycle_;
  Budget& budget_;
};

std::string period_sentence(Quantity subject, const std::string& name, Period period,
                            const CellOfHeap& cell) {
  const std::string start = period.preperiod == 0 ? "" : tr(" from {} = {} on", name, period.preperiod);
  if (period.saltus != 0) {
    return tr("{} repeats with period {}{}, and changes by {:+} each time.", subject_words(subject),
              period.length, start, period.saltus);
  }
  if (period.length > 1)
    return tr("{} repeats with period {}{}.", subject_words(subject), period.length, start);
  const Integer last = cell(period.preperiod);
  if (subject != Quantity::winner) return tr("{} is always {}{}.", subject_words(subject), last, start);
  return last == kDrawn        ? tr("The game is always drawn{}.", start)
         : last == kMoverLoses ? tr("The mover always loses{}.", start)
                               : tr("The mover always wins{}.", start);
}

std::vector<Numbers> preimages(Period period, const CellOfHeap& cell, const Integer& wanted,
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

Law periodic_law(Quantity subject, const Formula& heap, Period period, const CellOfHeap& cell,
                 Budget& budget) {
  const std::string name = heap.text();
  const std::size_t cells = period.preperiod + period.length;
  const Formula next = cell_symbol(subject, 1, name, static_cast<std::int64_t>(period.length));
  const Formula rise = linear_sum({{1, cell_symbol(subject, 1, name, 0)}, {period.saltus, {}}});
  Law law{.kind = "periodic",
          .subject = subject,
          .text = period_sentence(subject, name, period, cell),
          .summary = tr("{} = {} for {} >= {}", next.text(), rise.text(), name, period.preperiod),
          .has_equations = true,
          .facts = {{"preperiod", period.preperiod}, {"period", period.length}, {"saltus", period.saltus}},
          .period = period,
          .preimages = [period, cell](const Integer& wanted, NumberSpan below) {
            return preimages(period, cell, wanted, below[0]);
          }};
  if (cells > kMostCellsListed || !budget.has_room(cells, 64)) {
    define_by_cells(law, heap, cell, {}, subject == Quantity::winner);
    return law;
  }
  const PeriodFormulas formulas(subject, heap, period, cell, budget);
  law.formula = formulas.whole();
  const Formula usual = formulas.usual();
  law.has_equations = usual.text().size() > kLongestShown;
  if (law.formula.text().size() <= kLongestShown) {
    law.summary.clear();
  } else if (subject == Quantity::winner && period.length == 1) {
    const std::size_t count = formulas.exceptions().size();
    law.summary = usual.is(0) ? tr("{} is one of {} heaps below {}", name, count, period.preperiod)
                              : tr("{} is not one of {} heaps below {}", name, count, period.preperiod);
  } else if (!law.has_equations) {
    law.summary = tr("{}, for {} >= {}", usual.text(), name, period.preperiod);
  }
  if (subject != Quantity::winner) return law;
  const auto draw_as_loss = [&](const Integer& at) { return cell(at) == kDrawn ? kMoverLoses : kMoverWins; };
  const Formula draws = PeriodFormulas(subject, heap, period, draw_as_loss, budget).whole();
  if (!draws.is(0)) law.draws = draws;
  if (law.draws && !draws.is(1) && cells <= kLongestShown)
    law.text += tr(" The game is drawn when {}.", draws.text());
  return law;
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
  const auto head = cells.first(period.preperiod + period.length);
  return periodic_law(sample.subject, sample.axis(0), period, continued(period, {head.begin(), head.end()}),
                      sample.budget);
}

CellOfHeap continued(Period period, std::vector<std::int64_t> head) {
  return [period, head = std::move(head)](const Integer& heap) {
    const Integer periods = std::max<Integer>(heap - period.preperiod, 0) / period.length;
    return head[saturated_size(heap - periods * period.length)] + periods * period.saltus;
  };
}

}  // namespace nimber
