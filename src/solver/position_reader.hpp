// Reads positions and games as users write them.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "language/rule_source.hpp"
#include "solver/game_cache.hpp"
#include "solver/position.hpp"
#include "solver/position_text.hpp"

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

  /// On the last position or game.
  [[nodiscard]] const Notes& notes() const { return notes_; }

  /// Throws if a setting has named no parameter of any game so far.
  void expect_settings_used() const;

  void forget_games() { games_.forget(); }

 private:
  Part part(std::span<const std::string_view> tokens, bool is_first, ListReader& lists);
  GamePointer named_game(std::string_view text, ListReader& lists);
  void publish_notes(const ListReader& lists);
  Game make_game(std::string_view text, ListReader& lists);
  [[nodiscard]] bool has_own_rules() const { return environment_.rules || environment_.own_game; }

  Environment environment_;
  Budget& budget_;
  GameCache games_;
  std::set<std::string> parameters_;
  Notes notes_;
};

}  // namespace nimber
