// How users spell a list: separators, brackets, thousands and @FILE.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <string_view>
#include <utility>

#include "core/budget.hpp"
#include "core/integer_math.hpp"

namespace nimber {

/// Reads the lists of one request. Their memory stays charged to the Budget while the reader lives.
class ListReader {
 public:
  /// Only the command line may open files.
  ListReader(Budget& budget, bool may_open_files)
      : budget_(budget), memory_(budget), may_open_files_(may_open_files) {}

  /// Visits the items of "1,2,3", "[1, 2, 3]" or "@FILE", each with its line in the file, or 0.
  /// An error that `visit` throws gets the file's name and line.
  void each_item(std::string_view list, absl::FunctionRef<void(std::string_view, std::size_t)> visit);

  Numbers numbers(std::string_view list);

  /// The numbers in the words of a position, which lie in one text: loose ones, lists and files.
  Numbers numbers_in_words(std::span<const std::string_view> words);

  /// The ends of each edge in turn, from "0-1,1-2" or from a file with two numbers a line.
  Numbers edges(std::string_view list);

  /// Parses a number and adds it to a list.
  void append(std::string_view number, Numbers& numbers);

  /// The path in "FILE" or FILE, if files may be opened.
  [[nodiscard]] std::string path(std::string_view spelled) const;

 private:
  void append_numbers(std::string_view list, Numbers& numbers);

  Budget& budget_;
  Reservation memory_;
  bool may_open_files_;
};

}  // namespace nimber
