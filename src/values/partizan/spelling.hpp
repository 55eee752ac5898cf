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
/// The game with just these options.
std::string write_options(const BySide<FormList>& options, Forms& forms);
/// Into the order in which they are written.
void sort_as_written(FormList& games, Forms& forms);

struct TypedValue {
  Form form;
  /// If it was typed as its options, and the canonical form has others.
  std::optional<BySide<FormList>> options{};
};

/// An error names its column.
TypedValue read_value(std::string_view text, Forms& forms);
/// With a note if it has a part that people often mean otherwise than CGSuite does.
TypedValue read_value(std::string_view text, Forms& forms, std::string& note);

/// Whether a value can open the text, and no game's name or code does.
bool starts_value(std::string_view text);

}  // namespace nimber
