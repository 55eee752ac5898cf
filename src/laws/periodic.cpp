// Periods, with or without a saltus.
#include "laws/expression.hpp"
#include "laws/fitters.hpp"

namespace nimber {
namespace {

using CellOf = std::function<Integer(const Integer&)>;

/// A formula is for people to read, and an expression must still fit a rule file.
constexpr std::size_t kLongestFormula = 800;
constexpr std::size_t kLongestExpression = 1'000'000;

/// The first period and all before it, as an expression must give them.
class Unrolled {
 public:
  Unrolled(Quantity subject, std::string name, Period period, const CellOf& cell, Budget& budget)
      : subject_(subject),
        n_(std::move(name)),
        period_(period),
        cells_(&budget),
        cycle_(period.length, &budget),
        budget_(budget) {
    // A saltus that is a multiple of the period is best written as a multiple of the heap.
    slope_ = period.saltus % static_cast<std::int64_t>(period.length) == 0
                 ? period.saltus / static_cast<std::int64_t>(period.length)
                 : 0;
    for (std::size_t heap = 0; heap < period.preperiod + period.length; ++heap) {
      budget.spend(8);
      cells_.push_back(said_of(subject, cell_code(cell(heap))));
      cycle_[heap % period.length] = cells_.back() - rise_at(heap);
    }
  }

  /// Right from the preperiod on.
  [[nodiscard]] std::string usual() const {
    if (subject_ == Quantity::winner) return losing_remainders();
    const std::string remainder = fmt::format("{} % {}", n_, period_.length);
    const std::string quotient = fmt::format("{} / {}", n_, period_.length);
    const Term rise = slope_ != 0
                          ? Term(slope_, n_)
                          : Term(period_.saltus, period_.saltus == 1 ? quotient : bracketed(quotient));
    if (std::ranges::count(cycle_, cycle_[0]) == std::ssize(cycle_)) return sum_text({rise, {cycle_[0], ""}});
    const auto run = static_cast<std::size_t>(
        std::ranges::find_if(cycle_, [](std::int64_t cell) { return cell != 0; }) - cycle_.begin());
    bool rises_in_runs = run > 0;
    for (std::size_t i = 0; rises_in_runs && i < cycle_.size(); ++i)
      rises_in_runs = std::cmp_equal(cycle_[i], i / run);
    return sum_text({rise,
                     {1, !rises_in_runs ? fmt::format("{}[{}]", list_text(cycle_), remainder)
                         : run == 1     ? remainder
                                        : fmt::format("{} / {}", remainder, run)}});
  }

  [[nodiscard]] std::string whole() const {
    return with_exceptions(subject_, n_, usual(), exceptions(), cells_);
  }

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

  [[nodiscard]] std::string losing_remainders() const {
    std::array<std::vector<std::int64_t>, 2> remainders;
    for (std::int64_t r = 0; r < std::ssize(cycle_); ++r) remainders[cycle_[r]].push_back(r);
    if (remainders[0].empty() || remainders[1].empty()) return remainders[1].empty() ? "0" : "1";
    const bool lists_wins = remainders[0].size() < remainders[1].size();
    return among(fmt::format("{} % {}", n_, period_.length), remainders[lists_wins ? 0 : 1], lists_wins);
  }

  Quantity subject_;
  std::string n_;
  Period period_;
  std::int64_t slope_ = 0;
  std::pmr::vector<std::int64_t> cells_;
  /// By remainder, with the rise taken out.
  std::pmr::vector<std::int64_t> cycle_;
  Budget& budget_;
};

std::string period_sentence(Quantity subject, const std::string& name, Period period, const CellOf& cell) {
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

Law periodic_law(Quantity subject, const std::string& name, Period period, const CellOf& cell,
                 Budget& budget) {
  const std::size_t cells = period.preperiod + period.length;
  std::string text = period_sentence(subject, name, period, cell);
  std::string formula =
      tr("{} = {} for {} >= {}", call_text(subject, 1, name, static_cast<std::int64_t>(period.length)),
         sum_text({{1, call_text(subject, 1, name, 0)}, {period.saltus, ""}}), name, period.preperiod);
  std::string expression;
  if (cells <= 2 * kLongestExpression && budget.has_room(cells, 64)) {
    const Unrolled unrolled(subject, name, period, cell, budget);
    expression = unrolled.whole();
    const std::string usual = unrolled.usual();
    if (expression.size() <= kLongestFormula) {
      formula = expression;
    } else if (subject == Quantity::winner && period.length == 1) {
      const std::size_t count = unrolled.exceptions().size();
      formula = usual == "0" ? tr("{} is one of {} heaps below {}", name, count, period.preperiod)
                             : tr("{} is not one of {} heaps below {}", name, count, period.preperiod);
    } else if (usual.size() <= kLongestFormula) {
      formula = tr("{}, for {} >= {}", usual, name, period.preperiod);
    }
    if (expression.size() > kLongestExpression) expression.clear();
  }
  if (subject == Quantity::winner && cells <= kLongestFormula) {
    const auto draw_as_loss = [&](const Integer& heap) {
      return cell(heap) == kDrawn ? kMoverLoses : kMoverWins;
    };
    const std::string draws = Unrolled(subject, name, period, draw_as_loss, budget).whole();
    if (draws != "0" && draws != "1") text += tr(" The game is drawn when {}.", draws);
  }
  return {.kind = "periodic",
          .text = std::move(text),
          .formula = std::move(formula),
          .expression = std::move(expression),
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
  const auto head = cells.first(period.preperiod + period.length);
  return periodic_law(sample.subject, sample.names[0], period, continued(period, {head.begin(), head.end()}),
                      sample.budget);
}

std::function<Integer(const Integer&)> continued(Period period, std::vector<std::int64_t> head) {
  return [period, head = std::move(head)](const Integer& heap) {
    const Integer periods = std::max<Integer>(heap - period.preperiod, 0) / period.length;
    return head[saturated_size(heap - periods * period.length)] + periods * period.saltus;
  };
}

}  // namespace nimber
