#include "syntax/lists.hpp"

#include "core/files.hpp"
#include "core/text.hpp"
#include "syntax/numbers.hpp"

namespace nimber {
namespace {

using Visitor = absl::FunctionRef<void(std::string_view, std::size_t)>;

[[noreturn]] void throw_thousands(std::string_view text) {
  throw InputError(
      fmt::format("{} could be one number with a thousands separator, or several: "
                  "write one number without commas, and several with a space after each comma",
                  quote(text)));
}

/// Splits text, which may come in pieces, into items. Line 0 stands for text that is no file.
class Splitter {
 public:
  Splitter(Visitor visit, std::size_t first_line) : visit_(visit), line_(first_line) {}

  void feed(std::string_view text) {
    for (const char c : text) {
      if (!is_digit(c) && is_syntax(c)) {
        read_syntax(c);
      } else {
        if (item_.size() > kMaxNumberLength) throw_too_many_digits(item_);
        item_ += c;
      }
    }
  }

  void finish() {
    if (in_quotes_) throw InputError("a quotation mark is not closed");
    end_item();
    if (depth_ > 0) throw InputError("a \"[\" is not closed");
    if (line_ == 0 && commas_ > 0) {
      throw InputError("a list ends with a comma; it stops at the first space, unless it is in [brackets]");
    }
  }

  [[nodiscard]] std::size_t line() const { return line_; }

 private:
  [[nodiscard]] bool is_syntax(char c) const {
    if (in_quotes_) return c == '"' || c == ',' || c == '\n';
    return is_space(c) || c == ',' || c == ';' || c == '"' || c == '[' || c == ']';
  }

  void read_syntax(char c) {
    if (in_quotes_ && c == '\n') throw InputError("a quotation mark is not closed");
    if (in_quotes_ && c == ',' && !item_.empty() && is_digit(item_.back())) {
      throw InputError("a quoted number has a comma in it; write thousands without a separator");
    }
    if (in_quotes_ && c == ',') return item_.push_back(c);
    if (c == '"' && !item_.empty() && !in_quotes_) return item_.push_back(c);
    const bool touches_number = !item_.empty() && is_digit(item_.back());
    end_item();
    after_comma_ = c == ',' && touches_number;
    if (c == '"') in_quotes_ = !in_quotes_;
    if (c == ',' || c == ';') ++commas_;
    if (c == '[') ++depth_;
    if (c == ']') {
      if (depth_-- == 0) throw InputError("a \"]\" has no \"[\"");
      commas_ = 0;
    }
    if (c == '\n' && line_ > 0) {
      ++line_;
      commas_ = 0;
      line_has_item_ = false;
    }
  }

  void end_item() {
    if (item_.empty()) return;
    if (after_comma_ && item_.size() > 1 && item_[0] == '0' && is_digit(item_[1]))
      throw_thousands("," + item_);
    // Spreadsheets pad rows with empty cells, but a gap between two numbers is a missing one.
    if (commas_ > (line_has_item_ ? 1 : 0) && (line_has_item_ || line_ == 0)) {
      throw InputError(fmt::format("a number is missing before {}", quote(item_)));
    }
    visit_(trim(item_), line_);
    item_.clear();
    commas_ = 0;
    line_has_item_ = true;
  }

