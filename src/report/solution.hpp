// The verdict on a position, for people and for programs.
#pragma once

#include <optional>
#include <string>

#include "report/json_writer.hpp"
#include "solver/position.hpp"

namespace nimber {

struct SolutionReport {
  const Position& position;
  const Verdict& verdict;
  std::optional<std::string> explanation{};

  void write_text(Output& out, Budget& budget) const;
  void write_json(Output& out, Budget& budget) const;
};

/// "first", "second" or "draw".
std::string_view winner_name(Winner winner);

}  // namespace nimber
