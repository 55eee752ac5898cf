#include "search/searcher.hpp"

#include "search/ruleset_space.hpp"
#include "search/search.hpp"

namespace nimber {
namespace {

template <typename Fold>
class RulesetSearch final : public GoalSearch {
 public:
  RulesetSearch(const Ruleset& rules, Fold fold, Budget& budget)
      : space_{rules, std::is_same_v<Fold, MexFold>}, search_(space_, std::move(fold), budget) {}

  Cell evaluate(StateView state) override {
    if (!space_.simplifies) return search_.evaluate(state);
    States parts{copy_of(state)};
    space_.rules.simplify(parts);
    Cell sum{Quantity::value, 0};
    for (const State& part : parts) sum.code ^= search_.evaluate(part).code;
    return sum;
  }
  [[nodiscard]] std::uint64_t states_solved() const override { return search_.states_solved(); }

 private:
  RulesetSpace space_;
  HashSearch<RulesetSpace, Fold> search_;
};

}  // namespace

void throw_cycle(std::string_view state) {
  throw CycleError(fmt::format("play can come back to position ({})", state));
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
    return with_fold(goal, budget, [&](auto fold) -> std::unique_ptr<GoalSearch> {
      return std::make_unique<RulesetSearch<decltype(fold)>>(*rules, std::move(fold), budget);
    });
  });
}

}  // namespace nimber
