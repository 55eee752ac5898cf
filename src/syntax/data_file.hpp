// A file of numbers or edges: its text, the reading that the user chose, and notes on doubtful readings.
#pragma once

#include <absl/functional/function_ref.h>

#include <array>
#include <functional>
#include <memory_resource>
#include <string>
#include <string_view>
#include <vector>

#include "core/budget.hpp"
#include "core/text.hpp"

namespace nimber {

/// What follows "@": a path, perhaps in quotes, and then any choices, each after a colon.
struct FileName {
  /// If a file exists whose own name has a colon, that colon starts no choice.
  explicit FileName(std::string_view spelled);

  static std::string unquoted(std::string_view text);

  /// With the quotes that a position needs, and without the "@".
  [[nodiscard]] std::string spelled() const;

  std::string path;
  std::vector<std::string> choices;
};

class DataFile {
 public:
  using LineVisitor = absl::FunctionRef<void(std::string_view line, std::size_t number)>;

  /// A file of numbers has its full-width characters turned into ASCII. A file of strings keeps them.
  enum class Characters : std::uint8_t { plain, as_they_are };

  /// Throws InputError unless the file is UTF-8.
  DataFile(std::string_view spelled, Characters characters, std::function<void(std::string)> on_note,
           Budget& budget);

  /// Whether the user chose this reading. If so, it is removed from the choices.
  bool takes_choice(std::string_view reading);

  // Which characters the text had when it was read. These let most large files skip most passes.
  [[nodiscard]] bool may_have(std::string_view characters) const;
  [[nodiscard]] bool has_only(std::string_view characters) const;

  /// Blanks out what follows "#", and the lines that open with "%" or "//".
  void remove_comments();

  /// Visits the lines from `first` on that hold more than padding. An error gets the file's name and line.
  void each_line(std::size_t first, LineVisitor visit, bool (*is_padding)(char) = pads_cells) const;

  /// How a position asks for a reading of this file: "@heaps.txt:all".
  [[nodiscard]] std::string with_choice(std::string_view choice) const;

  // Line 0 stands for the whole file.
  void note(std::size_t line, std::string_view message) const;
  [[noreturn]] void fail(std::size_t line, std::string_view message) const;
  [[nodiscard]] std::string place(std::size_t line) const;
  [[nodiscard]] std::size_t line_at(std::size_t offset) const;

  /// Runs the work, and puts the file's name in front of any error.
  auto naming_errors(auto work) const {
    return at_place([&] { return place(0); }, work);
  }

  FileName name;
  std::pmr::string text;
  Budget& budget;

 private:
  static bool pads_cells(char c);
  void record_characters();
  void join_thousands();

  std::function<void(std::string)> on_note_;
  std::array<bool, 256> has_character_{};
};

}  // namespace nimber
