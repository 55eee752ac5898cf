// The text of a position, cut into parts and words. Names mean nothing yet.
#pragma once

#include <absl/functional/function_ref.h>

#include <memory_resource>
#include <string>
#include <string_view>
#include <vector>

#include "core/budget.hpp"
#include "core/side.hpp"

namespace nimber {

bool is_rule_file(std::string_view word);

/// Whether the word is a number, a list or a file of them, and not the name of a game.
bool starts_numbers(std::string_view word);

/// NAME=VALUE.
bool is_setting(std::string_view word);

/// A line of a batch file without its comment, and without the quotes and empty cells of a spreadsheet.
std::string_view without_padding(std::string_view line);

class PositionText {
 public:
  using Words = std::pmr::vector<std::string_view>;

  struct Term {
    explicit Term(Budget& budget) : words(&budget) {}

    Words words;
    bool is_subtracted = false;
    /// Its one word is a value, such as {1|0}.
    bool is_value = false;
  };

  /// After the name of a game that `takes_text`, the text is kept verbatim, and only white space ends a word.
  /// For a text without a name, `takes_text` is asked about "rules". With `has_rules`, numbers at the start
  /// are a position of that game, and no value.
  PositionText(std::string_view text, absl::FunctionRef<bool(std::string_view name)> takes_text,
               bool has_rules, Budget& budget);
  PositionText(const PositionText&) = delete;
  PositionText& operator=(const PositionText&) = delete;

  /// At least one, which may have no words.
  std::pmr::vector<Term> parts;
  /// Set if the text opens with "left" or "right".
  std::optional<Side> side;
  /// The first part is verbatim text, with no game's name.
  bool starts_with_text = false;

 private:
  void copy_in(std::string_view text, absl::FunctionRef<bool(std::string_view)> takes_text);
  /// Copies the words up to a sign that joins another part, and gives the rest.
  std::string_view copy_text_words(std::string_view text);
  /// Takes a sign or a value off the text, if it opens with one.
  bool take_sign(std::string_view& rest, Budget& budget);
  bool take_value(std::string_view& rest);
  [[nodiscard]] bool is_verbatim(std::string_view rest) const;

  /// Where each verbatim stretch of `text_` begins and ends.
  std::pmr::vector<std::pair<std::size_t, std::size_t>> verbatim_;
  /// The text, with look-alike characters replaced by ASCII. The words are views of it.
  std::pmr::string text_;
};

}  // namespace nimber
