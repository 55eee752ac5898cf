// The wording that the kinds of law share.
#include "laws/fitters.hpp"

namespace nimber {
namespace {

std::string_view function_name(Quantity subject) {
  return subject == Quantity::value ? "g" : subject == Quantity::score ? "score" : "lose";
}

}  // namespace

std::string_view subject_words(Quantity subject) {
  return subject == Quantity::value   ? translated("The value")
         : subject == Quantity::score ? translated("The score")
                                      : translated("Who wins");
}

Formula cell_symbol(Quantity subject, std::int64_t slope, const std::string& name, std::int64_t offset) {
  return Formula::name(fmt::format("{}({}{}{})", function_name(subject),
                                   slope == 1 ? "" : std::to_string(slope), name,
                                   offset == 0 ? "" : fmt::format("{:+}", offset)));
}

std::string first_cells_text(const Sample& sample, std::size_t count) {
  if (count == 0) return "";
  if (count == 1) return fmt::format("; {}(0) = {}", function_name(sample.subject), sample.cells[0]);
  return fmt::format("; {}(0..{}) = {}", function_name(sample.subject), count - 1,
                     fmt::join(sample.cells.first(count), ", "));
}

}  // namespace nimber
