// A game from a user's rule file.
#pragma once

#include <set>
#include <string>

#include "games/games.hpp"
#include "language/rule_source.hpp"

namespace nimber {

/// Adds the names of the file's parameters to `parameters`.
GamePointer make_rule_game(std::string name, const RuleSource& source, const Settings& settings,
                           std::set<std::string>& parameters, ListReader& lists, Budget& budget);

}  // namespace nimber
