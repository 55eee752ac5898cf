#include "search/retrograde.hpp"

#include <numeric>

namespace nimber {
namespace {

/// For each state, the states that can move to it.
Adjacency predecessors_in(const MoveGraph& graph, Budget& budget) {
  Adjacency predecessors(budget);
  std::size_t from = graph.size();
  predecessors.group(graph.size(), graph.options.ids, [&](std::size_t move) {
    while (graph.options.starts[from] > move) --from;
    return static_cast<StateId>(from);
  });
  return predecessors;
}

}  // namespace

std::pmr::vector<Outcome> solve_outcomes(const MoveGraph& graph, bool misere, Budget& budget) {
  const Adjacency predecessors = predecessors_in(graph, budget);
  std::pmr::vector<Outcome> outcomes(graph.size(), &budget);
  std::pmr::vector<std::size_t> open_options(graph.size(), &budget);
  std::pmr::vector<StateId> settled(&budget);
  for (StateId id = 0; id < graph.size(); ++id) {
    open_options[id] = graph.options[id].size();
    if (open_options[id] > 0) continue;
    outcomes[id].winner = first_if(graph.ends_in_win[id] != misere);
    settled.push_back(id);
  }
  // Positions settle in order of length, so a win takes its shortest line and a loss its longest.
  for (std::size_t i = 0; i < settled.size(); ++i) {
    const Outcome next = outcomes[settled[i]];
    for (const StateId id : predecessors[settled[i]]) {
      budget.spend();
      if (outcomes[id].winner != Winner::draw) continue;
      if (next.winner == Winner::first && --open_options[id] > 0) continue;
      outcomes[id] = {first_if(next.winner == Winner::second), next.length + 1};
      settled.push_back(id);
    }
  }
  return outcomes;
}

std::pmr::vector<LoopyValue> solve_loopy_values(const MoveGraph& graph, Budget& budget) {
  const Adjacency predecessors = predecessors_in(graph, budget);
  std::pmr::vector<LoopyValue> labels(graph.size(), &budget);
  // How many of the values 0, 1, 2, ... a position's options have, without a gap.
  std::pmr::vector<std::uint32_t> reached(graph.size(), 0, &budget);
  std::pmr::vector<std::uint32_t> last_option(graph.size(), LoopyValue::kInfinite, &budget);
  std::pmr::vector<std::size_t> escapes(graph.size(), &budget);  // options that cannot return yet
  std::pmr::vector<StateId> candidates(graph.size(), &budget);
  std::pmr::vector<StateId> settled(&budget);
  std::iota(candidates.begin(), candidates.end(), 0);

  std::size_t spread = 0;
  for (std::uint32_t value = 0; !candidates.empty(); ++value) {
    const auto settle = [&](StateId id) {
      labels[id] = {value, static_cast<std::uint32_t>(settled.size())};
      settled.push_back(id);
    };
    // 1. Count each candidate's options that have no lower value.
    for (const StateId id : candidates) {
      budget.spend(graph.options[id].size());
      escapes[id] = static_cast<std::size_t>(std::ranges::count_if(
          graph.options[id], [&](StateId next) { return labels[next].value >= value; }));
      if (escapes[id] == 0) settle(id);
    }
    // 2. A position that can move to this value is no escape for its predecessors.
    for (; spread < settled.size(); ++spread) {
      for (const StateId option : predecessors[settled[spread]]) {
        if (labels[option].is_finite() || std::exchange(last_option[option], value) == value) continue;
        budget.spend(predecessors[option].size() + 1);
        for (const StateId id : predecessors[option]) {
          if (reached[id] == value && !labels[id].is_finite() && --escapes[id] == 0) settle(id);
        }
      }
    }
    // 3. A candidate that neither has this value nor can move to it is infinite.
    std::erase_if(candidates, [&](StateId id) { return last_option[id] != value; });
    for (const StateId id : candidates) reached[id] = value + 1;
  }
  return labels;
}

}  // namespace nimber
