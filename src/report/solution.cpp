#include "report/report.hpp"

#include "report/json_writer.hpp"
#include "report/prose.hpp"

namespace nimber {
namespace {

void write_partizan(const PartizanValue& value, JsonWriter& json) {
  const auto write = [&](std::string_view key, bool is_known, auto text) {
    is_known ? json.key(key).string(text()) : json.key(key).null();
  };
  const std::optional<Thermograph>& graph = value.thermograph;
  write("outcome", value.outcome.has_value(), [&] { return std::string(1, *value.outcome); });
  write("canonical", value.canonical.has_value(), [&] { return *value.canonical; });
  write("temperature", graph.has_value(), [&] { return graph->temperature.text(); });
  write("mean", graph.has_value(), [&] { return graph->mean.text(); });
}

/// Puts each move into words before writing any of it, so that a limit never leaves half a move.
class MoveWriter {
 public:
  MoveWriter(const Answer& answer, const Output& out, Budget& budget)
      : position_(answer.position),
        destination_(out),
        budget_(budget),
        overtime_(budget, Budget::Overtime::kToWrite),
        cut_by_(answer.verdict.cut_by()),
        is_winner_only_(answer.verdict.is_winner_only()) {}

  void write_best(const PlacedMove& move, Output& out) { write_line(tr("Best move: "), move, out); }

  void write_list(const MoveTally& tally, bool are_draws, Output& out) {
    const PlacedMoves& moves = tally.listed();
    const std::optional<Integer>& total = tally.total();
    if (moves.size() == 1 && (total == 1 || is_winner_only_)) {
      write_line(is_winner_only_ ? (are_draws ? tr("A drawing move: ") : tr("A winning move: "))
                                 : (are_draws ? tr("Drawing move: ") : tr("Winning move: ")),
                 moves[0], out);
      return;
    }
    if (moves.empty() && total.value_or(0) == 0) return;
    std::string count = tr("not counted");
    if (total) within_limits([&] { count = show(*total); });
    out.line(are_draws ? tr("Drawing moves ({}):", count) : tr("Winning moves ({}):", count));
    std::size_t written = 0;
    while (written < moves.size() && write_line("  ", moves[written], out)) ++written;
    if (!total || *total == written) return;
    if (!cut_by_.empty()) return out.line(tr("  ... (cut short by a limit)"));
    within_limits(
        [&] { out.line(tr("  ... and {} more ({} lists them)", *total - written, control("--max-moves"))); });
  }

  void write_best(const PlacedMove& move, JsonWriter& json) {
    if (!write_object(move, json)) json.null();
  }

  void write_list(const MoveTally& tally, JsonWriter& json) {
    json.open('[');
    for (const PlacedMove& move : tally.listed()) {
      if (!write_object(move, json)) break;
    }
    json.close(']');
  }

  [[nodiscard]] std::optional<std::string> note() const {
    if (!cut_by_.empty()) return tr("the list of moves is cut short: {}", cut_by_);
    return budget_.was_cut_short() ? std::optional(budget_.note_on_cut()) : std::nullopt;
  }

 private:
  bool within_limits(absl::FunctionRef<void()> work) {
    const std::optional<std::string> limit = limit_met_by(work);
    if (limit) cut_by_ = *limit;
    return !limit;
  }

  std::optional<NamedMove> named(const PlacedMove& move, Detail detail) {
    NamedMove words;
    const bool is_named = within_limits([&] {
      words = {position_.describe(move, detail), position_.text_after(move, detail)};
      budget_.spend(words.to.size());
      destination_.require_room(words.text.size() + words.to.size());
    });
    return is_named ? std::optional(std::move(words)) : std::nullopt;
  }

  bool write_line(std::string_view start, const PlacedMove& move, Output& out) {
    const std::optional<NamedMove> words = named(move, Detail::brief);
    if (!words) return false;
    out << start << printable(words->text) << "  ->  " << printable(words->to);
    out.line(move.lead ? tr("  (score {})", *move.lead) : "");
    return true;
  }

  bool write_object(const PlacedMove& move, JsonWriter& json) {
    const std::optional<NamedMove> words = named(move, Detail::full);
    if (!words) return false;
    json.open('{').key("text").string(words->text).key("to").string(words->to);
    if (move.lead) json.key("score").integer(*move.lead);
    json.close('}');
    return true;
  }

