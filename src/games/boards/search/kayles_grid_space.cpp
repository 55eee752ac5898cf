#include "games/boards/search/grid_space.hpp"

namespace nimber {
namespace {

template <typename Set>
class KaylesGridSpace final : public GridSpace<Set, 1> {
  using Base = GridSpace<Set, 1>;
  using Base::convention_;
  using Base::grid_;

 public:
  using Base::Base;

  void add_cells(const CellBoard& board, const Cells& cells, OptionList& options) const override {
    add_parts(this->bits_of(board, cells), options);
  }

  void list_options(const KeyWord* part, OptionList& options) override {
    const Set cells = this->shape_of(part)[0];
    const int last_row = grid_.row_of[cells.last()];
    Base::middle_first(cells, [&](Set zone) {
      return (cells & zone).each([&](unsigned cell) {
        add_parts(cells & ~(Set::only(cell) | grid_.around(Set::only(cell))), options);
        return options.end_option(6 * std::abs(2 * grid_.row_of[cell] - last_row));
      });
    });
  }

  [[nodiscard]] int weight(const KeyWord* part) const override {
    const Set cells = this->shape_of(part)[0];
    return 24 * (cells.count() + (cells & grid_.up(cells)).count()) + this->narrowest_cut(cells);
  }

 private:
  void add_parts(Set cells, OptionList& options) const {
    if (convention_.misere) return cells ? this->add_shape({cells}, options) : options.add_value(1);
    const auto [one, two, three] = grid_.degrees(cells);
    options.add_value((cells & ~one).parity());
    for (cells = one; cells;) {
      const Set piece = grid_.one_piece(cells);
      cells ^= piece;
      if (!(piece & three) && (piece & ~two)) {
        options.add_value(convention_.strip_values[piece.count()]);
      } else {
        this->add_shape({piece}, options);
      }
    }
  }
};

}  // namespace

std::unique_ptr<CellSpace> make_kayles_grid_space(const CellBoard& board, const Cells& cells,
                                                  PlayConvention convention, Budget& /*budget*/) {
  return make_grid_space<KaylesGridSpace>(board.box_around(cells), convention);
}

}  // namespace nimber
