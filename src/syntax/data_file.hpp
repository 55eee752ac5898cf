// A file of numbers or edges: its text, the reading that the user chose, and notes on any other.
#pragma once

#include <absl/functional/function_ref.h>

#include <array>
#include <functional>
#include <memory_resource>
#include <string>
#include <string_view>
#include <vector>

#include "core/budget.hpp"

namespace nimber {

/// What follows "@": a path, perhaps in quotes, and then any choices, each after a colon.
struct FileName {
  /// A file whose own name has a colon comes first.
  explicit FileName(std::string_view spelled);

  /// With the quotes that a position needs, and without the "@".
  [[nodiscard]] std::string spelled() const;

  std::string path;
  std::vector<std::string> choices;
};

class DataFile {
 public:
  using LineVisitor = absl::FunctionRef<void(std::string_view line, std::size_t number)>;

  /// In numbers, a full-width character is a plain one. In a string it is not.
  enum class Characters : std::uint8_t { plain, as_they_are };

  /// Throws InputError unless the file is UTF-8.
  DataFile(std::string_view spelled, Characters characters, std::function<void(std::string)> on_note,
           Budget& budget);

  /// Whether the user chose this reading. It then no longer counts among the choices.
  bool takes_choice(std::string_view reading);

  // What the text was made of when it was read. Most large files need no more than a pass or two.
  [[nodiscard]] bool may_have(std::string_view characters) const;
  [[nodiscard]] bool has_only(std::string_view characters) const;

  /// Blanks out what follows "#", and the lines that open with "%" or "//".
  void remove_comments();

  /// Visits the lines from this one on that have more than padding. An error gets the file's name and the
  /// line.
  void each_line(std::size_t first, LineVisitor visit, bool (*is_padding)(char) = pads_cells) const;

  /// How a position asks for a reading of this file: "@heaps.txt:all".
  [[nodiscard]] std::string with_choice(std::string_view choice) const;

  // Line 0 stands for the whole file.
  void note(std::size_t line, std::string_view message) const;
  [[noreturn]] void fail(std::size_t line, std::string_view message) const;
  [[nodiscard]] std::string place(std::size_t line) const;

  FileName name;
  std::pmr::string text;
  Budget& budget;

 private:
  static bool pads_cells(char c);
  void list_characters();
  void join_thousands();

  std::function<void(std::string)> on_note_;
  std::array<bool, 256> has_character_{};
};

}  // namespace nimber
