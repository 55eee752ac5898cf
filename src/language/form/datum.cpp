#include "language/form/datum.hpp"

#include "model/field_reader.hpp"

namespace nimber {

std::string spell(Datum value, Type type, Detail detail) {
  if (type == Type::number) return std::to_string(value.number);
  if (type == Type::character || type == Type::string) {
    const std::string text = text_of(type == Type::string ? value.list : WordRow(&value.number, 1));
    return detail == Detail::brief ? quote(text) : in_quotes(text);
  }
  const ListView items(value.list, type);
  const auto item = [&](std::size_t i) { return spell(items.item(i), item_of(type), detail); };
  return "[" + join_items(items.size(), ", ", detail, item) + "]";
}

std::string typed_form(Datum value, Type type) {
  if (type == Type::character) return write_string({&value.number, 1});
  if (type == Type::string) return write_string(value.list);
  if (type == Type::grid) return write_grid(value.list);
  std::string text = spell(value, type, Detail::full);
  std::erase(text, ' ');
  return text;
}

}  // namespace nimber
