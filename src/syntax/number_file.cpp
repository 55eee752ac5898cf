// A list of numbers in a file. Where it could be read in two ways, it gets a note or is refused.
#include "syntax/lists.hpp"

#include <algorithm>
#include <charconv>

#include "syntax/sheet.hpp"
#include "syntax/words.hpp"

namespace nimber {
namespace {

/// Overwrites a part of the text with spaces. Its line ends stay, so that lines keep their numbers.
void blank(DataFile& file, std::string_view part) {
  const std::span characters(&file.text[static_cast<std::size_t>(part.data() - file.text.data())],
                             part.size());
  std::ranges::replace_if(characters, [](char c) { return c != '\n'; }, ' ');
}

/// Leaves only the list of `a = [3, 4]` or `array([3, 4], dtype=int32)`, if no other number stands beside it.
void remove_code_around_list(DataFile& file) {
  if (!file.may_have("([{")) return;
  const std::string_view text = file.text;
  const std::size_t end = text.find_first_of(")]}");
  const std::size_t start = end == std::string_view::npos ? end : text.find_last_of("([{", end);
  if (start == std::string_view::npos || !has_number(text.substr(start, end - start))) return;
  if (has_number(text.substr(0, start)) || has_number(text.substr(end))) return;
  // A title such as "Prices (2024)" is no code.
  if (text[start] == '(' && text.substr(0, start).ends_with(' ') &&
      text.substr(0, start).find('=') == std::string_view::npos)
    return;
  blank(file, text.substr(0, start));
  blank(file, text.substr(end + 1));
}

/// R opens each line with its index, as in "[1] 3 4" or "[1,] 3 4", and heads a matrix with "[,1] [,2]".
void remove_r_indices(DataFile& file) {
  if (!file.may_have("]")) return;
  std::size_t first = 0;
  file.each_line(1, [&](std::string_view line, std::size_t number) {
    line = trim(line);
    if (line.starts_with("[,1]")) return blank(file, line);
    if (first == 0 && !line.starts_with("[1] ") && !line.starts_with("[1,] ")) return;
    const std::size_t end = line.find_first_not_of("0123456789,", 1);
    if (line[0] != '[' || end == std::string_view::npos || line[end] != ']') return;
    if (const std::string_view rest = trim(line.substr(end + 1)); rest.empty() || opens_list(rest[0])) return;
    if (first == 0)
      file.note(first = number, tr("{} was read as R's mark of a place; to have it read, remove its brackets",
                                   quote(line.substr(0, end + 1))));
    blank(file, line.substr(0, end + 1));
  });
}

/// How the numbers would look if a comma, or a space, were a thousands mark rather than a separator.
class DigitGrouping {
 public:
  explicit DigitGrouping(char mark) : mark_(mark) {}

  void add(ListWord word, bool opens_line, std::size_t line) {
    const bool is_quoted = word.text.begin() != word.gap.end();
    const bool is_joined = !opens_line && !is_quoted && word.gap.size() == 1 && word.gap[0] == mark_;
    if (!is_joined) {
      ++numbers;
      groups_ = 1;
      first_group_ = word.text;
      are_thousands = are_thousands && word.text.size() <= 4;
      return;
    }
    most_groups = std::max(most_groups, ++groups_);
    const bool is_group = word.text.size() == 3 && opens_with_three_digits(word.text);
    are_thousands = are_thousands && is_group && first_group_.size() <= 3 && !first_group_.starts_with('0');
    const bool is_padded = is_zero_padded(word.text);
    if (first_line == 0 || (is_padded && !has_padded_group) ||
        (first_group_.size() < 3 && !has_short_first_group && !has_padded_group)) {
      first_line = line;
      example = {first_group_.begin(), word.text.end()};
    }
    has_padded_group = has_padded_group || is_padded;
    has_short_first_group = has_short_first_group || first_group_.size() < 3;
  }

  std::size_t numbers = 0;
  std::size_t most_groups = 1;
  bool are_thousands = true;
  bool has_padded_group = false;
  bool has_short_first_group = false;
  /// The joined number that best shows the doubt, and its line.
  std::string_view example;
  std::size_t first_line = 0;

 private:
  char mark_;
  std::size_t groups_ = 0;
  std::string_view first_group_;
};

/// The shape of a file that has nothing but numbers.
struct FileLayout {
  FileLayout(const DataFile& file, std::size_t first_row) {
    file.each_line(first_row,
                   [&](std::string_view line, std::size_t number) { add_row(line, number, file); });
  }