  const Position& position_;
  const Output& destination_;
  Budget& budget_;
  Budget::Overtime overtime_;
  std::string cut_by_;
  bool is_winner_only_;
};

/// Writes null if a limit stops the conversion to digits.
void write_if_in_reach(const std::optional<Integer>& number, JsonWriter& json) {
  std::optional<std::string> digits;
  if (number) limit_met_by([&] { digits = number->to_string(); });
  digits ? json.string(*digits) : json.null();
}

std::string premises_text(const Verdict& verdict) {
  std::string text;
  for (const Premise& law : verdict.premises) text += tr("This rests on {}", law.in_words()) + '\n';
  return text;
}

}  // namespace

std::string partizan_lines(const PartizanValue& value) {
  static const std::map<char, std::string_view> kOutcomes{{'L', translatable("Left wins")},
                                                          {'R', translatable("Right wins")},
                                                          {'N', translatable("the first player wins")},
                                                          {'P', translatable("the second player wins")}};
  std::string text;
  if (value.outcome)
    text +=
        tr("Outcome: {} ({}, whoever starts)\n", *value.outcome, translated(kOutcomes.at(*value.outcome)));
  if (value.canonical) text += tr("Canonical form: {}\n", *value.canonical);
  limit_met_by([&] {
    if (value.thermograph)
      text += tr("Temperature {}, mean {}\n", value.thermograph->temperature.text(),
                 value.thermograph->mean.text());
  });
  return text;
}

std::string headline(const Position& position, const Verdict& verdict) {
  std::vector<std::string> notes;
  if (position.is_partizan() && verdict.winner != Winner::draw)
    notes.emplace_back(
        side_in_words(verdict.winner == Winner::first ? position.to_move : opponent_of(position.to_move)));
  if (verdict.value) limit_met_by([&] { notes.push_back(tr("value {}", *verdict.value)); });
  if (verdict.genus) notes.push_back(tr("genus {}", shortened_name(*verdict.genus, Detail::brief)));
  if (verdict.score) notes.push_back(tr("score {}", *verdict.score));
  if (verdict.length)
    notes.push_back(counted(*verdict.length, "{} move under best play", "{} moves under best play"));
  std::string text = verdict.winner == Winner::draw    ? tr("the game is a draw")
                     : verdict.winner == Winner::first ? tr("the first player wins")
                                                       : tr("the second player wins");
  if (!notes.empty()) text = tr("{} ({})", text, fmt::join(notes, translated_in("between clauses", ", ")));
  return verdict.premises.empty() ? as_sentence(std::move(text)) : tr("Conjectured, not proved: {}.", text);
}

std::optional<std::string> write_answer(const Answer& answer, Output& out, Budget& budget) {
  const auto& [position, verdict, explanation] = answer;
  MoveWriter moves(answer, out, budget);
  out.line(headline(position, verdict));
  if (verdict.partizan) out << partizan_lines(*verdict.partizan);
  if (verdict.best) moves.write_best(*verdict.best, out);
  const MoveTally& tally =
      verdict.winner == Winner::draw && verdict.drawing ? *verdict.drawing : verdict.winning;
  if (!verdict.best || (tally.total() != 1 && !verdict.is_winner_only()))
    moves.write_list(tally, verdict.winner == Winner::draw, out);
  out << premises_text(verdict);
  if (explanation) out << '\n' << *explanation;
  return moves.note();
}

std::optional<std::string> write_answer_json(const Answer& answer, Output& out, Budget& budget) {
  const auto& [position, verdict, explanation] = answer;
  MoveWriter moves(answer, out, budget);
  JsonWriter json(out);
  // Every answer needs its position, so a limit here is an error. Later fields can be cut short or null.
  std::string text = position.text(Detail::full);
  json.open('{').key("position").string(std::exchange(text, {}));
  json.key("winner").string(name_of(verdict.winner)).certainty(verdict.premises.empty());
  write_if_in_reach(verdict.value, json.key("value"));
  if (verdict.genus) json.key("genus").string(*verdict.genus);
  if (position.is_partizan()) write_partizan(verdict.partizan.value_or(PartizanValue()), json);
  write_if_in_reach(verdict.winning.total(), json.key("winning_move_count"));
  moves.write_list(verdict.winning, json.key("winning_moves"));
  if (verdict.drawing) moves.write_list(*verdict.drawing, json.key("drawing_moves"));
  if (verdict.question.wants_length || (verdict.can_cycle() && position.parts.size() == 1))
    json.key("length").integer(verdict.length);
  if (verdict.score) json.key("score").integer(*verdict.score);
  if (verdict.best) moves.write_best(*verdict.best, json.key("best_move"));
  if (verdict.score && !verdict.best) json.key("best_move").null();
  if (explanation) json.key("explanation").string(premises_text(verdict) + *explanation);
  Notes notes = position.notes();
  notes.insert(notes.end(), verdict.notes.begin(), verdict.notes.end());
  if (moves.note()) notes.push_back(*moves.note());
  if (moves.note()) json.key("cut_short").boolean(true);
  json.notes(notes).close('}');
  return moves.note();
}

}  // namespace nimber
