#include "language/form/rule_source.hpp"

#include <filesystem>

#include "core/files.hpp"
#include "core/text.hpp"

namespace nimber {
namespace {

RuleSource read_source(Source input, std::string name, RuleSource::Form form) {
  RuleSource source{std::move(name), read_text(std::move(input), kMaxRuleBytes), form};
  if (source.text.size() > kMaxRuleBytes) {
    throw LimitError(tr("{} is past the limit of 1 MiB for a rule file", printable(source.name)));
  }
  return source;
}

std::size_t character_count(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; }));
}

std::string shown(std::string_view text) {
  std::string line(text);
  std::ranges::replace(line, '\t', ' ');
  return printable(line);
}

}  // namespace

std::string RuleSource::place_of(std::size_t offset) const {
  const std::string_view before = std::string_view(text).substr(0, offset);
  return fmt::format("{}:{}:{}", printable(name), std::ranges::count(before, '\n') + 1,
                     character_count(before.substr(before.rfind('\n') + 1)) + 1);
}

std::string RuleSource::point_at(std::size_t offset, std::string_view message) const {
  constexpr std::size_t kContext = 80;
  const std::string_view before = std::string_view(text).substr(0, offset);
  const std::string_view left = before.substr(before.rfind('\n') + 1);
  const std::string_view right =
      std::string_view(text).substr(offset, std::min(text.find('\n', offset) - offset, kContext));
  const std::string shown_left = shown(left.substr(left.size() - std::min(left.size(), kContext)));
  return fmt::format("{}: {}\n    {}{}\n    {:{}}^", place_of(offset), message, shown_left, shown(right), "",
                     character_count(shown_left));
}

void RuleSource::fail(std::size_t offset, std::string_view message) const {
  throw RuleError(point_at(offset, message));
}

RuleSource read_rule_file(const std::string& path) {
  if (std::error_code error;
      !std::filesystem::exists(path, error) && std::filesystem::exists(path + ".txt", error))
    throw InputError(tr("there is no file {0}, but there is {0}.txt", printable(path)));
  return read_source(file_source(path), path, RuleSource::Form::file);
}

RuleSource rule_text(std::string_view text, std::string name, RuleSource::Form form) {
  return read_source(text_source(text), std::move(name), form);
}

}  // namespace nimber
