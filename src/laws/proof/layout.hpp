// Positions as points: a fixed number of natural numbers, which automata can read.
#pragma once

#include "laws/automata/automaton.hpp"
#include "model/notation.hpp"

namespace nimber::automata {

/// A list has an axis for each item that it may have, which is 0 past its end. If its length can vary, an
/// axis before the items says how many are missing.
class Layout {
 public:
  struct Lengths {
    friend auto operator<=>(const Lengths&, const Lengths&) = default;

    std::size_t shortest = 1;
    std::size_t longest = 1;
  };

  static constexpr std::size_t kMostAxes = 12;

  /// `field_lengths` may be left out if all fields are numbers.
  explicit Layout(Vocabulary names, std::vector<Lengths> field_lengths = {});

  [[nodiscard]] std::size_t axes() const { return axis_names.size(); }
  [[nodiscard]] bool has_lists() const { return !are_all_numbers(vocabulary.kinds); }
  [[nodiscard]] bool varies(std::size_t field) const {
    return lengths[field].shortest < lengths[field].longest;
  }

  /// Empty if a list is too short or too long for the layout.
  [[nodiscard]] std::optional<Numbers> point_of(StateView state) const;
  [[nodiscard]] State state_at(NumberSpan point) const;
  /// Empty for a point that stands for no state, such as one with an unsorted multiset.
  [[nodiscard]] std::optional<State> state_if_any(NumberSpan point) const;

  // A position and the one after a move lie on alternate tracks, so that what a move leaves alone is cheap.
  // A Grundy value comes after them, as one more axis.
  static Track track(std::size_t axis, bool is_after = false) {
    return static_cast<Track>(2 * axis + (is_after ? 1 : 0));
  }
  [[nodiscard]] Tracks tracks(bool is_after = false) const;
  [[nodiscard]] Track value_track(bool is_after = false) const { return track(axes(), is_after); }
  [[nodiscard]] Track first_spare_track() const { return track(axes() + 1); }

  Vocabulary vocabulary;
  std::vector<Lengths> lengths;
  /// In the rule language.
  std::vector<std::string> axis_names;
  /// For each axis, whether it is a number of the position, and not a count of missing items.
  std::vector<bool> is_number;
};

}  // namespace nimber::automata
