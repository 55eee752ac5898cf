#include "search/search.hpp"

#include "core/text.hpp"

namespace nimber {

Search::Search(const Rules& rules, Goal goal, Budget& budget)
    : rules_(rules),
      goal_(goal),
      budget_(budget),
      states_(budget),
      results_(&budget),
      stack_(&budget),
      options_(&budget),
      generators_(budget) {}

std::optional<std::int64_t> Search::evaluate_within(NumberSpan component, std::uint64_t steps) {
  const std::int64_t result = run(component, budget_.steps() + steps);
  return result == kUnvisited ? std::nullopt : std::optional(result);
}

std::int64_t Search::run(NumberSpan component, std::uint64_t last_step) {
  const StateId root = id_of(component);
  try {
    if (results_[root] == kUnvisited) push(root);
    while (!stack_.empty() && budget_.steps() < last_step) step();
  } catch (...) {
    abandon();
    throw;
  }
  abandon();
  return results_[root];
}

/// Takes the result of the top position's current move, descends to find it, or concludes the position.
void Search::step() {
  Frame& frame = stack_.back();
  if (frame.move == nullptr) {
    results_[frame.state] = conclude(frame);
    options_.resize(frame.first_option);
    stack_.pop_back();
    return;
  }
  std::int64_t result = 0;
  for (std::size_t i = 0; i < rules_.component_count(frame.move->after); ++i) {
    const StateId next = id_of(rules_.component(frame.move->after, i));
    if (results_[next] == kUnvisited) return push(next);
    if (results_[next] == kInProgress) {
      throw CycleError(fmt::format("play can come back to position ({})", join(states_[next], ", ")));
    }
    result ^= results_[next];
  }
  options_.push_back(goal_ == Goal::score ? lead_after(frame.move->gain, result) : result);
  const bool found_a_win = (goal_ == Goal::win || goal_ == Goal::misere_win) && result == 0;
  frame.move = found_a_win ? nullptr : frame.moves.next();
}

void Search::push(StateId state) {
  // The compiler allocates the suspended generators, so their size is an estimate.
  generators_.resize((stack_.size() + 1) * (1024 + 16 * states_[state].size()));
  budget_.report("positions", states_.size());
  stack_.push_back({state, rules_.moves(states_[state]), nullptr, options_.size()});
  results_[state] = kInProgress;
  stack_.back().move = stack_.back().moves.next();
}

std::int64_t Search::conclude(const Frame& frame) {
  const auto options = std::span(options_).subspan(frame.first_option);
  if (goal_ == Goal::value) return mex(options);
  if (goal_ == Goal::score) return options.empty() ? 0 : std::ranges::max(options);
  if (options.empty()) return rules_.ends_in_win(states_[frame.state]) != (goal_ == Goal::misere_win) ? 1 : 0;
  return options.back() == 0 ? 1 : 0;
}

StateId Search::id_of(NumberSpan component) {
  const StateId id = states_.id_of(component);
  if (id >= results_.size()) results_.resize(states_.size(), kUnvisited);
  return id;
}

void Search::abandon() {
  for (const Frame& frame : stack_) results_[frame.state] = kUnvisited;
  stack_.clear();
  options_.clear();
  generators_.resize(0);
}

}  // namespace nimber
