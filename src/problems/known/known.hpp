// The online-judge problems that nimber knows. Each is a rule file in this folder.
#pragma once

#include <span>
#include <string_view>

#include "games/game.hpp"

namespace nimber {

struct KnownProblem {
  std::string_view id;
  std::string_view statement;
  /// The id of another problem whose file this one shares.
  std::string_view same_as{};
  /// Parameters for limits that are wider than are known to hold. A solution is tried there, but not blamed.
  Settings wider{};
};

std::span<const KnownProblem> known_problems();
/// Throws InputError, with a suggestion, for an unknown id.
const KnownProblem& find_problem(std::string_view id);
GamePointer game_of(const KnownProblem& problem, const Settings& settings, Budget& budget);

/// The text of ID.game.
std::string_view known_file(std::string_view id);

}  // namespace nimber
