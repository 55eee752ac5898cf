#include "language/form/type.hpp"

#include "core/locale.hpp"

namespace nimber {

namespace {

/// For a list of numbers, or of other lists.
std::string plural_name_of(Type type) {
  if (type == Type::list) return std::string(translated_in("type", "lists"));
  if (type == Type::grid) return std::string(translated_in("type", "grids"));
  return tr("lists of {}", plural_name_of(item_of(type)));
}

}  // namespace

Type type_of(FieldKind kind) {
  if (is_text(kind)) return kind == FieldKind::string ? Type::string : Type::grid;
  return kind == FieldKind::number ? Type::number : kind == FieldKind::matrix ? Type::matrix : Type::list;
}

std::string name_of(Type type) {
  if (type == Type::number) return std::string(translated_in("type", "number"));
  if (type == Type::character || type == Type::string) return std::string(translated_in("type", "string"));
  if (type == Type::list) return std::string(translated_in("type", "list"));
  if (type == Type::grid) return std::string(translated_in("type", "grid"));
  if (type == Type::graph) return name_of(Type::matrix);
  if (type == Type::range) return std::string(translated_in("type", "range"));
  return tr("list of {}", plural_name_of(item_of(type)));
}

}  // namespace nimber
