#include "model/field_reader.hpp"

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include "syntax/numbers.hpp"
#include "syntax/sheet.hpp"
#include "syntax/words.hpp"

namespace nimber {
namespace {

Word signed_word(const Integer& number, std::string_view text) {
  const std::optional<Word> value = number.to_int64();
  if (!value) throw InputError(tr("{} does not fit in 64 bits", quote(text)));
  return *value;
}

/// Collects rows, and charges their memory to the reader.
class RowCollector {
 public:
  explicit RowCollector(ListReader& lists) : lists_(lists) {}

  void add(Words row) {
    lists_.keep(3 * sizeof(Word) * (row.size() + 4));
    rows.push_back(std::move(row));
  }

  std::vector<Words> rows;

 private:
  ListReader& lists_;
};

/// Reads "[1, 2], [3]", with or without outer brackets.
void add_bracketed_rows(std::string_view text, RowCollector& found, ListReader& lists) {
  Brackets brackets;
  std::size_t start = std::string_view::npos;
  std::size_t loose = std::string_view::npos;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    brackets.pass(text[i]);
    if (opens_list(text[i])) {
      if (++depth > 2) throw InputError(tr("this is a list of lists of numbers, and goes no deeper"));
      if (loose != std::string_view::npos) break;
      start = i;
    } else if (closes_list(text[i])) {
      const bool is_row = start != std::string_view::npos &&
                          (loose != std::string_view::npos || depth > 1 || start > 0 || i + 1 < text.size());
      if (is_row) found.add(read_words(text.substr(start, i + 1 - start), lists));
      if (is_row) loose = std::string_view::npos;
      start = std::string_view::npos;
      --depth;
    } else if (!separates(text[i]) && loose == std::string_view::npos) {
      loose = i;
    }
  }
  if (loose != std::string_view::npos)
    throw InputError(
        tr("expected a list of lists, such as [[1, 2], [3]], found {}", quote(text.substr(loose))));
  brackets.expect_all_closed();
}

Words pairs_of(const Edges& edges, ListReader& lists) {
  RowCollector found(lists);
  for (std::size_t i = 0; i < edges.ends.size(); i += 2)
    found.add({signed_word(edges.ends[i], show(edges.ends[i])),
               signed_word(edges.ends[i + 1], show(edges.ends[i + 1]))});
  return list_of_rows(found.rows);
}

std::string unquoted_word(std::string_view word) {
  if (!word.starts_with('"')) return std::string(word);
  if (quoted_length(word) < word.size())
    throw InputError(tr("{} goes on after its closing quotation mark", quote(word)));
  return absl::StrReplaceAll(std::string(word.substr(1, word.size() - 2)), {{"\"\"", "\""}});
}

Words printable_characters(std::string_view text) {
  if (printable(text) != text) {
    const std::string hint = encoding_hint(text);
    throw InputError(tr("{} has a character that cannot be printed{}", quote(text), hint));
  }
  return characters_of(text);
}

/// The lines that are not blank, without the white space at their ends.
std::vector<Words> lines_of_file(std::string_view spelled, ListReader& lists) {
  const DataFile file = lists.open(spelled, DataFile::Characters::as_they_are);
  RowCollector found(lists);
  file.each_line(
      1,
      [&](std::string_view line, std::size_t number) {
        line = trim(line);
        if (line.find_first_of(" \t") != std::string_view::npos)
          file.note(number, tr("the spaces in this line were read as characters of their own"));
        lists.keep(4 * sizeof(Word) * line.size());
        found.add(printable_characters(line));
      },
      is_space);
  if (found.rows.empty()) file.fail(0, tr("the file is empty"));
  return std::move(found.rows);
}

/// The rows and columns of a word such as "3x4".
std::optional<std::array<std::size_t, 2>> size_of_grid(std::string_view word) {
  const std::size_t cross = word.find_first_not_of("0123456789");
  if (cross == 0 || cross + 1 >= word.size() || cross == std::string_view::npos ||
      (word[cross] != 'x' && word[cross] != 'X') || !std::ranges::all_of(word.substr(cross + 1), is_digit))
    return std::nullopt;
  return std::array{saturated_size(parse_number(word.substr(0, cross))),
                    saturated_size(parse_number(word.substr(cross + 1)))};
}

/// Whether the text, typed bare in a position, is read back as one unchanged word.
bool needs_no_quotes(std::string_view text) {
  return !text.empty() && text != "+" && text != "-" &&
         text.find_first_of(" \"=,;") == std::string_view::npos &&
         std::string_view("[@#").find(text[0]) == std::string_view::npos;
}

}  // namespace

Words read_words(std::string_view text, ListReader& lists) {
  Words words;
  lists.each_item(text, [&](std::string_view item) {
    if (words.size() == words.capacity()) lists.keep(words.size() * sizeof(Word));
    words.push_back(signed_word(parse_signed_number(item), item));
  });
  return words;
}

