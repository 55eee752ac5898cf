#include "solver/pattern.hpp"

#include "language/compiler.hpp"
#include "language/interpreter.hpp"
#include "laws/expression.hpp"

namespace nimber {
namespace {

constexpr std::size_t kLargestSample = 1 << 21;

std::int64_t winner_code(Cell cell) { return Cell::of(cell.winner()).code; }

/// How many cells there is the time and the memory to fit laws to.
std::size_t cells_in_reach(const Budget& budget) {
  constexpr double kCellsPerSecond = 5e5;
  constexpr std::size_t kBytesPerCell = 64;
  auto cells = static_cast<std::size_t>(
      std::min<double>(kLargestSample, kCellsPerSecond * std::max(budget.seconds_left(), 0.1)));
  while (cells > 64 && !budget.has_room(cells, kBytesPerCell)) cells /= 2;
  return cells;
}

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
      compute(axes() <= 2 ? 8 : 2);
      return true;
    }
    const Integer next_cells = Integer(cells_.size()) * power(2, axes());
    if (next_cells > std::min(most_cells, cells_in_reach(budget_))) return false;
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
    const Budget::Overtime overtime(budget_, Budget::Overtime::kToFinish);
    Patterns patterns{game_, quantity_, side_ - 1};
    const std::vector<std::string> names = game_->notation->vocabulary.coordinates;
    if (quantity_ != Quantity::winner)
      patterns.laws = fit_laws({patterns.subject, names, side_, cells_, budget_});
    std::pmr::vector<std::int64_t> winners(cells_, &budget_);
    for (std::int64_t& cell : winners) cell = winner_code({quantity_, cell});
    const std::string own = patterns.laws.empty() ? "" : patterns.laws[0].expression;
    for (Law& law : fit_laws({Quantity::winner, names, side_, winners, budget_})) {
      if (law.expression.empty() && !own.empty())
        law.expression = bracketed(own) + (quantity_ == Quantity::score ? " < 0" : " == 0");
      // With no other values than 0 and 1, the winner says the value too.
      const bool says_value =
          quantity_ == Quantity::value && !law.expression.empty() && std::ranges::max(cells_) <= 1;
      for (Law& other : patterns.laws) {
        if (says_value && other.subject == quantity_ && other.expression.empty())
          other.expression = fmt::format("0 if {} else 1", as_condition(law.expression));
      }
      patterns.laws.push_back(std::move(law));
    }
    return patterns;
  }

  [[nodiscard]] std::size_t axes() const { return game_->notation->axes(); }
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

Law proved_law(const GamePointer& game, Quantity subject, Period period, const ProvedPeriod& proof,
               const std::function<Integer(const Integer&)>& cell, Budget& budget) {
  const std::string& name = game->notation->vocabulary.coordinates[0];
  const std::string& known = subject == Quantity::value ? proof.value_expression : proof.losing_expression;
  Law law = periodic_law(subject, name, period, cell, budget);
  if (!known.empty()) law.formula = law.expression = fmt::format(fmt::runtime(known), name);
  law.theorem = proof.theorem;
  law.checked_to = proof.checked_to;
  law.facts.insert(law.facts.end(), proof.constants.begin(), proof.constants.end());
  return law;
}

Patterns proved_patterns(const GamePointer& game, bool misere, const ProvedPeriod& proof, Budget& budget) {
  const Budget::Overtime overtime(budget, Budget::Overtime::kToFinish);
  const auto value = [game](const Integer& heap) { return game->values->value({&heap, 1}); };
  const auto winner = [game, misere, value](const Integer& heap) {
    return Cell::of(misere ? game->winners->winner(StateList::of_one(Numbers{heap}), true)
                           : first_if(value(heap) != 0))
        .code;
  };
  if (misere)
    return {game,
            Quantity::winner,
            proof.checked_to,
            {proved_law(game, Quantity::winner, proof, proof, winner, budget)}};
  Patterns patterns{game,
                    Quantity::value,
                    proof.checked_to,
                    {proved_law(game, Quantity::value, proof, proof, value, budget)}};
  // A formula's period can be far too long to walk, and then the formula has the winner too.
  const Period of_winner = proof.losing_expression.empty() ? winner_period(*game, proof, budget)
                                                           : Period{proof.preperiod, proof.length, 0};
  patterns.laws.push_back(proved_law(game, Quantity::winner, of_winner, proof, winner, budget));
  return patterns;
}

/// Computes a table until its period is proved, or a limit is met.
std::optional<ProvedPeriod> seek_proof(const Game& game, bool misere, double seconds) {
  if (misere) return game.winners ? game.winners->misere_period(seconds) : std::nullopt;
  if (game.sequence && has_period_theorem(game.sequence->rule())) return game.sequence->seek_period(seconds);
  return game.period ? std::optional(game.period()) : std::nullopt;
}

/// A theorem on the losing pairs stands in place of what was fitted to them.
void add_pair_theorem(Patterns& patterns, bool misere) {
  const Game& game = *patterns.game;
  const std::optional<PairTheorem> pairs = game.winners ? game.winners->losing_pairs(misere) : std::nullopt;
  if (!pairs) return;
  std::erase_if(patterns.laws, [](const Law& law) { return law.subject == Quantity::winner; });
  patterns.laws.insert(patterns.laws.begin(), pairs_law(game.notation->vocabulary.coordinates, *pairs));
}

