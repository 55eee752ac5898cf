// JSON written as it is made, since a table or a list of moves can be larger than memory.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/integer_math.hpp"
#include "core/output.hpp"

namespace nimber {

class JsonWriter {
 public:
  explicit JsonWriter(Output& out) : out_(out) {}

  /// Takes '{' or '['.
  JsonWriter& open(char bracket);
  /// Takes '}' or ']'. The outermost one ends the line.
  JsonWriter& close(char bracket);
  JsonWriter& key(std::string_view name);

  JsonWriter& string(std::string_view text);
  /// Throws LimitError past 2^53, where readers of JSON would round it.
  JsonWriter& number(std::int64_t value);
  /// Past 2^53, the digits in a string.
  JsonWriter& number_or_digits(const Integer& value);
  /// The digits in a string, or null.
  JsonWriter& integer(const std::optional<Integer>& value);
  /// One coordinate as a number, and several as a list.
  JsonWriter& coordinates(std::span<const std::int64_t> values);
  JsonWriter& strings(const std::vector<std::string>& texts);
  /// A key with its list, or nothing if the list is empty.
  JsonWriter& list_if_any(std::string_view name, const std::vector<std::string>& lines);
  JsonWriter& notes(const std::vector<std::string>& lines) { return list_if_any("notes", lines); }
  JsonWriter& certainty(bool is_proved) {
    return key("certainty").string(is_proved ? "proved" : "conjectured");
  }
  /// A value that is JSON already.
  JsonWriter& raw(std::string_view text);
  JsonWriter& boolean(bool value) { return raw(value ? "true" : "false"); }
  JsonWriter& null() { return raw("null"); }

  /// Writes an object that is too long to hold back. If `write_members` throws, nothing is written; or, if
  /// some has gone out already, the object is closed with the key "error".
  void whole_object(absl::FunctionRef<void()> write_members);

 private:
  Output& out_;
  std::string closers_;  ///< The closing bracket for each one that is open.
  bool needs_comma_ = false;
};

/// Throws LimitError past 2^53.
void require_exact_in_json(std::int64_t value);

/// An object with one string, such as {"error": "..."}.
void write_keyed_json(std::string_view key, std::string_view text, Output& out);

}  // namespace nimber
