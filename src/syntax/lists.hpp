// How users spell a list: separators, brackets, thousands and @FILE.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "core/budget.hpp"
#include "core/integer_math.hpp"
#include "syntax/edge_file.hpp"

namespace nimber {

/// Sentences for the user, each on an input that could have been read in another way.
using Notes = std::vector<std::string>;

enum class Signs : std::uint8_t { none, allowed };

using ItemVisitor = absl::FunctionRef<void(std::string_view)>;

/// Visits the text of each item in a file of numbers. An error that the visitor throws gets the file's line.
void each_item_in(DataFile& file, ItemVisitor visit_item);

/// Reads the lists of one position or game. Their memory stays charged to the Budget while the reader lives.
class ListReader {
 public:
  /// Only the command line may open files.
  ListReader(Budget& budget, bool may_open_files)
      : budget_(budget), memory_(budget), may_open_files_(may_open_files) {}

  /// Visits the items of "1,2,3", "[1, 2, 3]" or "@FILE". An error that `visit` throws gets the file's line.
  void each_item(std::string_view list, ItemVisitor visit);

  Numbers numbers(std::string_view list, Signs signs = Signs::none);

  /// The numbers in the words of a position, which lie in one text: loose ones, lists and files.
  Numbers numbers_in_words(std::span<const std::string_view> words, Signs signs);

  /// From "0-1,1-2" or "@FILE".
  Edges edges(std::string_view list, EdgeColours colours = EdgeColours::none);

  /// Opens the file that follows an "@", if files may be opened. Its notes join this reader's.
  DataFile open(std::string_view spelled, DataFile::Characters characters = DataFile::Characters::plain);

  /// The path without its quotes. Throws InputError unless files may be opened.
  [[nodiscard]] std::string path(std::string_view spelled) const;

  /// Charges for memory that holds what was read.
  void keep(std::size_t bytes) { memory_.add(bytes); }

  /// Says how something was read that could have been meant in another way.
  void note(std::string text);
  [[nodiscard]] const Notes& notes() const { return notes_; }

 private:
  void expect_files_allowed(std::string_view spelled) const;
  void check_thousands(std::span<const std::string_view> words);
  void append_numbers(std::string_view list, Signs signs, Numbers& numbers);

  Budget& budget_;
  Reservation memory_;
  bool may_open_files_;
  Notes notes_;
};

}  // namespace nimber
