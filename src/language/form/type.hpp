// The types of the rule language.
#pragma once

#include <cstdint>
#include <string>

#include "model/fields.hpp"

namespace nimber {

struct Type {
  /// A range and a graph are never items of a list. A graph is the index of a list of edges.
  enum class Base : std::uint8_t { number, character, range, graph };

  // A string is a list of characters, and a grid a list of strings.
  static const Type number, character, list, string, matrix, grid, range, graph;

  friend auto operator<=>(const Type&, const Type&) = default;

  Base base = Base::number;
  /// How many lists lie within one another.
  std::uint8_t depth = 0;
};

inline constexpr Type Type::number{Base::number, 0};
inline constexpr Type Type::character{Base::character, 0};
inline constexpr Type Type::list{Base::number, 1};
inline constexpr Type Type::string{Base::character, 1};
inline constexpr Type Type::matrix{Base::number, 2};
inline constexpr Type Type::grid{Base::character, 2};
inline constexpr Type Type::range{Base::range, 0};
inline constexpr Type Type::graph{Base::graph, 0};

inline int depth_of(Type type) { return type.depth; }
inline bool is_list(Type type) { return type.depth > 0; }
inline Type list_of(Type item) { return {item.base, static_cast<std::uint8_t>(item.depth + 1)}; }
inline Type item_of(Type list) {
  return is_list(list) ? Type{list.base, static_cast<std::uint8_t>(list.depth - 1)} : Type::number;
}

Type type_of(FieldKind kind);
/// "number", "list of lists".
std::string name_of(Type type);

}  // namespace nimber
