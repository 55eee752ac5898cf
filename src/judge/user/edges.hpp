// Trees and graphs in a problem's input. A row is an edge, whose first two numbers are its ends.
#pragma once

#include "core/dice.hpp"
#include "judge/user/field_limits.hpp"

namespace nimber {

/// Keeps the edges that suit the shape, and gives the others new ends. Gives the reason if there is no such
/// graph.
std::optional<std::string> conform_edges(Rows& edges, const Allowed& vertices, Shape shape);

/// Gives them random ends: a path, a star or anything between, and then further edges. They still need to
/// conform.
void scatter_edges(Rows& edges, const Allowed& vertices, Shape shape, Dice& dice);

}  // namespace nimber
