#include "search/retrograde.hpp"

#include <numeric>

namespace nimber {
namespace {

/// For each state from `first` on, those of them that can move to it. Both count from there. The states
/// before `first` all share the last list.
Adjacency predecessors_in(const MoveGraph& graph, Budget& budget, StateId first = 0) {
  std::span<const StateId> targets = std::span(graph.options.ids).subspan(graph.options.starts[first]);
  const auto count = static_cast<StateId>(graph.size() - first);
  std::pmr::vector<StateId> shifted(&budget);
  if (first > 0) {
    for (const StateId id : targets) shifted.push_back(id < first ? count : id - first);
    targets = shifted;
  }
  Adjacency predecessors(budget);
  std::size_t from = graph.size();
  predecessors.group(count + 1, targets, [&](std::size_t move) {
    while (graph.options.starts[from] > move + graph.options.starts[first]) --from;
    return static_cast<StateId>(from - first);
  });
  return predecessors;
}

/// Adds the outcomes of the states that have none yet. No earlier state can move to one of those.
void add_outcomes(const MoveGraph& graph, bool misere, std::pmr::vector<Outcome>& known, Budget& budget) {
  const auto first = static_cast<StateId>(known.size());
  const Adjacency predecessors = predecessors_in(graph, budget, first);
  std::pmr::vector<Outcome> outcomes(graph.size() - first, &budget);
  std::pmr::vector<std::size_t> open_options(outcomes.size(), &budget);
  std::pmr::vector<StateId> settled(&budget);
  // The moves to earlier states that are decided, the longest first.
  std::pmr::vector<std::pair<Outcome, StateId>> exits(&budget);
  for (StateId id = 0; id < outcomes.size(); ++id) {
    open_options[id] = graph.options[first + id].size();
    for (const StateId next : first == 0 ? std::span<const StateId>() : graph.options[first + id]) {
      if (next < first && known[next].winner != Winner::draw) exits.emplace_back(known[next], id);
    }
    if (open_options[id] > 0) continue;
    outcomes[id].winner = first_if(graph.ends_in_win[first + id] != misere);
    settled.push_back(id);
  }
  std::ranges::sort(exits, std::greater(), [](const auto& exit) { return exit.first.length; });

  const auto learn = [&](StateId id, Outcome next) {
    budget.spend();
    if (outcomes[id].winner != Winner::draw || (next.winner == Winner::first && --open_options[id] > 0))
      return;
    outcomes[id] = {first_if(next.winner == Winner::second), next.length + 1};
    settled.push_back(id);
  };
  // Positions settle in order of length, so a win takes its shortest line and a loss its longest.
  for (std::size_t i = 0; i < settled.size() || !exits.empty();) {
    if (!exits.empty() && (i == settled.size() || exits.back().first.length <= outcomes[settled[i]].length)) {
      learn(exits.back().second, exits.back().first);
      exits.pop_back();
    } else {
      const Outcome next = outcomes[settled[i]];
      for (const StateId id : predecessors[settled[i++]]) learn(id, next);
    }
  }
  first == 0 ? void(known = std::move(outcomes))
             : void(known.insert(known.end(), outcomes.begin(), outcomes.end()));
}

/// Adds the values of the states that have none yet, as `add_outcomes` does.
void add_values(const MoveGraph& graph, std::pmr::vector<LoopyValue>& known, Budget& budget) {
  const auto first = static_cast<StateId>(known.size());
  const std::size_t count = graph.size() - first;
  const Adjacency predecessors = predecessors_in(graph, budget, first);
  std::pmr::vector<LoopyValue> labels(count, &budget);
  // How many of the values 0, 1, 2, ... a position's options have, without a gap.
  std::pmr::vector<std::uint32_t> reached(count, 0, &budget);
  std::pmr::vector<std::uint32_t> last_option(count, LoopyValue::kInfinite, &budget);
  std::pmr::vector<std::size_t> escapes(count, &budget);  // options that cannot return yet
  std::pmr::vector<StateId> candidates(count, &budget);
  std::pmr::vector<StateId> settled(&budget);
  std::iota(candidates.begin(), candidates.end(), 0);
  // The moves to earlier states, with the values of those, the highest first.
  std::pmr::vector<std::pair<std::uint32_t, StateId>> exits(&budget);
  for (StateId id = 0; first > 0 && id < count; ++id) {
    for (const StateId next : graph.options[first + id]) {
      if (next < first) exits.emplace_back(known[next].value, id);
    }
  }
  std::ranges::sort(exits, std::greater());

  std::size_t spread = 0;
  for (std::uint32_t value = 0; !candidates.empty(); ++value) {
    const auto settle = [&](StateId id) {
      labels[id] = {value, static_cast<std::uint32_t>(first + settled.size())};
      settled.push_back(id);
    };
    // 1. Count each candidate's options that have no lower value. An earlier state may return already.
    const auto is_escape = [&](StateId next) {
      if (next >= first) return labels[next - first].value >= value;
      if (known[next].is_finite()) return known[next].value == value;
      budget.spend(graph.options[next].size());
      return std::ranges::none_of(graph.options[next],
                                  [&](StateId own) { return known[own].value == value; });
    };
    for (const StateId id : candidates) {
      budget.spend(graph.options[first + id].size());
      escapes[id] = static_cast<std::size_t>(std::ranges::count_if(graph.options[first + id], is_escape));
      if (escapes[id] == 0) settle(id);
    }
    // 2. A position that can move to this value is no escape for its predecessors.
    const auto can_return = [&](StateId option) {
      if (labels[option].is_finite() || std::exchange(last_option[option], value) == value) return;
      budget.spend(predecessors[option].size() + 1);
      for (const StateId id : predecessors[option]) {
        if (reached[id] == value && !labels[id].is_finite() && --escapes[id] == 0) settle(id);
      }
    };
    for (; !exits.empty() && exits.back().first == value; exits.pop_back()) can_return(exits.back().second);
    for (; spread < settled.size(); ++spread)
      std::ranges::for_each(predecessors[settled[spread]], can_return);
    // 3. A candidate that neither has this value nor can move to it is infinite.
    std::erase_if(candidates, [&](StateId id) { return last_option[id] != value; });
    for (const StateId id : candidates) reached[id] = value + 1;
  }
  first == 0 ? void(known = std::move(labels))
             : void(known.insert(known.end(), labels.begin(), labels.end()));
}

}  // namespace

std::pmr::vector<Outcome> solve_outcomes(const MoveGraph& graph, bool misere, Budget& budget) {
  std::pmr::vector<Outcome> outcomes(&budget);
  add_outcomes(graph, misere, outcomes, budget);
  return outcomes;
}

StateId SolvedGraph::add(StateView state) {
  if (unfinished_ && !std::ranges::equal(*unfinished_, state)) forget();
  if (!graph_) graph_ = make_graph_();
  unfinished_ = copy_of(state);
  StateId id = 0;
  try {
    id = graph_->add(state);
  } catch (const Error&) {
    forget();
    throw;
  }
  unfinished_.reset();
  return id;
}

LoopyValue SolvedGraph::value(StateId id) {
  if (id >= values_.size()) add_values(graph_->graph(), values_, budget_);
  return values_[id];
}

Outcome SolvedGraph::outcome(StateView state, bool misere) {
  const StateId id = add(state);
  std::pmr::vector<Outcome>& known = outcomes_[misere ? 1 : 0];
  if (id >= known.size()) add_outcomes(graph_->graph(), misere, known, budget_);
  return known[id];
}

void SolvedGraph::forget() {
  graph_.reset();
  unfinished_.reset();
  for (std::pmr::vector<Outcome>& known : outcomes_) known = std::pmr::vector<Outcome>(&budget_);
  values_ = std::pmr::vector<LoopyValue>(&budget_);
}

}  // namespace nimber
