// The Searcher, and the search and the graph that serve any Ruleset.
#include "search/searcher.hpp"

#include "search/move_graph.hpp"
#include "search/search.hpp"

namespace nimber {
namespace {

/// The Space of any impartial Ruleset.
struct RulesetSpace {
  using Number = Integer;

  template <typename Sink>
  bool list_moves(StateView state, Sink& sink) const {
    bool has_moves = false;
    for (Move& move : impartial_moves(rules, state)) {
      has_moves = true;
      if (simplifies) rules.simplify(move.after);
      if (!(move.after.size() == 1 ? sink.move(move.after[0], move.gain) : sink.split(move.after))) break;
    }
    if (!has_moves && rules.ends_in_draw(state)) sink.move(copy_of(state), 0);
    return !has_moves && rules.ends_in_win(state);
  }

  static std::string describe(StateView state) { return join(state, ", "); }

  const Ruleset& rules;
  /// Simplifying may split a state, so only a search for values can use it.
  bool simplifies = false;
};

template <typename Fold>
class RulesetSearch final : public GoalSearch {
 public:
  RulesetSearch(const Ruleset& rules, Fold fold, Budget& budget)
      : space_{rules, Fold::kAddsUp}, search_(space_, std::move(fold), budget) {}

  Word evaluate(StateView state) override {
    if (!space_.simplifies) return search_.evaluate(state);
    States parts{copy_of(state)};
    space_.rules.simplify(parts);
    Word sum = 0;
    for (const State& part : parts) sum ^= search_.evaluate(part);
    return sum;
  }
  std::optional<Word> known(StateView state) override { return search_.known(state); }
  [[nodiscard]] std::uint64_t states_solved() const override { return search_.states_solved(); }

 private:
  RulesetSpace space_;
  HashSearch<RulesetSpace, Fold> search_;
};

class RulesetGraph final : public GameGraph {
 public:
  RulesetGraph(const Ruleset& rules, Budget& budget) : space_{rules}, explorer_(space_, budget) {}

  StateId add(StateView state) override { return explorer_.add(state); }
  [[nodiscard]] const MoveGraph& graph() const override { return explorer_.graph(); }

 private:
  RulesetSpace space_;
  Explorer<RulesetSpace> explorer_;
};

}  // namespace

void stop(Stop reason) {
  if (reason == Stop::score_overflow) throw RuleError(tr("a score overflows 64 bits"));
  throw reason;
}

void throw_cycle(std::string_view state) {
  throw CycleError(tr("play can come back to position ({})", state));
}

bool Searcher::knows_loss(Goal goal, StateView state) {
  const std::optional<Word> code = search_for(goal).known(state);
  return code && goal.cell(*code).is_losing();
}

void Searcher::prepare(std::int64_t last) {
  prepared_ = last;
  for (const auto& [goal, search] : searches_) search->prepare(last);
}

std::set<std::string> Searcher::remarks() const {
  std::set<std::string> all;
  for (const auto& [goal, search] : searches_) search->add_remarks(all);
  return all;
}

GoalSearch& Searcher::search_for(Goal goal) {
  if (const auto known = searches_.find(goal); known != searches_.end()) return *known->second;
  std::unique_ptr<GoalSearch> search = make_(goal);
  search->prepare(prepared_);
  return *(searches_[goal] = std::move(search));
}

std::shared_ptr<Searcher> make_general_searcher(std::shared_ptr<const Ruleset> rules, Budget& budget) {
  return std::make_shared<Searcher>([rules = std::move(rules), &budget](Goal goal) {
    return with_fold(goal, budget, [&](auto make_fold) -> std::unique_ptr<GoalSearch> {
      return std::make_unique<RulesetSearch<decltype(make_fold())>>(*rules, make_fold(), budget);
    });
  });
}

std::unique_ptr<GameGraph> make_general_graph(const Ruleset& rules, Budget& budget) {
  return std::make_unique<RulesetGraph>(rules, budget);
}

}  // namespace nimber
