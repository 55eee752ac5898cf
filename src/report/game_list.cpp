#include "report/game_list.hpp"

#include "judge/problem.hpp"
#include "report/json_writer.hpp"
#include "solver/catalogue.hpp"

namespace nimber {
namespace {

std::string example(const Problem& problem) { return fmt::format("nimber judge {} < input.txt", problem.id); }

}  // namespace

void write_game_list(Output& out) {
  out.line("Games. Join positions with + for a sum. Who cannot move loses.");
  for (const CatalogueEntry& game : catalogue()) {
    out.line(fmt::format("\n  {}\n      {}\n      nimber solve {}", game.form, game.rules, game.examples[0]));
  }
  out.line(
      "\n  {2|-1/2}, 3/4, *3, ^\n      A partizan game by its value. \" - \" between two parts subtracts.\n  "
      "    nimber solve '{2|-1/2}' - domineering 2x3");
  out.line("\n  FILE.game NUMBERS\n      Your own rules.\n      nimber solve squares.game 100");
  out.line(fmt::format("\nJudge problems, for judge and check, as in: {}\n", example(problems()[0])));
  for (const Problem& problem : problems())
    out.line(fmt::format("  {:<13}{}", problem.id, problem.statement));
}

void write_game_list_json(Output& out) {
  JsonWriter json(out);
  json.open('{').key("games").open('[');
  for (const CatalogueEntry& game : catalogue()) {
    json.open('{')
        .key("form")
        .string(game.form)
        .key("rules")
        .string(game.rules)
        .key("example")
        .string(game.examples[0])
        .close('}');
  }
  json.close(']').key("judges").open('[');
  for (const Problem& problem : problems()) {
    json.open('{')
        .key("id")
        .string(problem.id)
        .key("rules")
        .string(problem.statement)
        .key("example")
        .string(example(problem))
        .close('}');
  }
  json.close(']').close('}');
}

}  // namespace nimber
