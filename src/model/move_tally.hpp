// Counts moves of some kind, and keeps the first few.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>

#include "core/budget.hpp"
#include "model/move.hpp"

namespace nimber {

/// Which state of which part of a sum.
struct Place {
  std::size_t part = 0;
  std::size_t state = 0;
  friend bool operator==(const Place&, const Place&) = default;
};

struct PlacedMove {
  Place place;
  Move move;
  friend bool operator==(const PlacedMove&, const PlacedMove&) = default;
};

using PlacedMoves = std::deque<PlacedMove>;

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
  void list(Move move);

  void add(Move move) {
    count(1);
    list(std::move(move));
  }

  /// Counts a move, and has it made only if it is to be listed.
  template <std::invocable Make>
  void add(Make make) {
    count(1);
    if (wants_more()) list(make());
  }

  /// Puts a move that was counted at the head of the list.
  void list_first(PlacedMove move);

  [[nodiscard]] const std::optional<Integer>& total() const { return total_; }
  [[nodiscard]] const PlacedMoves& listed() const { return listed_; }
  [[nodiscard]] PlacedMoves& listed() { return listed_; }

 private:
  /// With its share of the blocks that hold it.
  static constexpr std::size_t kBytesPerMove = sizeof(PlacedMove) + 24;

  std::size_t max_moves_;
  Budget& budget_;
  Reservation memory_;
  Place place_;
  std::optional<Integer> total_ = 0;
  PlacedMoves listed_;
};

}  // namespace nimber
