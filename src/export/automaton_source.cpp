#include "export/automaton_source.hpp"

#include "laws/automata/members.hpp"

namespace nimber::cpp {
namespace {

// The automaton also reads the value's digits, so the code tries them all and keeps the accepted path.
constexpr std::string_view kBody =
    R"(// For a state and a column of digits: the value's digit, and the next state.
static const std::multimap<std::pair<int, Number>, std::pair<int, int>> arrows{{
{arrows}}};
static const List accepting{accepting};
List places{{1, {second}}};
const auto add_place = [&] {{ places.push_back({next_place}); }};
while (places.back() <= *std::max_element(numbers.begin(), numbers.end())) add_place();
for (int i = 0; i < {lead}; ++i) add_place();
std::map<int, Number> values{{{{0, 0}}}};
for (auto place = places.rbegin(); place != places.rend(); ++place) {{
  Number column = 0;
  for (Number& rest : numbers) column = column * {radix} + rest / *place, rest %= *place;
  std::map<int, Number> next;
  for (const auto& [state, value] : values) {{
    for (auto [arrow, end] = arrows.equal_range({{state, column}}); arrow != end; ++arrow)
      next[arrow->second.second] = value + arrow->second.first * *place;
  }}
  values = next;
}}
for (const auto& [state, value] : values) {{
  if (accepting[state]) return {found};
}}
return {none};)";

}  // namespace

std::pair<Block, Bounds> automaton_function(const DigitSet& law, const std::string& name, std::size_t axes,
                                            const Integer& largest, Width& width, Budget& budget) {
  const auto& [members, numeration] = law;
  const bool is_value = members.tracks().size() > axes;
  const automata::Tracks given(members.tracks().begin(),
                               members.tracks().begin() + static_cast<std::ptrdiff_t>(axes));
  const std::size_t lead =
      is_value ? automata::Members(members, given, numeration, budget).extra_digits() : 0;
  const Integer most = (largest + 1) * power(numeration.radix() + 1, lead + 2);
  width.is_exceeded = width.is_exceeded || most > width.most();

  std::string arrows;
  Words accepting;
  for (automata::Automaton::StateId state = 0; std::cmp_less(state, members.size()); ++state) {
    accepting.push_back(members.accepts(state) ? 1 : 0);
    members.each_edge(state, [&](const automata::Column& column, auto to) {
      Word letter = 0;
      for (const int digit : std::span(column).first(axes)) letter = letter * members.radix() + digit;
      const std::size_t line = arrows.size() - (arrows.rfind('\n') + 1);
      arrows += arrows.empty() ? "    " : line > 80 ? ",\n    " : ", ";
      arrows += fmt::format("{{{{{}, {}}}, {{{}, {}}}}}", state, letter, is_value ? column.back() : 0, to);
      budget.spend(16);
    });
  }

  using fmt::arg;
  const std::string next_place =
      numeration.is_plain()
          ? fmt::format("{} * places.back()", numeration.p)
          : fmt::format("{} * places.back() + {} * places[places.size() - 2]", numeration.p, numeration.q);
  Block body;
  body.add(fmt::format(fmt::runtime(kBody), arg("arrows", arrows),
                       arg("accepting", braced_items(accepting, Type::list)),
                       arg("second", numeration.radix()), arg("next_place", next_place), arg("lead", lead),
                       arg("radix", members.radix()), arg("found", is_value ? "value" : "true"),
                       arg("none", is_value ? "0" : "false")));
  Block function;
  function.add_braced(fmt::format("{} {}(List numbers)", is_value ? "Number" : "bool", name), body);
  return {function, {0, is_value ? std::min(most, width.most()) : 1}};
}

}  // namespace nimber::cpp
