#include "problems/known/known.hpp"

#include "games/user/rule_game.hpp"

namespace nimber {

std::span<const KnownProblem> known_problems() {
  static const std::vector<KnownProblem> kProblems{
      {"hdu-4701", translatable("The purchase game."), "", {{"richest", "1100000000"}, {"cheapest", "0"}}},
      {"hdu-1846", translatable("Bash: take 1 to m from n.")},
      {"hdu-2149", translatable("Raise a price by 1 to N until it is M or more; list the winning bids.")},
      {"cses-1098", translatable("Take 1, 2 or 3 from one of several heaps.")},
      {"poj-1067", translatable("Wythoff's game.")},
      {"hdu-1527", translatable("Wythoff's game."), "poj-1067"},
      {"luogu-p2252", translatable("Wythoff's game, one position.")},
      {"51nod-1185", translatable("Wythoff's game with heaps up to 10^18.")},
      {"hdu-2177", translatable("Wythoff's game; list what the winning moves leave.")},
      {"poj-2234", translatable("Nim.")},
      {"luogu-p2197", translatable("Nim, with empty heaps.")},
      {"cses-1730", translatable("Nim.")},
      {"hdu-1850", translatable("Nim; count the winning moves.")},
      {"poj-2975", translatable("Nim; count the winning moves.")},
      {"hdu-2176", translatable("Nim; list the winning moves.")},
      {"luogu-p1247", translatable("Nim; make the first winning move.")},
      {"hdu-1907", translatable("Misere Nim.")},
      {"hdu-3032", translatable("Lasker's Nim.")},
      {"cses-1099", translatable("Staircase Nim; the first stair is the sink.")},
      {"poj-1704", translatable("Slide coins left along a strip, without passing another.")},
      {"hdu-1847", translatable("Take a power of two.")},
      {"hdu-1848", translatable("Take a Fibonacci number from one of three heaps.")},
      {"hdu-2516", translatable("Fibonacci Nim.")},
      {"cses-2207", translatable("Grundy's game.")},
      {"cses-1729", translatable("Take an amount in a set; decide every heap up to n.")},
      {"hdu-1536", translatable("Take an amount in a set from one of several heaps.")},
      {"hdu-1524", translatable("Tokens on an acyclic graph.")},
      {"poj-2425", translatable("Tokens on an acyclic graph."), "hdu-1524"},
  };
  return kProblems;
}

const KnownProblem& find_problem(std::string_view id) {
  const std::string lower = lower_case(id);
  const auto found = std::ranges::find(known_problems(), lower, &KnownProblem::id);
  if (found != known_problems().end()) return *found;
  std::vector<std::string> ids;
  for (const KnownProblem& problem : known_problems()) ids.emplace_back(problem.id);
  const std::string hint = suggestion(lower, ids);
  throw InputError(
      hint.empty() ? tr("there is no judge problem {}; {} lists them", quote(id), control("\"nimber games\""))
                   : tr("there is no judge problem {}{}", quote(id), hint));
}

GamePointer game_of(const KnownProblem& problem, const Settings& settings, Budget& budget) {
  const std::string name(problem.id);
  RuleSource rules = rule_text(known_file(problem.same_as.empty() ? problem.id : problem.same_as), name);
  return completed(make_own_rule_game(name, std::move(rules), budget, settings), budget);
}

}  // namespace nimber