/// A law must have seen each part of the rules at work for a while: from the first half of its range on.
/// Gives the reason to doubt that, if there is one.
std::string doubt_about_range(const Game& game, std::size_t checked_to, NumberSpan reach) {
  if (std::ranges::max(reach) <= checked_to) return "";
  std::string idle;
  const std::optional<std::string> limit =
      limit_met_by([&] { idle = game.idle_part(static_cast<std::int64_t>(checked_to / 2), reach); });
  if (limit) return "the check that every rule comes into play went " + *limit;
  return idle.empty()
             ? ""
             : fmt::format("{} hardly comes into play in a table up to {}, if at all", idle, checked_to);
}

void withhold_blind_laws(Patterns& patterns, const std::optional<LawUse>& use, Budget& budget) {
  const Game& game = *patterns.game;
  if (!game.idle_part || patterns.laws.empty()) return;
  const Budget::Overtime overtime(budget, Budget::Overtime::kToWrite);
  const Numbers reach = use ? use->reach : Numbers(game.notation->axes(), power(10, 18));
  std::map<std::size_t, std::string> doubts;
  std::erase_if(patterns.laws, [&](const Law& law) {
    const auto [entry, is_new] = doubts.try_emplace(law.checked_to);
    if (is_new) entry->second = doubt_about_range(game, law.checked_to, reach);
    if (!entry->second.empty()) patterns.idle_part = entry->second;
    return !entry->second.empty();
  });
}

/// Laws are fitted on a sample. Their periods are then held against the rest of a longer table.
Patterns fit_sequence(const GamePointer& game, const ValueTable& values, Budget& budget) {
  GrowingTable table(game, false, budget);
  const std::size_t side =
      std::min({values.size(), kLargestSample / 4, std::bit_floor(cells_in_reach(budget))});
  {
    const Budget::Overtime overtime(budget, Budget::Overtime::kToFinish);
    table.compute(side);
  }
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

std::optional<Trial::Counterexample> first_counterexample(Interpreter& formula, Quantity subject,
                                                          const GrowingTable& table, Budget& budget) {
  std::vector<std::int64_t> at(table.axes());
  for (std::size_t i = 0; i < table.cells().size(); ++i) {
    budget.spend();
    for (std::size_t axis = at.size(), rest = i; axis-- > 0; rest /= table.side())
      at[axis] = static_cast<std::int64_t>(rest % table.side());
    std::int64_t expected = table.cells()[i];
    std::int64_t got = formula.formula_at(at);
    if (subject == Quantity::winner) {
      expected = Cell{table.quantity(), expected}.is_losing() ? 1 : 0;
      got = got != 0 ? 1 : 0;
    }
    if (got != expected) return Trial::Counterexample{at, expected, got};
  }
  return std::nullopt;
}

}  // namespace

Patterns find_patterns(const GamePointer& game, bool misere, Budget& budget,
                       const std::optional<LawUse>& use) {
  const double seconds =
      use ? std::min(1.5, budget.seconds_left() / 4) : (misere ? 0.5 : 0.85) * budget.seconds_left();
  if (const auto proof = seek_proof(*game, misere, seconds))
    return proved_patterns(game, misere, *proof, budget);
  if (!misere && game->sequence && has_period_theorem(game->sequence->rule())) {
    Patterns patterns = fit_sequence(game, game->sequence->table(), budget);
    withhold_blind_laws(patterns, use, budget);
    return patterns;
  }
  // A law counts only on a table that is large, or that took a while to make.
  constexpr std::size_t kConvincing = 1 << 17;
  GrowingTable table(game, misere, budget);
  const auto grow = [&] { return table.axes() <= 2 && table.grow(kLargestSample); };
  for (table.grow(0);;) {
    bool can_grow = true;
    while (can_grow && table.cells().size() < kConvincing && table.last_seconds() < 0.2) can_grow = grow();
    Patterns patterns = table.fit();
    withhold_blind_laws(patterns, use, budget);
    add_pair_theorem(patterns, misere);
    const bool is_enough = patterns.has_law(patterns.subject) || (use && patterns.has_law(use->enough));
    if (is_enough || !can_grow || !grow()) return patterns;
  }
}

std::optional<ProvedPeriod> quick_period(Table& table, Budget& budget) {
  if (table.axes() != 1 || table.quantity() == Quantity::winner) return std::nullopt;
  const Budget::Overtime overtime(budget, Budget::Overtime::kToFinish);
  if (auto proof = seek_proof(table.game(), false, 0.1)) return proof;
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
  while (table.last_seconds() < 1 && table.grow(kLargestSample)) {
    if (subject != Quantity::winner && table.quantity() == Quantity::winner) {
      throw InputError("this table has winners but no values, so only --try-losing applies");
    }
    if (subject != Quantity::winner) trial.subject = table.quantity();
    try {
      trial.counterexample = first_counterexample(program, subject, table, budget);
    } catch (const LimitError&) {
      // A slow formula has still passed on the table before this one.
      if (trial.checked_to == 0 || budget.seconds_left() > 0) throw;
      break;
    }
    if (trial.counterexample) break;
    trial.checked_to = table.side() - 1;
  }
  return trial;
}

}  // namespace nimber
