#include "solver/position_reader.hpp"

#include "games/user/rule_game.hpp"
#include "language/compiler.hpp"
#include "solver/catalogue.hpp"
#include "syntax/numbers.hpp"

namespace nimber {
namespace {

using Tokens = std::vector<std::string_view>;

/// A "+" that touches other text joins two parts only before a game: 1e9+7 is a number.
bool starts_game(std::string_view text) {
  if (text.empty() || !is_digit(text[0])) return true;
  return text.substr(1).starts_with('!') ||
         (text.substr(1).starts_with('.') && !text.substr(1).starts_with(".."));
}

/// The length of the first token: up to white space or a joining "+", outside brackets and quotes.
std::size_t token_length(std::string_view text, bool plus_joins) {
  int depth = 0;
  bool in_quotes = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') in_quotes = !in_quotes;
    if (in_quotes) continue;
    depth += c == '[' ? 1 : c == ']' ? -1 : 0;
    plus_joins = plus_joins && c != '@';
    if (depth <= 0 && (is_space(c) || (c == '+' && plus_joins && starts_game(text.substr(i + 1))))) return i;
  }
  return text.size();
}

std::vector<Tokens> split_parts(std::string_view text) {
  std::vector<Tokens> parts(1);
  for (text = trim(text); !text.empty(); text = trim(text)) {
    if (text[0] == '+' && (text.size() == 1 || starts_game(text.substr(1)))) {
      parts.emplace_back();
      text.remove_prefix(1);
      continue;
    }
    const bool is_path = parts.back().empty() && is_rule_file(text.substr(0, token_length(text, false)));
    parts.back().push_back(text.substr(0, token_length(text, !is_path)));
    text.remove_prefix(parts.back().back().size());
  }
  return parts;
}

bool starts_numbers(std::string_view token) {
  return token[0] == '[' || token[0] == '@' ||
         (is_digit(token[0]) && !starts_game(token) && !is_rule_file(token));
}

}  // namespace

bool is_rule_file(std::string_view token) {
  if (token.ends_with('"')) token.remove_suffix(1);
  return token.size() > 5 && lower_case(token.substr(token.size() - 5)) == ".game" &&
         token.find(":@") == std::string_view::npos;
}

std::size_t parse_move_limit(std::string_view text, std::string_view flag) {
  if (lower_case(text) == "all") return kAllMoves;
  return saturated_size(
      at_place([&] { return flag; }, [&] { return parse_number(text, "a number or \"all\""); }));
}

Position PositionReader::position(std::string_view text) {
  games_.forget_if_many();
  Position position{{}, Side::left, std::make_shared<ListReader>(budget_, environment_.may_open_files)};
  std::vector<Tokens> parts = split_parts(text);
  if (parts[0].size() > 1 && lower_case(parts[0][0]) == kRightMoves) {
    position.to_move = Side::right;
    parts[0].erase(parts[0].begin());
  }
  for (const Tokens& tokens : parts) {
    if (tokens.empty() && parts.size() > 1) throw InputError("expected a game on each side of \"+\"");
    const auto read = [&] { return part(tokens, position.parts.empty(), *position.lists); };
    const auto place = [&] { return fmt::format("part {}", position.parts.size() + 1); };
    position.parts.push_back(parts.size() == 1 ? read() : at_place(place, read));
  }
  if (position.to_move == Side::right && !position.is_partizan())
    throw InputError("both players have the same moves here, so the position cannot open with \"right\"");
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
  const std::vector<Tokens> parts = split_parts(text);
  if (parts.size() > 1 || parts[0].size() > 1 || (parts[0].empty() && !has_own_rules())) {
    throw InputError(
        fmt::format("expected one game without numbers, such as \"kayles\", found {}", quote(text)));
  }
  ListReader lists(budget_, environment_.may_open_files);
  return named_game(parts[0].empty() ? "rules" : parts[0][0], lists);
}

GamePointer PositionReader::named_game(std::string_view text, ListReader& lists) {
  if (GamePointer known = games_.find(text)) return known;
  return games_.add(text, make_game(text, lists));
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
