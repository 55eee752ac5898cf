#include "report/position_fields.hpp"

#include "model/field_notation.hpp"

namespace nimber {
namespace {

void write_field_json(WordSpan field, FieldKind kind, JsonWriter& json) {
  if (kind == FieldKind::number) return void(json.number(field[0]));
  if (kind == FieldKind::string) return void(json.string(text_of(field)));
  json.open('[');
  if (has_rows(kind)) {
    for (std::size_t i = 0; i < rows_of(field).size(); ++i) {
      const WordRow row = rows_of(field)[i];
      write_field_json({row.data(), row.size()},
                       kind == FieldKind::grid ? FieldKind::string : FieldKind::list, json);
    }
  } else {
    for (const Word item : field) json.number(item);
  }
  json.close(']');
}

}  // namespace

std::string cell_text(const Table& table, Cell cell) {
  if (has_words(cell.quantity)) return table.words()[cell.code];
  return cell.quantity == Quantity::winner ? std::string(name_of(cell.winner())) : std::to_string(cell.code);
}

std::string place_in_words(NumberSpan place, const Vocabulary& names) {
  return fmt::format("{} = {}", fmt::join(names.coordinates, ", "),
                     !are_all_numbers(names.kinds)
                         ? printable(write_fields(place, names.kinds, Detail::brief))
                         : fmt::format("{}", fmt::join(place, ", ")));
}

void write_large_place(NumberSpan place, const Vocabulary& names, JsonWriter& json) {
  if (std::ranges::any_of(names.kinds, is_text) || std::ranges::count(names.kinds, FieldKind::matrix) > 0)
    return write_place(words_in(place), names, json);
  std::vector<FieldKind> kinds = names.kinds;
  kinds.resize(names.coordinates.size(), FieldKind::number);
  const auto fields = fields_of(place, kinds);
  if (kinds.size() > 1) json.open('[');
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    if (kinds[i] != FieldKind::number) json.open('[');
    for (const Integer& number : fields[i]) json.number_or_digits(number);
    if (kinds[i] != FieldKind::number) json.close(']');
  }
  if (kinds.size() > 1) json.close(']');
}

void write_place(WordSpan place, const Vocabulary& names, JsonWriter& json) {
  const std::vector<FieldKind>& kinds = names.kinds;
  if (are_all_numbers(kinds)) return void(json.coordinates(place));
  const auto fields = fields_of(place, kinds);
  if (kinds.size() > 1) json.open('[');
  for (std::size_t i = 0; i < kinds.size(); ++i) write_field_json(fields[i], kinds[i], json);
  if (kinds.size() > 1) json.close(']');
}

void write_mover(std::optional<Side> mover, JsonWriter& json) {
  if (mover) json.key("mover").string(lower_case(name_of(*mover)));
}

}  // namespace nimber
