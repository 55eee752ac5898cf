// Every judge problem. Where a statement gives no limit, the one here is modest.
#include "judge/judge_games.hpp"

namespace nimber {
namespace {

using Repeat::once, Repeat::until_end, Repeat::until_zero;
using namespace judged;

constexpr std::int64_t kMillion = 1'000'000;
constexpr std::int64_t kBillion = 1'000'000'000;
constexpr std::int64_t kLargestInt = INT32_MAX;

// A problem is a rule file where that is as fast, and no heap past 64 bits could be answered anyway.

std::string fibonacci_takes_file() {
  std::vector<std::int64_t> takes{1, 2};
  while (takes.back() <= INT64_MAX / 2) takes.push_back(takes.back() + takes[takes.size() - 2]);
  return fmt::format(R"(position heap
move heap - k for k in {}
cases until 0 0 0
input a in 1..1000, b in 1..1000, c in 1..1000
start [a, b, c]
output "Fibo" if win else "Nacci"
)",
                     takes);
}

constexpr const char* kGrundyFile = R"(position n
split [i, n - i] for i in 1..(n - 1) / 2
cases t in 1..10**5
input n in 1..10**6
output "first" if win else "second"
)";

Field cases(std::int64_t most) { return {translatable("the number of cases"), 1, most}; }
Field heap(std::int64_t least, std::int64_t most) { return {translatable("a heap"), least, most}; }

/// A count, and the heaps on the next line.
Block heaps(std::int64_t fewest, std::int64_t most, Field each) {
  return {.list = List{{translatable("the number of heaps"), fewest, most}, each, true}};
}

Block on_one_line(Block block) {
  block.list.value().on_own_line = false;
  return block;
}

Block repeated(Repeat repeat, Field rows, Block block) {
  block.repeat = repeat;
  block.rows = rows;
  return on_one_line(std::move(block));
}

Block fields(std::vector<Field> each) { return {.fields = std::move(each)}; }

