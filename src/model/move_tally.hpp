// Counts moves of some kind, and keeps the first few.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>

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
  /// In a game with scores: the mover's lead after this move and best play, with the move's own gain.
  std::optional<std::int64_t> lead{};
  friend bool operator==(const PlacedMove&, const PlacedMove&) = default;
};

using PlacedMoves = std::deque<PlacedMove>;

constexpr std::size_t kAllMoves = SIZE_MAX;
constexpr std::size_t kUsualMoves = 20;

class MoveTally {
 public:
  MoveTally(std::size_t max_moves, Budget& budget)
      : max_moves_(max_moves), budget_(budget), memory_(budget) {}

  /// Sets the place of the moves that are listed from now on.
  void set_place(Place place) { place_ = place; }

  [[nodiscard]] std::size_t room() const { return max_moves_ - listed_.size(); }
  [[nodiscard]] bool wants_more() const { return room() > 0; }

  /// Shortens the list now if memory could not hold this many more moves.
  void expect(const Integer& moves) {
    if (moves > kUsualMoves) make_room(std::min(saturated_size(moves), room()), kBytesPerMove);
  }

  /// Counts moves that the caller goes on to list.
  void count(const Integer& moves) {
    expect(moves);
    if (total_) *total_ += moves;
  }
  void give_up_counting() { total_.reset(); }
  void count_again() { total_ = 0; }
  /// A limit, with this message, has ended the search for moves.
  void stop_at(std::string limit);

  /// Keeps a move that was counted, if there is room.
  void list(Move move, std::optional<std::int64_t> lead = std::nullopt);

  void add(Move move, std::optional<std::int64_t> lead = std::nullopt) {
    count(1);
    list(std::move(move), lead);
  }

  /// Counts a move, and builds it only if it will be listed.
  template <std::invocable Make>
  void add(Make make) {
    count(1);
    if (wants_more()) list(make());
  }

  /// Puts a move that was counted at the head of the list.
  void list_first(PlacedMove move);

  [[nodiscard]] const std::optional<Integer>& total() const { return total_; }
  /// The limit that made the list shorter than was asked; empty if none did.
  [[nodiscard]] const std::string& cut_by() const { return cut_by_; }
  [[nodiscard]] const PlacedMoves& listed() const { return listed_; }
  [[nodiscard]] PlacedMoves& listed() { return listed_; }

  /// Lets a theory stop at its first move, and give up counting, if each further one takes a search.
  bool one_is_enough = false;

 private:
  /// Includes the deque's overhead.
  static constexpr std::size_t kBytesPerMove = sizeof(PlacedMove) + 24;

  /// If memory is too short, cuts the list to its usual length, so that other work can go on.
  void make_room(std::size_t count, std::size_t bytes);

  std::size_t max_moves_;
  std::string cut_by_;
  Budget& budget_;
  Reservation memory_;
  Place place_;
  std::optional<Integer> total_ = 0;
  PlacedMoves listed_;
};

}  // namespace nimber
