// Counts moves of some kind, and keeps the first few.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/budget.hpp"
#include "core/rules.hpp"

namespace nimber {

/// Which component of which part of a sum.
struct Place {
  std::size_t part = 0;
  std::size_t component = 0;
  friend bool operator==(const Place&, const Place&) = default;
};

struct PlacedMove {
  Place place;
  Move move;
  friend bool operator==(const PlacedMove&, const PlacedMove&) = default;
};

constexpr std::size_t kAllMoves = SIZE_MAX;

class MoveTally {
 public:
  MoveTally(std::size_t max_moves, Budget& budget)
      : max_moves_(max_moves), budget_(budget), memory_(budget) {}

  /// Where the moves that follow are made.
  void set_place(Place place) { place_ = place; }

  [[nodiscard]] std::size_t room() const { return max_moves_ - listed_.size(); }
  [[nodiscard]] bool wants_more() const { return room() > 0; }

  /// Counts moves that the caller goes on to list, and refuses at once if the list could not fit.
  void count(const Integer& moves) {
    if (moves > 1) budget_.require_room(std::min(saturated_size(moves), room()), kBytesPerMove);
    if (total_) *total_ += moves;
  }
  void give_up_counting() { total_.reset(); }

  /// Keeps a move that was counted, if there is room.
  void list(Move move) {
    if (!wants_more()) return;
    std::size_t bytes = kBytesPerMove;
    for (const Integer& number : move.after) bytes += sizeof number + boxed_bytes(number);
    budget_.spend(bytes / 64);
    memory_.add(bytes);
    listed_.push_back({place_, std::move(move)});
  }

  void add(Move move) {
    count(1);
    list(std::move(move));
  }

  /// Puts a move that was counted at the head of the list.
  void list_first(PlacedMove move) {
    std::erase(listed_, move);
    listed_.insert(listed_.begin(), std::move(move));
    if (listed_.size() > max_moves_) listed_.pop_back();
  }

  [[nodiscard]] const std::optional<Integer>& total() const { return total_; }
  [[nodiscard]] const std::vector<PlacedMove>& listed() const { return listed_; }
  [[nodiscard]] std::vector<PlacedMove>& listed() { return listed_; }

 private:
  static constexpr std::size_t kBytesPerMove = 3 * sizeof(PlacedMove);

  std::size_t max_moves_;
  Budget& budget_;
  Reservation memory_;
  Place place_;
  std::optional<Integer> total_ = 0;
  std::vector<PlacedMove> listed_;
};

}  // namespace nimber
