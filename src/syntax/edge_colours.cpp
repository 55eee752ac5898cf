#include "syntax/edge_colours.hpp"

#include <algorithm>

#include "syntax/words.hpp"

namespace nimber {
namespace {

struct ColourName {
  std::string_view word;
  Colour colour;
  /// False for a word that could as well be the name of an edge.
  bool is_unambiguous = true;
};

constexpr std::array<ColourName, 26> kColourNames{{
    {"l", Side::left},       {"b", Side::left, false}, {"left", Side::left}, {"blue", Side::left},
    {"#0000ff", Side::left}, {"蓝", Side::left},       {"蓝色", Side::left}, {"左", Side::left},
    {"r", Side::right},      {"right", Side::right},   {"red", Side::right}, {"#ff0000", Side::right},
    {"红", Side::right},     {"红色", Side::right},    {"右", Side::right},  {"e", {}, false},
    {"g", {}, false},        {"either", {}, false},    {"both", {}, false},  {"green", {}, false},
    {"#00ff00", {}, false},  {"绿", {}, false},        {"绿色", {}, false},  {"black", {}, false},
    {"gray", {}, false},     {"grey", {}, false},
}};

const ColourName* colour_named(std::string_view word) {
  if (word.size() > 8) return nullptr;
  const auto* const found = std::ranges::find(kColourNames, lower_case(word), &ColourName::word);
  return found == kColourNames.end() ? nullptr : found;
}

std::string_view without_quotes(std::string_view word) {
  const bool is_quoted = word.size() >= 2 && (word[0] == '"' || word[0] == '\'') && word.back() == word[0];
  return is_quoted ? word.substr(1, word.size() - 2) : word;
}

/// Whether the line has two numbers. Titles and headers do not.
bool may_have_edge(std::string_view line) {
  std::size_t numbers = 0;
  each_word(line, [&](ListWord word) {
    if (!word.text.empty() && is_digit(word.text[0]))
      numbers += word.text.find('-') == std::string_view::npos ? 1 : 2;
  });
  return numbers >= 2;
}

}  // namespace

bool is_colour_key(std::string_view word) {
  const std::string key = lower_case(without_quotes(word));
  constexpr std::array<std::string_view, 6> kKeys{"color", "colour", "player", "owner", "side", "颜色"};
  return std::ranges::count(kKeys, key) > 0;
}

void ColourColumn::add(std::string_view word) {
  const ColourName* name = colour_named(word);
  if (name == nullptr && non_colour_.empty()) non_colour_ = word;
  if (name != nullptr && name->is_unambiguous && unambiguous_colour_.empty()) unambiguous_colour_ = word;
}

void ColourColumn::expect_unmixed() const {
  if (has_only_colours() || unambiguous_colour_.empty()) return;
  throw InputError(
      tr("{} is a colour, but {} in its place is none; an edge is blue or L, red or R, or green or E",
         quote(unambiguous_colour_), quote(non_colour_)));
}

std::pmr::vector<ColourMarks::Mark> ColourMarks::words_of(std::string_view line, Budget& budget) {
  const bool has_cells = line.find_first_of(",;\t") != std::string_view::npos;
  std::pmr::vector<Mark> words(&budget);
  Column next;
  each_word(line, [&](ListWord found) {
    const std::string_view word = found.text;
    if (!word.empty() &&
        ((is_digit(word[0]) && word.find(' ') == std::string_view::npos) || is_meant_as_number(word))) {
      next = {next.first + 1, 0};
      const std::string_view ending = word.substr(word.find_last_of("0123456789") + 1);
      if (is_digit(word[0]) && !ending.empty()) words.push_back({line, ending, next, true});
    } else if (has_cells && next.second > 0 && found.gap.find_first_not_of(' ') == std::string_view::npos) {
      words.back().word = {words.back().word.begin(), word.end()};
    } else if (!word.empty()) {
      const std::string_view rest(found.gap.end(), line.end());
      words.push_back({line, rest.starts_with('"') ? rest.substr(0, quoted_length(rest)) : word, next});
      ++next.second;
    }
  });
  return words;
}

ColourMarks::ColourMarks(std::span<char> text, bool may_mix, Budget& budget) : marks_(&budget) {
  std::pmr::map<Column, ColourColumn> columns(&budget);
  for (std::string_view rest(text.data(), text.size()); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    budget.spend(1 + line.size());
    if (std::ranges::all_of(line, [](char c) { return !is_letter(c) && (c & 0x80) == 0; }) ||
        !may_have_edge(line))
      continue;
    for (Mark& mark : words_of(line, budget)) {
      // A colour may be written as an attribute: color=red.
      const std::string_view word =
          without_quotes(trim(without_quotes(mark.word.substr(mark.word.find('=') + 1))));
      if (!mark.is_attached) columns[mark.column].add(word);
      const ColourName* name = colour_named(word);
      if (name == nullptr) continue;
      mark.colour = name->colour;
      marks_.push_back(mark);
    }
  }
  for (const auto& [place, column] : columns) {
    if (!may_mix) column.expect_unmixed();
  }
  std::erase_if(marks_, [&](const Mark& mark) {
    return !mark.is_attached && !columns[mark.column].has_only_colours();
  });
  for (const Mark& mark : marks_)
    std::ranges::fill(text.subspan(mark.word.data() - text.data(), mark.word.size()), ' ');
}

Colours ColourMarks::of_edges(std::span<const char* const> ends) const {
  if (empty()) return Colours(marks_.get_allocator());
  Colours colours(ends.size() / 2, marks_.get_allocator());
  const auto start_of = [&](std::size_t edge) { return std::min(ends[2 * edge], ends[2 * edge + 1]); };
  std::size_t edge = 0;
  for (const Mark& mark : marks_) {
    while (edge + 1 < colours.size() &&
           (start_of(edge) < mark.line.data() || start_of(edge + 1) < mark.word.data()))
      ++edge;
    if (colours.empty() || start_of(edge) < mark.line.data() ||
        start_of(edge) >= mark.line.data() + mark.line.size())
      continue;
    if (mark.is_attached && mark.word.data() < ends[2 * edge + 1] && mark.word.data() > ends[2 * edge])
      throw InputError(tr(
          "a colour follows both ends of its edge, as in 0-1L, but edge {} has one between them", edge + 1));
    if (colours[edge] && mark.colour && colours[edge] != mark.colour)
      throw InputError(tr("edge {} is given to both Left and Right", edge + 1));
    if (mark.colour) colours[edge] = mark.colour;
  }
  return colours;
}

void ColourAttributes::set(std::size_t edge, std::string_view key, std::string_view value) {
  const bool is_colour = is_colour_key(key);
  if (!is_colour && !lower_case(without_quotes(key)).ends_with("label")) return;
  edges_.resize(std::max(edges_.size(), edge + 1));
  value = trim(without_quotes(value));
  const ColourName* name = colour_named(value);
  if (!is_colour) {
    edges_[edge].label = value;
  } else if (name != nullptr) {
    edges_[edge].colour = name->colour;
  } else {
    throw InputError(
        tr("the colour {} does not say who may cut an edge; write blue, red or green", quote(value)));
  }
}

Colours ColourAttributes::of_edges(std::size_t count) const {
  Colours colours(edges_.empty() ? 0 : count, edges_.get_allocator());
  ColourColumn labels;
  for (const Attributes& edge : edges_) {
    if (!edge.label.empty()) labels.add(edge.label);
  }
  if (std::ranges::none_of(edges_, [](const Attributes& edge) { return edge.colour.has_value(); }))
    labels.expect_unmixed();
  for (std::size_t i = 0; i < edges_.size(); ++i) {
    const auto& [colour, label] = edges_[i];
    const Colour labelled =
        labels.has_only_colours() && !label.empty() ? colour_named(label)->colour : std::nullopt;
    if (colour && labelled && colour != labelled)
      throw InputError(tr("edge {} is given to both Left and Right", i + 1));
    colours[i] = colour ? colour : labelled;
  }
  return colours;
}

}  // namespace nimber
