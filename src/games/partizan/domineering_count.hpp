// How many more moves a player is sure to get than the other, from areas that the player can count on.
// The kinds of area are those of Bullock, "Domineering: solving large combinatorial search spaces" (2002).
// For Left, who covers two cells of a column:
//
//   # . #     A safe slot.      # . .    A shelter. A move on its open side      . .    Open slots. Right
//   spoils one # . #                       # . .    leaves a safe slot.                     . .    with a
//   move, or two that touch.
//
// Moving second, Left gets one of every two shelters, one of every two slots that stand alone, and one of
// every three that touch. Right can have no more moves than fit on the cells that these leave.
#pragma once

#include "games/boards/search/grid_bits.hpp"
#include "model/state.hpp"

namespace nimber {

template <typename Set, Side kSide>
class MoveCounter {
 public:
  explicit MoveCounter(const GridBits<Set>& grid) : grid_(grid) {}

  /// The first cell of each move, and the second cells for first ones.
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
    /// In twelfths of a move, with credit for what is not sure.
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
    const Set halves = slots & ~firsts(shared);

    int shelter_count = sheltered.count() / 4;
    int touching_count = touching.count();
    int alone_count = slots.count() - touching_count;
    const int safe_count = safe_slots.count();
    const int likely = 12 * (safe_count + shelter_count) + 6 * alone_count + 4 * touching_count;
    int moves = 0;
    if (moves_first && shelter_count > 0) {
      --shelter_count;
      moves = 2;
    } else if (moves_first && touching_count + alone_count > 0) {
      --(touching_count > 0 ? touching_count : alone_count);
      moves = 1;
    }
    touching_count += shelter_count % 2 * 2;
    const int from_rests = touching_count % 3 != 0 && alone_count % 2 != 0 ? 1 : 0;
    const int from_slots = touching_count / 3 + alone_count / 2 + from_rests;
    const int half_count = halves.count();
    const int lost = std::min(from_slots + moves % 2, half_count);
    moves += shelter_count / 2 * 2 + from_slots;

    const int room = MoveCounter<Set, opponent_of(kSide)>(grid_).packed(cells).count();
    const int shared_count = shared.count();
    const int others = std::min(room, (shared_count - 2 * moves + lost) / 2);
    return {safe_count + moves - others, 2 * likely - 12 * safe_count - 12 * room};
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
