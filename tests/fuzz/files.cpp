#include "core/files.hpp"

#include <sys/mman.h>

#include "core/text.hpp"
#include "fuzz.hpp"
#include "syntax/lists.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace nimber;
  return testing::fuzz(data, size, [](std::string_view text, Budget& budget) {
    static constexpr std::array<std::string_view, 8> kChoices{"",         "",           "",   ":all",
                                                              ":counted", ":thousands", ":2", ":1:2"};
    const Descriptor file(memfd_create("list", MFD_CLOEXEC));
    write_all(file.get(), text, "the list");
    const std::string name =
        fmt::format("@/proc/self/fd/{}{}", file.get(), kChoices[text.size() / 2 % kChoices.size()]);
    ListReader lists(budget, true);
    if (text.size() % 2 == 0) {
      lists.numbers(name);
    } else if (lists.edges(name).ends.size() % 2 == 1) {
      std::abort();
    }
  });
}
