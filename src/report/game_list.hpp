// Every built-in game and judge problem.
#pragma once

#include "core/output.hpp"

namespace nimber {

void write_game_list(Output& out);
void write_game_list_json(Output& out);

}  // namespace nimber
