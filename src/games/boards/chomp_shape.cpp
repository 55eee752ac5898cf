#include "games/boards/chomp_shape.hpp"

#include "syntax/boards.hpp"
#include "syntax/numbers.hpp"

namespace nimber {
namespace {

/// Builds a state from typed rows, and checks that none is longer than the row above.
class RowReader {
 public:
  void add(const Integer& count, const Integer& length) {
    if (count == 0) return;
    if (rows_ > 0 && length > last_) {
      throw InputError(
          tr("row {} has {}, but the row above it has {}; in Chomp no row is longer than the one above",
             rows_ + 1, counted(length, "{} cell", "{} cells"), last_));
    }
    ChompShape::add_rows(state, count, last_ = length);
    rows_ += count;
  }

  void add(const Drawing& drawing) {
    for (std::size_t row = 0; row < drawing.rows; ++row) {
      const std::string_view cells =
          std::string_view(drawing.letters).substr(row * drawing.columns, drawing.columns);
      const std::size_t length = std::min(cells.find('#'), cells.size());
      if (const std::size_t stray = cells.find('.', length); stray != std::string_view::npos)
        throw InputError(
            tr("row {}, column {}: in Chomp no cell is left after an eaten one", row + 1, stray + 1));
      add(1, length);
    }
  }

  void add_file(DataFile file) {
    // Tells a drawing from row lengths: it has points, and either no digits or two points in a row.
    if (file.may_have(".") && (!file.may_have("0123456789") || file.text.find("..") != std::string::npos))
      return add(read_drawing(file, kFreeOrFilled));
    each_item_in(file, [&](std::string_view item) { add(1, parse_number(item)); });
  }

  State state;

 private:
  Integer rows_;
  Integer last_;
};

class ChompNotation final : public Notation {
 public:
  ChompNotation() : Notation({&kEatCell}) {}

  [[nodiscard]] std::string name(Detail /*detail*/) const override { return "chomp"; }

  [[nodiscard]] StateList read(const Operands& typed) const override {
    if (typed.words.empty())
      throw InputError(
          tr("expected a board after \"chomp\": its size, such as 3x10, or its rows, such as 5 5 3"));
    RowReader rows;
    std::vector<std::string> words = board_words(typed.words, typed.lists);
    if (std::ranges::none_of(words, looks_like_board)) {
      for (const Integer& length : typed.numbers()) rows.add(1, length);
      words.clear();
    }
    for (const std::string& word : words) {
      if (word[0] == '@') {
        rows.add_file(typed.lists.open(std::string_view(word).substr(1)));
      } else if (const auto sides = read_board_size(word)) {
        rows.add((*sides)[0], (*sides)[1]);
      } else if (looks_like_board(word)) {
        rows.add(read_drawing(word, kFreeOrFilled, typed.lists));
      } else {
        for (const Integer& length : typed.lists.numbers(word)) rows.add(1, length);
      }
    }
    if (rows.state.empty())
      throw InputError(tr("a board of Chomp has at least its corner, as \"chomp 1\" does"));
    return StateList::of_one(rows.state);
  }

  [[nodiscard]] std::string write(const StateRange& states, Detail detail) const override {
    const StateView blocks = states[0];
    return "chomp " + join_items(blocks.size() / 2, " ", detail, [&](std::size_t i) {
             const std::string length = show(blocks[2 * i + 1], detail);
             if (blocks[2 * i] > Board::kLongestSide) return show(blocks[2 * i], detail) + "x" + length;
             return fmt::to_string(fmt::join(std::vector(saturated_size(blocks[2 * i]), length), " "));
           });
  }

  [[nodiscard]] Board board(const StateList& states) const override {
    const ChompShape shape(states[0]);
    Board drawn;
    drawn.add({Grid::Pieces::chocolate}, saturated_size(shape.height()), saturated_size(shape.length_of(0)),
              [&](std::size_t row, std::size_t column) {
                return row + column == 0 ? "X" : column < shape.length_of(row) ? "o" : "";
              });
    return drawn;
  }
};

}  // namespace

void ChompShape::add_rows(State& state, const Integer& count, const Integer& length) {
  if (count == 0 || length == 0) return;
  if (state.empty() || state.back() != length) state.insert(state.end(), {0, length});
  state[state.size() - 2] += count;
}

Integer ChompShape::height() const {
  Integer total;
  for (std::size_t i = 0; i < blocks_.size(); i += 2) total += blocks_[i];
  return total;
}

Integer ChompShape::cells() const {
  Integer total;
  for (std::size_t i = 0; i < blocks_.size(); i += 2) total += blocks_[i] * blocks_[i + 1];
  return total;
}

Integer ChompShape::length_of(Integer row) const {
  for (std::size_t i = 0; i < blocks_.size(); i += 2) {
    if ((row -= blocks_[i]) < 0) return blocks_[i + 1];
  }
  return 0;
}

Move ChompShape::eating(const Integer& row, const Integer& column) const {
  State after;
  Integer above = row;
  for (std::size_t i = 0; i < blocks_.size(); i += 2) {
    const Integer kept = std::min(above, blocks_[i]);
    above -= kept;
    add_rows(after, kept, blocks_[i + 1]);
    add_rows(after, blocks_[i] - kept, std::min(column, blocks_[i + 1]));
  }
  return {Label(kEatCell, row + 1, column + 1), std::move(after)};
}

ChompRows ChompShape::rows() const {
  if (cells() > ChompTable::kMostCells)
    throw LimitError(tr("past the limit of {} cells for a table of Chomp", ChompTable::kMostCells));
  ChompRows rows;
  for (std::size_t i = 0; i < blocks_.size(); i += 2)
    rows.insert(rows.end(), saturated_size(blocks_[i]), saturated_size(blocks_[i + 1]));
  return rows;
}

std::shared_ptr<const Notation> make_chomp_notation() { return std::make_shared<ChompNotation>(); }

}  // namespace nimber
