// Plays a few games, to guess a Layout. A wrong guess costs time, but cannot change a result: see table.hpp.
#pragma once

#include <set>

#include "language/fill/layout.hpp"
#include "language/run/interpreter.hpp"

namespace nimber::fill {

class Scout final : private MoveSink {
 public:
  Scout(const ProgramPointer& program, Budget& budget)
      : budget_(budget), interpreter_(program, budget, Listing::outline), arity_(program->arity()) {}

  /// Adds what play from this position shows.
  void explore(WordRow root);
  /// Adds all positions whose numbers are up to `last`.
  void include_up_to(Word last);
  /// Makes the next layouts larger, where play has gone further than was seen.
  void widen() { margin_ *= 4; }

  /// Empty if there is no such order, or the box is too large.
  [[nodiscard]] std::optional<Layout> layout() const;
  /// A guess at how many positions there are, in the box or in an array, for each that play reaches.
  [[nodiscard]] Word sparseness(const std::optional<Layout>& layout = std::nullopt) const;

 private:
  void play(Point at);
  /// Finds the option to play next. False if there is none.
  bool look_at(const Point& position);
  bool move(WordRow state, Word gain) override;
  bool split(const WordStates& states) override;
  bool run(const MoveRun& moves) override;

  [[nodiscard]] std::vector<Point> candidates() const;
  [[nodiscard]] Axis measured(const Point& factors) const;

  Budget& budget_;
  Interpreter interpreter_;
  std::size_t arity_;
  std::vector<Point> roots_;
  std::vector<Point> seen_;
  /// What moves add to a position, each divided by its common factor.
  std::set<Point> directions_;
  /// In eighths of a side.
  Word margin_ = 1;
  /// For each coordinate: the least changes that positions offer, added up, and how many offer one.
  Point gaps_{};
  Point gap_counts_{};

  // Of the game that is being played. It seeks the options that lie furthest in the direction `aim_`, or
  // without one the nearest.
  std::optional<Point> aim_;
  Point at_{};
  std::optional<Point> next_;
  Word merit_ = 0;
  Point least_changes_{};
};

}  // namespace nimber::fill
