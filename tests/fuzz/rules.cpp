#include "fuzz.hpp"
#include "positions/position_reader.hpp"
#include "solver/solve.hpp"
#include "solver/table.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace nimber;
  return testing::fuzz(data, size, [](std::string_view text, Budget& budget) {
    const auto form =
        text.find("position") == std::string_view::npos ? RuleSource::Form::moves : RuleSource::Form::file;
    PositionReader reader({.rules = rule_text(text, "rules", form)}, budget);
    const Question question{.misere = text.ends_with(' '), .max_moves = 2};
    if (text.find("start") == std::string_view::npos) {
      Table(reader.game("rules"), {0, 6, question.misere}, budget).summary();
      return;
    }
    const Position position = reader.position("rules");
    const Verdict verdict = solve(position, question, budget);
    explain(position, question, verdict, budget);
    for (const PlacedMove& move : verdict.winning.listed()) {
      try {
        reader.position(position.text_after(move, Detail::full));
      } catch (const InputError&) {
        std::abort();
      }
    }
  });
}
