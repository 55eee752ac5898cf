#include "solver/turns.hpp"

#include <vector>

namespace nimber {

std::size_t take_turns(std::initializer_list<Contender> contenders, Budget& budget) {
  constexpr std::uint64_t kFirstSteps = 100'000;
  std::vector<const Contender*> left;
  for (const Contender& contender : contenders) left.push_back(&contender);
  std::size_t next = 0;
  for (std::uint64_t steps = kFirstSteps; left.size() > 1;) {
    bool is_done = false;
    const bool is_out = limit_met_by([&] {
                          is_done = budget.finishes_within(steps * left[next]->share, left[next]->work);
                        }).has_value();
    if (is_done) return static_cast<std::size_t>(left[next] - contenders.begin());
    budget.poll();
    is_out ? void(left.erase(left.begin() + static_cast<std::ptrdiff_t>(next))) : void(++next);
    if (next < left.size()) continue;
    next = 0;
    steps *= 2;
  }
  left[0]->work();
  return static_cast<std::size_t>(left[0] - contenders.begin());
}

}  // namespace nimber
