#include "solver/position_reader.hpp"

#include <absl/cleanup/cleanup.h>

#include "games/user/rule_game.hpp"
#include "language/compiler.hpp"
#include "language/syntax.hpp"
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
  PositionText words = cut(text);
  auto& parts = words.parts;
  if (parts[0].size() > 1 && !words.starts_with_text && lower_case(parts[0][0]) == kRightMoves) {
    position.to_move = Side::right;
    parts[0].erase(parts[0].begin());
  }
  position.lists->keep(2 * parts.size() * sizeof(Part));
  for (const PositionText::Words& tokens : parts) {
    if (tokens.empty() && parts.size() > 1) throw InputError("expected a game on each side of \"+\"");
    const auto read = [&]() -> Part {
      const bool is_unnamed = position.parts.empty() && lacks_name(words);
      if (tokens.empty() && !is_unnamed) throw InputError("expected a position, such as \"nim 3 4 5\"");
      Words operands = tokens;
      GamePointer game = opening_game(operands, is_unnamed, *position.lists);
      StateList states = game->notation->read({operands, *position.lists});
      return {std::move(game), std::move(states)};
    };
    const auto place = [&] { return fmt::format("part {}", position.parts.size() + 1); };
    position.parts.push_back(parts.size() == 1 ? read() : at_place(place, read));
  }
  if (position.to_move == Side::right && !position.is_partizan())
    throw InputError("both players have the same moves here, so the position cannot open with \"right\"");
  publish_notes(*position.lists);
  return position;
}

GamePointer PositionReader::game(std::string_view text) {
  games_.forget_if_many();
  const PositionText words = cut(text);
  Words rest = words.parts[0];
  const bool is_unnamed = has_own_rules() && (rest.empty() || is_setting(rest[0]));
  if (words.parts.size() > 1 || (rest.empty() && !is_unnamed) ||
      !std::ranges::all_of(rest.subspan(is_unnamed ? 0 : 1), is_setting)) {
    throw InputError(
        fmt::format("expected one game without numbers, such as \"kayles\", found {}", quote(text)));
  }
  ListReader lists(budget_, environment_.may_open_files);
  GamePointer game = opening_game(rest, is_unnamed, lists);
  if (!rest.empty())
    throw InputError(fmt::format("only a rule file has parameters to set, as {} would", quote(rest[0])));
  publish_notes(lists);
  return game;
}

bool PositionReader::names_rules(std::string_view text) const {
  const PositionText words(text, [](std::string_view /*name*/) { return false; }, budget_);
  if (words.parts[0].empty()) return has_own_rules();
  const std::string_view first = words.parts[0][0];
  return is_rule_file(first) || lower_case(first) == "rules" || (has_own_rules() && is_setting(first));
}

PositionText PositionReader::cut(std::string_view text) {
  return {text, [&](std::string_view name) { return takes_text(name); }, budget_};
}

bool PositionReader::takes_text(std::string_view name) {
  if (const auto known = takes_text_.find(name); known != takes_text_.end()) return known->second;
  bool& found = takes_text_[std::string(name)];
  try {
    if (is_rule_file(name)) {
      found = syntax::mentions_text(source_of(name), budget_);
    } else {
      found = environment_.rules ? syntax::mentions_text(*environment_.rules, budget_)
                                 : environment_.own_game_takes_text;
    }
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): making the game reports it, with its part
  }
  return found;
}

const RuleSource& PositionReader::source_of(std::string_view file) {
  if (const auto known = sources_->find(file); known != sources_->end()) return known->second;
  RuleSource source = read_rule_file(ListReader(budget_, environment_.may_open_files).path(file));
  if (sources_->size() > 16) sources_->clear();
  return sources_->emplace(file, std::move(source)).first->second;
}

bool PositionReader::lacks_name(const PositionText& text) const {
  const PositionText::Words& words = text.parts[0];
  return has_own_rules() && (text.starts_with_text || words.empty() || starts_numbers(words[0]) ||
                             (is_setting(words[0]) && !is_rule_file(words[0])));
}

GamePointer PositionReader::opening_game(Words& words, bool is_unnamed, ListReader& lists) {
  const std::string_view file = is_unnamed ? "rules" : words[0];
  words = words.subspan(is_unnamed ? 0 : 1);
  std::vector<std::string_view> settings;
  if (is_rule_file(file) || lower_case(file) == "rules") {
    for (; !words.empty() && is_setting(words[0]); words = words.subspan(1)) settings.push_back(words[0]);
    for (; !words.empty() && is_setting(words.back()); words = words.first(words.size() - 1))
      settings.push_back(words.back());
  }
  std::string name(lower_case(file) == "rules" ? "rules" : file);
  for (const std::string_view setting : settings) (name += ' ') += setting;
  if (GamePointer known = games_.find(name, lists)) return known;
  const auto own_lists = std::make_shared<ListReader>(budget_, environment_.may_open_files);
  games_.add(name, make_game(file, name, settings, *own_lists), own_lists);
  return games_.find(name, lists);
}

void PositionReader::publish_notes(const ListReader& lists) {
  notes_ = lists.notes();
  if (environment_.on_note) std::ranges::for_each(notes_, environment_.on_note);
}

Game PositionReader::make_game(std::string_view file, const std::string& name, Words settings,
                               ListReader& lists) {
  Settings own;
  for (const std::string_view setting : settings) {
    const std::string_view parameter = setting.substr(0, setting.find('='));
    if (!own.emplace(parameter, setting.substr(parameter.size() + 1)).second)
      throw InputError(fmt::format("{} is set twice", quote(parameter)));
  }
  std::set<std::string> parameters;
  const auto expect_own_used = [&] {
    for (const auto& [parameter, value] : own) {
      if (parameters.contains(parameter)) continue;
      throw InputError(fmt::format("{} has no parameter {}{}", printable(file), quote(parameter),
                                   suggestion(parameter, {parameters.begin(), parameters.end()})));
    }
  };
  const auto from_rules = [&](const RuleSource& source) {
    const absl::Cleanup note_parameters = [&] { parameters_.insert(parameters.begin(), parameters.end()); };
    Settings all = own;
    all.insert(environment_.settings.begin(), environment_.settings.end());
    const ProgramPointer program = compile_rules(source, all, parameters, lists, budget_);
    expect_own_used();
    return make_rule_game(name, program, budget_);
  };
  if (is_rule_file(file)) return from_rules(source_of(file));
  if (lower_case(file) != "rules") return make_built_in_game(file, lists, budget_);
  if (environment_.own_game) {
    expect_own_used();
    return environment_.own_game(budget_);
  }
  if (environment_.rules) return from_rules(*environment_.rules);
  throw InputError(
      "the game \"rules\" stands for rules given with the position, as by --moves, and there are none");
}

PositionReader PositionReader::with_setting(const std::string& name, std::string value) const {
  Environment environment = environment_;
  environment.settings[name] = std::move(value);
  environment.on_note = nullptr;
  PositionReader other(std::move(environment), budget_);
  other.sources_ = sources_;
  return other;
}

void PositionReader::expect_settings_used() const {
  for (const auto& [name, value] : environment_.settings) {
    if (parameters_.contains(name)) continue;
    throw InputError(fmt::format("--set: no rule file here has a parameter {}{}", quote(name),
                                 suggestion(name, {parameters_.begin(), parameters_.end()})));
  }
}

}  // namespace nimber
