#include "search/move_graph.hpp"

namespace nimber {

std::optional<StateId> MoveGraph::add_within(NumberSpan component, std::uint64_t steps) {
  const std::uint64_t last_step = budget_.steps() + steps;
  const StateId root = states_.id_of(component);
  options_.ids.resize(options_.starts.back());
  while (options_.size() < states_.size()) {
    budget_.report("positions", options_.size());
    for (const Move& move : rules_.moves(states_[static_cast<StateId>(options_.size())])) {
      if (budget_.steps() > last_step) return std::nullopt;
      options_.ids.push_back(states_.id_of(move.after));
    }
    options_.starts.push_back(options_.ids.size());
  }
  return root;
}

Adjacency MoveGraph::reversed() const {
  Adjacency sources(budget_);
  std::size_t from = size();
  sources.group(size(), options_.ids, [&](std::size_t move) {
    while (options_.starts[from] > move) --from;
    return static_cast<StateId>(from);
  });
  return sources;
}

}  // namespace nimber
