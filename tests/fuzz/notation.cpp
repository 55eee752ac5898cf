#include "fuzz.hpp"
#include "positions/position_reader.hpp"
#include "solver/solve.hpp"

namespace {

/// An input that has the word "rules" is a position of one of these.
constexpr std::array kRules{"position a: multiset\nparam k = 1\nmove a[k:] if len(a) > 0",
                            "position s: string\nsplit [s[:i], s[i+1:]] for i in indices(s)",
                            "position g: grid\nparam p = [[1]]\nmove g[1:] if len(g) > 0",
                            "position a: set, s: string, n\nmove (a[1:], s[1:], n - 1)"};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace nimber;
  return testing::fuzz(data, size, [](std::string_view text, Budget& budget) {
    Environment environment;
    if (text.find("rules") != std::string_view::npos)
      environment.rules = rule_text(kRules[text.size() % kRules.size()]);
    PositionReader reader(environment, budget);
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
