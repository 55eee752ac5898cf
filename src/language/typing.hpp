// Finds the operation that a name stands for, from the types of its operands.
#pragma once

#include <optional>
#include <vector>

#include "language/program.hpp"

namespace nimber {

struct Overload {
  Op op;
  /// What each operand must be converted to.
  std::vector<Type> operands;
  Type result;
};

/// A character passes for a string, and [] for any list. If `is_loose`, a string passes for a character too.
bool converts(const Node& node, Type wanted, bool is_loose = false);

/// The one type that all can be converted to, if there is one.
std::optional<Type> common_type(std::span<const Node* const> nodes);

std::optional<Overload> resolve_overload(std::string_view name, std::span<const Node* const> operands);

/// The error for operands that fit no overload. `spelled` is the name as it was written.
std::string why_no_overload(std::string_view name, std::string_view spelled,
                            std::span<const Node* const> operands);

}  // namespace nimber
