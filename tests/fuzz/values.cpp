#include "fuzz.hpp"
#include "values/partizan/spelling.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace nimber;
  return testing::fuzz(data, size, [](std::string_view text, Budget& budget) {
    Forms forms(budget);
    const Form form = read_value(text, forms).form;
    const std::string written = write_form(form, forms);
    try {
      const TypedValue again = read_value(written, forms);
      if (again.form != form || again.options || !starts_value(written)) std::abort();
    } catch (const InputError&) {
      std::abort();
    }
  });
}
