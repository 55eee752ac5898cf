// Uses all of the released API, so it must go on compiling as it is, and printing api.txt.
#include <cstdint>
#include <iostream>
#include <nimber/errors.hpp>
#include <nimber/integer.hpp>
#include <nimber/nimber.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace {

using nimber::Integer;
using nimber::Winner;

static_assert(std::is_base_of_v<std::runtime_error, nimber::Error>);
static_assert(std::is_base_of_v<nimber::Error, nimber::InputError>);
static_assert(std::is_base_of_v<nimber::Error, nimber::LimitError>);
static_assert(std::is_same_v<std::underlying_type_t<Winner>, std::uint8_t>);
static_assert(std::is_same_v<decltype(Integer() <=> Integer()), std::strong_ordering>);
static_assert(std::is_nothrow_move_constructible_v<Integer> && std::is_nothrow_move_assignable_v<Integer>);
static_assert(sizeof(Integer) == sizeof(std::int64_t));

template <typename T>
void put(const T& item) {
  std::cout << ' ' << item;
}

void put(Winner winner) {
  put(winner == Winner::first ? "first" : winner == Winner::second ? "second" : "draw");
}

template <typename T>
void put(const std::optional<T>& item) {
  item ? put(*item) : put("none");
}

void put(const nimber::HeapMove& move) {
  const auto& [heap, take] = move;
  std::cout << " (" << heap << ", " << take << ')';
}

void put(const nimber::WythoffMove& move) {
  const auto& [take_from_a, take_from_b] = move;
  std::cout << " (" << take_from_a << ", " << take_from_b << ')';
}

void put(const nimber::NamedMove& move) {
  const auto& [text, to] = move;
  std::cout << " (" << text << " -> " << to << ')';
}

template <typename T>
void put(const std::vector<T>& items) {
  put('[');
  for (const T& item : items) put(item);
  put(']');
}

void print(std::string_view label, const auto&... items) {
  std::cout << label << ':';
  (put(items), ...);
  std::cout << '\n';
}

void show(const nimber::HeapSolution& solution) {
  const auto& [winner, value, winning_moves] = solution;
  print("heaps", winner, value, winning_moves);
}

void show(const nimber::WythoffSolution& solution) {
  const auto& [winner, winning_moves] = solution;
  print("wythoff", winner, winning_moves);
}

void show(const nimber::PurchaseSolution& solution) {
  const auto& [winner, winning_item_counts] = solution;
  print("purchase", winner, winning_item_counts);
}

void show(const nimber::Solution& solution) {
  const auto& [position, winner, value, count, winning_moves, drawing_moves, length, score] = solution;
  print(position, winner, value, count, winning_moves, drawing_moves, length, score);
}

void show(const nimber::SolveOptions& options) {
  const auto& [misere, max_moves, time_limit_seconds, memory_limit, rules] = options;
  print("options", misere, max_moves, time_limit_seconds, memory_limit, '"' + rules + '"');
}

void refusal(std::string_view label, auto call) {
  try {
    call();
    print(label, "no error");
  } catch (const nimber::InputError& error) {
    print(label, "InputError", *error.what() != '\0');
  } catch (const nimber::LimitError& error) {
    print(label, "LimitError", *error.what() != '\0');
  }
}

void integers() {
  print("built in", Integer(), Integer(true), Integer('a'), Integer(short{-3}), Integer(7U),
        Integer(INT64_MIN), Integer(INT64_MAX), Integer(UINT64_MAX));
  for (const std::string_view text :
       {"010", "1_000", "1e18", "1e9+7", "2^62-1", "2^62", "2^63-1", "2^63", "10^30"}) {
    const Integer number = Integer::parse(text);
    print(text, number.to_string(), number.to_int64(), -number, (-number).to_int64());
  }
  // Both signs, and both sides of 2^62, where a number leaves its word.
  const Integer edge = Integer::parse("2^62");
  const std::vector<Integer> numbers{7, -3, edge - 1, edge, -edge * 5};
  for (const Integer& a : numbers) {
    for (const Integer& b : numbers) {
      print("operators", a + b, a - b, a * b, a / b, a % b, a ^ b, a & b, a == b, a != b, (a < b), a <= b,
            (a > b), a >= b, (a <=> b) < 0);
    }
  }
  Integer number = edge;
  print("+=", number += 5);
  print("-=", number -= 6);
  print("++", ++number);
  print("--", --number);
  print("*=", number *= 8);
  print("^=", number ^= 9);
  Integer copy;
  copy = number;
  Integer moved = std::move(number);
  number = std::move(copy);
  print("copies", number, ++moved, 1 + number, 0 < number);
}

