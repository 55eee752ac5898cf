// Reads positions and games as users write them.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "language/form/rule_source.hpp"
#include "positions/game_cache.hpp"
#include "positions/position.hpp"
#include "positions/position_text.hpp"

namespace nimber {

/// What a position's text may refer to.
struct Environment {
  bool may_open_files = false;
  /// Replacements for the parameters of rule files.
  Settings settings{};
  /// The game named "rules". A position that starts with a number is in it.
  std::optional<RuleSource> rules{};
  /// A game that only the front end can make, in place of `rules`.
  std::function<Game(Budget&)> own_game{};
  /// Whether the positions of `own_game` have strings.
  bool own_game_takes_text = false;
  /// Hears of each note as soon as it is known, since an error may follow.
  std::function<void(std::string_view)> on_note{};
};

/// A number of moves to list, or "all". An error names the flag.
std::size_t parse_move_limit(std::string_view text, std::string_view flag);

/// Games are kept from one position to the next, so a batch computes each table once.
class PositionReader {
 public:
  PositionReader(Environment environment, Budget& budget)
      : environment_(std::move(environment)), budget_(budget), games_(budget) {}

  Position position(std::string_view text);
  GamePointer game(std::string_view text);
  /// The same, or a rule file that has a `game` line in place of rules.
  GamePointer game_or_problem(std::string_view text);

  /// Whether the text asks for a rule file or for the game "rules", whatever else is wrong with it.
  [[nodiscard]] bool names_rules(std::string_view text) const;

  /// The notes on the last position or game that was read.
  [[nodiscard]] const Notes& notes() const { return notes_; }

  /// Throws if a setting has named no parameter of any game so far.
  void expect_settings_used() const;

  /// A reader without games or notes, in which one more parameter is set.
  [[nodiscard]] PositionReader with_setting(const std::string& name, std::string value) const;
  [[nodiscard]] const std::set<std::string>& parameters() const { return parameters_; }

  void forget_games() { games_.forget(); }

 private:
  using Words = std::span<const std::string_view>;

  PositionText cut(std::string_view text);
  Part part(const PositionText& text, const PositionText::Term& term, Side to_move, ListReader& lists);
  bool takes_text(std::string_view name);
  const RuleSource& source_of(std::string_view file);
  /// Takes the game's name and its settings off the words.
  GamePointer opening_game(Words& words, bool is_unnamed, ListReader& lists, bool needs_sides = false);
  [[nodiscard]] bool lacks_name(const PositionText& text) const;
  void publish_notes(const ListReader& lists);
  Game make_game(std::string_view file, const std::string& name, Words settings, ListReader& lists);
  [[nodiscard]] bool has_own_rules() const { return environment_.rules || environment_.own_game; }

  Environment environment_;
  Budget& budget_;
  GameCache games_;
  /// The game of values that are typed directly.
  GamePointer values_;
  std::set<std::string> parameters_;
  // Rule files by name. Each is read only once, since it may be a pipe.
  using Sources = std::map<std::string, RuleSource, std::less<>>;
  std::shared_ptr<Sources> sources_ = std::make_shared<Sources>();
  std::map<std::string, bool, std::less<>> takes_text_;
  Notes notes_;
};

}  // namespace nimber
