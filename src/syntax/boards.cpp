#include "syntax/boards.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <bit>

#include "core/text.hpp"
#include "syntax/characters.hpp"
#include "syntax/numbers.hpp"

namespace nimber {
namespace {

bool opens_with_digit(std::string_view word) { return !word.empty() && is_digit(word[0]); }

bool is_bare_row(std::string_view word) {
  return !opens_with_digit(word) && word.find_first_of("/|@") == std::string_view::npos;
}

bool separates_cells(char c) { return is_space(c) || c == ',' || c == ';' || c == '"'; }

/// All cells of a row may be separated, as in a spreadsheet. A stray gap is refused: it may mean a cell.
void add_row(std::string_view row, CellLetters cells, Drawing& drawing) {
  constexpr std::string_view kJoinedDots = "\u2026";  // Word processors turn three dots into this.
  constexpr std::string_view kEmptySquare = "\u25A1";
  while (!row.empty() && separates_cells(row.front())) row.remove_prefix(1);
  while (!row.empty() && separates_cells(row.back())) row.remove_suffix(1);
  if (row.empty()) return;
  const auto touch = [](char a, char b) { return !separates_cells(a) && !separates_cells(b); };
  const bool are_cells_spaced = std::ranges::adjacent_find(row, touch) == row.end();
  const std::size_t start = drawing.letters.size();
  const auto length = [&] { return drawing.letters.size() - start; };
  for (++drawing.rows; !row.empty(); row.remove_prefix(1)) {
    if (const char cell = absl::ascii_tolower(row[0]); cells.letters.find(cell) != std::string_view::npos) {
      drawing.letters += cell;
    } else if (row.starts_with(kJoinedDots)) {
      drawing.letters += "...";
      row.remove_prefix(kJoinedDots.size() - 1);
    } else if (row.starts_with(kEmptySquare) && cells.letters.find('.') != std::string_view::npos) {
      drawing.letters += '.';
      row.remove_prefix(kEmptySquare.size() - 1);
    } else if (!are_cells_spaced || !separates_cells(row[0])) {
      const std::string_view letter =
          row.substr(0, std::max(std::countl_one(static_cast<unsigned char>(row[0])), 1));
      throw InputError(tr("row {}, column {}: expected {}, found {}", drawing.rows, length() + 1,
                          translated(cells.meaning), quote(letter)));
    }
  }
  if (drawing.rows == 1) drawing.columns = length();
  if (length() != drawing.columns) {
    throw InputError(tr("row {} has {}, but row 1 has {}; all rows of a board have one length", drawing.rows,
                        counted(length(), "{} cell", "{} cells"), drawing.columns));
  }
}

void add_rows(std::string_view text, CellLetters cells, Drawing& drawing) {
  for (const absl::string_view row :
       absl::StrSplit(absl::string_view(text.data(), text.size()), absl::ByAnyChar("/|")))
    add_row({row.data(), row.size()}, cells, drawing);
}

/// CGSuite writes Clobber("XXO").
std::string_view without_call(std::string_view word) {
  const bool is_call = word.size() >= 4 && word.starts_with("(\"") && word.ends_with("\")");
  return is_call && !opens_with_digit(word.substr(2)) ? word.substr(1, word.size() - 2) : word;
}

/// A contest's input opens with the numbers of rows and columns.
std::optional<std::array<Integer, 2>> size_in_heading(std::string_view line) {
  const std::vector<std::string> sides =
      absl::StrSplit(std::string(line.substr(0, 99)), absl::ByAnyChar(" \t,;x\""), absl::SkipEmpty());
  const auto is_number = [](const std::string& side) { return std::ranges::all_of(side, is_digit); };
  if (sides.size() != 2 || !std::ranges::all_of(sides, is_number)) return std::nullopt;
  return std::array{parse_number(sides[0]), parse_number(sides[1])};
}

}  // namespace

std::vector<std::string> board_words(std::span<const std::string_view> words, ListReader& lists) {
  std::vector<std::string> boards;
  for (std::size_t i = 0; i < words.size(); ++i) {
    lists.keep(64 + words[i].size());
    std::string word(without_call(words[i]));
    if (word[0] != '@') word = absl::StrReplaceAll(word, {{"\u00D7", "x"}});
    const std::string_view last = boards.empty() ? std::string_view() : boards.back();
    if (opens_with_digit(last) &&
        (lower_case(last).ends_with('x') || (lower_case(word)[0] == 'x' && !looks_like_board(last)))) {
      boards.back() += word;
    } else if (i > 0 && is_bare_row(words[i - 1]) && is_bare_row(word) &&
               std::string_view(words[i - 1].end(), words[i].begin()).find('\n') != std::string_view::npos) {
      boards.back() += "/" + word;
    } else {
      if (i > 0 && is_bare_row(last) && is_bare_row(word) && last.size() == word.size())
        lists.note(tr(
            "rows with spaces between them were read as boards of their own; one board has \"/\" between its "
            "rows"));
      boards.push_back(std::move(word));
    }
  }
  return boards;
}

bool looks_like_board(std::string_view word) {
  return opens_with_digit(word) ? word.find_first_of("xX") != std::string_view::npos : !opens_list(word[0]);
}

std::optional<std::array<Integer, 2>> read_board_size(std::string_view word) {
  const std::size_t cross = word.find_first_of("xX");
  if (!opens_with_digit(word) || cross == std::string_view::npos) return std::nullopt;
  const auto read = [&] {
    return std::array{parse_number(word.substr(0, cross), translatable("the number of rows")),
                      parse_number(word.substr(cross + 1), translatable("the number of columns"))};
  };
  return at_place([&] { return tr("in {}", quote(word)); }, read);
}

Drawing read_drawing(std::string_view word, CellLetters cells, ListReader& lists) {
  if (word.starts_with('@')) {
    DataFile file = lists.open(word.substr(1));
    return read_drawing(file, cells);
  }
  Drawing drawing;
  at_place([&] { return tr("in {}", quote(word)); }, [&] { add_rows(without_call(word), cells, drawing); });
  if (drawing.rows == 0 && without_call(word) != "\"\"")
    throw InputError(tr("expected a board such as {}, found {}", translated(cells.forms), quote(word)));
  return drawing;
}

Drawing read_drawing(DataFile& file, CellLetters cells) {
  if (!file.name.choices.empty())
    file.fail(0, tr("a board has one reading, so nothing may follow its file's name"));
  Drawing drawing{.letters = std::pmr::string(&file.budget)};
  std::optional<std::array<Integer, 2>> promised;
  std::size_t last_line = 0;
  file.each_line(1, [&](std::string_view line, std::size_t number) {
    if (drawing.rows == 0 && !promised && (promised = size_in_heading(line))) return;
    if (std::exchange(last_line, number) + 1 < number && drawing.rows > 0)
      file.note(0, tr("blank lines were passed over, and all rows read as one board"));
    add_rows(line, cells, drawing);
  });
  if (drawing.rows == 0) file.fail(0, tr("the file has no board"));
  if (promised && promised != std::array<Integer, 2>{drawing.rows, drawing.columns}) {
    file.fail(
        0, tr("its first line promises {}x{}, but the board has {} of {}", (*promised)[0], (*promised)[1],
              counted(drawing.rows, "{} row", "{} rows"), counted(drawing.columns, "{} cell", "{} cells")));
  }
  return drawing;
}

}  // namespace nimber
