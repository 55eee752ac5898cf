#include "solver/pattern.hpp"

#include "language/compiler.hpp"
#include "language/interpreter.hpp"

namespace nimber {
namespace {

/// A table that was made in time gets its laws, however short the time limit. Its size bounds that work.
constexpr double kSecondsToFit = 60;

constexpr std::size_t kLargestSample = 1 << 21;

std::int64_t winner_code(Cell cell) { return Cell::of(cell.winner()).code; }

/// A game's table from 0 on, which grows by doubling.
class GrowingTable {
 public:
  GrowingTable(GamePointer game, bool misere, Budget& budget)
      : game_(std::move(game)), misere_(misere), budget_(budget), cells_(&budget) {}

  void compute(std::size_t side) {
    const double start = budget_.elapsed();
    Table table(game_, {0, static_cast<std::int64_t>(side) - 1, misere_}, budget_);
    cells_ = table.codes();
    quantity_ = table.quantity();
    side_ = side;
    last_seconds_ = budget_.elapsed() - start;
  }

  /// False if the next size has too many cells or is past a limit. Only the first size may throw.
  bool grow(std::size_t most_cells) {
    if (side_ == 0) {
      compute(game_->notation->axes() <= 2 ? 8 : 2);
      return true;
    }
    if (Integer(cells_.size()) * power(2, game_->notation->axes()) > most_cells) return false;
    try {
      const Budget::Deadline leave_time_to_fit(budget_, 0.6 * budget_.seconds_left());
      compute(2 * side_);
      return true;
    } catch (const LimitError&) {
      return false;
    } catch (const InputError&) {
      // Rules may be written for small positions only, as when they index a list.
      return false;
    }
  }

  [[nodiscard]] Patterns fit() const {
    Patterns patterns{game_, quantity_, side_ - 1};
    const std::vector<std::string> names = game_->notation->vocabulary.coordinates;
    if (quantity_ != Quantity::winner)
      patterns.laws = fit_laws({patterns.subject, names, side_, cells_, budget_});
    std::pmr::vector<std::int64_t> winners(cells_, &budget_);
    for (std::int64_t& cell : winners) cell = winner_code({quantity_, cell});
    std::ranges::move(fit_laws({Quantity::winner, names, side_, winners, budget_}),
                      std::back_inserter(patterns.laws));
    return patterns;
  }

  [[nodiscard]] std::size_t side() const { return side_; }
  [[nodiscard]] std::span<const std::int64_t> cells() const { return cells_; }
  [[nodiscard]] Quantity quantity() const { return quantity_; }
  [[nodiscard]] double last_seconds() const { return last_seconds_; }

