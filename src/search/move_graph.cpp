#include "search/move_graph.hpp"

#include "search/ruleset_space.hpp"

namespace nimber {
namespace {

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

std::unique_ptr<GameGraph> make_general_graph(const Ruleset& rules, Budget& budget) {
  return std::make_unique<RulesetGraph>(rules, budget);
}

void refuse_split_in_cycle() { throw RuleError(tr("a game that splits must have no cycle")); }

}  // namespace nimber
