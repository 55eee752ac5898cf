#include "search/searcher.hpp"

#include "search/ruleset_space.hpp"
#include "search/search.hpp"

namespace nimber {
namespace {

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

}  // namespace nimber
