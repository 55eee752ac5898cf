#include "language/program.hpp"

#include "core/text.hpp"

namespace nimber {

std::int64_t Program::formula_at(WordSpan position) {
  enter(position);
  try {
    return formula_->number();
  } catch (const Fault& fault) {
    report(fault, true);
  }
}

std::uint64_t Program::prepare_run(const MoveRule& rule) {
  const auto [variable, range] = rule.run.value();
  const std::int64_t first = range->left->number();
  const std::int64_t last = range->right->number();
  if (first > last) return 0;
  const auto at = [&](std::int64_t value, Node* coordinate) {
    variable->stored = value;
    try {
      return coordinate->number();
    } catch (Fault& fault) {
      note_variable(fault, *variable);
      throw;
    }
  };

  // Whatever overflows between the two ends overflows at one of them.
  __int128_t skipped = 0;
  __int128_t end = static_cast<__int128_t>(last) - first + 1;
  for (std::size_t i = 0; i < rule.coordinates.size(); ++i) {
    const __int128_t start = target_[i] = at(first, rule.coordinates[i]);
    const __int128_t step = first == last ? 0 : at(first + 1, rule.coordinates[i]) - start;
    const std::int64_t finish = at(last, rule.coordinates[i]);
    if (start < 0 && finish < 0) return 0;
    if (start < 0) skipped = std::max(skipped, (step - 1 - start) / step);
    if (finish < 0) end = std::min(end, start / -step + 1);
    steps_[i] = static_cast<std::int64_t>(step);
  }
  if (skipped >= end) return 0;
  for (std::size_t i = 0; skipped > 0 && i < rule.coordinates.size(); ++i) {
    target_[i] = at(static_cast<std::int64_t>(first + skipped), rule.coordinates[i]);
  }
  const auto stands_still = [](std::int64_t step) { return step == 0; };
  if (std::ranges::all_of(WordSpan(steps_).first(rule.coordinates.size()), stands_still)) return 1;
  return static_cast<std::uint64_t>(end - skipped);
}

void Program::report(const Fault& fault, bool has_position) const {
  std::string variables;
  for (const Node* coordinate : coordinates_) {
    if (has_position) variables += fmt::format(", {} = {}", coordinate->op, coordinate->stored);
  }
  variables += fault.variables;
  source_.fail(fault.node->offset, variables.empty()
                                       ? fault.message
                                       : fmt::format("{}, at{}", fault.message, variables.substr(1)));
}

}  // namespace nimber
