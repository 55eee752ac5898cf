// A file as people lay it out: titles and a header, and then either bare numbers or a table with columns.
#pragma once

#include <span>

#include "syntax/data_file.hpp"

namespace nimber {

class Sheet {
 public:
  explicit Sheet(DataFile& file);

  /// Whether columns matter: the rows have names or a header, or the user chose a column.
  [[nodiscard]] bool is_table() const { return is_table_; }
  /// Whether there is a header that cannot be a mere title.
  [[nodiscard]] bool has_definite_header() const { return !header_.empty() && delimiter_ != ' '; }
  [[nodiscard]] std::span<const std::string_view> header() const { return header_; }
  /// The line on which the numbers start.
  [[nodiscard]] std::size_t first_row() const { return first_row_; }

  /// Visits the cells of each row in the columns of numbers. Throws unless there are `count` such columns.
  void each_row(std::size_t count, absl::FunctionRef<void(std::span<const std::string_view>)> visit) const;

 private:
  using Cells = std::vector<std::string_view>;

  struct Column {
    bool has_numbers = false;
    /// Each cell has a number in it, though perhaps among other text.
    bool has_amounts = true;
    bool counts_rows = true;
  };

  void skip_titles(std::string_view last_line);
  /// Throws InputError if the cells could as well be a row with a mistyped number.
  void expect_header(const Cells& cells, const Cells& last) const;
  [[nodiscard]] bool is_title(std::string_view line, std::string_view last_line) const;
  [[nodiscard]] Cells cells_of(std::string_view line, bool joins_names) const;
  [[nodiscard]] Cells cells_of_row(std::string_view line) const;
  [[nodiscard]] std::vector<Column> survey_columns() const;
  [[nodiscard]] std::vector<std::size_t> chosen_columns(std::size_t count) const;
  [[nodiscard]] std::vector<std::size_t> columns_of_numbers(std::size_t count) const;
  [[nodiscard]] std::vector<std::size_t> columns_of_ends() const;
  /// How a user would choose the column: by its name if that is clear, and else by its number.
  [[nodiscard]] std::string choice_for(std::size_t column) const;

  DataFile& file_;
  /// A space stands for any white space.
  char delimiter_ = ' ';
  Cells header_;
  std::size_t first_row_ = 0;
  std::size_t last_row_ = 0;
  bool is_table_ = false;
};

}  // namespace nimber
