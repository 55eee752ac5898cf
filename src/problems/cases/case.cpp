#include "problems/cases/case.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

namespace nimber {
namespace {

void write_block(const Rows& rows, const InputField& field, std::string& text) {
  const auto is_line_open = [&] { return !text.empty() && text.back() != '\n'; };
  const auto write = [&](const auto& word) {
    fmt::format_to(std::back_inserter(text), "{}{}", is_line_open() ? " " : "", word);
  };
  if (field.has_lines() && is_line_open()) text += '\n';
  for (const Words& row : rows) {
    if (field.has_line_lengths()) write(row.size());
    field.is_text() ? write(text_of(row)) : void(std::ranges::for_each(row, write));
    if (field.has_lines()) text += '\n';
  }
  if (field.ends_at_zero()) text += "0\n";
  if (field.ends_line && !field.has_lines()) text += '\n';
}

}  // namespace

std::string text_of(const Case& one, const ProblemProgram& layout) {
  std::string text;
  for (std::size_t block = 0; block < one.blocks.size(); ++block) {
    write_block(one.blocks[block], layout.inputs[input_of(block, layout)], text);
    if (block + 1 == layout.shared_inputs && layout.cases == ProblemProgram::Cases::counted)
      text += fmt::format("{}\n", queries_in(one, layout));
  }
  return text;
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines = absl::StrSplit(text, '\n');
  for (std::string& line : lines) absl::StripTrailingAsciiWhitespace(&line);
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

std::string in_a_line(const std::string& text) {
  return quote(fmt::to_string(fmt::join(lines_of(text), " / ")));
}

}  // namespace nimber
