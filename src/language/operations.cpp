#include "language/operations.hpp"

#include <algorithm>
#include <vector>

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
  if (type == Type::range) return std::string(translated_in("type", "range"));
  return tr("list of {}", plural_name_of(item_of(type)));
}

std::span<const Operation> operations() {
  // Overloads are tried in this order.
  // clang-format off
  static const std::vector<Operation> kOperations{
      {"+", "nn", Op::add},              {"-", "nn", Op::subtract},         {"*", "nn", Op::multiply},
      {"/", "nn", Op::divide},           {"%", "nn", Op::modulo},           {"**", "nn", Op::power},
      {"<<", "nn", Op::shift_left},      {">>", "nn", Op::shift_right},
      {"&", "nn", Op::bit_and},          {"|", "nn", Op::bit_or},           {"xor", "nn", Op::bit_xor},
      {"==", "TT", Op::equal},           {"!=", "TT", Op::unequal},
      {"<", "TT", Op::less},             {"<=", "TT", Op::at_most},
      {">", "TT", Op::greater},          {">=", "TT", Op::at_least},
      {"in", "eL", Op::in},              {"in", "nr", Op::in},              {"in", "ss", Op::in},
      {"not in", "eL", Op::not_in},      {"not in", "nr", Op::not_in},      {"not in", "ss", Op::not_in},
      {"and", "nn", Op::both},           {"or", "nn", Op::either},          {"not", "n", Op::negation},
      {"if", "nTT", Op::choice, 'T'},    {"..", "nn", Op::range, 'r'},

      {"min", "nn+", Op::min},           {"max", "nn+", Op::max},           {"gcd", "nn+", Op::gcd},
      {"abs", "n", Op::abs},             {"isqrt", "n", Op::isqrt},         {"popcount", "n", Op::popcount},
      {"is_prime", "n", Op::is_prime},   {"nimmul", "nn", Op::nimmul},
      {"divisors", "n", Op::divisors, 'l'},                                 {"factors", "n", Op::factors, 'l'},
      {"digits", "n", Op::digits, 'l'},  {"digits", "nn", Op::digits, 'l'},
      {"ord", "c", Op::ord},             {"chr", "n", Op::chr, 'c'},        {"str", "T", Op::text, 's'},

      {"[", "Ln", Op::item, 'e'},        {"[:]", "Lnn", Op::slice, 'L'},    {"[::]", "Ln", Op::every, 'L'},
      {"+", "LL", Op::join, 'L'},        {"*", "Ln", Op::repeat, 'L'},      {"*", "nL", Op::repeat, 'L'},
      {"len", "L", Op::length},          {"indices", "L", Op::indices, 'l'},
      {"sum", "l", Op::sum},             {"xor", "l", Op::xor_of_items},
      {"any", "l", Op::any},             {"all", "l", Op::all},
      {"min", "L", Op::least_item, 'e'}, {"max", "L", Op::greatest_item, 'e'},
      {"count", "Le", Op::count},        {"count", "ss", Op::count_text},
      {"leading", "Le", Op::leading},    {"differences", "l", Op::differences, 'l'},
      {"runs", "L", Op::runs, 'l'},      {"runs", "Le", Op::runs_of, 'l'},
      {"sorted", "L", Op::sorted, 'L'},  {"set", "L", Op::distinct, 'L'},   {"reversed", "L", Op::reversed, 'L'},
      {"replace", "Lne", Op::replace, 'L'},                                 {"remove", "Ln", Op::remove, 'L'},
      {"replace", "sns", Op::replace_text, 's'},                            {"replace", "Gnnf", Op::replace_cell, 'L'},
      {"subsets", "Ln", Op::subsets, 'P'},                                  {"subsets", "L", Op::all_subsets, 'P'},

      {"cells", "G", Op::cells, 'm'},                 {"cells", "Gf", Op::cells_with, 'm'},
      {"neighbours", "Gnn", Op::near_cells, 'm'},     {"neighbours", "mn", Op::near_vertices, 'l'},
      {"components", "Gf", Op::grid_parts, 'P'},      {"components", "ml", Op::graph_parts, 'm'},
      {"mirrored", "G", Op::mirrored, 'L'},           {"transposed", "G", Op::transposed, 'L'},
      {"turned", "G", Op::turned, 'L'},
  };
  // clang-format on
  return kOperations;
}

std::string_view name_of(Op op) {
  // The only operations without a spelling are conversions to and from strings.
  const auto found = std::ranges::find(operations(), op, &Operation::op);
  return found == operations().end() ? "str" : found->name;
}

}  // namespace nimber
