#include "report/page/page_json.hpp"

#include "model/field_notation.hpp"
#include "report/position_fields.hpp"

namespace nimber {

void write_labelled_table_json(Table& table, Output& out) {
  const Vocabulary& names = table.domain().vocabulary();
  JsonWriter json(out);
  json.open('{').key("to").number(table.range().to).list_if_any("names", names.coordinates);
  json.key("quantity").string(table.quantity() == Quantity::form ? "form" : name_of(table.quantity()));
  json.key("rows").open('[');
  const auto end_row = [&](Cell cell) {
    json.string(cell_text(table, cell)).boolean(!has_words(cell.quantity) && cell.is_losing()).close(']');
  };
  if (table.has_lists()) {
    table.each_row([&](StateView state, Cell cell) {
      json.open('[');
      const FieldKind* kind = names.kinds.data();
      for (const NumberSpan field : fields_of(state, names.kinds))
        json.string(write_fields(field, {kind++, 1}, Detail::full));
      end_row(cell);
    });
  } else {
    each_cell(table, [&](Coordinates at, Cell cell) {
      json.open('[');
      for (const Word coordinate : at) json.string(std::to_string(coordinate));
      end_row(cell);
    });
  }
  json.close(']').close('}');
}

}  // namespace nimber
