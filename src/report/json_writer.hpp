// JSON written as it is made, since a table or a list of moves can be larger than memory.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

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
  /// The digits in a string, or null.
  JsonWriter& integer(const std::optional<Integer>& value);
  /// One coordinate as a number, and several as a list.
  JsonWriter& coordinates(std::span<const std::int64_t> values);
  JsonWriter& boolean(bool value) { return raw(value ? "true" : "false"); }
  JsonWriter& null() { return raw("null"); }

 private:
  JsonWriter& raw(std::string_view text);

  Output& out_;
  int depth_ = 0;
  bool needs_comma_ = false;
};

void require_exact_in_json(std::int64_t value);

/// {"error": "..."}
void write_error_json(std::string_view message, Output& out);

}  // namespace nimber
