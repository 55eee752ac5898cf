// What one input of a rule file's problem may be, once the inputs before it are known.
#pragma once

#include "core/dice.hpp"
#include "problems/cases/case.hpp"

namespace nimber {

/// What an item may be. The choices are numbered from `first` to `last`; in a range, each is its own number.
struct Allowed {
  [[nodiscard]] bool empty() const { return first > last; }
  [[nodiscard]] Word at(Word choice) const { return items.empty() ? choice : items[choice]; }
  /// The item's choice, or the nearest one if the item is not allowed.
  [[nodiscard]] Word choice_of(Word item) const;
  [[nodiscard]] bool has(Word item) const { return !empty() && at(choice_of(item)) == item; }
  /// The choice nearest to 0.
  [[nodiscard]] Word simplest() const { return std::clamp<Word>(0, first, std::max(first, last)); }
  /// How many there are, or INT64_MAX.
  [[nodiscard]] Word count() const;
  /// The first and last choice whose magnitude is up to about `size`.
  [[nodiscard]] std::pair<Word, Word> within(Word size) const;

  Word first;
  Word last;
  /// The allowed items in ascending order. Empty for a range.
  Words items{};
};

struct FieldLimits {
  [[nodiscard]] const Allowed& column(std::size_t i) const { return columns[columns.size() == 1 ? 0 : i]; }

  Word fewest_rows = 1;
  Word rows = 1;
  Word shortest = 1;
  Word longest = 1;
  std::vector<Allowed> columns{};
};

/// Changes the rows as little as it takes to meet the limits and the shape. Gives the reason if nothing can.
std::optional<std::string> conform(Rows& rows, const FieldLimits& limits, Shape shape);

/// Drops the targets that repeat, or that would close a cycle. Row i is for the vertex `first` + i.
void conform_targets(Rows& targets, Word first);

// In a tree or a graph, a row is an edge, whose first two numbers are its ends.

/// Keeps the edges that suit the shape, and gives the others new ends. Gives the reason if no such graph
/// exists.
std::optional<std::string> conform_edges(Rows& edges, const Allowed& vertices, Shape shape);

/// Gives the edges random ends: a path, a star or a tree between the two, and then further edges. They still
/// need `conform`.
void scatter_edges(Rows& edges, const Allowed& vertices, Shape shape, Dice& dice);

}  // namespace nimber
