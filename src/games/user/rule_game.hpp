// A game from a user's rule file.
#pragma once

#include "games/game.hpp"
#include "language/front/compiler.hpp"

namespace nimber {

/// If the rules are those of a heap game, it gets that game's theory.
Game make_rule_game(std::string name, const ProgramPointer& program, Budget& budget);

/// For nimber's built-in rule texts, which read no file.
Game make_own_rule_game(std::string name, RuleSource rules, Budget& budget, const Settings& settings = {});

/// The game of the same rule file, for other values of some parameters.
GamePointer with_parameters(const Game& game, const ParameterValues& values, Budget& budget);

NotationPointer make_rule_notation(const std::string& name, const ProgramPointer& program, Budget& budget);

}  // namespace nimber
