#include "syntax/sheet.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

#include "syntax/words.hpp"

namespace nimber {
namespace {

struct WordCounts {
  explicit WordCounts(std::string_view line) {
    each_word(line, [&](ListWord word) {
      ++(word.text.empty() || is_meant_as_number(word.text) ? numbers : names);
    });
  }

  std::size_t numbers = 0;
  std::size_t names = 0;
};

char delimiter_of(std::string_view line) {
  std::string marks;
  const auto add = [&](std::string_view gap) {
    for (const char c : gap) {
      if (marks.find(c) == std::string::npos) marks += c;
    }
  };
  add(each_word(trim(line), [&](ListWord word) { add(word.gap); }));
  for (const char mark : {'\t', ';', ','}) {
    if (marks.find(mark) != std::string::npos) return mark;
  }
  return ' ';
}

bool is_among(std::string_view cell, std::initializer_list<std::string_view> names) {
  return cell.size() < 16 && std::ranges::count(names, lower_case(cell)) > 0;
}

bool is_total(std::string_view cell) {
  return is_among(cell.substr(0, cell.find(':')), {"total", "sum", "grand total", "合计", "总计", "总和"});
}

bool is_summary(std::string_view cell) {
  return is_total(cell) || is_among(cell, {"all", "subtotal", "average", "mean", "median", "min", "max",
                                           "count", "小计", "平均"});
}

/// Each word is one number with a sign or a unit, as in "$5 6kg". A date has several.
bool has_only_amounts(std::string_view line) {
  bool are_amounts = true;
  each_word(line, [&](ListWord word) {
    const std::string_view text = word.text;
    const std::size_t end = text.find_first_not_of("0123456789", text.find_first_of("0123456789"));
    are_amounts =
        are_amounts && has_number(text) && text.find_first_of("0123456789", end) == std::string_view::npos;
  });
  return are_amounts;
}

/// pandas names no index, and numbers the columns that have no names: ",0,1".
bool is_numbered_header(std::span<const std::string_view> cells) {
  for (std::size_t i = 1; i < cells.size(); ++i) {
    if (cells[i] != std::to_string(i - 1)) return false;
  }
  return cells.size() > 1 && cells[0].empty();
}

}  // namespace

Sheet::Sheet(DataFile& file) : file_(file) {
  const std::string_view text = file.text;
  const std::size_t start = text.find_first_not_of(" \n");
  if (file.has_only("0123456789 \t\n,;") && file.name.choices.empty() && start < text.size() &&
      is_digit(text[start])) {
    first_row_ = file.line_at(start);
    return;
  }
  std::string_view last_line;
  file.each_line(1, [&](std::string_view line, std::size_t number) {
    if (std::ranges::all_of(line, separates)) return;
    last_line = line;
    last_row_ = number;
  });
  at_place([&] { return file.place(last_row_); }, [&] { delimiter_ = delimiter_of(last_line); });
  skip_titles(last_line);
  if (first_row_ == 0) file.fail(0, tr("the file holds no plain numbers"));
  const WordCounts last(last_line);
  const bool has_columns = header_.size() > 1 && (first_row_ < last_row_ || header_[0].empty());
  is_table_ = (last.names > 0 && last.numbers > 0) || has_columns || !file.name.choices.empty();
  if (header_.size() > 1 && !is_table_ && has_definite_header())
    file.note(first_row_, tr("all columns of the one row were read; for one of them, write {}",
                             file.with_choice(choice_for(header_.size() - 1))));
}

void Sheet::skip_titles(std::string_view last_line) {
  file_.each_line(1, [&](std::string_view line, std::size_t number) {
    if (first_row_ != 0) return;
    const bool is_numbered = line.size() < 1024 && number < last_row_ && header_.empty() &&
                             delimiter_ != ' ' && is_numbered_header(cells_of(line, false)) &&
                             !cells_of(last_line, true)[0].empty();
    if (!is_numbered && !is_title(line, last_line)) {
      first_row_ = number;
      return;
    }
    const Cells cells = cells_of(line, false);
    const bool is_full = cells.size() == cells_of(last_line, true).size() &&
                         std::ranges::count(cells, "") <= (cells[0].empty() ? 1 : 0);
    const bool follows_header = header_.size() > 1 && has_definite_header();
    if (follows_header && (!is_full || std::ranges::any_of(cells, has_number))) {
      first_row_ = number;  // A row that lacks its number is still a row.
      return;
    }
    if (!is_numbered && is_full && cells.size() > 1) expect_header(cells, cells_of(last_line, true));
    if (!is_numbered && has_only_amounts(line))
      throw InputError(tr("expected whole numbers, found {}; if this line is a title, put # before it",
                          quote(trim(line))));
    if (!is_numbered &&
        (follows_header || ((!is_full || cells.size() == 1) && std::ranges::any_of(line, is_digit))))
      file_.note(number,
                 tr("{} was read as a title; to have it read, leave only its numbers", quote(trim(line))));
    if (is_full) header_ = cells;
  });
}

void Sheet::expect_header(const Cells& cells, const Cells& last) const {
  const bool rows_have_names = !std::ranges::all_of(last, is_meant_as_number);
  const auto is_chosen = [&](std::string_view cell) {
    return std::ranges::count(file_.name.choices, lower_case(cell), [](const std::string& choice) {
             return lower_case(in_plain_characters(choice));
           }) > 0;
  };
  if (!rows_have_names || std::ranges::any_of(cells, is_chosen)) return;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (!is_meant_as_number(last[i]) || !has_number(cells[i])) continue;
    throw InputError(tr("{} is no plain number; if it is the name of its column, write {}", quote(cells[i]),
                        file_.with_choice(cells[i].substr(0, 100))));
  }
}

