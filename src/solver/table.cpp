#include "solver/table.hpp"

#include "methods/proofs/provers.hpp"
#include "model/field_range.hpp"
#include "planner/tuning.hpp"
#include "solver/periods.hpp"
#include "solver/solve.hpp"

namespace nimber {

TableRange table_range(const Integer& from, const Integer& to, bool misere,
                       const std::optional<Integer>& max_length) {
  if (from > to) throw InputError(tr("the table starts at {}, after its end at {}", from, to));
  if (!is_word(to + 1)) throw LimitError(tr("{} is past the limit of 2^62 - 2 for the end of a table", to));
  return {word(from), word(to), misere,
          max_length ? std::optional(saturated_size(*max_length)) : std::nullopt};
}

std::size_t usual_length(const Vocabulary& vocabulary, const Integer& to) {
  constexpr std::size_t kUsualLength = 3;
  return std::ranges::all_of(vocabulary.kinds, is_text) ? saturated_size(to) : kUsualLength;
}

Table::Table(Domain domain, TableRange range, Budget& budget)
    : domain_(std::move(domain)),
      game_(domain_.game),
      range_(range),
      budget_(budget),
      position_{{{game_, {}}}},
      outcomes_(&budget),
      line_codes_(&budget) {
  if (axes() == 0 && !has_lists()) {
    throw InputError(
        tr("{} has no table, since its positions have no fixed coordinates", domain_.name(Detail::brief)));
  }
  if (range.max_length && !has_lists())
    throw InputError(
        tr("the positions of {} have no list whose length could be limited", domain_.name(Detail::brief)));
  cell_count_ = saturated_size(power(range.to - range.from + 1, axes()));
  if (const std::optional<Show> show = special_cells())
    plan_.goal.quantity = shown_.emplace(*show, *game_, range.misere, budget).quantity();
  if (domain_.line) solve_line();
  if (domain_.line || shown_) return;
  if (range.may_prove && is_searched_rule_file(*game_) && !has_lists() && !range.fills_gaps) {
    search_or_prove();
  } else {
    prepare_plan();
  }
}

void Table::search_or_prove() {
  const automata::Topic topic = range_.needs_only_losses ? automata::Topic{Quantity::winner, range_.misere}
                                                         : table_topic(*game_, range_.misere);
  bool is_ready = false;
  const auto search = [&] {
    prepare_plan();
    return is_ready = true;
  };
  const auto prove = [&] {
    automata::Prover* prover = provable(*game_, budget_).prover;
    const automata::Proof* proof = prover == nullptr ? nullptr : prover->prove(topic);
    if (prover != nullptr) prover->keep_only_proofs();
    if (proof == nullptr) return true;
    game_->search->forget();
    position_.parts[0].game = game_ = cached_proved_game(*proof, *game_, budget_);
    plan_ = plan_for(topic.is_value() ? Ask::value : Ask::winner);
    return is_ready = true;
  };
  // A proof lists losses quickly, but each other cell costs more from it than from a quick search.
  Effort for_proof = tuning::for_proof(tuning::kProofBesideTable, budget_);
  if (!range_.needs_only_losses)
    for_proof.delay += tuning::kCellByProof * std::min<Steps>(cell_count_, for_proof.most);

  Portfolio portfolio(budget_);
  const Method& searching = portfolio.add({{}, search});
  portfolio.add({for_proof, prove});
  portfolio.run([&] { return is_ready ? Wanted::nothing : Wanted::answer; });
  if (!is_ready) throw LimitError(searching.limit.value_or(portfolio.limit().value()));
}

/// For a rule file this does nearly all of the work, since the look for cycles solves every cell.
void Table::prepare_plan() {
  if (game_->search && !has_lists()) game_->search->prepare(range_.to);
  plan_ = plan_for(Ask::value);
  if (plan_.technique == Technique::sum_search) search_.emplace(range_.misere, budget_);
  if (plan_.technique == Technique::quotient) misere_sums_.emplace(budget_);
  if (plan_.technique == Technique::forms) partizan_.emplace(budget_);
  if (plan_.technique != Technique::loopy_values && plan_.technique != Technique::retrograde) return;

  // A cell is no sum, so it needs no generalised value.
  budget_.require_room(cell_count_, 64);
  if (game_->traits().is_partizan || game_->traits().may_split) {
    sum_graph_.emplace(budget_);
    each_state([&](StateView state) { sum_graph_->add(position_of(state)); });
    sum_graph_->solve(range_.misere);
  } else {
    graph_ = game_->graph();
    each_state([&](StateView state) { graph_->add(state); });
    outcomes_ = solve_outcomes(graph_->graph(), range_.misere, budget_);
  }
}

std::optional<Show> Table::special_cells() {
  const Traits& traits = game_->traits();
  if (range_.show == Show::usual) {
    const bool has_forms = traits.is_partizan && traits.quantity == Quantity::value && !range_.misere &&
                           (domain_.line || !can_cycle());
    return has_forms ? std::optional(Show::value) : std::nullopt;
  }
  const bool are_numbers =
      range_.show == Show::numbers || (range_.show == Show::value && !range_.misere && !traits.is_partizan);
  return are_numbers ? std::nullopt : std::optional(range_.show);
}

/// If any cell has only a winner, the table is one of winners.
void Table::solve_line() {
  budget_.require_room(cell_count_, sizeof(Cell) + sizeof(std::int64_t));
  std::pmr::vector<Cell> cells(&budget_);
  cells.reserve(cell_count_);
  Quantity& quantity = plan_.goal.quantity;
  if (!shown_) quantity = range_.misere ? Quantity::winner : game_->traits().quantity;
  const auto find_cell = [&](const Position& position) {
    return shown_ ? shown_->at(position)
                  : cell_of(position,
                            {.misere = range_.misere,
                             .max_moves = 0,
                             .ask = Ask::value,
                             .may_prove = range_.may_prove,
                             .may_induce = false},
                            budget_);
  };
  each_span(range_.from, range_.to, [&](Coordinates first, std::size_t length) {
    for (Words at(first.begin(), first.end()); length > 0; --length, ++at.back()) {
      cells.push_back(domain_.line->cell_at(at, find_cell).value_or(Cell{quantity, Cell::kGap}));
      if (cells.back().quantity == Quantity::winner) quantity = Quantity::winner;
    }
  });
  line_codes_.reserve(cell_count_);
  for (const Cell cell : cells)
    line_codes_.push_back(cell.is_gap() || quantity != Quantity::winner ? cell.code
                                                                        : Cell::of(cell.winner()).code);
}

Plan Table::plan_for(Ask ask) {
  State storage;
  return make_plan(position_of(game_->notation->state_at(Numbers(axes(), range_.from), storage)),
                   {.misere = range_.misere, .ask = ask}, [&] { return can_cycle(); });
}

bool Table::can_cycle() {
  struct Found {};
  try {
    if (game_->cycles) each_state([&](StateView state) { game_->cycles(state) ? throw Found{} : void(); });
    return false;
  } catch (const Found&) {
    return true;
  }
}

bool Table::is_gap(StateView state) const {
  return game_->traits().has_gaps && !range_.fills_gaps && !game_->rules->exists(state);
}

void Table::each_state(absl::FunctionRef<void(StateView)> visit) const {
  const auto unless_gap = [&](StateView state) {
    budget_.spend(state.size());
    if (!is_gap(state)) visit(state);
  };
  if (!has_lists())
    return each_span(range_.from, range_.to,
                     [&](Coordinates first, std::size_t length) { each_state(first, length, unless_gap); });
  const Vocabulary& vocabulary = game_->notation->vocabulary;
  each_state_in({range_.from, range_.to, range_.max_length.value_or(usual_length(vocabulary, range_.to))},
                vocabulary, unless_gap);
}

void Table::each_row(absl::FunctionRef<void(StateView, Cell)> visit) {
  each_state([&](StateView state) { visit(state, {quantity(), code_at(plan_, state)}); });
}

void Table::each_span(Word from, Word to, absl::FunctionRef<void(Coordinates, std::size_t)> visit) const {
  constexpr std::int64_t kLongestRun = 1 << 17;
  budget_.set_goal(axes() == 1 ? translatable("heaps") : translatable("cells"),
                   axes() == 1 ? static_cast<std::size_t>(range_.to) + 1 : cell_count_);
  std::vector<std::int64_t> at(axes(), from);
  for (std::size_t done = axes() == 1 ? static_cast<std::size_t>(from) : 0; at[0] <= to;) {
    // Short runs at first, so that a slow table starts to print early.
    const std::int64_t longest = has_words(quantity()) ? 1
                                 : axes() == 1         ? std::min(kLongestRun, at.back() - from + 1024)
                                                       : kLongestRun;
    const auto length = static_cast<std::size_t>(std::min(longest, to - at.back() + 1));
    visit(at, length);
    budget_.report(axes() == 1 ? translatable("heaps") : translatable("cells"), done += length);
    budget_.spend(length);
    at.back() += static_cast<std::int64_t>(length);
    for (std::size_t axis = axes() - 1; axis > 0 && at[axis] > to; --axis) {
      at[axis] = from;
      ++at[axis - 1];
    }
  }
}

void Table::each_state(Coordinates first, std::size_t count, absl::FunctionRef<void(StateView)> visit) const {
  State at(first.begin(), first.end());
  for (State storage; count > 0; --count, ++at.back()) {
    budget_.spend();
    visit(game_->notation->state_at(at, storage));
  }
}

void Table::walk(Plan plan, Word from, Word to, RunVisitor visit) {
  if (domain_.line) {
    std::span<const std::int64_t> rest = line_codes_;
    return each_span(from, to, [&](Coordinates first, std::size_t length) {
      visit(first, {quantity(), rest.first(length)});
      rest = rest.subspan(length);
    });
  }
  TableTheory* theory = plan.technique == Technique::values ? game_->tables.get() : nullptr;
  // Only a period could save a table that is too long for the memory.
  if (theory != nullptr && limit_met_by([&] { theory->prepare(to); })) {
    look_for_period(*game_, false, SIZE_MAX, tuning::kPeriodForTable, budget_);
    theory->prepare(to);
  }
  std::vector<std::int64_t> codes;
  each_span(from, to, [&](Coordinates first, std::size_t length) {
    codes.resize(length);
    if (theory == nullptr || !theory->fill(first, codes)) {
      auto code = codes.begin();
      each_state(first, length,
                 [&](StateView state) { *code++ = is_gap(state) ? Cell::kGap : code_at(plan, state); });
    }
    visit(first, {plan.goal.quantity, codes});
  });
}

std::int64_t Table::code_at(Plan plan, StateView state) {
  if (shown_) return shown_->at(position_of(state)).code;
  switch (plan.technique) {
    case Technique::values:
      return cell_code(game_->values->value(state));
    case Technique::lone_search:
      return game_->search->evaluate(plan.goal, state).code;
    case Technique::theory:
      return Cell::of(game_->winners->winner(position_of(state).parts[0].states, range_.misere)).code;
    case Technique::sum_search:
      return Cell::of(search_->winner(position_of(state))).code;
    case Technique::quotient:
      return Cell::of(misere_sums_->winner(position_of(state))).code;
    case Technique::forms:
      return Cell::of(first_if(partizan_->wins_first(position_of(state), Side::left))).code;
    default:
      return Cell::of(
                 (graph_ ? outcomes_[graph_->add(state)] : sum_graph_->outcome(position_of(state))).winner)
          .code;
  }
}

const Position& Table::position_of(StateView state) {
  position_.parts[0].states.clear();
  position_.parts[0].states.push_back(state);
  return position_;
}

std::optional<Period> Table::period_in_range() {
  if (domain_.line || shown_ || cell_count_ < tuning::kCellsWorthAPeriod) return std::nullopt;
  std::optional<Period> period =
      look_for_period(*game_, range_.misere, range_.to, tuning::kPeriodForTable, budget_);
  if (period) period->preperiod = std::max<std::size_t>(period->preperiod, range_.from);
  return period && period->preperiod + Integer(2) * period->length <= range_.to ? period : std::nullopt;
}

void Table::each_losing(absl::FunctionRef<void(Coordinates)> visit) {
  if (!domain_.line && game_->tables &&
      game_->tables->each_losing(range_.from, range_.to, range_.misere, visit))
    return;
  const std::optional<Period> period = period_in_range();
  const Word end = period ? static_cast<Word>(period->preperiod + period->length) - 1 : range_.to;
  std::pmr::vector<Word> repeating(&budget_);
  walk(!domain_.line && game_->winners && !shown_ ? plan_for(Ask::winner) : plan_, range_.from, end,
       [&](Coordinates first, CellRun cells) {
         std::vector<std::int64_t> at(first.begin(), first.end());
         for (const Cell cell : cells) {
           if (cell.is_losing()) visit(at);
           // With a saltus, no later value is 0.
           if (cell.is_losing() && period && period->saltus == 0 &&
               std::cmp_greater_equal(at[0], period->preperiod))
             repeating.push_back(at[0]);
           ++at.back();
         }
       });
  while (!repeating.empty()) {
    for (Word& heap : repeating) {
      budget_.spend();
      if ((heap += static_cast<Word>(period->length)) > range_.to) return;
      visit({&heap, 1});
    }
  }
}

TableSummary Table::summary() {
  constexpr std::int64_t kSmall = 1 << 16;
  TableSummary summary{INT64_MIN, {}, decltype(summary.histogram)(&budget_)};
  if (has_lists()) {
    each_row([&](StateView state, Cell cell) {
      ++summary.histogram[cell];
      if (cell.code > summary.largest) summary.largest_at = words_in(state);
      summary.largest = std::max(summary.largest, cell.code);
    });
    return summary;
  }
  std::vector<std::int64_t> small_counts(kSmall);
  std::optional<Period> period = period_in_range();
  if (period && period->saltus != 0) period.reset();
  const Word end = period ? static_cast<Word>(period->preperiod + period->length) - 1 : range_.to;
  walk(plan_, range_.from, end, [&](Coordinates first, CellRun run) {
    const std::span<const std::int64_t> cells = run.codes;
    std::int64_t largest = summary.largest;
    for (const std::int64_t cell : cells) {
      ++(cell >= 0 && cell < kSmall ? small_counts[cell] : summary.histogram[{run.quantity, cell}]);
      largest = std::max(largest, cell);
    }
    if (largest == summary.largest) return;
    summary.largest = largest;
    summary.largest_at.assign(first.begin(), first.end());
    summary.largest_at.back() += std::ranges::find(cells, largest) - cells.begin();
  });
  if (period) {
    // Each heap of the first period stands for those that are whole periods above it.
    walk(plan_, static_cast<Word>(period->preperiod), end, [&](Coordinates first, CellRun run) {
      for (Word heap = first[0]; const Cell cell : run)
        summary.histogram[cell] += (range_.to - heap++) / static_cast<Word>(period->length);
    });
  }
  summary.histogram.erase({quantity(), Cell::kGap});
  for (std::int64_t cell = 0; cell < kSmall; ++cell) {
    if (small_counts[cell] > 0) summary.histogram[{quantity(), cell}] += small_counts[cell];
  }
  return summary;
}

std::pmr::vector<std::int64_t> Table::codes() {
  budget_.require_room(cell_count_, sizeof(std::int64_t));
  std::pmr::vector<std::int64_t> all(&budget_);
  all.reserve(cell_count_);
  each_run(
      [&](Coordinates /*first*/, CellRun run) { all.insert(all.end(), run.codes.begin(), run.codes.end()); });
  return all;
}

}  // namespace nimber
