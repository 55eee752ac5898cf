#include "fuzz.hpp"
#include "solver/position_reader.hpp"
#include "solver/solve.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace nimber;
  return testing::fuzz(data, size, [](std::string_view text, Budget& budget) {
    PositionReader reader({}, budget);
    const Position position = reader.position(text);
    const Question question{.misere = text.ends_with(' '), .max_moves = 2};
    const Verdict verdict = solve(position, question, budget);
    explain(position, question, verdict, budget);
    for (const PlacedMove& move : verdict.winning.listed()) {
      try {
        const Position after = reader.position(position.text_after(move, Detail::full));
        if (solve(after, question, budget).winner != Winner::second) std::abort();
      } catch (const InputError&) {
        std::abort();
      }
    }
  });
}
