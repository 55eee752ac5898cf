// A game from a user's rule file.
#pragma once

#include "games/game.hpp"
#include "language/program.hpp"

namespace nimber {

/// If the rules are those of a heap game, it gets that game's theory.
Game make_rule_game(std::string name, const ProgramPointer& program, Budget& budget);

}  // namespace nimber
