#include "report/page/labelled_table.hpp"

#include "model/field_notation.hpp"
#include "report/json_writer.hpp"

namespace nimber {
namespace {

void write_labelled_cell(const Table& table, Cell cell, JsonWriter& json) {
  const bool is_word_cell = has_words(cell.quantity);
  json.string(is_word_cell                        ? table.words()[cell.code]
              : cell.quantity == Quantity::winner ? std::string(name_of(cell.winner()))
                                                  : std::to_string(cell.code));
  json.boolean(!is_word_cell && cell.is_losing()).close(']');
}

}  // namespace

void write_labelled_table_json(Table& table, Output& out) {
  const Vocabulary& names = table.domain().vocabulary();
  JsonWriter json(out);
  json.open('{').key("to").number(table.range().to).list_if_any("names", names.coordinates);
  json.key("quantity").string(table.quantity() == Quantity::form ? "form" : name_of(table.quantity()));
  json.key("rows").open('[');
  if (table.has_lists()) {
    table.each_row([&](StateView state, Cell cell) {
      json.open('[');
      const FieldKind* kind = names.kinds.data();
      for (const NumberSpan field : fields_of(state, names.kinds))
        json.string(write_fields(field, {kind++, 1}, Detail::full));
      write_labelled_cell(table, cell, json);
    });
  } else {
    table.each_run([&](Coordinates first, CellRun cells) {
      Words at(first.begin(), first.end());
      for (const Cell cell : cells) {
        if (!cell.is_gap()) {
          json.open('[');
          for (const Word coordinate : at) json.string(std::to_string(coordinate));
          write_labelled_cell(table, cell, json);
        }
        ++at.back();
      }
    });
  }
  json.close(']').close('}');
}

}  // namespace nimber