std::vector<Problem> make_problems() {
  const Layout wythoff_pairs{until_end, cases(10'000), {fields({heap(0, kBillion), heap(0, kBillion)})}};
  const auto cses_heaps = [](std::int64_t least) {
    return Layout{Repeat::counted, cases(200'000), {heaps(1, 200'000, heap(least, kBillion))}, 200'000};
  };
  const Field vertex{translatable("a vertex"), 0, 999};
  const Layout graphs{until_end,
                      cases(20),
                      {repeated(Repeat::counted, {translatable("the number of vertices"), 1, 1000},
                                {.list = List{{translatable("the number of edges"), 0, 999}, vertex}}),
                       repeated(until_zero, {"", 1, 100},
                                {.list = List{{translatable("the number of tokens"), 1, 10}, vertex}})},
                      200'000};
  const auto shop = [](std::int64_t richest, std::int64_t cheapest) {
    const Field purse{translatable("a purse"), 0, richest};
    return Block{{purse, purse},
                 List{{translatable("the number of items"), 1, kMillion},
                      {translatable("a price"), cheapest, kBillion},
                      true}};
  };
  // clang-format off
  return {
      {.id = "hdu-4701", .statement = translatable("The purchase game."), .layout = {until_end, cases(1000), {shop(kBillion, 1)}},
       .game = purchase(), .if_first = "ALICE", .if_second = "BOB", .wider_blocks = {shop(1'100'000'000, 0)}},

      {"hdu-1846", translatable("Bash: take 1 to m from n."),
       {Repeat::counted, cases(100), {fields({heap(1, 1000), {translatable("the largest take"), 1, 1000}})}}, bash(), "first", "second"},
      {.id = "hdu-2149", .statement = translatable("Raise a price by 1 to N until it is M or more; list the winning bids."),
       .layout = {until_end, cases(1000), {fields({{translatable("the price"), 1, 1099}, {translatable("the largest raise"), 1, 1099}})}},
       .game = bash(), .print = print_winning_bids},
      {"cses-1098", translatable("Take 1, 2 or 3 from one of several heaps."), cses_heaps(1), take_up_to_three(), "first", "second"},

      {"poj-1067", translatable("Wythoff's game."), wythoff_pairs, wythoff(), "1", "0"},
      {"hdu-1527", translatable("Wythoff's game."), wythoff_pairs, wythoff(), "1", "0"},
      {"luogu-p2252", translatable("Wythoff's game, one position."), {once, cases(1), wythoff_pairs.blocks}, wythoff(), "1", "0"},
      {"51nod-1185", translatable("Wythoff's game with heaps up to 10^18."),
       {Repeat::counted, cases(10'000), {fields({heap(1, kBillion * kBillion), heap(1, kBillion * kBillion)})}}, wythoff(), "A", "B"},
      {.id = "hdu-2177", .statement = translatable("Wythoff's game; list what the winning moves leave."),
       .layout = {until_zero, cases(500), {fields({heap(0, kMillion), heap(0, kMillion)})}},
       .game = sorted_wythoff(), .print = print_wythoff_moves, .ordered_lines = ordered_wythoff_lines,
       .print_variant = print_wythoff_moves_of_each_kind},

      {"poj-2234", translatable("Nim."), {until_end, cases(10'000), {on_one_line(heaps(1, 20, heap(1, 10 * kMillion)))}}, nim(), "Yes", "No"},
      {"luogu-p2197", translatable("Nim, with empty heaps."), {Repeat::counted, cases(10), {heaps(1, 10'000, heap(0, 9999))}}, nim(), "Yes", "No"},
      {"cses-1730", translatable("Nim."), cses_heaps(1), nim(), "first", "second"},
      {.id = "hdu-1850", .statement = translatable("Nim; count the winning moves."),
       .layout = {until_zero, cases(5000), {heaps(2, 100, heap(1, kMillion))}}, .game = nim(), .print = print_nim_move_count},
      {.id = "poj-2975", .statement = translatable("Nim; count the winning moves."),
       .layout = {until_zero, cases(5000), {heaps(1, 1000, heap(1, kBillion))}}, .game = nim(), .print = print_nim_move_count},
      {.id = "hdu-2176", .statement = translatable("Nim; list the winning moves."),
       .layout = {until_zero, cases(5000), {heaps(1, 200'000, heap(1, kBillion))}, 400'000},
       .game = nim(), .print = print_nim_moves, .ordered_lines = [](const Case&) { return std::size_t{1}; }},
      {.id = "luogu-p1247", .statement = translatable("Nim; make the first winning move."),
       .layout = {once, cases(1), {heaps(1, 500'000, heap(1, kBillion))}}, .game = nim(), .print = print_first_nim_move},
      {"hdu-1907", translatable("Misere Nim."), {Repeat::counted, cases(474), {heaps(1, 47, heap(1, 4747))}}, misere_nim(), "John", "Brother"},
      {"hdu-3032", translatable("Lasker's Nim."), {Repeat::counted, cases(100), {heaps(1, kMillion, heap(1, kLargestInt))}}, lasker(), "Alice", "Bob"},

      {"cses-1099", translatable("Staircase Nim; the first stair is the sink."), cses_heaps(0), stairs(), "first", "second"},
      {"poj-1704", translatable("Slide coins left along a strip, without passing another."),
       {Repeat::counted, cases(20), {{.list = List{{translatable("the number of coins"), 1, 1000}, {translatable("a cell"), 1, 10'000}, true}}}},
       sliding_coins(), "Georgia will win", "Bob will win"},

      {"hdu-1847", translatable("Take a power of two."), {until_end, cases(1000), {fields({heap(1, 1000)})}}, powers_of_two(), "Kiki", "Cici"},
      {.id = "hdu-1848", .statement = translatable("Take a Fibonacci number from one of three heaps."),
       .file = ProblemFile{"subtraction:fibonacci", fibonacci_takes_file()}},
      {"hdu-2516", translatable("Fibonacci Nim."),
       {until_zero, cases(5000), {fields({heap(2, kLargestInt)})}}, fibonacci_nim(), "First win", "Second win"},
      {.id = "cses-2207", .statement = translatable("Grundy's game."), .file = ProblemFile{"grundy", kGrundyFile}},
      {.id = "cses-1729", .statement = translatable("Take an amount in a set; decide every heap up to n."),
       .layout = {once, cases(1), {{{heap(1, kMillion)}, List{{translatable("the size of the set"), 1, 100}, {translatable("a take"), 1, kMillion}, true, true}}}},
       .game = one_heap_with_set(), .print = print_each_heap},
      {.id = "hdu-1536", .statement = translatable("Take an amount in a set from one of several heaps."),
       .layout = {until_zero, cases(20), {{.list = List{{translatable("the size of the set"), 1, 100}, {translatable("a take"), 1, 10'000}}},
                                          repeated(Repeat::counted, {translatable("the number of positions"), 1, 100}, heaps(1, 100, heap(0, 10'000)))}},
       .game = heaps_with_set(), .print = print_each_heap_list},

      {.id = "hdu-1524", .statement = translatable("Tokens on an acyclic graph."), .layout = graphs, .game = tokens_on_graph(), .print = print_each_token_list},
      {.id = "poj-2425", .statement = translatable("Tokens on an acyclic graph."), .layout = graphs, .game = tokens_on_graph(), .print = print_each_token_list},
  };
  // clang-format on
}

}  // namespace

std::span<const Problem> problems() {
  static const std::vector<Problem> kProblems = make_problems();
  return kProblems;
}

const Problem& find_problem(std::string_view id) {
  const std::string lower = lower_case(id);
  const auto found = std::ranges::find(problems(), lower, &Problem::id);
  if (found != problems().end()) return *found;
  std::vector<std::string> ids;
  for (const Problem& problem : problems()) ids.emplace_back(problem.id);
  const std::string hint = suggestion(lower, ids);
  throw InputError(
      hint.empty() ? tr("there is no judge problem {}; {} lists them", quote(id), control("\"nimber games\""))
                   : tr("there is no judge problem {}{}", quote(id), hint));
}

}  // namespace nimber
