#include "language/built_ins/table.hpp"

namespace nimber {

std::span<const BuiltIn> built_ins() {
  static const std::vector<BuiltIn> kAll = [] {
    std::vector<BuiltIn> all;
    for (const auto part :
         {built_in_operators, built_ins_of_numbers, built_ins_of_lists, built_ins_making_lists,
          built_ins_of_text, built_ins_of_grids, built_ins_of_graphs})
      std::ranges::copy(part(), std::back_inserter(all));
    return all;
  }();
  return kAll;
}

const BuiltIn* built_in_for(Op op) {
  const auto found = std::ranges::find(built_ins(), op, &BuiltIn::op);
  return found == built_ins().end() ? nullptr : &*found;
}

std::string_view name_of(Op op) { return built_in_for(op)->name; }

}  // namespace nimber
