// The values and winners of Cram and Node Kayles, from those of a board's pieces.
#include "games/boards/piece_solver.hpp"

namespace nimber {
namespace {

using CellRulesPointer = std::shared_ptr<const CellRules>;

/// Lists the moves that `search` finds, sorted by their cells. They are listed even if a limit stops it.
void list_placements(const CellRules& rules, const CellBoard& board, MoveTally& tally, Budget& budget,
                     absl::FunctionRef<bool(absl::FunctionRef<bool(Placement)>)> search) {
  std::pmr::vector<Placement> found(&budget);
  const std::optional<std::string> limit = limit_met_by([&] {
    const bool has_all = search([&](Placement placement) {
      found.push_back(placement);
      return !tally.one_is_enough;
    });
    if (!has_all) tally.give_up_counting();
  });
  std::ranges::sort(found);
  for (const Placement& placement : found) tally.add([&] { return rules.move_of(board, placement); });
  if (limit) throw LimitError(*limit);
}

class CellValues final : public ValueTheory {
 public:
  CellValues(const CellRulesPointer& rules, Budget& budget)
      : ValueTheory(rules, budget), cell_rules_(*rules), pieces_(rules, false, budget) {}

  Integer value(StateView state) override {
    if (cell_rules_.is_long_strip(state)) return pieces_.strips.value(state[0] * state[1]);
    const CellBoard board = cell_rules_.board_of(state);
    unsigned total = 0;
    board.each_piece(budget_, [&](const Piece& piece) { total ^= pieces_.value(board, piece); });
    return total;
  }

  /// Cheaper than `value`, since the largest piece is only compared with the xor of the others.
  bool is_lost(StateView state) {
    const CellBoard board = cell_rules_.board_of(state);
    const auto [largest, others, count] = split(board);
    return count == 0 || pieces_.has_value(board, largest, others);
  }

  void find_moves(StateView state, const Integer& target, MoveTally& tally) override {
    if (target >= CellBoard::kMostCells) return;
    if (tally.one_is_enough && (!tally.listed().empty() || (target > 0 && target > value(state))))
      return tally.give_up_counting();
    const auto wanted = static_cast<unsigned>(word(target));
    if (cell_rules_.is_long_strip(state)) return find_moves_in_long_strip(state, wanted, tally);
    const CellBoard board = cell_rules_.board_of(state);
    list_placements(cell_rules_, board, tally, budget_,
                    [&](auto visit) { return each_move_to(board, wanted, visit); });
  }

  void explain(const StateList& states, const Notation& notation, Explanation& out) override {
    out.say(
        "Free cells that are joined form a piece. No move touches two pieces, so their values add by xor.");
    out.rows(states.size(), [&](std::size_t i) {
      if (states.size() > 1) out.say("Board {}:", i + 1);
      if (cell_rules_.is_long_strip(states[i]))
        return explain_strip(tr("The board"), states[i][0] * states[i][1], out);
      const CellBoard board = cell_rules_.board_of(states[i]);
      std::size_t count = 0;
      board.each_piece(budget_, [&](const Piece& piece) {
        if (piece.cells.size() >= cell_rules_.cells_named() && ++count <= Explanation::kMostRows)
          explain_piece(board, piece, notation, out);
      });
      if (count == 0) out.say("No move is left, so the value is 0.");
      out.more_than_shown(count);
    });
  }

 private:
  struct Split {
    Piece largest;
    /// The xor of the other pieces' values.
    unsigned others = 0;
    std::size_t count = 0;
  };

  Split split(const CellBoard& board) {
    const auto effort = [](const Piece& piece) { return piece.is_strip ? 0 : piece.cells.size(); };
    Split split;
    board.each_piece(budget_, [&](Piece piece) {
      if (split.count == 0 || effort(piece) > effort(split.largest)) std::swap(piece, split.largest);
      if (split.count++ > 0) split.others ^= pieces_.value(board, piece);
    });
    return split;
  }

  bool each_move_to(const CellBoard& board, unsigned target, absl::FunctionRef<bool(Placement)> visit) {
    const Split parts = split(board);
    if (parts.count <= 1) return pieces_.each_move_to(board, parts.largest, target, visit);
    const unsigned change = pieces_.value(board, parts.largest) ^ parts.others ^ target;
    bool goes_on = true;
    for (const bool lowers : {true, false}) {
      board.each_piece(budget_, [&](const Piece& piece) {
        const unsigned own = pieces_.value(board, piece);
        if (goes_on && lowers == ((own ^ change) < own))
          goes_on = pieces_.each_move_to(board, piece, own ^ change, visit);
      });
    }
    return goes_on;
  }

  void find_moves_in_long_strip(StateView state, unsigned target, MoveTally& tally) {
    tally.count(pieces_.strips.count_moves_to(state[0] * state[1], target));
    for (const Integer& place : pieces_.strips.moves_to(state[0] * state[1], target)) {
      if (!tally.wants_more()) break;
      tally.list(cell_rules_.move_in_long_strip(state, place));
    }
  }

