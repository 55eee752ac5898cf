// Every built-in game, by name.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "games/game.hpp"

namespace nimber {

enum class Parameter : std::uint8_t { none, optional, required };

struct CatalogueEntry {
  std::string_view name;
  std::string_view form;
  std::string_view rules;
  /// Small positions. The first is shown to users; tests search them all, and every position below.
  std::vector<std::string_view> examples;
  Parameter parameter;
  GameMaker* make;
  /// Its boards can be drawn, with "#" for a filled cell.
  bool is_drawn = false;
  /// The game has a partizan form too: see `GameArguments::needs_sides`.
  bool has_sided_form = false;
};

std::span<const CatalogueEntry> catalogue();

/// Whether the word names a built-in game, with or without its parameter.
bool names_game(std::string_view word);

/// Whether a "#" after this name may be a cell.
bool takes_drawing(std::string_view name);

/// Whether the game of this name, with or without its parameter, has a partizan form too.
bool has_sided_form(std::string_view text);

/// Empty for a user's game.
std::string rules_in_words(const Game& game, const StateList& states);

/// Makes the game that a name with its parameter, or a take-and-break code, stands for.
Game make_built_in_game(std::string_view text, ListReader& lists, Budget& budget, bool needs_sides = false);

}  // namespace nimber
