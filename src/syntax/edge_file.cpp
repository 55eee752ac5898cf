#include "syntax/edge_file.hpp"

#include <absl/container/inlined_vector.h>
#include <absl/strings/ascii.h>

#include <algorithm>
#include <optional>

#include "syntax/numbers.hpp"
#include "syntax/sheet.hpp"
#include "syntax/words.hpp"

namespace nimber {
namespace {

bool is_arrow(std::string_view word) { return word == "-" || word == "--" || word == "->"; }

absl::InlinedVector<std::string_view, 5> first_words(std::string_view line) {
  absl::InlinedVector<std::string_view, 5> words;
  each_word(line, [&](ListWord word) {
    if (words.size() < 5) words.push_back(word.text);
  });
  return words;
}

/// Comment lines open with "c", and then comes "p FORMAT VERTICES EDGES".
bool is_dimacs(const DataFile& file) {
  if (!file.may_have("p")) return false;
  std::optional<bool> answer;
  file.each_line(1, [&](std::string_view line, std::size_t /*number*/) {
    line = trim(line);
    if (answer || line == "c" || line.starts_with("c ") || line.starts_with("c\t")) return;
    answer = line.starts_with('p') && first_words(line).size() == 4 && first_words(line)[0] == "p";
  });
  return answer.value_or(false);
}

Edges read_dimacs(const DataFile& file, EdgeColours colours) {
  ColourAttributes attributes(file.budget);
  Edges edges(file.budget);
  Integer promised;
  file.each_line(1, [&](std::string_view line, std::size_t /*number*/) {
    if (trim(line).starts_with('c')) return;
    const auto words = first_words(line);
    if (words.size() == 4 && words[0] == "p") {
      promised = parse_number(words[3], translatable("the number of edges"));
      if (std::ranges::all_of(words[2], is_digit)) edges.vertex_count = parse_number(words[2]);
    } else if (words.size() >= 3 && (words[0] == "e" || words[0] == "a")) {
      edges.add_end(words[1]);
      edges.add_end(words[2]);
      if (colours == EdgeColours::marked && words.size() > 3 && !is_meant_as_number(words.back()))
        attributes.set(edges.ends.size() / 2 - 1, "color", words.back());
      edges.is_undirected = edges.is_undirected || words[0] == "e";
    } else if (words.empty() || words[0] != "n") {
      throw InputError(tr("expected an edge such as \"e 1 2\", found {}", quote(trim(line))));
    }
  });
  edges.colours = attributes.of_edges(edges.ends.size() / 2);
  // Some files count each edge from both ends.
  if (promised != edges.ends.size() / 2 && promised != edges.ends.size())
    file.note(0, tr("its \"p\" line promises {}; the {} that it has were read",
                    counted(promised, "{} edge", "{} edges"), edges.ends.size() / 2));
  return edges;
}

/// Visits the keys and values of the Python dictionary that opens the text, and gives its length.
std::size_t read_dictionary(std::string_view text,
                            absl::FunctionRef<void(std::string_view key, std::string_view value)> visit) {
  std::size_t start = 1;
  std::string_view key;
  int depth = 0;
  for (std::size_t at = 0; at < text.size() && text[at] != '\n'; ++at) {
    const char c = text[at];
    if (c == '\'' || c == '"')
      at = std::min(text.find_first_of(c == '"' ? "\"\n" : "'\n", at + 1), text.size());
    depth += opens_list(c) ? 1 : closes_list(c) ? -1 : 0;
    if (depth > 1 || (depth == 1 && c != ':' && c != ',')) continue;
    const std::string_view item = trim(text.substr(start, at - start));
    c == ':' ? void(key = item) : visit(key, item);
    start = at + 1;
    if (depth == 0) return start;
  }
  throw InputError(tr("a \"{}\" is not closed", '{'));
}

/// networkx writes an edge's attributes after it: "0 1 {'color': 'red'}". Leaves only the letter of a colour.
void remove_attributes(DataFile& file, EdgeColours colours) {
  std::pmr::string& text = file.text;
  std::pmr::vector<std::span<char>> dictionaries(&file.budget);
  ColourAttributes attributes(file.budget);
  for (std::size_t at = text.find('{'); at != std::string::npos; at = text.find('{', at + 1)) {
    if (text[at + 1] != '}' && text[at + 1] != '\'') continue;
    const auto set = [&](std::string_view key, std::string_view value) {
      if (colours == EdgeColours::marked) attributes.set(dictionaries.size(), key, value);
    };
    const std::size_t length =
        at_place([&] { return file.place(file.line_at(at)); },
                 [&] { return read_dictionary(std::string_view(text).substr(at), set); });
    file.budget.spend(length);
    dictionaries.emplace_back(&text[at], length);
    at += length - 1;
  }
  const Colours found = file.naming_errors([&] { return attributes.of_edges(dictionaries.size()); });
  for (std::size_t i = 0; i < dictionaries.size(); ++i) {
    std::ranges::fill(dictionaries[i], ' ');
    if (i < found.size() && found[i]) dictionaries[i][1] = found[i] == Side::left ? 'L' : 'R';
  }
}

/// Turns "0 -> 1" and "0--1" into "0 - 1" and "0-1", which no title looks like. Says whether there were any.
bool shorten_arrows(std::pmr::string& text) {
  std::size_t kept = std::min(text.find('-'), text.size());
  for (std::size_t at = kept; at < text.size(); ++at) {
    text[kept++] = text[at];
    if (text[at] != '-' || (text[at + 1] != '>' && text[at + 1] != '-')) continue;
    const std::string_view before(text.data(), kept - 1);
    const std::size_t last = before.find_last_not_of(" \t");
    if (last != std::string_view::npos && is_digit(before[last])) ++at;
  }
  const bool had_arrows = kept < text.size();
  text.resize(kept);
  return had_arrows;
}

/// Contest inputs open with "n m". Says whether the first edge is likely to be that.
bool opens_with_counts(NumberSpan ends) {
  const NumberSpan rest = ends.subspan(2);
  if (rest.empty() || ends[1] != rest.size() / 2) return false;
  const auto [least, most] = std::ranges::minmax(rest);
  if (least > 0) return most <= ends[0];
  // With vertices from 0, the pair may as well be the top edge of a graph whose edges all lead down.
  bool all_lead_down = true;
  for (std::size_t i = 0; i < ends.size(); i += 2) all_lead_down = all_lead_down && ends[i] > ends[i + 1];
  return most <= ends[0] && !all_lead_down;
}

/// Drops the "n m" that opens a contest's input, and the "0 0" that ends it.
void remove_contest_counts(Edges& edges, std::size_t line, bool is_counted, const DataFile& file) {
  auto& ends = edges.ends;
  const auto reading = [&](std::string_view choice) {
    return printable(fmt::format("@{}:{}", file.name.spelled(), choice));
  };
  if (ends.size() > 4 && ends[1] == ends.size() / 2 - 2 && ends.back() == 0 && ends[ends.size() - 2] == 0) {
    file.note(0,
              tr("the last line was read as the \"0 0\" that ends a contest's input; to have it read as an "
                 "edge, write {}",
                 reading("all")));
    ends.resize(ends.size() - 2);
    if (!edges.colours.empty()) edges.colours.pop_back();
  }
  const bool has_count = ends[1] == ends.size() / 2 - 1;
  if (is_counted && !has_count)
    file.fail(line, tr("the count of edges is {}, but {} follow", ends[1], ends.size() / 2 - 1));
  if (!has_count || (ends.size() == 2 && !is_counted)) return;
  const std::string first = fmt::format("\"{} {}\"", ends[0], ends[1]);
  if (!is_counted && !opens_with_counts(ends)) {
    if (ends[0] > 1)
      file.note(line, tr("{} was read as an edge; if it counts the vertices and edges, write {}", first,
                         reading("counted")));
    return;
  }
  if (!is_counted)
    file.note(line,
              tr("{} was read as the counts of vertices and edges; to have it read as an edge, write {}",
                 first, reading("all")));
  edges.vertex_count = ends[0];
  ends.erase(ends.begin(), ends.begin() + 2);
  if (!edges.colours.empty()) edges.colours.erase(edges.colours.begin());
}

Edges read_edge_list(DataFile& file, EdgeColours colours) {
  const bool takes_all = file.takes_choice("all");
  const bool is_counted = file.takes_choice("counted");
  remove_attributes(file, colours);
  if (const std::size_t arrow = file.text.find("<-"); arrow != std::string::npos)
    file.fail(file.line_at(arrow),
              tr("an edge leads from its first vertex to its second, so \"<-\" is not read"));
  const bool has_arrows = shorten_arrows(file.text);
  Edges edges(file.budget);
  const bool is_chosen = !file.name.choices.empty();
  const ColourMarks marks = file.naming_errors([&] {
    return ColourMarks(colours == EdgeColours::marked ? file.text : std::span<char>(), is_chosen,
                       file.budget);
  });
  edges.records_addresses = !marks.empty();
  const Sheet sheet(file);
  if (colours == EdgeColours::marked && marks.empty() && !is_chosen &&
      std::ranges::any_of(sheet.header(), is_colour_key))
    file.fail(0, tr("the column of colours has none; write blue, red or green there, or choose the two other "
                    "columns as in {}",
                    file.with_choice(tr("FROM")) + ":" + tr("TO")));
  const bool has_bare_numbers = file.has_only("0123456789 \n");
  std::size_t first_edge_line = sheet.first_row();
  bool may_open_with_counts = !takes_all && !sheet.has_definite_header();
  if (sheet.is_table() && !has_arrows) {
    sheet.each_row(2, [&](std::span<const std::string_view> cells) {
      for (const std::string_view cell : cells) edges.add_end(cell);
    });
  } else {
    file.each_line(sheet.first_row(), [&](std::string_view line, std::size_t number) {
      // The fast path, for a later line of just two numbers.
      if (const std::size_t space = line.find(' '); !edges.ends.empty() && has_bare_numbers && space > 0 &&
                                                    space < line.size() - 1 && space == line.rfind(' ')) {
        edges.add_end(line.substr(0, space));
        return edges.add_end(line.substr(space + 1));
      }
      const auto words = first_words(line);
      if (words.empty()) return;
      const bool is_plain = std::ranges::none_of(line, [](char c) { return c == '-' || opens_list(c); });
      // A lone 1 may count the cases, and then "n m" is still to come.
      if (edges.ends.empty() && !(is_plain && (words.size() == 2 || words[0] == "1")))
        may_open_with_counts = false;
      if (edges.ends.empty()) first_edge_line = number;
      if (number == sheet.first_row() && is_plain && words.size() == 1 && !takes_all) {
        if (!is_counted)
          file.note(number,
                    tr("{} was read as a count, since an edge needs two numbers", parse_number(words[0])));
      } else if (is_plain && words.size() > 2) {
        throw InputError(
            tr("expected one edge a line, found more than two numbers; an adjacency list or matrix "
               "is not read, but if the first two columns are the edge, write {}:2",
               file.with_choice("1")));
      } else {
        add_edges_of_line(line, edges);
      }
    });
  }
  edges.colours = file.naming_errors([&] { return marks.of_edges(edges.addresses); });
  if (may_open_with_counts && !edges.ends.empty() && (edges.colours.empty() || !edges.colours[0]))
    remove_contest_counts(edges, first_edge_line, is_counted, file);
  return edges;
}

}  // namespace

void Edges::add_end(std::string_view vertex) {
  ends.push_back(parse_number(vertex, translatable("the number of a vertex")));
  if (records_addresses) addresses.push_back(vertex.data());
}

void add_edges_of_line(std::string_view line, Edges& edges) {
  // For an edge that is spelled as several words: how many ends have been read, and whether its arrow has.
  std::size_t ends_read = 0;
  bool has_arrow = false;
  const auto expect_whole_edge = [&] {
    if (ends_read == 1)
      throw InputError(tr("expected an edge such as 0-1, found the one number {}", edges.ends.back()));
    ends_read = 0;
  };
  each_word(line, [&](ListWord word) {
    if (std::ranges::any_of(word.gap, closes_list)) expect_whole_edge();
    const std::size_t dash = word.text.find('-');
    if (is_arrow(word.text) && ends_read == 1) {
      has_arrow = true;
    } else if (dash != std::string_view::npos && dash > 0) {
      expect_whole_edge();
      edges.add_end(word.text.substr(0, dash));
      const std::string_view mark = word.text.substr(dash, 2);
      edges.add_end(word.text.substr(dash + (is_arrow(mark) ? mark.size() : 1)));
    } else {
      if (++ends_read > 2)
        throw InputError(tr("expected an edge such as 0-1, found a third number, {}", quote(word.text)));
      edges.add_end(word.text);
      if (std::exchange(has_arrow, false)) ends_read = 0;
    }
  });
  expect_whole_edge();
}

Edges read_edges(DataFile& file, EdgeColours colours) {
  const bool is_graphviz = is_dot(file.text);
  if (!is_graphviz) file.remove_comments();
  if (!is_graphviz && !is_dimacs(file)) return read_edge_list(file, colours);
  if (!file.name.choices.empty())
    file.fail(0, tr("a DOT or DIMACS file has one reading, so nothing may follow its name"));
  return is_graphviz ? read_dot(file, colours) : read_dimacs(file, colours);
}

}  // namespace nimber
