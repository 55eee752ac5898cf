#include "report/json_writer.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/text.hpp"

namespace nimber {

constexpr std::int64_t kLargestExact = std::int64_t{1} << 53;

JsonWriter& JsonWriter::raw(std::string_view text) {
  if (std::exchange(needs_comma_, true)) out_ << ", ";
  out_ << text;
  return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
  raw({&bracket, 1});
  needs_comma_ = false;
  closers_ += bracket == '[' ? ']' : '}';
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  out_ << bracket;
  closers_.pop_back();
  needs_comma_ = !closers_.empty();
  if (closers_.empty()) out_ << '\n';
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  string(name).out_ << ": ";
  needs_comma_ = false;
  return *this;
}

JsonWriter& JsonWriter::string(std::string_view text) {
  // Most strings need no escape, and a huge position should not be copied for nothing.
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
    raw("\"").out_ << text << '"';
    return *this;
  }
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

JsonWriter& JsonWriter::number_or_digits(const Integer& value) {
  return magnitude(value) <= kLargestExact ? number(word(value)) : integer(value);
}

JsonWriter& JsonWriter::coordinates(std::span<const std::int64_t> values) {
  if (values.size() == 1) return number(values[0]);
  open('[');
  for (const std::int64_t value : values) number(value);
  return close(']');
}

JsonWriter& JsonWriter::strings(const std::vector<std::string>& texts) {
  open('[');
  for (const std::string& text : texts) string(text);
  return close(']');
}

JsonWriter& JsonWriter::list_if_any(std::string_view name, const std::vector<std::string>& lines) {
  return lines.empty() ? *this : key(name).strings(lines);
}

void JsonWriter::whole_object(absl::FunctionRef<void()> write_members) {
  out_.flush();
  const std::size_t start = out_.bytes_passed_on();
  open('{');
  try {
    write_members();
  } catch (const std::exception& error) {
    if (out_.bytes_passed_on() == start) {
      out_.discard_buffer();
    } else {
      while (closers_.size() > 1) close(closers_.back());
      key("error").string(error.what()).close('}');
    }
    throw;
  }
  close('}');
}

void require_exact_in_json(std::int64_t value) {
  if (value >= -kLargestExact && value <= kLargestExact) return;
  throw LimitError(
      tr("{} is past the limit of 2^53 for a number in JSON; text output has no such limit", value));
}

void write_keyed_json(std::string_view key, std::string_view text, Output& out) {
  JsonWriter(out).open('{').key(key).string(text).close('}');
}

}  // namespace nimber
