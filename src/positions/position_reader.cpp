#include "positions/position_reader.hpp"

#include <absl/cleanup/cleanup.h>

#include <ranges>

#include "games/partizan/partizan_games.hpp"
#include "games/user/rule_game.hpp"
#include "language/form/problem_program.hpp"
#include "language/front/compiler.hpp"
#include "language/front/syntax.hpp"
#include "positions/catalogue.hpp"
#include "syntax/numbers.hpp"

namespace nimber {

namespace {

GamePointer with_own_rules(GamePointer game) {
  if (!game->program || !game->program->hands_over()) return game;
  const Handover& handover = *game->program->problem->handover;
  game->program->source.fail(
      handover.offset,
      tr("this file only states a problem, for judge and check; its game is {}", handover.game));
}

void refuse_loose_number(const Position& position, const PositionText& text) {
  const std::optional<std::size_t> loose = find_loose_number(position, [&](std::size_t i) {
    return text.parts[i].is_value ? std::string(text.parts[i].words[0]) : "";
  });
  if (!loose) return;
  const auto before = std::span(position.parts).first(*loose) | std::views::reverse;
  const Game& game =
      *std::ranges::find_if(before, [](const Part& part) { return !part.game->traits().is_partizan; })->game;
  throw InputError(tr(
      "\"{0} {1}\" could mean three things; for another part, write \"{0} {2} {1}\"; within a number, leave "
      "out the spaces, as in 1e9{0}7; for the partizan integer, open the position with \"left\" or \"right\"",
      text.parts[*loose].is_subtracted ? '-' : '+', printable(text.parts[*loose].words[0].substr(0, 40)),
      printable((game.positive ? *game.positive : game).name(Detail::brief))));
}

}  // namespace

std::size_t parse_move_limit(std::string_view text, std::string_view flag) {
  if (lower_case(text) == "all") return kAllMoves;
  return saturated_size(
      at_place([&] { return flag; }, [&] { return parse_number(text, tr("a number or \"all\"")); }));
}

Part PositionReader::part(const PositionText& text, const PositionText::Term& term, Side to_move,
                          ListReader& lists) {
  const bool is_first = &term == text.parts.data();
  const bool is_unnamed = is_first && lacks_name(text);
  if (term.words.empty() && !is_unnamed) throw InputError(tr("expected a position, such as \"nim 3 4 5\""));
  Words operands = term.words;
  if (term.is_value && !values_) values_ = completed(make_typed_value(budget_), budget_);
  const bool needs_sides = text.parts.size() > 1 || term.is_subtracted || text.side;
  GamePointer game =
      term.is_value ? values_ : with_own_rules(opening_game(operands, is_unnamed, lists, needs_sides));
  if (game->traits().is_partizan && operands.size() > 1 && std::ranges::count(operands, "-") > 0)
    lists.note(
        tr(R"(a lone "-" was read as a string; to subtract a value from a game on strings, write "+ -")"));
  StateList states = game->notation->read({operands, lists});
  if (game->notation->depends_on_mover()) states = as_seen_by(to_move, *game, states);
  return {term.is_subtracted ? negative_of(game) : std::move(game), std::move(states)};
}

Position PositionReader::position(std::string_view text) {
  games_.forget_if_many();
  Position position{{}, Side::left, std::make_shared<ListReader>(budget_, environment_.may_open_files)};
  const PositionText words = cut(text);
  const auto& parts = words.parts;
  position.to_move = words.side.value_or(Side::left);
  position.lists->keep(2 * parts.size() * sizeof(Part));
  for (const PositionText::Term& term : parts) {
    if (term.words.empty() && (parts.size() > 1 || term.is_subtracted))
      throw InputError(tr("expected a game on each side of \"{}\"", term.is_subtracted ? '-' : '+'));
    const auto read = [&] { return part(words, term, position.to_move, *position.lists); };
    const auto place = [&] { return tr("part {}", position.parts.size() + 1); };
    position.parts.push_back(parts.size() == 1 ? read() : at_place(place, read));
  }
  if (!words.side) refuse_loose_number(position, words);
  position.names_side = words.side && position.parts[0].game->traits().quantity == Quantity::value;
  publish_notes(*position.lists);
  return position;
}

GamePointer PositionReader::game(std::string_view text) { return with_own_rules(game_or_problem(text)); }

GamePointer PositionReader::game_or_problem(std::string_view text) {
  games_.forget_if_many();
  const PositionText words = cut(text);
  Words rest = words.parts[0].words;
  const bool is_unnamed = has_own_rules() && (rest.empty() || is_setting(rest[0]));
  if (words.parts.size() > 1 || words.side || words.parts[0].is_subtracted || (rest.empty() && !is_unnamed) ||
      !std::ranges::all_of(rest.subspan(is_unnamed ? 0 : 1), is_setting)) {
    throw InputError(tr("expected one game without numbers, such as \"kayles\", found {}", quote(text)));
  }
  ListReader lists(budget_, environment_.may_open_files);
  GamePointer game = opening_game(rest, is_unnamed, lists);
  if (!rest.empty())
    throw InputError(tr("only a rule file has parameters to set, as {} would", quote(rest[0])));
  publish_notes(lists);
  return game;
}

bool PositionReader::names_rules(std::string_view text) const {
  const PositionText words(text, [](std::string_view /*name*/) { return false; }, has_own_rules(), budget_);
  if (words.parts[0].words.empty()) return has_own_rules();
  const std::string_view first = words.parts[0].words[0];
  return is_rule_file(first) || lower_case(first) == "rules" || (has_own_rules() && is_setting(first));
}

PositionText PositionReader::cut(std::string_view text) {
  return {text, [&](std::string_view name) { return takes_text(name); }, has_own_rules(), budget_};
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
  const PositionText::Words& words = text.parts[0].words;
  return has_own_rules() && !text.parts[0].is_value &&
         (text.starts_with_text || words.empty() || starts_numbers(words[0]) ||
          (is_setting(words[0]) && !is_rule_file(words[0])));
}

GamePointer PositionReader::opening_game(Words& words, bool is_unnamed, ListReader& lists, bool needs_sides) {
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
  const bool is_sided = needs_sides && !is_rule_file(file) && has_sided_form(file);
  if (is_sided) name += " with sides";
  if (GamePointer known = games_.find(name, lists)) return known;
  const auto own_lists = std::make_shared<ListReader>(budget_, environment_.may_open_files);
  games_.add(name,
             is_sided ? make_built_in_game(file, *own_lists, budget_, true)
                      : make_game(file, name, settings, *own_lists),
             own_lists);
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
      throw InputError(tr("{} is set twice", quote(parameter)));
  }
  std::set<std::string> parameters;
  const auto expect_own_used = [&] {
    for (const auto& [parameter, value] : own) {
      if (parameters.contains(parameter)) continue;
      throw InputError(tr("{} has no parameter {}{}", printable(file), quote(parameter),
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
      tr("the game \"rules\" stands for rules given with the position, as by {}, and there are none",
         control("--moves")));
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
    throw InputError(tr("{}: no rule file here has a parameter {}{}", control("--set"), quote(name),
                        suggestion(name, {parameters_.begin(), parameters_.end()})));
  }
}

}  // namespace nimber
