#include "model/move_tally.hpp"

namespace nimber {

void MoveTally::list(Move move) {
  if (!wants_more()) return;
  std::size_t bytes = kBytesPerMove;
  const auto charge = [&](NumberSpan numbers) {
    for (const Integer& number : numbers) bytes += sizeof number + boxed_bytes(number);
  };
  charge(move.label.numbers);
  std::ranges::for_each(move.after, charge);
  budget_.spend(bytes / 64);
  memory_.add(bytes);
  listed_.push_back({place_, std::move(move)});
}

void MoveTally::list_first(PlacedMove move) {
  std::erase(listed_, move);
  listed_.push_front(std::move(move));
  if (listed_.size() > max_moves_) listed_.pop_back();
}

}  // namespace nimber
