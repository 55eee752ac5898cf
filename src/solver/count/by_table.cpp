// Counts by going through every position.
#include "language/run/interpreter.hpp"
#include "solver/count/totals.hpp"
#include "solver/table.hpp"

namespace nimber {

Totals count_by_table(const CountJob& job) {
  const CountRequest& request = job.request;
  Budget& budget = job.budget;
  TableRange range = table_range(0, request.last, request.misere, job.longest);
  // The count has a proof of its own beside this method.
  range.may_prove = false;
  Table table(job.game, range, budget);
  if (job.subject() == Quantity::value && table.quantity() != Quantity::value)
    throw InputError(tr("play can cycle, so the positions have no values to add up in a sum"));
  std::optional<Interpreter> where;
  std::optional<Interpreter> sum;
  if (job.where) where.emplace(job.where, budget);
  if (job.sum) sum.emplace(job.sum, budget);

  TotalsByValue totals;
  Reservation memory(budget);
  const auto add = [&](WordSpan position, std::int64_t value) {
    budget.spend(4);
    if (where && where->value_at(position, *job.where->formulas[0]).number == 0) return;
    const auto [entry, is_new] = totals.try_emplace(value);
    if (is_new) memory.add(4 * sizeof *entry);
    ++entry->second.count;
    if (sum) entry->second.sum += sum->value_at(position, *job.sum->formulas[0]).number;
  };
  if (table.has_lists()) {
    table.each_row([&](StateView state, Cell cell) {
      if (job.subject() == Quantity::value || cell.is_losing())
        add(words_in(state), job.subject() == Quantity::value ? cell.code : 0);
    });
  } else if (job.subject() == Quantity::winner) {
    table.each_losing([&](Coordinates position) { add(position, 0); });
  } else {
    table.each_run([&](Coordinates first, CellRun cells) {
      Words position(first.begin(), first.end());
      for (const Cell cell : cells) {
        if (!cell.is_gap()) add(position, cell.code);
        ++position.back();
      }
    });
  }
  return losses_among(totals, job);
}

}  // namespace nimber
