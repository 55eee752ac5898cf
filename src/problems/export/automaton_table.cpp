#include "problems/export/automaton_table.hpp"

#include "laws/automata/members.hpp"

namespace nimber::source {
namespace {

std::string on_short_lines(std::size_t count, auto item) {
  constexpr std::size_t kWidth = 80;
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t line = text.size() - (text.rfind('\n') + 1);
    text += (i == 0 ? "" : line > kWidth ? ",\n    " : ", ") + item(i);
  }
  return text;
}

}  // namespace

AutomatonTable::AutomatonTable(const DigitSet& law, std::size_t axes, Budget& budget)
    : numeration(law.numeration), is_value(law.members.tracks().size() > axes), radix(law.members.radix()) {
  const automata::Automaton& members = law.members;
  const automata::Tracks given(members.tracks().begin(),
                               members.tracks().begin() + static_cast<std::ptrdiff_t>(axes));
  if (is_value) lead = automata::Members(members, given, numeration, budget).extra_digits();
  for (automata::Automaton::StateId state = 0; std::cmp_less(state, members.size()); ++state) {
    accepting.push_back(members.accepts(state) ? 1 : 0);
    members.each_edge(state, [&](const automata::Column& column, auto to) {
      Word letter = 0;
      for (const int digit : std::span(column).first(axes)) letter = letter * radix + digit;
      arrows.push_back({state, letter, is_value ? column.back() : 0, to});
      budget.spend(16);
    });
  }
}

std::string AutomatonTable::filled(std::string_view pattern, std::string_view arrow, std::string_view last,
                                   std::string_view before_last) const {
  using fmt::arg;
  const auto arrow_at = [&](std::size_t i) {
    return fmt::format(fmt::runtime(arrow), arrows[i][0], arrows[i][1], arrows[i][2], arrows[i][3]);
  };
  std::string next_place = fmt::format("{} * {}", numeration.p, last);
  if (!numeration.is_plain()) next_place += fmt::format(" + {} * {}", numeration.q, before_last);
  return fmt::format(
      fmt::runtime(pattern), arg("arrows", on_short_lines(arrows.size(), arrow_at)),
      arg("accepting",
          on_short_lines(accepting.size(), [&](std::size_t i) { return std::to_string(accepting[i]); })),
      arg("second", numeration.radix()), arg("next_place", next_place), arg("lead", lead),
      arg("radix", radix), arg("found", is_value ? "value" : "1"), arg("none", 0));
}

}  // namespace nimber::source