  Visitor visit_;
  std::size_t line_;
  std::string item_;
  int depth_ = 0;
  int commas_ = 0;
  bool in_quotes_ = false;
  bool after_comma_ = false;
  bool line_has_item_ = false;
};

/// Throws if a token outside any list, such as 1,234, could be one number or several.
void refuse_bare_thousands(std::string_view token) {
  if (token.ends_with(',')) token.remove_suffix(1);
  const std::size_t first = token.find(',');
  if (first == 0 || first > 3 || (token.size() - first) % 4 != 0 || token[0] == '0') return;
  for (std::size_t i = 0; i < token.size(); ++i) {
    if (i >= first && (i - first) % 4 == 0 ? token[i] != ',' : !is_digit(token[i])) return;
  }
  throw_thousands(token);
}

std::string place_in(const std::string& path, std::size_t line) {
  return fmt::format("{}, line {}", printable(path), line);
}

}  // namespace

std::string ListReader::path(std::string_view spelled) const {
  if (!may_open_files_) {
    throw InputError(fmt::format("{} names a file, and only the command line opens files", quote(spelled)));
  }
  const bool quoted = spelled.size() >= 2 && spelled.starts_with('"') && spelled.ends_with('"');
  return std::string(quoted ? spelled.substr(1, spelled.size() - 2) : spelled);
}

void ListReader::each_item(std::string_view list, Visitor visit) {
  if (!list.starts_with('@')) {
    Splitter splitter(visit, 0);
    splitter.feed(list);
    return splitter.finish();
  }
  const std::string file = path(list.substr(1));
  bool is_empty = true;
  const auto visit_in_file = [&](std::string_view item, std::size_t line) {
    if (is_empty && !item.empty() && !is_digit(item[0]) && item[0] != '-' && encoding_hint(item).empty()) {
      throw InputError(
          fmt::format("expected a number, found {}; remove any title or header line", quote(item)));
    }
    is_empty = false;
    visit(item, line);
  };
  Splitter splitter(visit_in_file, 1);
  const auto place = [&] { return place_in(file, splitter.line()); };
  for (const std::string_view chunk : read_chunks(file_source(file))) {
    budget_.poll();
    at_place(place, [&] { splitter.feed(chunk); });
  }
  at_place(place, [&] { splitter.finish(); });
  if (is_empty) throw InputError(fmt::format("{} holds no numbers", printable(file)));
}

void ListReader::append(std::string_view number, Numbers& numbers) {
  Integer value = parse_number(number);
  if (!is_word(value)) {
    budget_.spend(boxed_bytes(value));
    memory_.add(boxed_bytes(value));
  }
  if (numbers.size() == numbers.capacity()) memory_.add(numbers.size() * sizeof(Integer));
  numbers.push_back(std::move(value));
}

void ListReader::append_numbers(std::string_view list, Numbers& numbers) {
  each_item(list, [&](std::string_view item, std::size_t /*line*/) { append(item, numbers); });
}

Numbers ListReader::numbers(std::string_view list) {
  Numbers found;
  append_numbers(list, found);
  return found;
}

Numbers ListReader::numbers_in_words(std::span<const std::string_view> words) {
  Numbers found;
  for (std::size_t first = 0, end = 0; first < words.size(); first = end) {
    end = first + 1;
    while (end < words.size() && words[first][0] != '@' && words[end][0] != '@') ++end;
    for (std::size_t i = first; i < end; ++i) refuse_bare_thousands(words[i]);
    append_numbers({words[first].begin(), words[end - 1].end()}, found);
  }
  return found;
}

Numbers ListReader::edges(std::string_view list) {
  Numbers ends;
  std::size_t last_line = 0;
  const auto half_edge = [&] {
    return fmt::format("line {} has one number, but an edge needs two", last_line);
  };
  each_item(list, [&](std::string_view item, std::size_t line) {
    const bool is_second_end = ends.size() % 2 == 1;
    const std::size_t dash = item.find('-');
    if (dash != std::string_view::npos && dash > 0 && !is_second_end) {
      append(item.substr(0, dash), ends);
      append(item.substr(dash + 1), ends);
    } else if (line == 0) {
      throw InputError(fmt::format("expected an edge such as 0-1, found {}", quote(item)));
    } else if (is_second_end != (line == last_line)) {
      throw InputError(is_second_end ? half_edge() : "expected one edge a line, found more than two numbers");
    } else {
      append(item, ends);
    }
    last_line = line;
  });
  if (ends.size() % 2 == 1) throw InputError(fmt::format("{}: {}", printable(list.substr(1)), half_edge()));
  return ends;
}

}  // namespace nimber
