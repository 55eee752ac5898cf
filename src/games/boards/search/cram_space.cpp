// A dead end, a cell with one neighbour, only lets that neighbour be covered alone. So it is left out, and
// the neighbour is marked: a part is its cells, and those of them that are marked. Many boards then become
// one part.
//
//   . # #       # # #      A cell whose neighbours are all marked adds no move.
//   . . .  ->   m . m      In a square, two opposite corners that have no other neighbours are a dead end
//   # . .       # m #      for each of the other two. Beling's igs has reductions of both kinds.
#include "games/boards/search/grid_space.hpp"

namespace nimber {
namespace {

template <typename Set>
class CramSpace final : public GridSpace<Set, 2> {
  using Base = GridSpace<Set, 2>;
  using Base::convention_;
  using Base::grid_;

 public:
  using Base::Base;

  void add_cells(const CellBoard& board, const Cells& cells, OptionList& options) const override {
    add_parts(this->bits_of(board, cells), {}, options);
  }

  void list_options(const KeyWord* part, OptionList& options) override {
    const auto shape = this->shape_of(part);
    const Set cells = shape[0];
    const Set marked = shape[1];
    const int last_row = grid_.row_of[cells.last()];
    const auto add_moves = [&](Set firsts, unsigned step) {
      return firsts.each([&](unsigned cell) {
        add_parts(cells & ~(Set::only(cell) | Set::only(cell + step)), marked, options);
        return options.end_option(6 * std::abs(grid_.row_of[cell] + grid_.row_of[cell + step] - last_row));
      });
    };
    Base::middle_first(cells, [&](Set zone) {
      return add_moves(zone & cells & grid_.up(cells), grid_.stride) &&
             add_moves(zone & cells & grid_.left(cells), 1) && add_moves(zone & marked, 0);
    });
  }

  /// A part is light if it is small and nearly cut across. The factors were tuned on 35 to 45 cells.
  [[nodiscard]] int weight(const KeyWord* part) const override {
    const auto [cells, marked] = this->shape_of(part);
    const Set down = cells & grid_.up(cells);
    return 24 * (cells.count() + marked.count() + down.count()) - 8 * (cells & grid_.left(cells)).count() +
           this->narrowest_cut(cells);
  }

 private:
  [[gnu::flatten]] void add_parts(Set cells, Set marked, OptionList& options) const {
    reduce(cells, marked);
    if (convention_.misere) return cells ? this->add_shape({cells, marked}, options) : options.add_value(1);
    const auto [one, two, three] = grid_.degrees(cells);
    options.add_value((cells & ~one).parity());
    const Set forks = three | (two & marked);
    for (cells = one; cells;) {
      const Set piece = grid_.one_piece(cells);
      cells ^= piece;
      if (!(piece & forks) && (piece & marked)) {
        options.add_value(convention_.strip_values[piece.count() + 2]);
      } else {
        this->add_shape({piece, marked & piece}, options);
      }
    }
  }

  /// Afterwards each cell that has no neighbour is marked.
  void reduce(Set& cells, Set& marked) const {
    const auto [one, two, three] = grid_.degrees(cells);
    const Set bends = two & ~three & ~marked;
    const Set top = bends & grid_.up(cells);
    const Set bottom = bends & grid_.down(cells);
    const Set top_left = top & grid_.left(cells) & grid_.left(grid_.up(bottom & grid_.right(cells)));
    const Set top_right =
        top & grid_.right(cells & ~top_left) & grid_.right(grid_.up(bottom & grid_.left(cells)));
    Set ends = one & ~two & ~marked;
    // Of two dead ends that face each other, one stays.
    ends &= ~(grid_.left(ends) | grid_.up(ends));
    ends |= top_left | top_right | grid_.down(grid_.right(top_left) | grid_.left(top_right));
    cells &= ~ends;
    marked = (marked | grid_.around(ends)) & cells;
    const Set plain = cells & ~marked;
    cells = marked | (plain & grid_.around(plain));
  }
};

}  // namespace

std::unique_ptr<CellSpace> make_cram_space(const CellBoard& board, const Cells& cells,
                                           PlayConvention convention, Budget& /*budget*/) {
  return make_grid_space<CramSpace>(board.box_around(cells), convention);
}

}  // namespace nimber
