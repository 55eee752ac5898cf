#include "report/position_fields.hpp"
#include "report/report.hpp"
#include "solver/laws/claim_terms.hpp"

namespace nimber {
namespace {

void write_cell_json(const Table& table, Cell cell, JsonWriter& json) {
  if (cell.is_gap()) return void(json.null());
  if (has_words(cell.quantity)) return void(json.string(table.words()[cell.code]));
  cell.quantity == Quantity::winner ? json.string(name_of(cell.winner())) : json.number(cell.code);
}

void write_rows(Table& table, bool only_losing, JsonWriter& json) {
  json.key(only_losing ? "losing" : "rows").open('[');
  table.each_row([&](StateView state, Cell cell) {
    if (only_losing && !cell.is_losing()) return;
    if (!only_losing) json.open('{').key("position");
    write_place(words_in(state), table.domain().vocabulary(), json);
    if (only_losing) return;
    write_cell_json(table, cell, json.key(name_of(cell.quantity)));
    json.close('}');
  });
  json.close(']');
}

/// One level of lists for each axis.
void write_cells(Table& table, JsonWriter& json) {
  const TableRange& range = table.range();
  json.key("from").number(range.from).key(plural_of(table.quantity()));
  table.each_run([&](Coordinates first, CellRun cells) {
    for (auto at = first.rbegin(); at != first.rend() && *at == range.from; ++at) json.open('[');
    for (const Cell cell : cells) write_cell_json(table, cell, json);
    if (first.back() + std::ssize(cells.codes) <= range.to) return;
    json.close(']');
    for (auto at = first.rbegin() + 1; at != first.rend() && *at == range.to; ++at) json.close(']');
  });
}

void write_summary(Table& table, JsonWriter& json) {
  const TableSummary summary = table.summary();
  if (table.quantity() == Quantity::winner || has_words(table.quantity()) || summary.histogram.empty()) {
    json.key("largest").null().key("largest_at").null();
  } else {
    write_place(summary.largest_at, table.domain().vocabulary(),
                json.key("largest").number(summary.largest).key("largest_at"));
  }
  json.key("histogram").open('{');
  for (const auto& [cell, count] : summary.histogram) json.key(cell_text(table, cell)).number(count);
  json.close('}');
}

}  // namespace

void write_table_json(Table& table, TableView view, const Notes& notes, Output& out) {
  require_exact_in_json(table.range().to);
  JsonWriter json(out);
  json.whole_object([&] {
    if (view == TableView::summary) {
      write_summary(table, json);
    } else if (table.has_lists()) {
      write_rows(table, view == TableView::losing, json);
    } else if (view == TableView::cells) {
      write_cells(table, json);
    } else {
      json.key("losing").open('[');
      table.each_losing([&](Coordinates at) { json.coordinates(at); });
      json.close(']');
    }
    if (!has_words(table.quantity())) write_mover(mover_of(table.domain()), json);
    json.notes(notes);
  });
}

}  // namespace nimber
