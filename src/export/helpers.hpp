// The functions of the rule language in plain C++17, of which a solution gets those that it calls.
#pragma once

#include <set>
#include <string>

namespace nimber::cpp {

bool is_helper(std::string_view name);

/// The definitions of the helpers that the text calls, directly or not.
std::string helpers_for(std::string_view text, bool is_wide);

/// The #include lines and type names that the text needs.
std::string preamble_for(std::string_view text, bool is_wide);

/// The text without its comments and the contents of its strings.
std::string code_of(std::string_view text);

/// Whether the name stands in the text as a word of its own.
bool mentions(std::string_view text, std::string_view name);

}  // namespace nimber::cpp
