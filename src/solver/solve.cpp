#include "solver/solve.hpp"

#include "solver/methods.hpp"

namespace nimber {
namespace {

void refuse_sums_without_values(const Position& position) {
  for (const auto& [game, numbers] : position.parts) {
    if (game->result() == Result::values || (position.parts.size() == 1 && position.component_count() == 1))
      continue;
    throw InputError(
        fmt::format("{} has no Grundy value, since {}; it can only be solved on its own, not in a sum",
                    game->name(Detail::brief), game->why_no_value()));
  }
}

/// Parts of one game are that game with all of their heaps, and its own theory may decide it.
std::optional<Verdict> decide_as_one_game(const Position& position, const Question& question) {
  Game& game = *position.parts[0].game;
  if (position.parts.size() == 1) return game.decide_alone(position.parts[0].numbers, question);
  const auto is_same = [&](const Part& part) { return part.game.get() == &game; };
  if (game.arity() != 1 || !std::ranges::all_of(position.parts, is_same)) return std::nullopt;

  Numbers heaps;
  std::vector<Place> places;
  position.each_component([&](Place place, Game& /*game*/, NumberSpan heap) {
    heaps.push_back(heap[0]);
    places.push_back(place);
  });
  std::optional<Verdict> verdict = game.decide_alone(heaps, question);
  if (!verdict) return std::nullopt;
  for (PlacedMove& move : verdict->winning.listed()) move.place = places[move.place.component];
  return verdict;
}

bool can_cycle(const Position& position) {
  bool found = false;
  if (std::ranges::none_of(position.parts, [](const Part& part) { return part.game->may_cycle(); }))
    return false;
  position.each_component(
      [&](Place /*place*/, Game& game, NumberSpan component) { found = found || game.can_cycle(component); });
  return found;
}

}  // namespace

Verdict solve(const Position& position, const Question& question, Budget& budget) {
  refuse_sums_without_values(position);
  if (std::optional<Verdict> verdict = decide_as_one_game(position, question)) return std::move(*verdict);

  const bool has_values = !question.misere && position.parts[0].game->result() == Result::values;
  if (!can_cycle(position)) {
    return has_values ? solve_by_values(position, question, budget)
                      : solve_by_search(position, question, budget);
  }
  return has_values ? solve_by_loopy_values(position, question, budget)
                    : solve_by_retrograde(position, question, UINT64_MAX / 2, budget).value();
}

Verdict solve_by_values(const Position& position, const Question& question, Budget& budget) {
  Verdict verdict(question, budget);
  Integer total;
  position.each_component([&](Place /*place*/, Game& game, NumberSpan component) {
    budget.spend(1 + boxed_bytes(total) / 64);
    total ^= game.value(component);
  });
  verdict.method = Method::values;
  verdict.winner = first_if(total != 0);
  verdict.value = total;
  if (total == 0 || question.winner_only) return verdict;

  // The verdict stands even if some component's moves are out of reach, provided that one move is known.
  std::exception_ptr limit;
  position.each_component([&](Place place, Game& game, NumberSpan component) {
    if (limit && budget.seconds_left() <= 0) return;
    try {
      budget.spend(1 + boxed_bytes(total) / 64);
      verdict.winning.set_place(place);
      game.find_moves(component, game.value(component) ^ total, verdict.winning);
    } catch (const LimitError&) {
      if (question.max_moves == kAllMoves) throw;
      limit = std::current_exception();
      verdict.winning.give_up_counting();
    }
  });
  if (limit && verdict.winning.listed().empty() && verdict.winning.wants_more())
    std::rethrow_exception(limit);
  return verdict;
}

}  // namespace nimber
