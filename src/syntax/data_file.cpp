#include "syntax/data_file.hpp"

#include <algorithm>
#include <filesystem>

#include "core/files.hpp"
#include "syntax/words.hpp"

namespace nimber {
namespace {

std::string quoted_if_needed(std::string_view text) {
  return text.find_first_of(" \t+[]") == std::string_view::npos ? std::string(text)
                                                                : fmt::format("\"{}\"", text);
}

/// Where the line's comment starts. "item #3" has none, nor has a spreadsheet's #N/A, nor a quoted cell.
std::size_t comment_start(std::string_view line) {
  if (trim(line).starts_with('%') || trim(line).starts_with("//")) return 0;
  bool in_quotes = false;
  for (std::size_t at = 0, last = line.rfind('#'); last != std::string_view::npos && at <= last; ++at) {
    if (line[at] == '"') in_quotes = !in_quotes;
    if (line[at] != '#' || in_quotes) continue;
    const std::string_view before = trim(line.substr(0, at));
    const std::string_view mark = line.substr(at, line.find_first_of(" \t,;", at) - at);
    const bool follows_name = !before.empty() && !is_digit(before.back()) && !separates(before.back());
    if (follows_name ? mark == "#" && is_space(line[at - 1])
                     : !is_meant_as_number(mark) ||
                           std::ranges::any_of(mark, [](char c) { return c >= 'a' && c <= 'z'; }))
      return at;
  }
  return line.size();
}

}  // namespace

std::string FileName::unquoted(std::string_view text) {
  const bool is_quoted = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
  return std::string(is_quoted ? text.substr(1, text.size() - 2) : text);
}

FileName::FileName(std::string_view spelled) : path(unquoted(spelled)) {
  std::error_code error;
  for (std::string_view start = spelled; !std::filesystem::exists(unquoted(start), error);) {
    const std::size_t colon =
        start.rfind(':', start.ends_with('"') ? start.rfind('"', start.size() - 2) : SIZE_MAX);
    if (colon == std::string_view::npos || choices.size() > 4) {
      choices.clear();
      return;
    }
    choices.insert(choices.begin(), unquoted(start.substr(colon + 1)));
    start = start.substr(0, colon);
    if (std::filesystem::exists(unquoted(start), error)) path = unquoted(start);
  }
}

std::string FileName::spelled() const {
  std::string text = quoted_if_needed(path);
  for (const std::string& choice : choices) text += ":" + quoted_if_needed(choice);
  return text;
}

DataFile::DataFile(std::string_view spelled, Characters characters, std::function<void(std::string)> on_note,
                   Budget& request_budget)
    : name(spelled), text(&request_budget), budget(request_budget), on_note_(std::move(on_note)) {
  const Source source = file_source(name.path);
  std::error_code has_no_size;
  const std::size_t size = std::filesystem::file_size(name.path, has_no_size);
  naming_errors([&] {
    if (!has_no_size) text.reserve(size);
    for (const std::string_view chunk : read_chunks(source)) {
      budget.poll();
      text += chunk;
      if (chunk.find('\0') != std::string_view::npos) break;
    }
  });
  record_characters();
  if (has_character_[0] || std::ranges::count(std::span(has_character_).subspan(0x80), true) > 0) {
    if (const std::size_t valid = utf8_length(text); valid < text.size())
      fail(line_at(valid),
           tr("this is not UTF-8 text{}", encoding_hint(std::string_view(text).substr(0, valid + 4))));
    if (characters == Characters::plain) text.resize(make_plain(text));
    record_characters();
  }
  if (takes_choice("thousands")) join_thousands();
}

void DataFile::record_characters() {
  for (const char c : text) has_character_[static_cast<unsigned char>(c)] = true;
}

bool DataFile::may_have(std::string_view characters) const {
  return std::ranges::any_of(characters,
                             [&](char c) { return has_character_[static_cast<unsigned char>(c)]; });
}

bool DataFile::has_only(std::string_view characters) const {
  return std::ranges::count(has_character_, true) ==
         std::ranges::count_if(characters, [&](char c) { return may_have({&c, 1}); });
}

bool DataFile::takes_choice(std::string_view reading) { return std::erase(name.choices, reading) > 0; }

void DataFile::join_thousands() {
  for (const std::string_view mark : {"\u00A0", "\u202F", "\u2009", ",", " "}) {
    const std::string_view source = text;
    std::size_t kept = 0;
    for (std::size_t at = 0; at < source.size(); ++at) {
      if (kept > 0 && is_digit(text[kept - 1]) && source.substr(at).starts_with(mark) &&
          opens_with_three_digits(source.substr(at + mark.size())))
        at += mark.size();
      text[kept++] = source[at];
    }
    // A file has just one kind of thousands mark. Any other kind separates its numbers.
    if (kept < text.size()) return text.resize(kept);
    budget.poll();
  }
}

void DataFile::remove_comments() {
  if (!may_have("#%/")) return;
  for (std::size_t start = 0, end = 0, number = 1; start < text.size(); start = end + 1, ++number) {
    budget.spend();
    end = std::min(text.find('\n', start), text.size());
    const std::size_t comment = start + comment_start({&text[start], end - start});
    const std::string_view removed(&text[comment], end - comment);
    const std::size_t label = removed.find_first_not_of("0123456789", 1);
    if (comment == start && label > 1 && label < removed.size() &&
        (removed[label] == ',' || removed[label] == ';'))
      fail(number, tr("{} may be a comment or a row; put a space after the #, or else the name in quotes",
                      quote(removed)));
    std::fill_n(&text[comment], end - comment, ' ');
  }
}

bool DataFile::pads_cells(char c) { return is_space(c) || c == ',' || c == ';'; }

void DataFile::each_line(std::size_t first, LineVisitor visit, bool (*is_padding)(char)) const {
  std::size_t number = 0;
  at_place([&] { return place(number); },
           [&] {
             for (std::string_view rest = text; !rest.empty();) {
               const std::string_view line = rest.substr(0, rest.find('\n'));
               rest.remove_prefix(std::min(line.size() + 1, rest.size()));
               budget.spend(1 + line.size());
               if (++number >= first && !std::ranges::all_of(line, is_padding)) visit(line, number);
             }
           });
}

std::string DataFile::with_choice(std::string_view choice) const {
  return printable(fmt::format("@{}:{}", quoted_if_needed(name.path), quoted_if_needed(choice)));
}

std::string DataFile::place(std::size_t line) const {
  return line == 0 ? printable(name.path) : tr("{}, line {}", printable(name.path), line);
}

std::size_t DataFile::line_at(std::size_t offset) const {
  return 1 + std::ranges::count(std::string_view(text).substr(0, offset), '\n');
}

void DataFile::note(std::size_t line, std::string_view message) const {
  on_note_(tr("{}: {}", place(line), message));
}

void DataFile::fail(std::size_t line, std::string_view message) const {
  throw InputError(tr("{}: {}", place(line), message));
}

}  // namespace nimber
