#include "model/field_notation.hpp"

#include "model/field_moves.hpp"
#include "model/field_reader.hpp"
#include "syntax/words.hpp"

namespace nimber {
namespace {

/// Cuts a text at the separators that lie outside all brackets, and after each closing bracket there.
std::vector<std::string_view> outer_items(std::string_view text) {
  std::vector<std::string_view> items;
  int depth = 0;
  std::size_t start = 0;
  const auto cut = [&](std::size_t end, std::size_t next) {
    if (end > start) items.push_back(text.substr(start, end - start));
    start = next;
  };
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') i += quoted_length(text.substr(i)) - 1;
    if (opens_list(text[i])) ++depth;
    if (closes_list(text[i]) && --depth == 0) cut(i + 1, i + 1);
    if (depth == 0 && separates(text[i])) cut(i, i + 1);
  }
  cut(text.size(), text.size());
  return items;
}

bool is_bracketed(std::string_view item) { return opens_list(item[0]) && closes_list(item.back()); }

Numbers read_matrix(std::string_view word, ListReader& lists) {
  const Words words = read_rows(word, false, lists);
  const WordStates rows = rows_of(words);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].size() != rows[0].size())
      throw InputError(tr("row {} has {}, but row 1 has {}; the rows of a matrix have one length", row + 1,
                          counted(rows[row].size(), "{} number", "{} numbers"), rows[0].size()));
    if (!rows[row].empty() && std::ranges::min(rows[row]) < 0)
      throw InputError(tr("row {} has a negative number", row + 1));
  }
  return {words.begin(), words.end()};
}

Numbers kept_as(FieldKind kind, Numbers items) {
  if (kind == FieldKind::multiset || kind == FieldKind::set) std::ranges::sort(items);
  const auto twice = std::ranges::adjacent_find(items);
  if (kind == FieldKind::set && twice != items.end())
    throw InputError(tr("a set has each item once, but {} is there twice; a multiset may repeat it", *twice));
  return items;
}

std::string write_field(NumberSpan field, FieldKind kind, Detail detail) {
  if (kind == FieldKind::number) return show(field[0], detail);
  if (kind == FieldKind::matrix) {
    const Words words = words_in(field);
    const auto row = [&](std::size_t i) { return fmt::format("[{}]", fmt::join(rows_of(words)[i], ",")); };
    return "[" + join_items(rows_of(words).size(), ",", detail, row) + "]";
  }
  if (!is_text(kind)) return "[" + join(field, ",", detail) + "]";
  return shortened_name(
      kind == FieldKind::string ? write_string(words_in(field)) : write_grid(words_in(field)), detail);
}

void add_field(NumberSpan field, FieldKind kind, Grid grid, Board& board) {
  const auto letter = [](Word character) { return printable(text_of({&character, 1})); };
  if (!has_rows(kind)) {
    grid.is_strip = true;
    return board.add(std::move(grid), 1, field.size(), [&](std::size_t /*row*/, std::size_t i) {
      return kind == FieldKind::string ? letter(word(field[i])) : show(field[i]);
    });
  }
  const Words words = words_in(field);
  const WordStates rows = rows_of(words);
  std::size_t width = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) width = std::max(width, rows[row].size());
  grid.pieces = Grid::Pieces::letters;
  board.add(std::move(grid), rows.size(), width, [&](std::size_t row, std::size_t column) {
    if (column >= rows[row].size()) return std::string();
    return kind == FieldKind::grid ? letter(rows[row][column]) : std::to_string(rows[row][column]);
  });
}

}  // namespace

std::string write_fields(StateView state, std::span<const FieldKind> kinds, Detail detail) {
  const auto fields = fields_of(state, kinds);
  return join_items(fields.size(), " ", Detail::full,
                    [&](std::size_t i) { return write_field(fields[i], kinds[i], detail); });
}

StateList FieldNotation::read(const Operands& typed) const {
  const std::vector<FieldKind>& kinds = vocabulary.kinds;
  if (typed.words.empty() && start_) return *start_;
  if (typed.words.empty())
    throw InputError(tr("expected a position after {}: {}", quote(name(Detail::brief)), form()));
  if (typed.words.size() == 1 && typed.words[0] == no_state()) return {};
  const std::vector<std::string_view> words = field_words(typed.words);
  if (is_lone_list() && (words.size() < 2 || !std::ranges::all_of(words, is_bracketed)))
    return StateList::of_one(kept_as(kinds[0], typed.numbers()));
  if (words.empty() || words.size() % kinds.size() != 0) {
    throw InputError(tr("a position of {} is {}, but this one has {}", name(Detail::brief), form(),
                        counted(words.size(), "{} field", "{} fields")));
  }
  StateList states;
  Numbers state;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::size_t index = i % kinds.size();
    const Numbers field = at_place([&] { return vocabulary.coordinates[index]; },
                                   [&] { return read_field(words[i], index, typed.lists); });
    append_field(field, kinds, index, state);
    if (index + 1 == kinds.size()) states.push_back(std::exchange(state, {}));
  }
  typed.lists.keep(states.numbers().size() * sizeof(Integer));
  return states;
}

