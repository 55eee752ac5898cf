// Tokens on a directed graph. The rules are the whole theory: the general search gives the values of
// an acyclic graph, and the retrograde analysis those of one with cycles, both in linear time.
#include "games/edge_list.hpp"
#include "games/games.hpp"

namespace nimber {
namespace {

class Graph final : public Game {
 public:
  Graph(NumberSpan ends, Budget& budget) : Game(budget), edges_(ends, budget) {}

  [[nodiscard]] std::string name(Detail detail) const override {
    return "graph:" + join_items(edges_.edge_count(), ",", detail,
                                 [&](std::size_t i) { return edges_.text(i, detail); });
  }

  [[nodiscard]] Generator<Move> moves(NumberSpan token) const override {
    absl::InlinedVector<Integer, 4> targets;
    for (const StateId end : edges_.ends_at(edges_.vertex(token))) {
      if (end % 2 == 0) targets.push_back(edges_.label(edges_.vertex_at(end + 1))[0]);
    }
    std::ranges::sort(targets);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (i == 0 || targets[i] != targets[i - 1]) co_yield Move::to(targets[i]);
    }
  }

  [[nodiscard]] Board board(NumberSpan /*tokens*/) const override { return {}; }

  [[nodiscard]] std::string describe(NumberSpan token, const Move& move, std::size_t index,
                                     Detail detail) const override {
    return fmt::format("move token {} from {} to {}", index + 1, show(token[0], detail),
                       show(move.after[0], detail));
  }

  [[nodiscard]] bool may_cycle() const override { return true; }

  // A cycle anywhere counts, so that all positions on one graph get answers of one shape.
  bool can_cycle(NumberSpan /*token*/) override {
    if (!has_cycle_) has_cycle_ = find_cycle();
    return *has_cycle_;
  }

 private:
  /// Peels off vertices that no edge enters; a cycle is what remains.
  [[nodiscard]] bool find_cycle() const {
    std::pmr::vector<StateId> entering(edges_.vertex_count(), 0, &budget());
    std::pmr::vector<StateId> peeled(&budget());
    for (std::size_t edge = 0; edge < edges_.edge_count(); ++edge) ++entering[edges_.vertex_at(2 * edge + 1)];
    for (StateId vertex = 0; vertex < entering.size(); ++vertex) {
      if (entering[vertex] == 0) peeled.push_back(vertex);
    }
    for (std::size_t i = 0; i < peeled.size(); ++i) {
      for (const StateId end : edges_.ends_at(peeled[i])) {
        if (end % 2 == 0 && --entering[edges_.vertex_at(end + 1)] == 0)
          peeled.push_back(edges_.vertex_at(end + 1));
      }
    }
    return peeled.size() < entering.size();
  }

  EdgeList edges_;
  std::optional<bool> has_cycle_;
};

}  // namespace

GamePointer make_graph(const GameArguments& arguments) {
  return std::make_shared<Graph>(arguments.lists.edges(arguments.parameter.value_or("")), arguments.budget);
}

}  // namespace nimber
