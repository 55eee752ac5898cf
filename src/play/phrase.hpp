// A move as words and numbers, which is how what a person types is held against a label.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/position.hpp"

namespace nimber {

/// How well a typed phrase says a move, from worst to best.
enum class Fit : std::uint8_t { none, start, without_heap, whole };

struct Phrase {
  static Phrase typed(std::string_view text);
  static Phrase of(const Position& position, const PlacedMove& move);

  /// In lower case, and without punctuation.
  static std::vector<std::string> tokens_of(std::string_view text);

  /// For a typed phrase: its words must occur in the move's, and its numbers must be the move's, in order.
  [[nodiscard]] Fit fit_to(const Phrase& move) const;

  struct Reading {
    Label label;
    /// Counted from 1. Empty if the move could be in any state.
    std::optional<Integer> state;
  };

  /// The label that the numbers give in a wording, with or without those that only name a heap.
  [[nodiscard]] std::optional<Reading> read_as(const Wording& wording, bool names_heap) const;

  std::vector<std::string> words;
  std::optional<Integer> part;
  Numbers numbers;
  Numbers numbers_but_heap;
  std::optional<Integer> heap;

 private:
  void add_text(std::string_view text);
  /// The same for a user's own words, which need not spell numbers as nimber does.
  void add_name(std::string_view name);
  void add_number(Integer number);
};

}  // namespace nimber
