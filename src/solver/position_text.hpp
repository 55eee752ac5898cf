// The text of a position, cut into parts and words. Names mean nothing yet.
#pragma once

#include <memory_resource>
#include <string>
#include <string_view>
#include <vector>

#include "core/budget.hpp"

namespace nimber {

bool is_rule_file(std::string_view word);

/// Whether the word is a number, a list or a file of them, and not the name of a game.
bool starts_numbers(std::string_view word);

/// A line of a batch file without its comment, and without the quotes and empty cells of a spreadsheet.
std::string_view without_padding(std::string_view line);

class PositionText {
 public:
  using Words = std::pmr::vector<std::string_view>;

  PositionText(std::string_view text, Budget& budget);
  PositionText(const PositionText&) = delete;
  PositionText& operator=(const PositionText&) = delete;

  /// At least one, which may have no words.
  std::pmr::vector<Words> parts;

 private:
  /// As it would be typed in ASCII. The words lie in it.
  std::pmr::string text_;
};

}  // namespace nimber
