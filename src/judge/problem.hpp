// A judge problem: its layout, the game that answers it, and how the answer is printed.
#pragma once

#include <functional>

#include <span>
#include <string>
#include <string_view>

#include "core/files.hpp"
#include "core/output.hpp"
#include "judge/layout.hpp"
#include "solver/notation.hpp"

namespace nimber {

/// What the cases of one run share: games keep their tables from case to case.
struct JudgeContext {
  explicit JudgeContext(Budget& run_budget) : budget(run_budget), notation({}, run_budget) {}

  Budget& budget;
  Notation notation;
};

/// A game as judges pose it. Several problems may share one.
struct JudgeGame {
  /// Null where a case holds several questions; the problem then has its own `print`.
  bool (*mover_wins)(const Case&, JudgeContext&) = nullptr;
  /// The case, or its last question, in nimber's notation.
  std::string (*position)(const Case&) = nullptr;
  bool misere = false;
  /// Makes a case that fits the layout obey the rest of the statement, such as distinct cells.
  void (*repair)(Case&) = nullptr;
  /// Changes a random case, if it can, into one that the mover loses.
  void (*make_losing)(Case&, JudgeContext&) = nullptr;
  /// Rows aimed at the game's known traps. Those outside a problem's limits are dropped.
  std::vector<Row> (*traps)(const Block&) = nullptr;
};

struct Problem {
  std::string_view id;
  std::string_view statement;
  Layout layout;
  JudgeGame game;
  /// The line for a case that the first player wins, and for one that the second wins.
  std::string_view if_first{};
  std::string_view if_second{};
  /// For any other output.
  void (*print)(const Case&, JudgeContext&, Output&) = nullptr;
  /// How many of a case's output lines have a fixed order; the rest may come in any. Null for all.
  std::size_t (*ordered_lines)(const Case&) = nullptr;

  void answer(const Case& one, JudgeContext& context, Output& out) const {
    if (print != nullptr) return print(one, context, out);
    // Who wins is a coin toss, so a branch would be slow.
    out.line(*std::array{&if_second, &if_first}[game.mover_wins(one, context) ? 1 : 0]);
  }
};

std::span<const Problem> problems();

/// Throws InputError, with a suggestion, for an unknown id.
const Problem& find_problem(std::string_view id);

/// Reads the problem's input and writes its exact output, case by case.
void judge(const Problem& problem, Source input, Output& out, Budget& budget);

}  // namespace nimber
