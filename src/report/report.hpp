// Everything that a front end can have written: each kind of answer as text, JSON or SVG.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/output.hpp"
#include "problems/check/check.hpp"
#include "problems/export/export.hpp"
#include "solver/count/count.hpp"
#include "solver/laws/trial.hpp"
#include "solver/solve.hpp"
#include "solver/table.hpp"

namespace nimber {

// The verdict on a position. Both return a note if a limit has cut a list of moves short.
std::optional<std::string> write_answer(const Answer& answer, Output& out, Budget& budget);
std::optional<std::string> write_answer_json(const Answer& answer, Output& out, Budget& budget);
// The first lines of the verdict's text.
std::string headline(const Position& position, const Verdict& verdict);
std::string partizan_lines(const PartizanValue& value);

/// Draws the boards in characters.
void draw_position(const Position& position, Output& out);

enum class TableView : std::uint8_t { cells, losing, summary };
enum class TableFormat : std::uint8_t { text, list, csv, bfile };

/// Throws if both are asked for.
TableView table_view(bool losing, bool summary);
/// Losing positions and plots need cells that are numbers. Throws if the user chose other cells.
Show require_numbers(Show show);
/// Says which player moves first in the table. Empty where that makes no difference.
std::string note_on_mover(const Table& table);

/// Streams the cells as they are computed. `offset` replaces the usual first index of a b-file.
void write_table(Table& table, TableView view, TableFormat format, std::optional<std::int64_t> offset,
                 Output& out);
void write_table_json(Table& table, TableView view, const Notes& notes, Output& out);

// The usual widths of the area inside the axes.
constexpr double kPlotWidth = 800;
constexpr double kThermographWidth = 520;

/// Cells against heap size with the period marked, or a heat map for two coordinates.
std::string plot_svg(Table& table, Budget& budget, double width = kPlotWidth);
/// Throws unless the answer has a thermograph.
std::string thermograph_svg(const Answer& answer, double width = kThermographWidth);

// A game's laws, or the test of a user's formula.
void write_finding(const Finding& finding, Output& out);
void write_finding_json(const Finding& finding, const Notes& notes, Output& out);
// The pieces of a finding's text. The remarks say what has no law, or no proof.
std::vector<const Law*> laws_to_show(const Patterns& patterns);
void write_law(const Law& law, const Domain& domain, Output& out);
void write_remarks(const Patterns& patterns, Output& out);

void write_count(const Count& count, Output& out);
void write_count_json(const Count& count, const Notes& notes, Output& out);

// The results of `check`, `export` and `judge`.
void write_check(const CheckResult& result, Output& out, Budget& budget);
void write_check_json(const CheckResult& result, Output& out, Budget& budget);
void write_solution_json(const ExportedSolution& solution, Output& out);
void write_judged_json(std::string_view output, bool is_conjectured, const Notes& notes, Output& out);

// Every built-in game and judge problem.
void write_game_list(Output& out);
void write_game_list_json(Output& out);

}  // namespace nimber
