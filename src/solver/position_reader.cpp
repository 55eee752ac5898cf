#include "solver/position_reader.hpp"

#include "games/user/rule_game.hpp"
#include "language/compiler.hpp"
#include "solver/catalogue.hpp"
#include "syntax/numbers.hpp"

namespace nimber {

std::size_t parse_move_limit(std::string_view text, std::string_view flag) {
  if (lower_case(text) == "all") return kAllMoves;
  return saturated_size(
      at_place([&] { return flag; }, [&] { return parse_number(text, "a number or \"all\""); }));
}

Position PositionReader::position(std::string_view text) {
  games_.forget_if_many();
  Position position{{}, Side::left, std::make_shared<ListReader>(budget_, environment_.may_open_files)};
  PositionText words(text, budget_);
  auto& parts = words.parts;
  if (parts[0].size() > 1 && lower_case(parts[0][0]) == kRightMoves) {
    position.to_move = Side::right;
    parts[0].erase(parts[0].begin());
  }
  position.lists->keep(2 * parts.size() * sizeof(Part));
  for (const PositionText::Words& tokens : parts) {
    if (tokens.empty() && parts.size() > 1) throw InputError("expected a game on each side of \"+\"");
    const auto read = [&] { return part(tokens, position.parts.empty(), *position.lists); };
    const auto place = [&] { return fmt::format("part {}", position.parts.size() + 1); };
    position.parts.push_back(parts.size() == 1 ? read() : at_place(place, read));
  }
  if (position.to_move == Side::right && !position.is_partizan())
    throw InputError("both players have the same moves here, so the position cannot open with \"right\"");
  publish_notes(*position.lists);
  return position;
}

Part PositionReader::part(std::span<const std::string_view> tokens, bool is_first, ListReader& lists) {
  const bool is_unnamed = is_first && has_own_rules() && (tokens.empty() || starts_numbers(tokens[0]));
  if (tokens.empty() && !is_unnamed) throw InputError("expected a position, such as \"nim 3 4 5\"");
  GamePointer game = named_game(is_unnamed ? "rules" : tokens[0], lists);
  StateList states = game->notation->read({tokens.subspan(is_unnamed ? 0 : 1), lists});
  return {std::move(game), std::move(states)};
}

GamePointer PositionReader::game(std::string_view text) {
  games_.forget_if_many();
  const PositionText words(text, budget_);
  const auto& parts = words.parts;
  if (parts.size() > 1 || parts[0].size() > 1 || (parts[0].empty() && !has_own_rules())) {
    throw InputError(
        fmt::format("expected one game without numbers, such as \"kayles\", found {}", quote(text)));
  }
  ListReader lists(budget_, environment_.may_open_files);
  GamePointer game = named_game(parts[0].empty() ? "rules" : parts[0][0], lists);
  publish_notes(lists);
  return game;
}

void PositionReader::publish_notes(const ListReader& lists) {
  notes_ = lists.notes();
  if (environment_.on_note) std::ranges::for_each(notes_, environment_.on_note);
}

GamePointer PositionReader::named_game(std::string_view text, ListReader& lists) {
  if (GamePointer known = games_.find(text, lists)) return known;
  const auto own_lists = std::make_shared<ListReader>(budget_, environment_.may_open_files);
  games_.add(text, make_game(text, *own_lists), own_lists);
  return games_.find(text, lists);
}

Game PositionReader::make_game(std::string_view text, ListReader& lists) {
  const auto from_rules = [&](std::string_view name, const RuleSource& source) {
    return make_rule_game(std::string(name),
                          compile_rules(source, environment_.settings, parameters_, lists, budget_), budget_);
  };
  if (is_rule_file(text)) return from_rules(text, read_rule_file(lists.path(text)));
  if (lower_case(text) != "rules") return make_built_in_game(text, lists, budget_);
  if (environment_.own_game) return environment_.own_game(budget_);
  if (environment_.rules) return from_rules("rules", *environment_.rules);
  throw InputError(
      "the game \"rules\" stands for rules given with the position, as by --moves, and there are none");
}

void PositionReader::expect_settings_used() const {
  for (const auto& [name, value] : environment_.settings) {
    if (parameters_.contains(name)) continue;
    throw InputError(fmt::format("--set: no rule file here has a parameter {}{}", quote(name),
                                 suggestion(name, {parameters_.begin(), parameters_.end()})));
  }
}

}  // namespace nimber