bool Sheet::is_title(std::string_view line, std::string_view last_line) const {
  const WordCounts words(line);
  if (words.names == 0) return false;
  if (words.numbers == 0) return true;
  const Cells cells = cells_of(line, true);
  const bool is_like_last =
      std::ranges::any_of(cells, is_meant_as_number) && cells.size() == cells_of(last_line, true).size();
  const WordCounts last(last_line);
  if (last.names > 0 && last.numbers > 0) return std::ranges::none_of(cells, is_meant_as_number);
  return words.names >= words.numbers && (delimiter_ == ' ' || !is_like_last);
}

Sheet::Cells Sheet::cells_of(std::string_view line, bool joins_names) const {
  Cells cells;
  const auto add = [&](std::string_view cell) {
    file_.budget.require_room(cells.size(), 4 * sizeof(Cells::value_type));
    cells.push_back(cell);
  };
  if (delimiter_ == ' ') {
    each_word(line, [&](ListWord word) {
      if (!joins_names || cells.empty() || is_meant_as_number(word.text) || is_meant_as_number(cells.back()))
        add(word.text);
    });
    return cells;
  }
  for (std::size_t start = 0, end = 0; start <= line.size(); start = end + 1) {
    const std::size_t first = std::min(line.find_first_not_of(' ', start), line.size());
    const std::size_t quoted = line.substr(first).starts_with('"') ? quoted_length(line.substr(first)) : 0;
    end = std::min(line.find(delimiter_, first + quoted), line.size());
    const std::string_view cell = trim(line.substr(first, end - first));
    add(quoted > 0 && quoted == cell.size() ? trim(cell.substr(1, quoted - 2)) : cell);
  }
  return cells;
}

Sheet::Cells Sheet::cells_of_row(std::string_view line) const {
  Cells cells = cells_of(line, true);
  if (!has_definite_header() || cells.size() <= header_.size() || cells[header_.size()].empty()) return cells;
  throw InputError(tr("the header has {}, but this row has {}; write numbers without commas",
                      counted(header_.size(), "{} cell", "{} cells"), cells.size()));
}

std::vector<Sheet::Column> Sheet::survey_columns() const {
  std::vector<Column> columns;
  std::size_t row = 0;
  std::vector<std::size_t> first_indices;
  file_.each_line(first_row_, [&](std::string_view line, std::size_t /*number*/) {
    const Cells cells = cells_of_row(line);
    columns.resize(std::max(columns.size(), cells.size()));
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (i == first_indices.size()) first_indices.push_back(cells[i] == "1" ? 1 : 0);
      columns[i].has_numbers =
          columns[i].has_numbers || (is_meant_as_number(cells[i]) && std::ranges::any_of(cells[i], is_digit));
      columns[i].has_amounts = columns[i].has_amounts && has_number(cells[i]);
      columns[i].counts_rows = columns[i].counts_rows && cells[i] == std::to_string(first_indices[i] + row);
    }
    ++row;
  });
  return columns;
}

std::string Sheet::choice_for(std::size_t column) const {
  const bool is_named = column < header_.size() && !header_[column].empty() &&
                        !is_digit(header_[column][0]) &&
                        header_[column].find('"') == std::string_view::npos &&
                        std::ranges::count(header_, header_[column]) == 1;
  return is_named ? std::string(header_[column].substr(0, 100)) : std::to_string(column + 1);
}

std::vector<std::size_t> Sheet::chosen_columns(std::size_t count) const {
  std::vector<std::size_t> chosen;
  for (const std::string& choice : file_.name.choices) {
    std::size_t number = 0;
    const auto named = std::ranges::find(header_, lower_case(in_plain_characters(choice)), lower_case);
    const char* const end = choice.data() + choice.size();
    if (std::from_chars(choice.data(), end, number).ptr == end && number > 0) {
      chosen.push_back(number - 1);
    } else if (named != header_.end() && !choice.empty()) {
      chosen.push_back(static_cast<std::size_t>(named - header_.begin()));
    } else {
      const std::string names =
          join_items(header_.size(), ", ", Detail::brief, [&](std::size_t i) { return quote(header_[i]); });
      file_.fail(0,
                 names.empty()
                     ? tr("there is no column {}; after the file's name may stand a column's number from 1, "
                          "\"all\", \"counted\" or \"thousands\"",
                          quote(choice))
                     : tr("there is no column {}; after the file's name may stand a column's number from 1 "
                          "or name ({}), \"all\", \"counted\" or \"thousands\"",
                          quote(choice), names));
    }
  }
  if (chosen.size() != count)
    file_.fail(0, tr("choose {}, not {}", counted(count, "{} column", "{} columns"), chosen.size()));
  return chosen;
}

