// Chomp. One row and one column are two Nim heaps. Rectangles and two rows have a known winner.
// All else comes from a table.
#include <list>

#include "games/boards/chomp_shape.hpp"
#include "games/game.hpp"
#include "planner/tuning.hpp"

namespace nimber {
namespace {

class ChompRules final : public Ruleset {
 public:
  [[nodiscard]] Generator<Move> moves(StateView state, Side /*side*/) const override {
    const ChompShape shape(state);
    for (Integer row = 0; shape.length_of(row) > 0; ++row) {
      for (Integer column = row == 0 ? 1 : 0; column < shape.length_of(row); ++column)
        co_yield shape.eating(row, column);
    }
  }

  [[nodiscard]] std::optional<Move> move_called(StateView state, Side /*side*/, const Label& label,
                                                Budget& /*budget*/) const override {
    const ChompShape shape(state);
    const Integer row = label.numbers[0] - 1;
    const Integer column = label.numbers[1] - 1;
    if (row < 0 || column < 0 || row + column == 0 || column >= shape.length_of(row)) return std::nullopt;
    return shape.eating(row, column);
  }
};

class ChompValues final : public ValueTheory {
 public:
  ChompValues(RulesPointer rules, bool misere, Budget& budget)
      : ValueTheory(std::move(rules), budget), misere_(misere) {}

  Integer value(StateView state) override {
    const ChompShape shape(state);
    if (is_nim(shape)) return (shape.length_of(0) - 1) ^ (shape.height() - 1);
    const ChompRows rows = shape.rows();
    budget_.spend(rows.size() + rows[0]);
    for (const ChompTable& table : tables_) {
      if (const std::optional<unsigned> known = table.value(rows)) return *known;
    }
    if (tables_.size() >= 16 || budget_.memory_used() > 0.25) tables_.clear();
    return tables_.emplace_front(rows, misere_, budget_).value(rows).value();
  }

  void find_moves(StateView state, const Integer& target, MoveTally& tally) override {
    const ChompShape shape(state);
    const Integer change = value(state) ^ target;
    if (!is_nim(shape)) return ValueTheory::find_moves(state, target, tally);
    for (const bool is_row : {true, false}) {
      const Integer arm = (is_row ? shape.length_of(0) : shape.height()) - 1;
      const Integer kept = arm ^ change;
      if (kept < arm) tally.add(is_row ? shape.eating(0, kept + 1) : shape.eating(kept + 1, 0));
    }
  }

  void explain(const StateList& states, const Notation& notation, Explanation& out) override {
    const ChompShape shape(states[0]);
    if (!is_nim(shape)) return ValueTheory::explain(states, notation, out);
    out.say(
        "No move eats from both the row and the column, so they are Nim heaps of {} and {}, without the "
        "corner.",
        shape.length_of(0) - 1, shape.height() - 1);
  }

 private:
  [[nodiscard]] bool is_nim(const ChompShape& shape) const { return !misere_ && shape.is_hook(); }

  bool misere_;
  std::list<ChompTable> tables_;
};

class ChompWinners final : public WinnerTheory {
 public:
  ChompWinners(const RulesPointer& rules, std::shared_ptr<ChompValues> values, Budget& budget)
      : WinnerTheory(budget), values_(std::move(values)), misere_values_(rules, true, budget) {}

  [[nodiscard]] bool covers(const StateList& states, bool misere) const override {
    if (states.size() != 1) return false;
    const ChompShape shape(states[0]);
    return misere || (!shape.is_hook() && (shape.is_rectangle() || has_two_lines(shape)));
  }

  Winner winner(const StateList& states, bool misere) override {
    if (misere) return first_if(misere_values_.value(states[0]) != 0);
    const ChompShape shape(states[0]);
    return first_if(shape.is_rectangle() || shape.cells() != 2 * longest_line(shape) - 1);
  }

  void add_moves(const StateList& states, bool misere, MoveTally& tally) override {
    const ChompShape shape(states[0]);
    if (misere) return misere_values_.find_moves(states[0], 0, tally);
    if (is_square(shape)) return tally.add(shape.eating(1, 1));
    if (!has_two_lines(shape)) return values_->find_moves(states[0], 0, tally);
    const Integer second = shape.cells() - longest_line(shape);
    const Integer line = shape.is_rectangle() ? 1 : 0;
    const Integer place = shape.is_rectangle() ? second - 1 : second + 1;
    tally.add(shape.height() == 2 ? shape.eating(line, place) : shape.eating(place, line));
  }

  [[nodiscard]] std::optional<Steps> steps_for_value(const StateList& /*states*/) const override {
    return tuning::kChompValue;
  }

  void explain(const StateList& states, bool misere, Explanation& out) override {
    const ChompShape shape(states[0]);
    if (misere) {
      out.say(
          "Who eats the last cell beside the corner loses. Each smaller board was solved, from the corner "
          "up:\n"
          "a board wins if some move leads to one that loses, and loses if all moves lead to ones that win.");
    } else if (is_square(shape)) {
      out.say(
          "To eat (2, 2) leaves a row and a column of one length, and the mover then copies each move in the "
          "other.");
      out.say("Any other move leaves that one to the other player, or else a rectangle, which is a win.");
    } else if (has_two_lines(shape)) {
      out.say(
          "With two lines, the mover loses just if the first is one cell longer than the second. Every move "
          "spoils\n"
          "that, and the other player can restore it, until only the corner is left.");
    } else {
      out.say(
          "The mover wins on any rectangle. If eating the last cell alone lost, the other player would have "
          "a\n"
          "winning answer, which the mover could have played at once. Only a table of all smaller boards "
          "finds the move.");
    }
  }

 private:
  static bool is_square(const ChompShape& shape) {
    return shape.is_rectangle() && shape.height() == shape.length_of(0);
  }
  static bool has_two_lines(const ChompShape& shape) {
    return std::min(shape.height(), shape.length_of(0)) == 2;
  }
  static Integer longest_line(const ChompShape& shape) {
    return std::max(shape.height(), shape.length_of(0));
  }

  std::shared_ptr<ChompValues> values_;
  ChompValues misere_values_;
};

}  // namespace

extern Game make_chomp(const GameArguments& arguments) {
  const auto rules = std::make_shared<ChompRules>();
  const auto values = std::make_shared<ChompValues>(rules, false, arguments.budget);
  return {.rules = rules,
          .notation = make_chomp_notation(),
          .values = values,
          .winners = std::make_shared<ChompWinners>(rules, values, arguments.budget)};
}

}  // namespace nimber
