#include "report/json_writer.hpp"

#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace nimber {

JsonWriter& JsonWriter::raw(std::string_view text) {
  if (std::exchange(needs_comma_, true)) out_ << ", ";
  out_ << text;
  return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
  raw({&bracket, 1});
  needs_comma_ = false;
  ++depth_;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  out_ << bracket;
  needs_comma_ = --depth_ > 0;
  if (depth_ == 0) out_ << '\n';
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  string(name).out_ << ": ";
  needs_comma_ = false;
  return *this;
}

JsonWriter& JsonWriter::string(std::string_view text) {
  return raw(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

JsonWriter& JsonWriter::number(std::int64_t value) {
  require_exact_in_json(value);
  raw("").out_.number(value);
  return *this;
}

JsonWriter& JsonWriter::integer(const std::optional<Integer>& value) {
  return value ? raw('"' + value->to_string() + '"') : null();
}

JsonWriter& JsonWriter::coordinates(std::span<const std::int64_t> values) {
  if (values.size() == 1) return number(values[0]);
  open('[');
  for (const std::int64_t value : values) number(value);
  return close(']');
}

void require_exact_in_json(std::int64_t value) {
  constexpr std::int64_t kLargest = std::int64_t{1} << 53;
  if (value >= -kLargest && value <= kLargest) return;
  throw LimitError(
      fmt::format("{} is past the limit of 2^53 for a number in JSON; text output has no such limit", value));
}

void write_error_json(std::string_view message, Output& out) {
  JsonWriter(out).open('{').key("error").string(message).close('}');
}

}  // namespace nimber
