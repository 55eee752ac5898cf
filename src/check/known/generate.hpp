// Makes and repairs the inputs of a known problem, all inside its own limits.
#pragma once

#include <cstdint>

#include "check/tests.hpp"
#include "judge/problem.hpp"

namespace nimber {

std::size_t item_count(const Case& one);

/// Repairs a case, and says whether it is then one that the problem's statement allows.
bool make_valid(const Problem& problem, Case& one);

/// Calls `visit(number, its field)` for every field and list item of a case.
template <typename AnyCase, typename Visit>
void each_number(const Layout& layout, AnyCase& one, Visit visit) {
  for (std::size_t i = 0; i < layout.blocks.size(); ++i) {
    const Block& block = layout.blocks[i];
    const Field item = block.list.value_or(List{}).item;
    for (auto& row : one.blocks[i]) {
      for (std::size_t j = 0; j < row.fields.size(); ++j) visit(row.fields[j], block.fields[j]);
      for (auto& number : row.items) visit(number, item);
    }
  }
}

/// In order: all small cases, the game's traps, the limits, random cases, and the largest inputs.
Generator<Input> generate_inputs(const Problem& problem, std::uint64_t seed, JudgeContext& context);

}  // namespace nimber
