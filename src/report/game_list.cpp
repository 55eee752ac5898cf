#include "report/report.hpp"

#include "positions/catalogue.hpp"
#include "problems/known/known.hpp"
#include "report/json_writer.hpp"

namespace nimber {
namespace {

std::string example(const KnownProblem& problem) {
  return fmt::format("nimber judge {} < input.txt", problem.id);
}

void write_entry(std::string_view form, std::string_view rules, std::string_view position, Output& out) {
  out.line(fmt::format("\n  {}\n      {}\n      nimber solve {}", form, rules, position));
}

}  // namespace

void write_game_list(Output& out) {
  out.line(tr("Games. Join positions with + for a sum. Who cannot move loses."));
  for (const CatalogueEntry& game : catalogue())
    write_entry(game.form, translated(game.rules), game.examples[0], out);
  write_entry("{2|-1/2}, 3/4, *3, ^",
              tr(R"(A partizan game by its value. " - " between two parts subtracts.)"),
              "'{2|-1/2}' - domineering 2x3", out);
  write_entry("FILE.game NUMBERS", tr("Your own rules."), "squares.game 100", out);
  out.line("\n" + tr("Judge problems, for judge and check, as in: {}", example(known_problems()[0])) + "\n");
  for (const KnownProblem& problem : known_problems())
    out.line(fmt::format("  {:<13}{}", problem.id, translated(problem.statement)));
}

void write_game_list_json(Output& out) {
  JsonWriter json(out);
  json.open('{').key("games").open('[');
  for (const CatalogueEntry& game : catalogue()) {
    json.open('{').key("form").string(game.form).key("rules").string(translated(game.rules));
    json.key("example").string(game.examples[0]).close('}');
  }
  json.close(']').key("judges").open('[');
  for (const KnownProblem& problem : known_problems()) {
    json.open('{').key("id").string(problem.id).key("rules").string(translated(problem.statement));
    json.key("example").string(example(problem)).close('}');
  }
  json.close(']').close('}');
}

}  // namespace nimber