  void add_row(std::string_view line, std::size_t number, const DataFile& file) {
    const auto has = [&](char c) {
      return file.may_have({&c, 1}) && trim(line).find(c) != std::string_view::npos;
    };
    const char delimiter = has('\t') && !has(',') && !has(';') ? '\t' : ',';
    std::size_t width = 0;
    each_word(line, [&](ListWord word) {
      file.budget.spend();
      const auto marks = static_cast<std::size_t>(
          std::ranges::count_if(word.gap, [&](char c) { return c == delimiter || c == ';'; }));
      if (width == 0) open_row(word, marks, number);
      if ((word.text.empty() || (width > 0 && marks > 1)) && empty_cell_line == 0) empty_cell_line = number;
      has_cell_marks =
          has_cell_marks ||
          (width > 0 && std::ranges::any_of(word.gap, [](char c) { return c == ';' || c == '\t'; }));
      commas.add(word, width == 0, number);
      spaces.add(word, width == 0, number);
      ++width;
    });
    if (width == 0) return;
    if (rows++ == 0) first_width = width;
    items += width;
    widest = std::max(widest, width);
    narrowest = std::min(narrowest, width);
  }

  void open_row(ListWord word, std::size_t empty_cells, std::size_t number) {
    if (rows == 0) {
      first = word.text;
      first_line = number;
      indent = empty_cells;
    }
    if (empty_cells != indent && empty_cell_line == 0)
      empty_cell_line = indent > empty_cells ? first_line : number;
    if (rows == 0) std::from_chars(first.begin(), first.end(), first_index);
    counts_rows = counts_rows && word.text == std::to_string(first_index + rows);
  }

  [[nodiscard]] bool opens_with_count() const { return items > 1 && first == std::to_string(items - 1); }

  /// Whether the first column is an index.
  /// A b-file may start at any index, but two rows alone may well open with 7 and 8 by chance.
  [[nodiscard]] bool has_index() const {
    return counts_rows && (first_index <= 1 || (rows > 2 && widest == 2));
  }

