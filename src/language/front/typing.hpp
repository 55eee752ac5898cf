// Finds the built-in that a name stands for, from the types of its operands.
#pragma once

#include "language/built_ins/table.hpp"
#include "language/form/program.hpp"
#include "language/front/prelude.hpp"

namespace nimber {

/// An entry of the table, or else a function of the prelude.
struct Overload {
  /// What each operand must be converted to.
  std::vector<Type> operands;
  const BuiltIn* built_in = nullptr;
  Type result{};
  const syntax::Statement* definition = nullptr;
};

/// A character passes for a string, edges for a graph, and [] or [[]] for any list. If `is_loose`, a string
/// passes for a character too.
bool converts(const Node& node, Type wanted, bool is_loose = false);
/// The one type that all can be converted to, if there is one.
std::optional<Type> common_type(std::span<const Node* const> nodes);

bool is_built_in(std::string_view name);
std::optional<Overload> resolve_overload(std::string_view name, std::span<const Node* const> operands);
/// The error for operands that fit no overload. `spelled` is the name as it was written.
std::string why_no_overload(std::string_view name, std::string_view spelled,
                            std::span<const Node* const> operands);

}  // namespace nimber
