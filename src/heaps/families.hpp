// The endless subtraction sets that have a name.
#pragma once

#include "heaps/heap_rule.hpp"

namespace nimber {

/// Throws InputError for a name that is no family's.
HeapRule family_rule(const std::string& family);

}  // namespace nimber
