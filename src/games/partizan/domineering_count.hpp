// How many more moves a player is sure to get than the other, from areas that the player can count on.
// The kinds of area are those of Nathan Bullock's solver Obsequi.
// For Left, who covers two cells of a column:
//
//   # . #    A safe slot.
//   # . #
//
//   # . .    A shelter. A move on its open side leaves a safe slot.
//   # . .
//
//   . .      Open slots. Right spoils one with a move, or two that touch.
//   . .
//
// Moving second, Left gets one of every two shelters, one of every two slots that stand alone, and one of
// every three that touch. Right can have no more moves than fit on the cells that these leave.
#pragma once

#include "core/side.hpp"
#include "games/boards/search/grid_bits.hpp"

namespace nimber {

/// How many areas of each kind a player has.
struct Areas {
  struct Slots {
    int count;
    /// The slots in which the other player could use both cells.
    int whole;
  };

  struct Share {
    int moves;
    /// Cells that the other player could have used.
    int cells;
  };

  /// What the player gets at least.
  [[nodiscard]] Share share(bool moves_first) const {
    Areas rest = *this;
    Share first{0, 0};
    if (moves_first && shelters > 0) {
      --rest.shelters;
      first = {2, 4};
    } else if (moves_first && touching.count + alone.count > 0) {
      Slots& kind = touching.count > 0 ? rest.touching : rest.alone;
      first = {1, kind.whole > 0 ? 2 : 1};
      kind = {kind.count - 1, kind.whole - (first.cells - 1)};
    }
    // An odd shelter is two slots.
    const int pairs = rest.shelters / 2;
    const Slots close{rest.touching.count + rest.shelters % 2 * 2,
                      rest.touching.whole + rest.shelters % 2 * 2};
    const int slots =
        close.count / 3 + rest.alone.count / 2 + (close.count % 3 != 0 && rest.alone.count % 2 != 0 ? 1 : 0);
    return {safe + first.moves + 2 * pairs + slots,
            first.cells + 4 * pairs + slots + close.whole / 3 + rest.alone.whole / 2};
  }

  int safe;
  int shelters;
  Slots touching;
  Slots alone;
};

template <typename Set, Side kSide>
class MoveCounter {
 public:
  explicit MoveCounter(const GridBits<Set>& grid) : grid_(grid) {}

  /// `firsts` gives the first cell of each move in the cells, and `seconds` maps first cells to second ones.
  [[nodiscard]] Set firsts(Set cells) const { return cells & back(cells); }
  [[nodiscard]] Set seconds(Set cells) const {
    return kSide == Side::left ? grid_.down(cells) : grid_.right(cells);
  }

  /// The first cells of as many moves as fit.
  [[nodiscard]] Set packed(Set cells) const {
    Set all;
    while (const Set starts = firsts(cells) & ~seconds(cells)) {
      all |= starts;
      cells ^= starts | seconds(starts);
    }
    return all;
  }

  /// The lines of cells that the other player cannot touch at all.
  [[nodiscard]] Set private_cells(Set cells) const {
    Set shared = cells & beside(cells);
    for (Set before; shared != before;) {
      before = shared;
      shared |= cells & (back(shared) | seconds(shared));
    }
    return cells ^ shared;
  }

  struct Lead {
    int sure;
    /// Only a guess, for the order of moves.
    int likely;
  };

  [[nodiscard]] Lead lead(Set cells, bool moves_first) const {
    const Set shared = cells & beside(cells);
    const Set safe_slots = packed(cells ^ shared);
    Set rest = cells ^ safe_slots ^ seconds(safe_slots);
    const Set sheltered = shelters(cells, rest);
    rest ^= sheltered;
    const Set slots = packed(rest);
    const Set exposed = beside(slots | seconds(slots) | sheltered);
    const Set touching = slots & (exposed | back(exposed));
    const Set whole = slots & firsts(shared);
    const Areas areas{safe_slots.count(),
                      sheltered.count() / 4,
                      {touching.count(), (touching & whole).count()},
                      {(slots ^ touching).count(), (whole & ~touching).count()}};

    const auto [moves, taken] = areas.share(moves_first);
    const int room = MoveCounter<Set, opponent_of(kSide)>(grid_).packed(cells).count();
    const int shared_count = shared.count();
    // The factors were tuned on boards of 45 to 64 cells.
    const int likely =
        moves_first
            ? 26 * areas.safe + 7 * areas.shelters + 17 * areas.alone.count + 8 * areas.touching.count -
                  28 * room - 8 * shared_count + 18 * firsts(cells).count()
            : 60 * areas.safe + 21 * areas.shelters + 8 * slots.count() - 54 * room - 15 * shared_count;
    return {moves - std::min(room, (shared_count - taken) / 2), likely};
  }

 private:
  [[nodiscard]] Set back(Set cells) const {
    return kSide == Side::left ? grid_.up(cells) : grid_.left(cells);
  }
  [[nodiscard]] Set inward(Set cells) const {
    return kSide == Side::left ? grid_.left(cells) : grid_.up(cells);
  }
  [[nodiscard]] Set outward(Set cells) const {
    return kSide == Side::left ? grid_.right(cells) : grid_.down(cells);
  }
  [[nodiscard]] Set beside(Set cells) const { return inward(cells) | outward(cells); }

  /// The cells of shelters, of which no two touch.
  [[nodiscard]] Set shelters(Set cells, Set rest) const {
    const Set squares = firsts(rest) & inward(firsts(rest));
    const Set walled = firsts(cells & ~outward(cells)) | inward(firsts(cells & ~inward(cells)));
    Set chosen;
    for (Set corners = squares & walled; corners;) {
      const Set corner = Set::only(corners.first());
      const Set half = corner | seconds(corner);
      const Set square = half | outward(half);
      chosen |= square;
      const Set near = square | beside(square);
      corners &= ~(near | back(near) | inward(near | back(near)));
    }
    return chosen;
  }

  const GridBits<Set>& grid_;
};

}  // namespace nimber
