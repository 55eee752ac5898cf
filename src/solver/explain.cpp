#include "solver/solve.hpp"

namespace nimber {
namespace {

void explain_sum_of_values(const Position& position, const Verdict& verdict, Explanation& out) {
  out.rows(position.parts.size(), [&](std::size_t i) {
    const auto& [game, numbers] = position.parts[i];
    if (position.parts.size() > 1)
      out.line("Part {}, {}:", i + 1, game->write(Splice(numbers), Detail::brief));
    game->explain_values(numbers, out);
    out.line("");
  });
  Numbers values;
  position.each_component(
      [&](Place /*place*/, Game& game, NumberSpan component) { values.push_back(game.value(component)); });
  if (values.size() > 1) {
    out.line("Values add by xor: write them in binary, and mark each column with an odd number of ones.");
    out.binary_columns(values, 2);
  }
  if (verdict.winner == Winner::second) {
    return out.line("The value is 0. Every move changes it, and the other player can bring it back to 0.");
  }
  const Integer total = xor_of(values);
  out.line("The value is {}, and the mover wins by making it 0:", total);
  const std::vector<PlacedMove>& moves = verdict.winning.listed();
  out.rows(moves.size(), [&](std::size_t i) {
    const Integer before = position.game(moves[i].place).value(position.component(moves[i].place));
    out.line("  {}: value {} becomes {}", position.describe(moves[i], Detail::brief), before, before ^ total);
  });
}

/// Who wins after each of the first few moves.
void explain_options(const Position& position, Question question, Explanation& out, Budget& budget) {
  question.winner_only = true;
  question.max_moves = 0;
  std::size_t shown = 0;
  try {
    const Budget::Deadline brief(budget, std::min(2.0, budget.seconds_left() / 2));
    position.each_component([&](Place place, Game& game, NumberSpan component) {
      for (Move& move : game.moves(component)) {
        if (shown++ >= Explanation::kMostRows) break;
        const PlacedMove placed{place, std::move(move)};
        const Winner next = solve(position.after(placed), question, budget).winner;
        out.line("  {}: {}", position.describe(placed, Detail::brief),
                 next == Winner::draw     ? "draws"
                 : next == Winner::second ? "wins"
                                          : "loses");
      }
    });
  } catch (const LimitError&) {
    shown = SIZE_MAX;
  }
  if (shown == 0) out.line("  none: the game is over");
  if (shown > Explanation::kMostRows) out.line("  ...");
}

}  // namespace

std::string explain(const Position& position, const Question& question, const Verdict& verdict,
                    Budget& budget) {
  if (verdict.conjecture) return "";
  const Budget::Extension extension(budget);
  Explanation out;
  if (verdict.method == Method::values) {
    explain_sum_of_values(position, verdict, out);
  } else if (verdict.method == Method::own_theory) {
    Numbers numbers;
    for (const Part& part : position.parts)
      numbers.insert(numbers.end(), part.numbers.begin(), part.numbers.end());
    position.parts[0].game->explain_alone(numbers, question.misere, out);
  } else {
    out.line(
        "A position wins if some move leads to one that loses, and loses if all moves lead to ones that "
        "win.");
    if (verdict.method == Method::cycles) {
      out.line(
          "Play can repeat here, so this is worked backwards from the ends of the game. What is left is "
          "drawn.");
    } else if (question.misere) {
      out.line("Grundy values do not decide misere play, so the whole position was searched.");
    }
    out.line("The moves:");
    explain_options(position, question, out, budget);
  }
  return out.text();
}

}  // namespace nimber