 private:
  GamePointer game_;
  bool misere_;
  Budget& budget_;
  std::size_t side_ = 0;
  std::pmr::vector<std::int64_t> cells_;
  Quantity quantity_ = Quantity::value;
  double last_seconds_ = 0;
};

/// The least period of who wins, given that of the values. With a saltus, the losses end.
Period winner_period(const Game& game, Period values, Budget& budget) {
  if (values.saltus != 0) values = {values.preperiod + values.length, 1, 0};
  const auto loses = [&](Integer heap) {
    budget.spend();
    return game.values->value({&heap, 1}) == 0;
  };
  const auto repeats = [&](std::size_t length) {
    std::size_t heap = values.preperiod;
    while (heap < values.preperiod + values.length && loses(heap) == loses(heap + length)) ++heap;
    return heap == values.preperiod + values.length;
  };
  for (std::size_t factor = 2, unfactored = values.length; unfactored > 1; ++factor) {
    if (factor * factor > unfactored) factor = unfactored;
    for (; unfactored % factor == 0; unfactored /= factor) {
      if (repeats(values.length / factor)) values.length /= factor;
    }
  }
  while (values.preperiod > 0 && loses(values.preperiod - 1) == loses(values.preperiod - 1 + values.length))
    --values.preperiod;
  return values;
}

Law proved_law(const GamePointer& game, Quantity subject, Period period, const ProvedPeriod& proof) {
  Law law = periodic_law(
      subject, game->notation->vocabulary.coordinates[0], period, [game, subject](const Integer& heap) {
        const Integer value = game->values->value({&heap, 1});
        return subject == Quantity::value ? value : Integer(value == 0 ? kMoverLoses : kMoverWins);
      });
  law.theorem = proof.theorem;
  law.checked_to = proof.checked_to;
  return law;
}

Patterns proved_patterns(const GamePointer& game, const ProvedPeriod& proof, Budget& budget) {
  Patterns patterns{
      game, Quantity::value, proof.checked_to, {proved_law(game, Quantity::value, proof, proof)}};
  // A formula's period can be far too long to walk.
  if (game->sequence || proof.length <= kLargestSample) {
    const Budget::Extension extension(budget, kSecondsToFit);
    patterns.laws.push_back(proved_law(game, Quantity::winner, winner_period(*game, proof, budget), proof));
  }
  return patterns;
}

/// Computes values until their period is proved, or a limit is met.
std::optional<ProvedPeriod> seek_proof(const Game& game, double seconds, Budget& budget) {
  HeapSequence* sequence = game.sequence.get();
  if (sequence == nullptr || !has_period_theorem(sequence->rule()))
    return game.period ? std::optional(game.period()) : std::nullopt;
  try {
    const Budget::Deadline deadline(budget, seconds);
    while (!sequence->period()) sequence->advance();
  } catch (const LimitError&) {
    if (sequence->table().size() < 2) throw;
  }
  return sequence->period();
}

/// Laws are fitted on a sample. Their periods are then held against the rest of a longer table.
Patterns fit_sequence(const GamePointer& game, const ValueTable& values, Budget& budget) {
  GrowingTable table(game, false, budget);
  std::size_t side = std::min(values.size(), kLargestSample / 4);
  while (side > 64 && !budget.has_room(side, 64)) side /= 2;
  const Budget::Extension extension(budget, kSecondsToFit);
  table.compute(side);
  Patterns patterns = table.fit();
  patterns.checked_to = values.size() - 1;
  for (Law& law : patterns.laws) {
    if (!law.period) continue;
    const auto cell = [&](std::size_t heap) {
      return law.subject == Quantity::value ? values[heap] : winner_code({Quantity::value, values[heap]});
    };
    while (law.checked_to < patterns.checked_to &&
           cell(law.checked_to + 1) == cell(law.checked_to + 1 - law.period->length) + law.period->saltus)
      ++law.checked_to;
  }
  std::erase_if(patterns.laws,
                [&](const Law& law) { return law.period && law.checked_to < patterns.checked_to; });
  return patterns;
}

}  // namespace

Patterns find_patterns(const GamePointer& game, bool misere, Budget& budget, std::optional<Quantity> enough) {
  if (!misere) {
    const double seconds = enough ? std::min(1.5, budget.seconds_left() / 4) : 0.85 * budget.seconds_left();
    if (const auto proof = seek_proof(*game, seconds, budget)) return proved_patterns(game, *proof, budget);
    HeapSequence* sequence = game->sequence.get();
    if (sequence != nullptr && has_period_theorem(sequence->rule()))
      return fit_sequence(game, sequence->table(), budget);
  }
  // A law counts only on a table that is large, or that took a while to make.
  constexpr std::size_t kConvincing = 1 << 17;
  GrowingTable table(game, misere, budget);
  for (bool has_grown = table.grow(0);;
       has_grown = game->notation->axes() <= 2 && table.grow(kLargestSample)) {
    if (has_grown && table.cells().size() < kConvincing && table.last_seconds() < 0.2) continue;
    const Budget::Extension extension(budget, kSecondsToFit);
    Patterns patterns = table.fit();
    const bool has_own = patterns.has_law(patterns.subject);
    if (!has_grown || has_own || (enough && patterns.has_law(*enough))) return patterns;
  }
}

std::optional<ProvedPeriod> quick_period(Table& table, Budget& budget) {
  if (table.axes() != 1 || table.quantity() == Quantity::winner) return std::nullopt;
  const Budget::Extension extension(budget, kSecondsToFit);
  if (auto proof = seek_proof(table.game(), 0.1, budget)) return proof;
  if (table.range().from != 0 || table.cell_count() > kLargestSample / 4) return std::nullopt;
  const auto cells = table.codes();
  std::vector<Law> laws = fit_laws({table.quantity(), {"n"}, cells.size(), cells, budget});
  const std::optional<Period> period = laws.empty() ? std::nullopt : laws[0].period;
  return period ? std::optional(ProvedPeriod{*period, ""}) : std::nullopt;
}

std::optional<Formula> read_formula(const std::optional<std::string>& value,
                                    const std::optional<std::string>& losing) {
  if (value && losing) throw InputError("try one formula at a time: for the value, or for a loss");
  if (value) return Formula{rule_text(*value, "--try-value", RuleSource::Form::formula), Quantity::value};
  if (losing) return Formula{rule_text(*losing, "--try-losing", RuleSource::Form::formula), Quantity::winner};
  return std::nullopt;
}

Trial try_formula(const GamePointer& game, const Formula& formula, bool misere, Budget& budget) {
  const Quantity subject = formula.subject;
  Interpreter program(compile_formula(formula.source, game->notation->vocabulary, budget), budget);
  GrowingTable table(game, misere, budget);
  Trial trial{game, subject};
  std::vector<std::int64_t> at(game->notation->axes());
  while (table.last_seconds() < 1 && table.grow(kLargestSample)) {
    if (subject != Quantity::winner && table.quantity() == Quantity::winner) {
      throw InputError("this table has winners but no values, so only --try-losing applies");
    }
    if (subject != Quantity::winner) trial.subject = table.quantity();
    trial.checked_to = table.side() - 1;
    for (std::size_t i = 0; i < table.cells().size(); ++i) {
      budget.spend();
      for (std::size_t axis = at.size(), rest = i; axis-- > 0; rest /= table.side())
        at[axis] = static_cast<std::int64_t>(rest % table.side());
      std::int64_t expected = table.cells()[i];
      std::int64_t got = program.formula_at(at);
      if (subject == Quantity::winner) {
        expected = Cell{table.quantity(), expected}.is_losing() ? 1 : 0;
        got = got != 0 ? 1 : 0;
      }
      if (got == expected) continue;
      trial.counterexample = {at, expected, got};
      return trial;
    }
  }
  return trial;
}

}  // namespace nimber
