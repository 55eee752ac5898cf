#include "nimber/nimber.hpp"

#include "engine/session.hpp"
#include "games/heaps/heap_game.hpp"
#include "games/heaps/purchase.hpp"
#include "games/heaps/wythoff.hpp"

namespace nimber {
namespace {

void expect_non_negative(NumberSpan numbers, std::string_view what) {
  for (const Integer& number : numbers) {
    if (number < 0) throw InputError(tr("{} cannot be negative, but one is {}", translated(what), number));
  }
}

constexpr std::array kOptionNames{Control{"--time-limit", "time_limit_seconds"},
                                  Control{"--memory-limit", "memory_limit"}};

/// The Session of one call. Its messages name the fields of the caller's options.
struct CallSession : Session {
  using Session::Session;

  Locale::Scope locale{{.controls = kOptionNames}};
};

/// A caller who asks for all moves could not tell that some are missing.
void expect_all_moves(const Verdict& verdict) {
  if (!verdict.cut_by().empty()) throw LimitError(verdict.cut_by());
}

HeapSolution solve_heaps(GamePointer game, const Numbers& heaps, Session& session) {
  expect_non_negative(heaps, translatable("a heap"));
  const Budget::Scope scope(session.budget());
  const Answer answer = session.solve(Position{{{std::move(game), StateList::in_groups(heaps, 1)}}},
                                      {{.max_moves = kAllMoves}});
  const Verdict& verdict = answer.verdict;
  expect_all_moves(verdict);
  HeapSolution solution{verdict.winner, verdict.value.value_or(0), {}};
  for (const auto& [place, move, lead] : verdict.winning.listed()) {
    solution.winning_moves.push_back({place.state, heaps[place.state] - move.after[0][0]});
  }
  return solution;
}

std::vector<NamedMove> named(const Position& position, const MoveTally& tally, bool must_be_whole,
                             Reservation& memory) {
  std::vector<NamedMove> moves;
  const std::optional<std::string> limit = limit_met_by([&] {
    for (const PlacedMove& move : tally.listed()) {
      NamedMove words{position.describe(move, Detail::full), position.text_after(move, Detail::full)};
      memory.add(3 * sizeof words + words.text.size() + words.to.size());
      moves.push_back(std::move(words));
    }
  });
  if (limit && must_be_whole) throw LimitError(*limit);
  return moves;
}

Solution solve_position(std::string_view position, const SolveOptions& options, bool is_thorough) {
  if (!(options.time_limit_seconds >= 0)) throw InputError(tr("the time limit cannot be negative"));
  Environment environment;
  if (!options.rules.empty()) environment.rules = rule_text(options.rules);
  CallSession session({.seconds = options.time_limit_seconds, .bytes = options.memory_limit},
                      std::move(environment));
  const Budget::Scope scope(session.budget());
  const auto [parsed, verdict, explanation] = session.solve(
      position, {{.misere = options.misere, .max_moves = options.max_moves, .is_thorough = is_thorough}});
  const bool wants_all = options.max_moves == kAllMoves;
  if (wants_all) expect_all_moves(verdict);
  const Budget::Overtime overtime(session.budget(), Budget::Overtime::kToWrite);
  Reservation memory(session.budget());
  return {.position = parsed.text(Detail::full),
          .winner = verdict.winner,
          .value = verdict.value,
          .winning_move_count = verdict.winning.total(),
          .winning_moves = named(parsed, verdict.winning, wants_all, memory),
          .drawing_moves =
              verdict.drawing ? named(parsed, *verdict.drawing, wants_all, memory) : std::vector<NamedMove>(),
          .length = verdict.length,
          .score = verdict.score};
}

}  // namespace

HeapSolution solve_nim(const std::vector<Integer>& heaps) {
  CallSession session({.seconds = 0});
  return solve_heaps(session.game("nim"), heaps, session);
}

HeapSolution solve_bash(const Integer& most, const std::vector<Integer>& heaps) {
  CallSession session({.seconds = 0});
  return solve_heaps(completed(make_bash_range(1, most, session.budget()), session.budget()), heaps, session);
}

WythoffSolution solve_wythoff(const Integer& a, const Integer& b) {
  expect_non_negative(HeapPair{a, b}, translatable("a heap"));
  WythoffSolution solution;
  for (const auto& [left_a, left_b] : wythoff_winning_pairs(a, b))
    solution.winning_moves.push_back({a - left_a, b - left_b});
  solution.winner = first_if(!solution.winning_moves.empty());
  return solution;
}

PurchaseSolution solve_purchase(const std::vector<Integer>& prices, const Integer& mover_coins,
                                const Integer& other_coins) {
  expect_non_negative(prices, translatable("a price"));
  expect_non_negative(std::array{mover_coins, other_coins}, translatable("a purse"));
  const std::vector<bool> wins = winning_purchases(prices, mover_coins, other_coins);
  PurchaseSolution solution;
  for (std::size_t items = 1; items < wins.size(); ++items) {
    if (wins[items]) solution.winning_item_counts.push_back(items);
  }
  solution.winner = first_if(!solution.winning_item_counts.empty());
  return solution;
}

Solution solve(std::string_view position, const SolveOptions& options) {
  return solve_position(position, options, false);
}

Solution solve_thoroughly(std::string_view position, const SolveOptions& options) {
  return solve_position(position, options, true);
}

}  // namespace nimber
