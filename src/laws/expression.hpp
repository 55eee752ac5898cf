// Laws as single expressions of the rule language, written as a person would. An empty one stands for none.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "laws/law.hpp"

namespace nimber {

/// Whether the text has one of the marks outside all brackets and strings.
bool has_outside(std::string_view text, std::initializer_list<std::string_view> marks);

/// In round brackets, unless it is one name, number, call or item.
std::string bracketed(std::string_view expression);
/// In round brackets if it is a choice or has an "or", so that it can follow "and" or come before "if".
std::string as_condition(std::string_view expression);

/// `yes` where a test holds, and `no` where its opposite does.
std::string chosen(Quantity subject, std::string_view test, std::string_view opposite, std::string_view yes,
                   std::string_view no);

/// With another expression in place of a name.
std::string substituted(std::string_view expression, std::string_view name, std::string_view replacement);

/// A name for a loop that is not the given one.
std::string_view counter_beside(std::string_view name);

/// The same beside any number of names.
std::string free_name(std::string wanted, const Vocabulary& variables);

/// As the rule language writes it.
std::string string_literal(WordRow characters);

/// "[1, 2, 3]".
std::string list_text(std::span<const std::int64_t> numbers);

/// "n == 3", "n < 4" or "n in [3, 5]", for numbers that ascend from 0 or more; or the opposite.
std::string among(std::string_view expression, std::span<const std::int64_t> numbers,
                  bool is_negated = false);

/// What an expression must give for a cell: the number, or for a winner 1 if the mover loses and else 0.
inline std::int64_t said_of(Quantity subject, std::int64_t cell) {
  return subject != Quantity::winner ? cell : cell == kMoverLoses ? 1 : 0;
}

/// The expression `usual`, put right at the heaps where it is wrong. `right` has what it must give, from heap
/// 0 on.
std::string with_exceptions(Quantity subject, std::string_view name, std::string_view usual,
                            std::span<const std::int64_t> wrong_at, std::span<const std::int64_t> right);

/// Runs an expression on the start of a table, and gives the coordinates of the cells at which it is wrong.
std::vector<std::vector<std::int64_t>> cells_missed(const Sample& sample, const std::string& expression);

/// For a line: the same with the exceptions that the table shows. Empty if those do not come to an end.
std::string held_to_line(const Sample& sample, const std::string& usual);

/// For winners on a grid: the same with the opposite result at some cells.
std::string with_winner_turned(const std::vector<std::string>& names, std::string_view usual,
                               const std::vector<std::array<std::int64_t, 2>>& cells,
                               absl::FunctionRef<bool(std::int64_t, std::int64_t)> usually_loses);

}  // namespace nimber