void structs() {
  const nimber::HeapMove take{.heap = 1, .take = 2};
  const nimber::WythoffMove both{.take_from_a = 3, .take_from_b = 4};
  const nimber::NamedMove named{.text = "text", .to = "to"};
  print("moves", nimber::HeapMove{}, nimber::WythoffMove{}, take == nimber::HeapMove{1, 2},
        take != nimber::HeapMove{1, 3}, both == nimber::WythoffMove{3, 4}, both != nimber::WythoffMove{3, 5});
  print("winners", static_cast<int>(Winner::first), static_cast<int>(Winner::second),
        static_cast<int>(Winner::draw));
  show(nimber::HeapSolution{});
  show(nimber::WythoffSolution{});
  show(nimber::PurchaseSolution{});
  show(nimber::Solution{});
  show(nimber::SolveOptions{});
  show(nimber::HeapSolution{.winner = Winner::first, .value = 5, .winning_moves = {take}});
  show(nimber::WythoffSolution{.winner = Winner::first, .winning_moves = {both}});
  show(nimber::PurchaseSolution{.winner = Winner::first, .winning_item_counts = {1, 2}});
  show(nimber::Solution{.position = "position",
                        .winner = Winner::draw,
                        .value = 1,
                        .winning_move_count = 2,
                        .winning_moves = {named},
                        .drawing_moves = {named, named},
                        .length = 3,
                        .score = 4});
  show(nimber::SolveOptions{
      .misere = true, .max_moves = 1, .time_limit_seconds = 2.5, .memory_limit = 3, .rules = "rules"});
}

void games() {
  const Integer huge = Integer::parse("10^30");
  show(nimber::solve_nim({}));
  show(nimber::solve_nim({1, 2, 3}));
  show(nimber::solve_nim({5, 7, 6}));
  show(nimber::solve_nim({huge, 1}));
  show(nimber::solve_bash(3, {8}));
  show(nimber::solve_bash(4, {9, 11, huge}));
  show(nimber::solve_wythoff(12, 20));
  show(nimber::solve_wythoff(12, 19));
  show(nimber::solve_wythoff(huge, huge + 5));
  show(nimber::solve_purchase({}, 1, 1));
  show(nimber::solve_purchase({5, 6, 7, 8, 9}, 12, 8));
  show(nimber::solve_purchase({1, 2, 3}, huge, 0));

  show(nimber::solve("wythoff 3 4 + bash:3 5"));
  show(nimber::solve("kayles 1e30 + bash:3 100", {.max_moves = 1}));
  show(nimber::solve("nim 1 1 1",
                     {.max_moves = SIZE_MAX, .time_limit_seconds = 0, .memory_limit = 1U << 28U}));
  show(nimber::solve("nim 1 1", {.misere = true}));
  show(nimber::solve("graph:0-1,1-0,1-2,2-3 1"));
  show(nimber::solve("graph:0-1,1-0,1-2,2-3 2"));
  show(nimber::solve("rules 10", {.rules = "position n\nmove n - k for k in [1, 3, 4]"}));
  show(nimber::solve("rules 5", {.rules = "position n\nmove n - 1 gain n"}));
}

void errors() {
  print("own", nimber::Error("a").what(), nimber::InputError(std::string("b")).what(),
        nimber::LimitError("c").what());
  refusal("parse", [] { return Integer::parse("x"); });
  refusal("digits", [] { return Integer::parse("10^10^10"); });
  refusal("divide", [] { return Integer(1) / 0; });
  refusal("remainder", [] { return Integer(1) % 0; });
  refusal("nim", [] { return nimber::solve_nim({-1}); });
  refusal("bash", [] { return nimber::solve_bash(0, {1}); });
  refusal("wythoff", [] { return nimber::solve_wythoff(1, -1); });
  refusal("price", [] { return nimber::solve_purchase({-1}, 1, 1); });
  refusal("purse", [] { return nimber::solve_purchase({1}, 1, -1); });
  refusal("name", [] { return nimber::solve("nmi 3"); });
  refusal("file", [] { return nimber::solve("nim @heaps.txt"); });
  refusal("negative time", [] { return nimber::solve("nim 1", {.time_limit_seconds = -1}); });
  refusal("time", [] { return nimber::solve("0.007 1e9", {.time_limit_seconds = 0.01}); });
  refusal("memory", [] { return nimber::solve("subtraction:squares 1e8", {.memory_limit = 1U << 20U}); });
}

}  // namespace

int main() {
  integers();
  structs();
  games();
  errors();
}