  std::string_view first;
  std::uint64_t first_index = 0;
  std::size_t first_line = 0;
  std::size_t first_width = 0;
  std::size_t rows = 0;
  std::size_t items = 0;
  std::size_t widest = 0;
  std::size_t narrowest = SIZE_MAX;
  /// The empty cells before the first row's numbers.
  std::size_t indent = 0;
  std::size_t empty_cell_line = 0;
  bool counts_rows = true;
  bool has_cell_marks = false;
  DigitGrouping commas{','};
  DigitGrouping spaces{' '};
};

void refuse_empty_cells(const FileLayout& layout, const DataFile& file) {
  // A column may stand anywhere on a sheet, but a row that starts late has lost its first number.
  const std::size_t line = layout.empty_cell_line == 0 && layout.indent > 0 && layout.rows == 1
                               ? layout.first_line
                               : layout.empty_cell_line;
  if (line != 0)
    file.fail(
        line,
        tr("a cell is empty, so a number may be missing; write 0 there, or pass over empty cells with {}",
           file.with_choice("all")));
  if (layout.indent > 0 && layout.widest > 1)
    file.note(layout.first_line,
              tr("the empty cells that open each row were passed over; write 0 there to have them read"));
}

/// Refuses or notes what may be thousands marks. Returns whether it left a note.
bool check_thousands(const DigitGrouping& grouping, const DataFile& file) {
  if (grouping.most_groups == 1 || !grouping.are_thousands) return false;
  const bool is_likely = grouping.has_padded_group || (grouping.has_short_first_group &&
                                                       grouping.numbers > 1 && grouping.most_groups == 2);
  if (is_likely) {
    file.fail(grouping.first_line,
              tr("{} could be one number with a thousands mark, or two; write {} for the first "
                 "reading, or {} for the second",
                 quote(grouping.example), file.with_choice("thousands"), file.with_choice("all")));
  }
  if (!grouping.has_short_first_group && grouping.numbers == 1) return false;
  file.note(grouping.first_line, tr("{} was read as several numbers; if it has a thousands mark, write {}",
                                    quote(grouping.example), file.with_choice("thousands")));
  return true;
}

/// Refuses or notes a layout whose numbers may not all be meant as items.
void check_layout(const FileLayout& layout, const DataFile& file) {
  const DigitGrouping& commas = layout.commas;
  if (check_thousands(commas, file) || check_thousands(layout.spaces, file)) return;
  const bool may_be_decimals = commas.most_groups == 2 && commas.numbers > 1;
  if (commas.has_padded_group || (may_be_decimals && layout.has_cell_marks)) {
    file.fail(
        commas.first_line,
        tr("{} seems to have a decimal comma or a thousands mark, but numbers are whole and have neither; "
           "if every comma parts two numbers, write {}",
           quote(commas.example), file.with_choice("all")));
  }
  const bool is_grid = layout.rows > 1 && layout.narrowest == layout.widest && layout.widest > 1;
  if (is_grid && layout.has_index()) {
    file.fail(0, tr("the first column counts the rows, and may be an index; write {} for the second column "
                    "alone, or {} for every number",
                    file.with_choice("2"), file.with_choice("all")));
  }
  if (is_grid && layout.widest == 2) {
    file.note(0, tr("all {} columns were read, row by row; for the second alone, write {}", layout.widest,
                    file.with_choice("2")));
  } else if (layout.opens_with_count()) {
    file.note(layout.first_line, tr("{} was read as an item; if it is the count of the others, write {}",
                                    layout.first, file.with_choice("counted")));
  } else if (layout.first_width <= 3 && layout.first_width < layout.widest) {
    file.note(
        layout.first_line,
        tr("this short line was read as items, like the rest; if it holds counts or other settings, put # "
           "before it"));
  } else if (may_be_decimals) {
    file.note(commas.first_line,
              tr("{} was read as two numbers; numbers are whole, and have no decimal comma",
                 quote(commas.example)));
  }
}

/// Whether a word is safe to skip. To skip "5kg" or "..." would lose a number.
bool is_plain_name(std::string_view word) {
  return !is_meant_as_number(word) && !is_digit(word[0]) && word[0] != '.' &&
         (is_letter(word[0]) || std::ranges::none_of(word, is_digit));
}

/// Checks the layout, and returns whether the first number counts the others.
bool detect_leading_count(const FileLayout& layout, bool is_counted, const DataFile& file) {
  refuse_empty_cells(layout, file);
  if (is_counted && layout.first != std::to_string(layout.items - 1))
    file.fail(layout.first_line, tr("the count is {}, but {} follow", quote(layout.first), layout.items - 1));
  if (is_counted) return true;
  if (layout.opens_with_count() && layout.first_width == 1 && layout.widest > 1) {
    file.note(layout.first_line,
              tr("{} was read as the count of the numbers below it; to have it read as one of them, write {}",
                 layout.first, file.with_choice("all")));
    return true;
  }
  check_layout(layout, file);
  return false;
}

}  // namespace

void each_item_in(DataFile& file, ItemVisitor visit_item) {
  const bool has_points = file.may_have(".");
  const auto visit = [&](std::string_view item) {
    if (!has_points) return visit_item(item);
    const std::string digits = digits_of_whole_float(item);
    visit_item(digits.empty() ? item : digits);
  };
  const bool takes_all = file.takes_choice("all");
  const bool is_counted = file.takes_choice("counted");
  file.remove_comments();
  remove_code_around_list(file);
  remove_r_indices(file);
  const Sheet sheet(file);
  if (sheet.is_table() && !takes_all && !is_counted)
    return sheet.each_row(1, [&](std::span<const std::string_view> cells) { visit(cells[0]); });

  bool skips_count =
      !takes_all && detect_leading_count(FileLayout(file, sheet.first_row()), is_counted, file);
  Brackets brackets;
  const auto pass = [&](std::string_view gap) {
    for (const char c : gap) brackets.pass(c);
  };
  file.each_line(sheet.first_row(), [&](std::string_view line, std::size_t /*number*/) {
    pass(each_word(line, [&](ListWord word) {
      file.budget.spend();
      pass(word.gap);
      const bool is_skipped =
          takes_all && (word.text.empty() || (sheet.is_table() && is_plain_name(word.text)));
      if (!std::exchange(skips_count, false) && !is_skipped) visit(word.text);
    }));
  });
  file.naming_errors([&] { brackets.expect_all_closed(); });
}

}  // namespace nimber
