// What is asked of a position, and what comes back.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/move_tally.hpp"
#include "core/text.hpp"

namespace nimber {

struct Question {
  bool misere = false;
  std::size_t max_moves = 20;
  /// The caller reads nothing but the winner, so the rest may be left out.
  bool winner_only = false;
};

enum class Method : std::uint8_t {
  own_theory,  ///< Game::decide_alone.
  values,      ///< The xor of Grundy values.
  search,      ///< A search over the whole position.
  cycles,      ///< Retrograde analysis.
};

struct Verdict {
  Verdict(const Question& question, Budget& budget) : winning(question.max_moves, budget) {}

  Winner winner = Winner::second;
  Method method = Method::own_theory;
  /// The fitted laws that an unproved verdict rests on, a line for each.
  std::optional<std::string> conjecture;
  std::optional<Integer> value;
  MoveTally winning;
  std::optional<MoveTally> drawing;
  std::optional<std::int64_t> length;
  std::optional<std::int64_t> score;
};

/// The reasons for a verdict, as lines of text.
class Explanation {
 public:
  /// Long lists are cut to about this many lines.
  static constexpr std::size_t kMostRows = 16;

  template <typename... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    text_ += fmt::format(format, std::forward<Arguments>(arguments)...) + '\n';
  }

  /// Calls `row` for the first few of `count` rows, and says how many it left out.
  template <typename Row>
  void rows(std::size_t count, Row row) {
    for (std::size_t i = 0; i < std::min(count, kMostRows); ++i) row(i);
    if (count > kMostRows) line("  ... and {} more", count - kMostRows);
  }

  /// The numbers in binary columns, above a line with a digit for each column: its sum modulo `modulus`.
  void binary_columns(NumberSpan numbers, std::size_t modulus);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

}  // namespace nimber
