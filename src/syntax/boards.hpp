// How users spell a board: by its size, as 4x7, or drawn, as ..#/... or in a file with a row on each line.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "syntax/lists.hpp"

namespace nimber {

/// What a board may be drawn with.
struct CellLetters {
  std::string_view letters;
  // For messages, and `translatable`.
  std::string_view meaning;
  std::string_view forms;
};

constexpr CellLetters kFreeOrFilled{".#", translatable("\".\" for a free cell or \"#\" for a filled one"),
                                    translatable("4x7 or '..#/...'")};

struct Drawing {
  std::size_t rows = 0;
  std::size_t columns = 0;
  /// Row after row.
  std::pmr::string letters;
};

/// Regroups the words of a position into one for each board: it joins "4 x 7", and rows on separate lines.
std::vector<std::string> board_words(std::span<const std::string_view> words, ListReader& lists);

/// False for numbers and lists of them.
bool looks_like_board(std::string_view word);

/// The rows and columns, if the word opens as a size does.
std::optional<std::array<Integer, 2>> read_board_size(std::string_view word);

/// From a word or "@FILE". An error names the row and the column.
Drawing read_drawing(std::string_view word, CellLetters cells, ListReader& lists);
Drawing read_drawing(DataFile& file, CellLetters cells);

}  // namespace nimber
