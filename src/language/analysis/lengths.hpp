// What the `require` lines say of the lengths of lists.
#pragma once

#include "language/form/program.hpp"

namespace nimber {

/// The requirements, taken apart at each "and".
std::vector<const Node*> required_conditions(const Program& rules);

/// The bound that a comparison with a constant puts on the length of the list.
std::optional<std::int64_t> length_bound(const Node& test, const Node* list);

/// For one coordinate. It is 0 for a number, and INT64_MAX where they give no bound.
std::int64_t longest_allowed(const Program& rules, std::size_t field);

}  // namespace nimber
