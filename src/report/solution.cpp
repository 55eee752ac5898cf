#include "report/solution.hpp"

#include "report/json_writer.hpp"

namespace nimber {
namespace {

std::string headline(const Verdict& verdict) {
  std::vector<std::string> notes;
  if (verdict.value) notes.push_back(fmt::format("value {}", *verdict.value));
  if (verdict.score) notes.push_back(fmt::format("score {}", *verdict.score));
  if (verdict.length) notes.push_back(counted(*verdict.length, "move") + " under best play");
  return fmt::format("{} {}{}.", verdict.premises.empty() ? "The" : "Conjectured, not proved: the",
                     verdict.winner == Winner::draw ? "game is a draw"
                                                    : fmt::format("{} player wins", name_of(verdict.winner)),
                     notes.empty() ? "" : fmt::format(" ({})", fmt::join(notes, ", ")));
}

void write_moves(const Position& position, const MoveTally& tally, std::string_view kind, Output& out,
                 Budget& budget) {
  const auto line = [&](const PlacedMove& move) {
    const std::string text = printable(position.describe(move, Detail::brief) + "  ->  " +
                                       position.text_after(move, Detail::brief));
    budget.spend(text.size());
    out.line(text);
  };
  const PlacedMoves& moves = tally.listed();
  const std::optional<Integer>& total = tally.total();
  if (moves.size() == 1 && total == 1) {
    out << kind << " move: ";
    return line(moves[0]);
  }
  if (moves.empty() && total.value_or(0) == 0) return;
  out.line(fmt::format("{} moves ({}):", kind, total ? show(*total) : "not counted"));
  for (const PlacedMove& move : moves) {
    out << "  ";
    line(move);
  }
  if (total && *total > moves.size())
    out.line(fmt::format("  ... and {} more (--max-moves lists them)", *total - moves.size()));
}

void write_moves(const Position& position, const MoveTally& tally, JsonWriter& json, Budget& budget) {
  json.open('[');
  for (const PlacedMove& move : tally.listed()) {
    const std::string to = position.text_after(move, Detail::full);
    // The first few are always written: a huge position must not end in half an answer.
    if (tally.listed().size() > Question().max_moves) budget.spend(to.size());
    json.open('{').key("text").string(position.describe(move, Detail::full)).key("to").string(to).close('}');
  }
  json.close(']');
}

std::string premises_text(const Verdict& verdict) {
  std::string text;
  for (const Premise& law : verdict.premises) {
    text += fmt::format("This rests on a law of {} that fits up to {}: {}\n    {}\n", printable(law.game),
                        law.checked_to, law.text, law.formula);
  }
  return text;
}

}  // namespace

void write_answer(const Answer& answer, Output& out, Budget& budget) {
  const auto& [position, verdict, explanation] = answer;
  const Budget::Extension extension(budget);
  out.line(headline(verdict));
  write_moves(position, verdict.winning, "Winning", out, budget);
  if (verdict.drawing && verdict.winner == Winner::draw)
    write_moves(position, *verdict.drawing, "Drawing", out, budget);
  out << premises_text(verdict);
  if (explanation) out << '\n' << *explanation;
}

void write_answer_json(const Answer& answer, Output& out, Budget& budget) {
  const auto& [position, verdict, explanation] = answer;
  const Budget::Extension extension(budget);
  JsonWriter json(out);
  json.open('{').key("position").string(position.text(Detail::full));
  json.key("winner").string(name_of(verdict.winner));
  json.key("certainty").string(verdict.premises.empty() ? "proved" : "conjectured");
  json.key("value").integer(verdict.value);
  json.key("winning_move_count").integer(verdict.winning.total());
  write_moves(position, verdict.winning, json.key("winning_moves"), budget);
  if (verdict.drawing) write_moves(position, *verdict.drawing, json.key("drawing_moves"), budget);
  if (verdict.can_cycle() && position.parts.size() == 1) json.key("length").integer(verdict.length);
  if (verdict.score) json.key("score").integer(*verdict.score);
  if (explanation) json.key("explanation").string(premises_text(verdict) + *explanation);
  json.close('}');
}

}  // namespace nimber
