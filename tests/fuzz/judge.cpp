#include "fuzz.hpp"
#include "judge/problem.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace nimber;
  if (size == 0) return 0;
  return testing::fuzz(data + 1, size - 1, [&](std::string_view text, Budget& budget) {
    Output out([&](std::string_view /*piece*/) { budget.poll(); });
    judge(problems()[data[0] % problems().size()], text_source(text), out, budget);
  });
}
