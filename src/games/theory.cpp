#include "games/theory.hpp"

#include <set>

#include "search/follower_walk.hpp"

namespace nimber {
namespace {

class SearchedValues final : public ValueTheory {
 public:
  SearchedValues(RulesPointer rules, std::shared_ptr<Searcher> search, Budget& budget)
      : ValueTheory(std::move(rules), budget), search_(std::move(search)) {}

  Integer value(StateView state) override { return search_->evaluate({Quantity::value}, state).code; }

  void find_moves(StateView state, const Integer& target, MoveTally& tally) override {
    for (Move& move : impartial_moves(*rules_, state)) {
      budget_.spend(1 + state.size());
      if (search_->has_value(move.after, target.to_int64().value_or(-1))) tally.add(std::move(move));
    }
  }

 private:
  std::shared_ptr<Searcher> search_;
};

}  // namespace

Integer ValueTheory::value_after(const Move& move) {
  budget_.spend();
  Integer total;
  for (const State& state : move.after) {
    budget_.spend(state.size());
    total ^= value(state);
  }
  return total;
}

void ValueTheory::find_moves(StateView state, const Integer& target, MoveTally& tally) {
  for (Move& move : impartial_moves(*rules_, state)) {
    if (value_after(move) == target) tally.add(std::move(move));
  }
}

void ValueTheory::explain(const StateList& states, const Notation& notation, Explanation& out) {
  out.say("A position's value is the least number that no move leads to.");
  out.rows(states.size(), [&](std::size_t i) { explain_by_options(states[i], notation, out); });
}

void ValueTheory::explain_by_options(StateView state, const Notation& notation, Explanation& out) {
  std::size_t shown = 0;
  for (const Move& move : impartial_moves(*rules_, state)) {
    if (shown == 0) out.say("{} has value {}. Its moves lead to:", notation.brief(state), value(state));
    if (shown++ == Explanation::kMostRows) return out.line("  ...");
    out.say("  {}, of value {}", notation.write(move.after, Detail::brief), value_after(move));
  }
  if (shown == 0) out.say("{} has no moves, so its value is 0.", notation.brief(state));
}

std::shared_ptr<ValueTheory> searched_values(RulesPointer rules, std::shared_ptr<Searcher> search,
                                             Budget& budget) {
  return std::make_shared<SearchedValues>(std::move(rules), std::move(search), budget);
}

CycleTheory searched_cycles(std::shared_ptr<Searcher> search, Quantity quantity,
                            std::function<void(const CycleError&)> on_cycle) {
  // The search remembers only what it has solved.
  const auto cycling = std::make_shared<std::set<State>>();
  return [search = std::move(search), quantity, on_cycle = std::move(on_cycle), cycling](StateView state) {
    if (!cycling->empty() && cycling->contains(copy_of(state))) return true;
    try {
      search->evaluate(Goal::exhaustive(quantity), state);
      return false;
    } catch (const CycleError& cycle) {
      on_cycle(cycle);
      cycling->insert(copy_of(state));
      return true;
    }
  };
}

CycleTheory walked_cycles(RulesPointer rules, std::function<void(const CycleError&)> on_cycle,
                          Budget& budget) {
  struct Seen {
    explicit Seen(Budget& own) : pieces(own), walk(own), ends(&own) {}
    Pieces pieces;
    FollowerWalk walk;
    std::pmr::vector<bool> ends;
  };
  return [rules = std::move(rules), on_cycle = std::move(on_cycle),
          seen = std::make_shared<Seen>(budget)](StateView state) {
    PieceList parts;
    seen->pieces.add(*rules, States{copy_of(state)}, parts);
    const auto is_known_to_end = [&](PieceId id) { return id < std::ssize(seen->ends) && seen->ends[id]; };
    const auto finish = [&](PieceId id, std::span<const FollowerWalk::Option> /*options*/) {
      seen->ends.resize(seen->pieces.size());
      seen->ends[id] = true;
    };
    try {
      for (const PieceId piece : parts) seen->walk.run(piece, seen->pieces, is_known_to_end, finish);
      return false;
    } catch (const CycleError& cycle) {
      on_cycle(cycle);
      return true;
    }
  };
}

}  // namespace nimber