  void explain_strip(std::string_view name, const Integer& length, Explanation& out) {
    out.say("{} is a strip of {}. It plays as that heap of the octal game {}, and has value {}.", name,
            length, pieces_.strips.code, pieces_.strips.value(length));
  }

  void explain_piece(const CellBoard& board, const Piece& piece, const Notation& notation, Explanation& out) {
    const CellId first = std::ranges::min(piece.cells);
    const std::string name = board.graph != nullptr ? tr("The piece at vertex {}", board.graph->names[first])
                                                    : tr("The piece at ({}, {})", first / board.columns + 1,
                                                         first % board.columns + 1);
    if (piece.is_strip) return explain_strip(name, piece.cells.size(), out);
    if (PieceSolver::has_copycat_strategy(board, piece.cells))
      return out.say(
          "{} has value 0: half a turn leaves it as it is, and the second player answers each move with the "
          "one opposite.",
          name);
    const auto words = [&](Placement placement) {
      return notation.describe(cell_rules_.label_of(board, placement), 0, Detail::brief);
    };
    const std::optional<unsigned> value = pieces_.established_value(board, piece);
    if (!value) {
      out.say("{} was not given its whole value, since the winner does not need that.", name);
    } else if (*value == 0) {
      out.say("{} has value 0: a search finds no move that leaves that value.", name);
    } else {
      out.say("{} has value {}: a search finds no move that leaves that value, and one for each below it.",
              name, *value);
    }
    for (unsigned target = 0; target < value.value_or(0); ++target) {
      pieces_.each_move_to(board, piece, target, [&](Placement placement) {
        out.say("  {}: value {}", words(placement), target);
        return false;
      });
    }
    if (const std::optional<Placement> centre = pieces_.move_to_copycat(board, piece.cells))
      out.say("On this piece alone, the mover can {}, and then answer each move with the one opposite.",
              words(*centre));
  }

  const CellRules& cell_rules_;
  PieceSolver pieces_;
};

/// The winner of a single board, which is often in reach when the value is not.
class CellWinners final : public WinnerTheory {
 public:
  CellWinners(const CellRulesPointer& rules, NotationPointer notation, std::shared_ptr<CellValues> values,
              Budget& budget)
      : WinnerTheory(budget),
        rules_(*rules),
        notation_(std::move(notation)),
        values_(std::move(values)),
        misere_(rules, true, budget) {}

  /// In misere play, strips are better searched as a sum, in which their order does not count.
  [[nodiscard]] bool covers(const StateList& states, bool misere) const override {
    if (states.size() != 1 || rules_.is_long_strip(states[0])) return false;
    if (!misere) return true;
    const CellBoard board = rules_.board_of(states[0]);
    bool has_only_strips = true;
    board.each_piece(budget_,
                     [&](const Piece& piece) { has_only_strips = has_only_strips && piece.is_strip; });
    return !has_only_strips && PieceSolver::bits_needed(board, board.free_cells()) <= 128;
  }

  Winner winner(const StateList& states, bool misere) override {
    if (!misere) return first_if(!values_->is_lost(states[0]));
    const CellBoard board = rules_.board_of(states[0]);
    return first_if(!misere_.has_value(board, {board.free_cells()}, 0));
  }

  void add_moves(const StateList& states, bool misere, MoveTally& tally) override {
    if (!misere) return values_->find_moves(states[0], 0, tally);
    const CellBoard board = rules_.board_of(states[0]);
    list_placements(rules_, board, tally, budget_,
                    [&](auto visit) { return misere_.each_move_to(board, {board.free_cells()}, 0, visit); });
  }

  /// Every move has been decided by then, which leaves little to do for the value.
  [[nodiscard]] std::optional<Steps> steps_for_value(const StateList& /*states*/) const override {
    return kNoEnd;
  }

  void explain(const StateList& states, bool misere, Explanation& out) override {
    const bool wins = winner(states, misere) == Winner::first;
    if (misere) {
      out.say("Grundy values do not decide misere play, so the whole board was searched.");
      return wins ? out.say("The mover has a move after which the other player loses.")
                  : out.say("After each move, the other player has one that wins.");
    }
    values_->explain(states, *notation_, out);
    wins ? out.say("The board's value is not 0, and the mover wins by making it 0.")
         : out.say(
               "The board's value is 0. Every move changes it, and the other player can bring it back to 0.");
  }

 private:
  const CellRules& rules_;
  NotationPointer notation_;
  std::shared_ptr<CellValues> values_;
  PieceSolver misere_;
};

}  // namespace

Game make_cell_game(const CellRulesPointer& rules, const NotationPointer& notation, Budget& budget) {
  const auto values = std::make_shared<CellValues>(rules, budget);
  return {.rules = rules,
          .notation = notation,
          .values = values,
          .winners = std::make_shared<CellWinners>(rules, notation, values, budget)};
}

}  // namespace nimber
