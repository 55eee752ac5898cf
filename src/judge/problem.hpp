// A judge problem: its layout, the game that answers it, and how the answer is printed.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/files.hpp"
#include "core/output.hpp"
#include "judge/layout.hpp"
#include "positions/position_reader.hpp"

namespace nimber {

/// What the cases of one run share: games keep their tables from case to case.
struct JudgeContext {
  explicit JudgeContext(Budget& run_budget) : budget(run_budget), reader({}, run_budget) {}

  Budget& budget;
  PositionReader reader;
};

/// A game as judges pose it. Several problems may share one.
struct JudgeGame {
  [[nodiscard]] std::size_t question_count(const Case& one) const {
    return questions == nullptr ? 1 : questions(one);
  }
  [[nodiscard]] Position position(const Case& one, std::size_t question, JudgeContext& context) const {
    return context.reader.position(notation(one, question));
  }

  /// The solver's answer for a case that holds one question.
  bool solver_wins(const Case& one, JudgeContext& context) const;
  bool mover_wins(const Case& one, JudgeContext& context) const {
    return shortcut != nullptr ? shortcut(one, context) : solver_wins(one, context);
  }

  /// The position that a question of the case stands for. This defines the game.
  std::string (*notation)(const Case&, std::size_t question) = nullptr;
  /// How many questions the case holds. Null for one.
  std::size_t (*questions)(const Case&) = nullptr;
  /// Whether the mover wins, without the cost of a position. A test compares it with the solver.
  bool (*shortcut)(const Case&, JudgeContext&) = nullptr;
  /// The same for many cases that are each a row of short numbers. It writes 1 for a win and 0 for a loss.
  void (*shortcut_for_rows)(WordSpan rows, std::span<std::uint8_t> wins) = nullptr;
  bool misere = false;
  /// Makes a case that fits the layout obey the rest of the statement, such as distinct cells.
  void (*repair)(Case&) = nullptr;
  /// Changes a random case, if it can, into one that the mover loses.
  void (*make_losing)(Case&, JudgeContext&) = nullptr;
  /// Rows aimed at the game's known traps. Those outside a problem's limits are dropped.
  std::vector<Row> (*traps)(const Block&) = nullptr;
};

struct ProblemFile {
  /// The catalogue's name for its game, which explanations then use.
  std::string_view game;
  std::string text;
};

struct Problem {
  std::string_view id;
  std::string_view statement;
  Layout layout{};
  JudgeGame game{};
  /// The line for a case that the first player wins, and for one that the second wins.
  std::string_view if_first{};
  std::string_view if_second{};
  /// Prints any other kind of output. A test compares each with the solver.
  void (*print)(const Case&, JudgeContext&, Output&) = nullptr;
  /// How many of a case's output lines have a fixed order; the rest may come in any. Null for all.
  std::size_t (*ordered_lines)(const Case&) = nullptr;

  /// Another right output, where accepted solutions differ in more than order.
  void (*print_variant)(const Case&, JudgeContext&, Output&) = nullptr;
  /// Rows with wider limits than are known to hold. A solution is tried on them, but not blamed.
  std::vector<Block> wider_blocks{};
  /// A rule file that states the problem. If it is set, only `id` and `statement` are used besides.
  std::optional<ProblemFile> file{};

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
