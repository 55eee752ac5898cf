#include "syntax/lists.hpp"

#include <algorithm>

#include "syntax/numbers.hpp"
#include "syntax/words.hpp"

namespace nimber {
namespace {

[[noreturn]] void throw_thousands(std::string_view text) {
  throw InputError(
      tr("{} could be one number with a thousands separator, or several: "
         "write one number without commas, and several with a space after each comma",
         quote(text)));
}

/// Checks the commas and brackets of a typed list, and visits its words.
void each_typed_word(std::string_view list, Budget& budget, ItemVisitor visit) {
  Brackets brackets;
  bool is_first = true;
  const auto commas_in = [&](std::string_view gap) {
    int commas = 0;
    for (const char c : gap) {
      brackets.pass(c);
      commas = closes_list(c) ? 0 : commas + (c == ',' || c == ';' ? 1 : 0);
    }
    return commas;
  };
  const std::string_view end = each_word(list, [&](ListWord word) {
    budget.spend();
    if (!is_first && word.gap == "," && is_zero_padded(word.text))
      throw_thousands("," + std::string(word.text));
    if (commas_in(word.gap) > (std::exchange(is_first, false) ? 0 : 1))
      throw InputError(tr("a number is missing before {}", quote(word.text)));
    visit(word.text);
  });
  if (commas_in(end) > 0)
    throw InputError(tr("a list ends with a comma; it stops at the first space, unless it is in [brackets]"));
  brackets.expect_all_closed();
}

/// Whether a word such as 1,234 could be one number or several.
bool may_have_thousands(std::string_view word) {
  const std::size_t first = word.find(',');
  if (first == 0 || first > 3 || (word.size() - first) % 4 != 0 || word[0] == '0') return false;
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (i >= first && (i - first) % 4 == 0 ? word[i] != ',' : !is_digit(word[i])) return false;
  }
  return true;
}

}  // namespace

void ListReader::expect_files_allowed(std::string_view spelled) const {
  if (!may_open_files_)
    throw InputError(tr("{} names a file, and only the command line opens files", quote(spelled)));
}

std::string ListReader::path(std::string_view spelled) const {
  expect_files_allowed(spelled);
  return FileName::unquoted(spelled);
}

DataFile ListReader::open(std::string_view spelled, DataFile::Characters characters) {
  expect_files_allowed(spelled);
  return {spelled, characters, [this](std::string text) { note(std::move(text)); }, budget_};
}

void ListReader::note(std::string text) {
  constexpr std::size_t kMostNotes = 20;
  if (notes_.size() < kMostNotes && std::ranges::count(notes_, text) == 0) notes_.push_back(std::move(text));
}

void ListReader::each_item(std::string_view list, ItemVisitor visit) {
  if (!list.starts_with('@')) return each_typed_word(in_plain_characters(list), budget_, visit);
  DataFile file = open(list.substr(1));
  each_item_in(file, visit);
}

void ListReader::append_numbers(std::string_view list, Signs signs, Numbers& numbers) {
  each_item(list, [&](std::string_view item) {
    if (numbers.size() == numbers.capacity()) keep(numbers.size() * sizeof(Integer));
    numbers.push_back(signs == Signs::allowed ? parse_signed_number(item) : parse_number(item));
  });
}

Numbers ListReader::numbers(std::string_view list, Signs signs) {
  Numbers found;
  append_numbers(list, signs, found);
  return found;
}

void ListReader::check_thousands(std::span<const std::string_view> words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i].substr(0, words[i].size() - (words[i].ends_with(',') ? 1 : 0));
    if (may_have_thousands(word)) {
      if (word.find(',') < 3 || word.size() < 11) throw_thousands(word);
      note(tr("{} was read as a list; one number is written without commas", quote(word)));
    } else if (i > 0 && word.size() == 3 && is_zero_padded(word) && words[i - 1].size() <= 3 &&
               is_digit(words[i - 1].back()) && words[i - 1][0] != '0') {
      note(tr("\"{} {}\" was read as two numbers; one number is written without spaces",
              printable(words[i - 1]), printable(word)));
    }
  }
}

Numbers ListReader::numbers_in_words(std::span<const std::string_view> words, Signs signs) {
  Numbers found;
  for (std::size_t first = 0, end = 0; first < words.size(); first = end) {
    end = first + 1;
    while (end < words.size() && words[first][0] != '@' && words[end][0] != '@') ++end;
    check_thousands(words.subspan(first, end - first));
    append_numbers({words[first].begin(), words[end - 1].end()}, signs, found);
  }
  return found;
}

Edges ListReader::edges(std::string_view list, EdgeColours colours) {
  if (list.starts_with('@')) {
    DataFile file = open(list.substr(1));
    return read_edges(file, colours);
  }
  each_typed_word(list, budget_, [](std::string_view /*word*/) {});
  Edges found(budget_);
  std::pmr::string text(list, &budget_);
  const ColourMarks marks(colours == EdgeColours::marked ? text : std::span<char>(), false, budget_);
  found.records_addresses = !marks.empty();
  add_edges_of_line(text, found);
  found.colours = marks.of_edges(found.addresses);
  return found;
}

}  // namespace nimber
