#include "fuzz.hpp"
#include "solver/position_reader.hpp"
#include "solver/table.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace nimber;
  return testing::fuzz(data, size, [](std::string_view text, Budget& budget) {
    const auto form =
        text.find("position") == std::string_view::npos ? RuleSource::Form::moves : RuleSource::Form::file;
    const GamePointer game = PositionReader({.rules = rule_text(text, "rules", form)}, budget).game("rules");
    Table(game, {0, 6, text.ends_with(' ')}, budget).summary();
  });
}
