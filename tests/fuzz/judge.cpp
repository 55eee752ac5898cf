#include "engine/session.hpp"
#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace nimber;
  if (size == 0) return 0;
  return testing::fuzz(data + 1, size - 1, [&](std::string_view text, Budget& /*budget*/) {
    // A rule file may come before the input, with a "$" between them.
    const std::size_t mark = text.find('$');
    const bool has_rules = mark != std::string_view::npos;
    Session session(testing::kFuzzLimits,
                    {.rules = has_rules ? std::optional(rule_text(text.substr(0, mark))) : std::nullopt});
    session.judge_text(has_rules ? "rules" : known_problems()[data[0] % known_problems().size()].id, {},
                       text.substr(mark + 1), false);
  });
}