std::vector<std::size_t> Sheet::columns_of_ends() const {
  const auto column_among = [&](std::initializer_list<std::string_view> names) -> std::size_t {
    return std::ranges::find_if(header_, [&](std::string_view name) { return is_among(name, names); }) -
           header_.begin();
  };
  const std::size_t source = column_among({"source", "from", "src"});
  const std::size_t target = column_among({"target", "to", "dst"});
  if (source == header_.size() || target == header_.size()) return {};
  return {source, target};
}

std::vector<std::size_t> Sheet::columns_of_numbers(std::size_t count) const {
  if (std::vector<std::size_t> ends = columns_of_ends(); ends.size() == count) return ends;
  const std::vector<Column> columns = survey_columns();
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns[i].has_numbers) found.push_back(i);
  }
  if (!found.empty() && found[0] == 0 && !header_.empty() && header_[0].empty()) {
    file_.note(0,
               count == 1
                   ? tr("the first column has no name, and was left out as an index; for it alone, write {}",
                        file_.with_choice("1"))
                   : tr("the first column has no name, and was left out as an index"));
    found.erase(found.begin());
  }
  if (found.size() < count)
    file_.fail(
        0, tr("expected {} of numbers, found {}", counted(count, "{} column", "{} columns"), found.size()));
  if (found.size() > count) {
    const std::string names = join_items(found.size(), ", ", Detail::brief,
                                         [&](std::size_t i) { return printable(choice_for(found[i])); });
    const std::string pick = count == 1 ? file_.with_choice(choice_for(found.back()))
                                        : file_.with_choice(tr("FROM")) + ":" + tr("TO");
    file_.fail(
        0,
        count == 1
            ? tr("several columns hold numbers ({}); choose as in {}, or read them all, row by row, with {}",
                 names, pick, file_.with_choice("all"))
            : tr("several columns hold numbers ({}); choose as in {}", names, pick));
  }
  if (count == 1 && first_row_ < last_row_ && columns[found[0]].counts_rows &&
      std::ranges::count(columns, true, &Column::has_amounts) > 1)
    file_.fail(0, tr("column {} counts the rows, and the others hold no plain numbers; to read it all the "
                     "same, write {}",
                     found[0] + 1, file_.with_choice(choice_for(found[0]))));
  if (count == 1 && (first_row_ == last_row_ ? header_.empty() : columns[found[0]].counts_rows)) {
    file_.note(0, tr("only column {} was read, as the others hold no plain numbers; to say so, write {}",
                     found[0] + 1, file_.with_choice(choice_for(found[0]))));
  }
  return found;
}

void Sheet::each_row(std::size_t count,
                     absl::FunctionRef<void(std::span<const std::string_view>)> visit) const {
  const bool is_chosen = !file_.name.choices.empty();
  const std::vector<std::size_t> columns = is_chosen ? chosen_columns(count) : columns_of_numbers(count);
  Cells found(count);
  bool is_noted = false;
  std::optional<std::pair<std::size_t, bool>> first_shape;
  file_.each_line(first_row_, [&](std::string_view line, std::size_t number) {
    const Cells cells = cells_of_row(line);
    if (number == last_row_ && number > first_row_ && std::ranges::any_of(cells, is_total))
      return file_.note(number,
                        tr("this row was left out as a total; to have it read, give it another name"));
    if (const auto summary = std::ranges::find_if(cells, is_summary);
        summary != cells.end() && number > first_row_)
      throw InputError(
          tr("{} may be a summary of other rows; put # before it if so, and else give it another name",
             quote(*summary)));
    const std::pair shape(cells.size(), !cells.empty() && cells[0].empty());
    if (!first_shape) first_shape = shape;
    if (!is_noted && (shape != first_shape || std::ranges::any_of(cells, is_summary))) {
      is_noted = true;
      file_.note(
          number,
          tr("{} was read as a row like the others; if a line is a heading or a summary, put # before it",
             quote(trim(line))));
    }
    for (std::size_t i = 0; i < count; ++i) {
      found[i] = columns[i] < cells.size() ? cells[columns[i]] : "";
      if (found[i].empty()) throw InputError(tr("a number is missing in column {}", columns[i] + 1));
    }
    visit(found);
  });
}

}  // namespace nimber
