#include "language/built_ins/call.hpp"

namespace nimber {

Word compare_values(WordRow a, WordRow b, Type type) {
  if (depth_of(type) <= 1) return checked::compare(a, b);
  const WordStates first = rows_of(a);
  const WordStates second = rows_of(b);
  for (std::size_t i = 0; i < std::min(first.size(), second.size()); ++i) {
    if (const Word order = compare_values(first[i], second[i], item_of(type)); order != 0) return order;
  }
  return first.size() == second.size() ? 0 : first.size() < second.size() ? -1 : 1;
}

Word Items::order(std::size_t i, std::size_t j) const {
  return compare_values((*this)[i], (*this)[j], item_of(call_.type));
}

void Items::add_stretch(std::size_t from, std::size_t to) const {
  if (is_flat() && from < to) call_.result.add({call_.a.list.data() + from, to - from});
  for (std::size_t i = from; !is_flat() && i < to; ++i) add((*this)[i]);
}

}  // namespace nimber
