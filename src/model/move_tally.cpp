#include "model/move_tally.hpp"

namespace nimber {

namespace {

std::size_t bytes_outside(const Move& move) {
  std::size_t numbers = move.label.numbers.size();
  for (const State& state : move.after) numbers += state.size();
  return numbers * sizeof(Integer);
}

}  // namespace

void MoveTally::list(Move move, std::optional<std::int64_t> lead) {
  const std::size_t bytes = kBytesPerMove + bytes_outside(move);
  if (wants_more() && listed_.size() >= kUsualMoves) make_room(1, bytes + budget_.memory_limit() / 8);
  if (!wants_more()) return;
  memory_.add(bytes);
  listed_.push_back({place_, std::move(move), lead});
  budget_.spend(bytes / 64);
}

void MoveTally::make_room(std::size_t count, std::size_t bytes) {
  if (max_moves_ <= kUsualMoves || budget_.has_room(count, bytes)) return;
  cut_by_ = limit_met_by([&] { budget_.require_room(count, bytes); }).value_or("");
  if (cut_by_.empty()) return;
  max_moves_ = kUsualMoves;
  listed_.resize(std::min(listed_.size(), max_moves_));
  std::size_t kept = 0;
  for (const PlacedMove& placed : listed_) kept += kBytesPerMove + bytes_outside(placed.move);
  memory_.resize(kept);
}

void MoveTally::stop_at(std::string limit) {
  give_up_counting();
  if (wants_more()) cut_by_ = std::move(limit);
}

void MoveTally::list_first(PlacedMove move) {
  std::erase(listed_, move);
  listed_.push_front(std::move(move));
  if (listed_.size() > max_moves_) listed_.pop_back();
}

}  // namespace nimber
