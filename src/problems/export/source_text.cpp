#include "problems/export/source_text.hpp"

#include <absl/strings/str_split.h>

namespace nimber::source {
namespace {

constexpr std::size_t kWidth = 100;

}  // namespace

void Block::add(std::string_view text) {
  const std::vector<std::string> lines = absl::StrSplit(std::string(text), '\n');
  lines_.insert(lines_.end(), lines.begin(), lines.end());
}

void Block::add(const std::string& head, const Block& body) {
  constexpr std::size_t kUsualIndent = 8;
  const bool is_simple =
      body.lines_.size() == 1 && !body.lines_[0].starts_with("for ") && !body.lines_[0].starts_with("if ");
  if (is_simple && head.size() + body.lines_[0].size() + kUsualIndent < kWidth)
    return add(head + " " + body.lines_[0]);
  add_braced(head, body);
}

void Block::add_braced(const std::string& head, const Block& body, std::string_view ending) {
  add(head + " {");
  for (const std::string& line : body.lines_) lines_.push_back(line.empty() ? "" : "  " + line);
  add(fmt::format("}}{}", ending));
}

void Block::add_indented(const std::string& head, const Block& body) {
  add(head + ":");
  for (const std::string& line : body.lines_) lines_.push_back(line.empty() ? "" : "    " + line);
}

std::string Block::text() const {
  std::string all;
  for (const std::string& line : lines_) (all += line) += '\n';
  afford_text(all.size());
  return all;
}

std::string Names::take(std::string_view wanted, std::size_t depth, bool must_be_new) {
  std::string stem(wanted.starts_with('_') ? "v" : "");
  for (const char c : wanted) {
    if (c != '_' || !stem.ends_with('_')) stem += c;
  }
  if (is_reserved_(stem)) stem += '_';
  std::string name = stem;
  const auto has_it = [&](const std::set<std::string>& names) { return names.contains(name); };
  for (int count = 2; must_be_new ? has_it(ever_taken_) : std::ranges::any_of(scopes_, has_it); ++count)
    name = stem + std::to_string(count);
  ever_taken_.insert(name);
  scopes_[depth].insert(name);
  return name;
}

std::string comment(std::string_view text, std::string_view mark) {
  std::string all;
  std::string line(mark);
  // A backslash at the end of a line would join the next to it.
  const auto end_line = [&] {
    all += line + (line.ends_with('\\') || line.ends_with("?\?/") ? ".\n" : "\n");
    line = mark;
  };
  for (const absl::string_view word : absl::StrSplit(printable(text), ' ', absl::SkipEmpty())) {
    if (line.size() + word.size() >= kWidth && line.size() > 2) end_line();
    (line += ' ').append(word.data(), word.size());
  }
  end_line();
  return all;
}

std::string code_of(std::string_view text, std::string_view comment_mark) {
  std::string code;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with(comment_mark)) at = std::min(text.find('\n', at), text.size() - 1);
    const char c = text[at];
    code += c;
    if (c != '"' && c != '\'') continue;
    for (++at; at < text.size() && text[at] != c;) at += text[at] == '\\' ? 2 : 1;
    code += c;
  }
  return code;
}

bool mentions(std::string_view text, std::string_view name) {
  for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !is_word_character(text[at - 1])) &&
        (end == text.size() || !is_word_character(text[end])))
      return true;
  }
  return false;
}

std::string filled(std::string_view call, absl::FunctionRef<std::string(char, std::size_t)> operand) {
  std::string text;
  for (std::size_t at = 0; at < call.size(); ++at) {
    const char mark = call[at];
    const bool is_operand = mark == '$' || mark == '@' || mark == '#';
    text += is_operand ? operand(mark, call[++at] - '0') : mark == '~' ? operand(mark, 0) : std::string{mark};
  }
  return text;
}

bool has_operator(std::string_view call) {
  int depth = 0;
  return std::ranges::any_of(call, [&](char c) {
    depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
    return depth == 0 && c == ' ';
  });
}

Helpers::Helpers(std::span<const Spelling> own, Spelling BuiltIn::* language, std::string_view comment_mark)
    : comment_mark_(comment_mark) {
  const auto add = [&](const Spelling& spelling) {
    if (!spelling.definition.empty())
      definitions_[spelling.call.substr(0, spelling.call.find('('))] = trim(spelling.definition);
  };
  std::ranges::for_each(own, add);
  std::ranges::for_each(built_ins(), add, language);
}

std::vector<std::string_view> Helpers::needed_by(std::string_view text) const {
  std::vector<std::string_view> needed;
  std::set<std::string_view> seen;
  const auto visit = [&](const auto& self, std::string_view caller) -> void {
    const std::string code = code_of(caller, comment_mark_);
    for (const auto& [name, definition] : definitions_) {
      if (seen.contains(name) || !mentions(code, name)) continue;
      seen.insert(name);
      self(self, definition);
      needed.push_back(definition);
    }
  };
  visit(visit, text);
  return needed;
}

}  // namespace nimber::source
