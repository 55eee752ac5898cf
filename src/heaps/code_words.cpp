#include "heaps/heap_rule.hpp"

#include "core/text.hpp"

namespace nimber {
namespace {

std::string take_in_words(const std::string& amount, Digit digit) {
  std::vector<std::size_t> counts;
  for (std::size_t parts = 0; parts <= Digit::kMostParts; ++parts) {
    if (digit.leaves(parts)) counts.push_back(parts);
  }
  const std::string heaps = fmt::to_string(fmt::join(counts, translated_in("numbers of heaps", " or ")));
  return digit.unequal ? tr("take {} and leave {} heaps (two must differ)", amount, heaps)
                       : tr("take {} and leave {} heaps", amount, heaps);
}

}  // namespace

std::string code_in_words(const HeapRule& rule) {
  std::vector<std::string> ways;
  for (const auto& [least, most, digit] : rule.listed) {
    if (digit.bits != 0)
      ways.push_back(take_in_words(least == most ? show(least) : tr("{} to {}", least, most), digit));
  }
  for (std::size_t i = 0; i < rule.tail.size(); ++i) {
    const std::size_t first = rule.tail_start + i;
    if (rule.tail[i].bits != 0)
      ways.push_back(
          take_in_words(fmt::format("{}, {}, ...", first, first + rule.tail.size()), rule.tail[i]));
  }
  if (ways.empty()) return tr("There is no move.");
  return tr("From one heap, {}.", join_items(ways.size(), translated_in("ways to move", "; or "),
                                             Detail::brief, [&](std::size_t i) { return ways[i]; }));
}

}  // namespace nimber
