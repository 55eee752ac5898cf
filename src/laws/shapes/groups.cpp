// Where only the remainders of a list's items matter, and not their order, the game is one on a few numbers:
// how many items have each remainder.
#include "laws/shapes/shapes.hpp"

namespace nimber {

std::vector<Seed> seeds_of_groups(const Task& task, std::span<const Example> examples, Budget& budget) {
  constexpr Word kLargestModulus = 6;
  const shapes::Points points(task, examples);
  if (!points.has_lone_list()) return {};
  for (Word modulus = 2; modulus <= kLargestModulus; ++modulus) {
    std::map<Words, Word> answers;
    const auto agrees = [&](const Example& example) {
      budget.spend(16 + example.point.size());
      const shapes::Fields fields = points.fields_in(example.point);
      Words counts(modulus);
      for (const Word item : fields[points.lists[0]]) ++counts[(item % modulus + modulus) % modulus];
      for (const std::size_t i : points.numbers) counts.push_back(fields[i][0]);
      return answers.try_emplace(std::move(counts), example.answer).first->second == example.answer;
    };
    // It says nothing unless most examples have been compared with another.
    if (!std::ranges::all_of(examples, agrees) || 2 * answers.size() > examples.size()) continue;
    std::vector<Seed> seeds;
    for (Word remainder = 0; remainder < modulus; ++remainder)
      seeds.push_back({Formula::of("sum([x__ % {} == {} for x__ in {}])", modulus, remainder,
                                   task.variable(points.lists[0])),
                       1});
    return seeds;
  }
  return {};
}

}  // namespace nimber
