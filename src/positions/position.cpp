#include "positions/position.hpp"

namespace nimber {
namespace {

std::string write_parts(const Position& position, const PlacedMove* move, Detail detail) {
  const Side to_move = move == nullptr ? position.to_move : opponent_of(position.to_move);
  const auto text_of = [&](std::size_t i) {
    const auto& [game, states] = position.parts[i];
    const StateRange own = move == nullptr || move->place.part != i
                               ? StateRange(states)
                               : StateRange(states, move->place.state, move->move.after);
    if (!game->notation->depends_on_mover()) return game->notation->write(own, detail);
    return game->notation->write(as_seen_by(to_move, *game, own), detail);
  };
  std::string text = join_items(position.parts.size(), " ", detail, [&](std::size_t i) {
    const GamePointer& game = position.parts[i].game;
    // After strings, "- 1" would be two more of them.
    const bool follows_text =
        i > 0 && std::ranges::any_of(position.parts[i - 1].game->notation->vocabulary.kinds, is_text);
    const std::string_view sign = !game->positive                  ? (i > 0 ? "+ " : "")
                                  : follows_text && !game->program ? "+ - "
                                                                   : "- ";
    return std::string(sign) + text_of(i);
  });
  if (to_move == Side::right && position.is_partizan()) return fmt::format("{} {}", kRightMoves, text);
  return find_loose_number(position, text_of) ? "left " + text : text;
}

}  // namespace

std::optional<std::size_t> find_loose_number(const Position& position,
                                             absl::FunctionRef<std::string(std::size_t)> text_of) {
  const auto is_partizan = [](const Part& part) { return part.game->traits().is_partizan; };
  const auto impartial = std::ranges::find_if_not(position.parts, is_partizan);
  if (impartial == position.parts.end()) return std::nullopt;
  std::optional<std::size_t> loose;
  for (std::size_t i = 0; i < position.parts.size(); ++i) {
    if (!is_partizan(position.parts[i])) continue;
    const std::string text = text_of(i);
    if (text.empty() || !is_digit(text[0]) || text.find_first_not_of("0123456789_eE^") != std::string::npos ||
        text.back() == '^')
      return std::nullopt;
    if (!loose && text != "0" && std::cmp_greater(i, impartial - position.parts.begin())) loose = i;
  }
  return loose;
}

StateList as_seen_by(Side side, const Game& game, const StateRange& states) {
  StateList seen;
  for (std::size_t i = 0; i < states.size(); ++i) {
    State state = copy_of(states[i]);
    if (side == Side::right && game.notation->depends_on_mover()) game.notation->turn_for_right(state);
    seen.push_back(state);
  }
  return seen;
}

bool Position::is_of_one_game() const {
  return std::ranges::all_of(parts,
                             [&](const Part& part) { return part.game->rules == parts[0].game->rules; });
}

bool Position::can_cycle() const {
  bool has_cycle = false;
  each_state([&](Place /*place*/, const Game& game, StateView state) {
    has_cycle = has_cycle || game.can_cycle(state);
  });
  return has_cycle;
}

bool Position::has_partizan_part() const {
  return std::ranges::any_of(parts, [](const Part& part) { return part.game->traits().is_partizan; });
}

bool Position::is_partizan() const {
  return names_side || has_partizan_part() ||
         std::ranges::any_of(parts, [](const Part& part) { return part.game->positive != nullptr; });
}

std::string Position::text(Detail detail) const { return write_parts(*this, nullptr, detail); }

std::string Position::text_after(const PlacedMove& move, Detail detail) const {
  return write_parts(*this, &move, detail);
}

std::string Position::describe(const PlacedMove& move, Detail detail) const {
  const Game& own = game(move.place);
  const std::vector<std::string> words = words_for(move);
  std::string text =
      words.empty() ? own.notation->describe(move.move.label, move.place.state, detail) : words[0];
  if (!words.empty() && parts[move.place.part].states.size() > 1)
    text = tr("in {} {}, {}", own.notation->state_noun(), move.place.state + 1, text);
  if (own.traits().quantity == Quantity::score) text += tr(", gaining {}", move.move.gain);
  return parts.size() == 1 ? text : tr("in part {}, {}", move.place.part + 1, text);
}

Position Position::after(const PlacedMove& move) const {
  Position next{{}, opponent_of(to_move), lists, names_side};
  for (std::size_t i = 0; i < parts.size(); ++i)
    next.parts.push_back({parts[i].game, i == move.place.part ? StateList() : parts[i].states});
  const StateRange states(parts[move.place.part].states, move.place.state, move.move.after);
  for (std::size_t i = 0; i < states.size(); ++i) next.parts[move.place.part].states.push_back(states[i]);
  return next;
}

}  // namespace nimber
