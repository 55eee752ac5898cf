// What C++ needs around the code of a solution: names, types, literals, and the functions that it calls.
#pragma once

#include "problems/export/source_text.hpp"

namespace nimber::cpp {

using namespace source;

/// A keyword, a helper, or what may be a macro.
bool is_reserved(std::string_view name);

std::string type_name(Type type);
/// For an operand or a loop's variable: "Number", "const List&".
std::string passed_as(Type type);
std::string number_literal(Word number);
std::string string_literal(WordRow characters, char mark = '"');
/// "{1, 2, 3}", on several lines if it is long.
std::string braced_items(WordRow words, Type type);

/// For nimber's own text: with the standard functions in place of those that only 128 bits need.
std::string narrowed(std::string_view helper_calls);
/// The code after the #include lines, type names and helpers that it needs.
std::string with_helpers(std::string code, bool is_wide);

}  // namespace nimber::cpp
