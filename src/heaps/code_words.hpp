// A take-and-break code, for people who do not read codes.
#pragma once

#include "heaps/heap_rule.hpp"

namespace nimber {

std::string code_in_words(const HeapRule& rule);

}  // namespace nimber