Words read_rows(std::string_view text, bool are_pairs, ListReader& lists) {
  RowCollector found(lists);
  if (!text.starts_with('@')) {
    if (are_pairs && std::ranges::none_of(text, opens_list)) return pairs_of(lists.edges(text), lists);
    add_bracketed_rows(in_plain_characters(trim(text)), found, lists);
    return list_of_rows(found.rows);
  }
  DataFile file = lists.open(text.substr(1));
  const std::size_t first = file.text.find_first_not_of(" \t\n");
  if (are_pairs && (first == std::string::npos || !opens_list(file.text[first])))
    return pairs_of(read_edges(file, EdgeColours::none), lists);
  file.remove_comments();
  if (std::ranges::any_of(file.text, opens_list)) {
    at_place([&] { return file.place(0); }, [&] { add_bracketed_rows(trim(file.text), found, lists); });
  } else {
    const Sheet sheet(file);
    file.each_line(sheet.first_row(), [&](std::string_view line, std::size_t /*number*/) {
      found.add(read_words(line.substr(0, line.find_last_not_of(" \t,;") + 1), lists));
    });
    if (sheet.is_table())
      file.note(sheet.first_row(), tr("the rows were read from here on, with all of their columns"));
    const auto differs = [&](const Words& row) { return row.size() != found.rows.back().size(); };
    if (found.rows.size() > 2 && differs(found.rows[0]) && std::ranges::count_if(found.rows, differs) == 1)
      file.note(0, tr("the first row differs in length from all the others; it was read as a row, and not as "
                      "a count"));
  }
  return list_of_rows(found.rows);
}

Words read_string(std::string_view word, ListReader& lists) {
  if (!word.starts_with('@')) return printable_characters(unquoted_word(word));
  std::vector<Words> lines = lines_of_file(word.substr(1), lists);
  if (lines.size() > 1)
    throw InputError(tr("{} has {} lines, but a string is one", quote(word.substr(1)), lines.size()));
  return std::move(lines[0]);
}

Words read_grid(std::string_view word, ListReader& lists) {
  std::vector<Words> rows;
  if (const auto size = size_of_grid(word)) {
    lists.keep(saturated_size(
        std::min<Integer>(Integer((*size)[0]) * (Integer((*size)[1]) + 4) * 32, SIZE_MAX / 8)));
    rows.assign((*size)[0], Words((*size)[0] == 0 ? 0 : (*size)[1], '.'));
  } else if (word.starts_with('@')) {
    rows = lines_of_file(word.substr(1), lists);
  } else if (word.starts_with('[') && word.ends_with(']')) {
    for (std::string_view rest = trim(word.substr(1, word.size() - 2)); !rest.empty();) {
      const std::size_t length =
          rest[0] == '"' ? quoted_length(rest) : std::min(rest.find_first_of(", "), rest.size());
      rows.push_back(read_string(rest.substr(0, length), lists));
      rest = rest.substr(std::min(rest.find_first_not_of(", ", length), rest.size()));
    }
  } else {
    const std::string drawn = unquoted_word(word);
    for (const absl::string_view row : absl::StrSplit(drawn, absl::ByAnyChar("/|"), absl::SkipEmpty()))
      rows.push_back(printable_characters({row.data(), row.size()}));
  }
  const auto uneven =
      std::ranges::find_if(rows, [&](const Words& row) { return row.size() != rows[0].size(); });
  if (uneven != rows.end()) {
    lists.note(tr("the rows of {} differ in length: the first has {}, and row {} has {}", quote(word),
                  counted(rows[0].size(), "{} cell", "{} cells"), uneven - rows.begin() + 1, uneven->size()));
  }
  return list_of_rows(rows);
}

std::string write_string(WordRow characters) {
  const std::string text = text_of(characters);
  return needs_no_quotes(text) ? text : in_quotes(text);
}

std::string write_grid(WordRow grid) {
  const WordStates rows = rows_of(grid);
  const auto row = [&](std::size_t i) { return text_of(rows[i]); };
  const std::string drawn = join_items(rows.size(), "/", Detail::full, row);
  bool can_be_drawn = true;
  for (std::size_t i = 0; i < rows.size(); ++i)
    can_be_drawn = can_be_drawn && !rows[i].empty() && row(i).find_first_of("/|") == std::string::npos;
  if (can_be_drawn) return needs_no_quotes(drawn) && !size_of_grid(drawn) ? drawn : in_quotes(drawn);
  return "[" + join_items(rows.size(), ",", Detail::full, [&](std::size_t i) { return in_quotes(row(i)); }) +
         "]";
}

}  // namespace nimber