/// Any character may occur in a string, so in a game with strings only white space separates fields.
std::vector<std::string_view> FieldNotation::field_words(std::span<const std::string_view> words) const {
  if (std::ranges::any_of(vocabulary.kinds, is_text)) return {words.begin(), words.end()};
  std::vector<std::string_view> items = outer_items({words[0].begin(), words.back().end()});
  // The whole position may be in brackets, as in "([1, 2], 0)".
  if (items.size() == 1 && is_bracketed(items[0]) && std::ranges::count_if(items[0], opens_list) > 1 &&
      vocabulary.kinds.size() > 1)
    return outer_items(items[0].substr(1, items[0].size() - 2));
  return items;
}

Numbers FieldNotation::read_field(std::string_view word, std::size_t index, ListReader& lists) const {
  const FieldKind kind = vocabulary.kinds[index];
  if (is_text(kind)) {
    const Words characters = kind == FieldKind::string ? read_string(word, lists) : read_grid(word, lists);
    return {characters.begin(), characters.end()};
  }
  if (kind == FieldKind::matrix) return read_matrix(word, lists);
  const bool is_number = kind == FieldKind::number;
  if (word[0] != '@' && is_number == opens_list(word[0]))
    throw InputError(is_number ? tr("expected a number, found {}", quote(word))
                               : tr("expected a list in [brackets], found {}", quote(word)));
  Numbers numbers = lists.numbers(word, vocabulary.is_signed(index) ? Signs::allowed : Signs::none);
  if (is_number && numbers.size() != 1) throw InputError(tr("expected one number, found {}", quote(word)));
  return kept_as(kind, std::move(numbers));
}

std::string FieldNotation::form() const {
  const std::array forms{tr("a number"),
                         tr("a list such as [1,2,3]"),
                         tr("a list such as [1,1,2]"),
                         tr("a list such as [1,2,3]"),
                         tr("a string"),
                         tr("a grid such as ..#/... or 3x4"),
                         tr("a matrix such as [[1,2],[4,3]]")};
  return join_items(vocabulary.kinds.size(), translated(" and then "), Detail::brief,
                    [&](std::size_t i) { return forms[static_cast<std::size_t>(vocabulary.kinds[i])]; });
}

std::string FieldNotation::write(const StateRange& states, Detail detail) const {
  const std::string start = name(detail) + " ";
  if (states.size() == 0) return start + std::string(no_state());
  if (is_lone_list() && states.size() == 1 && !states[0].empty()) return start + join(states[0], " ", detail);
  return start + join_items(states.size(), " ", detail,
                            [&](std::size_t i) { return write_fields(states[i], vocabulary.kinds, detail); });
}

std::vector<std::string> FieldNotation::words_for(StateView state, Side /*side*/, const Move& move) const {
  const States& after = move.after;
  if (after.empty()) return {tr("remove it all")};
  std::string change = after.size() == 1 ? change_in_words(state, after[0], vocabulary) : "";
  if (!change.empty()) return {std::move(change)};
  const std::string states =
      join_items(after.size(), translated_in("between items", " and "), Detail::brief,
                 [&](std::size_t i) { return write_fields(after[i], vocabulary.kinds, Detail::brief); });
  return {after.size() == 1 ? tr("move to {}", states) : tr("split into {}", states)};
}

Board board_of_fields(const StateList& states, const Vocabulary& vocabulary) {
  const std::vector<FieldKind> kinds = vocabulary.kinds.empty()
                                           ? std::vector(vocabulary.coordinates.size(), FieldKind::number)
                                           : vocabulary.kinds;
  Board drawn;
  for (std::size_t state = 0; state < std::min(states.size(), Board::kMostStates); ++state) {
    const auto fields = fields_of(states[state], kinds);
    for (std::size_t i = 0; i < kinds.size(); ++i)
      add_field(fields[i], kinds[i], {Grid::Pieces::items, state, vocabulary.coordinates[i]}, drawn);
  }
  return drawn;
}

}  // namespace nimber
