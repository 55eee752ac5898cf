// Values in the spelling of CGSuite: {2|-1/2}, {3||2*|1*}, 3/4, *3, ^*, v3, ^[2], ^<2>, +-1, Tiny(2).
// A number, ups and a star that stand side by side are added.
#pragma once

#include <string>
#include <string_view>

#include "values/partizan/forms.hpp"

namespace nimber {

/// A form is stored with its repeats shared, so its text can be far longer than its memory.
constexpr std::size_t kLongestValue = 1'000'000;

/// Throws LimitError if it would be too long.
std::string write_form(Form game, Forms& forms);
/// Writes the game with exactly these options, without simplifying it.
std::string write_options(const BySide<FormList>& options, Forms& forms);
/// Sorts games into the order in which `write_form` lists options.
void sort_as_written(FormList& games, Forms& forms);

struct TypedValue {
  Form form;
  /// The options as they were typed, if they differ from the canonical ones.
  std::optional<BySide<FormList>> options{};
};

/// An error names its column.
TypedValue read_value(std::string_view text, Forms& forms);
/// Also sets `note` if people often mean something else by the text than CGSuite does.
TypedValue read_value(std::string_view text, Forms& forms, std::string& note);

/// Whether a value can open the text, and no game's name or code does.
bool starts_value(std::string_view text);

}  // namespace nimber
