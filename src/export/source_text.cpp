#include "export/source_text.hpp"

#include <absl/strings/str_split.h>

#include "export/helpers.hpp"

namespace nimber::cpp {
namespace {

constexpr std::size_t kWidth = 100;

constexpr std::string_view kReservedWords =
    "alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr "
    "constinit continue decltype default delete do double dynamic_cast else enum errno explicit export "
    "extern false float for friend goto i386 if inline int linux long main mutable namespace new noexcept "
    "not not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires "
    "return short signed sizeof static static_assert static_cast std stderr stdin stdout struct switch "
    "template this thread_local throw true try typedef typeid typename typeof union unix unsigned using "
    "virtual void volatile wchar_t while xor xor_eq Number List Position Game Move Sum Outcome";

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
  const bool may_be_macro =
      stem.size() > 2 && stem[0] <= 'Z' && lower_case(stem.substr(1, 2)) != stem.substr(1, 2);
  if (may_be_macro || mentions(kReservedWords, stem) || is_helper(stem)) stem += '_';
  std::string name = stem;
  const auto has_it = [&](const std::set<std::string>& names) { return names.contains(name); };
  for (int count = 2; must_be_new ? has_it(ever_taken_) : std::ranges::any_of(scopes_, has_it); ++count)
    name = stem + std::to_string(count);
  ever_taken_.insert(name);
  scopes_[depth].insert(name);
  return name;
}

std::string type_name(Type type) {
  constexpr std::array<std::string_view, 4> kNames{"Number", "char", "List", "std::string"};
  return depth_of(type) < 2 ? std::string(kNames[static_cast<std::size_t>(type)])
                            : fmt::format("std::vector<{}>", type_name(item_of(type)));
}

std::string passed_as(Type type) {
  return is_list(type) ? fmt::format("const {}&", type_name(type)) : type_name(type);
}

std::string number_literal(Word number) {
  return number == INT64_MIN ? "LLONG_MIN"
                             : fmt::format("{}{}", number, std::abs(number) > INT32_MAX ? "LL" : "");
}

std::string string_literal(WordRow characters, char mark) {
  std::string text(1, mark);
  for (const char c : text_of(characters)) {
    // Two question marks could open a trigraph.
    if (c == mark || c == '\\' || (c == '?' && text.ends_with('?'))) text += '\\';
    text += c;
  }
  return text + mark;
}

std::string braced_items(WordRow words, Type type) {
  const ListView items(words, type);
  std::string text = "{";
  for (std::size_t i = 0, line = 0; i < items.size(); ++i) {
    const bool is_full = text.size() - line > kWidth * 3 / 4;
    if (is_full) line = text.size();
    if (i > 0) text += is_full ? ",\n    " : ", ";
    const Type item = item_of(type);
    // Braces around two literals would be taken for the ends of one string.
    text += item == Type::number   ? number_literal(items[i][0])
            : item == Type::string ? string_literal(items[i]) + "s"
                                   : type_name(item) + braced_items(items[i], item);
  }
  return text + "}";
}

std::string comment(std::string_view text) {
  std::string all;
  std::string line = "//";
  // A backslash at the end of a line would join the next to it.
  const auto end_line = [&] {
    all += line + (line.ends_with('\\') || line.ends_with("?\?/") ? ".\n" : "\n");
    line = "//";
  };
  for (const absl::string_view word : absl::StrSplit(printable(text), ' ', absl::SkipEmpty())) {
    if (line.size() + word.size() >= kWidth && line.size() > 2) end_line();
    (line += ' ').append(word.data(), word.size());
  }
  end_line();
  return all;
}

}  // namespace nimber::cpp
