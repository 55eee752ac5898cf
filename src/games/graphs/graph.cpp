// Tokens on a directed graph. The rules are the whole theory: the general search gives the values of
// an acyclic graph, and the retrograde analysis those of one with cycles, both in linear time.
#include "games/game.hpp"
#include "games/graphs/edge_list.hpp"

namespace nimber {
namespace {

constexpr Wording kSlide{translatable("move token {here} from {} to {}")};

class GraphRules final : public Ruleset {
 public:
  explicit GraphRules(EdgesPointer edges) : edges_(std::move(edges)) {}

  [[nodiscard]] Generator<Move> moves(StateView token, Side /*side*/) const override {
    absl::InlinedVector<Integer, 4> targets;
    for (const StateId end : edges_->ends_named(token[0])) {
      if (end % 2 == 0) targets.push_back(edges_->name_at(end + 1));
    }
    std::ranges::sort(targets);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (i == 0 || targets[i] != targets[i - 1])
        co_yield Move(Label(kSlide, token[0], targets[i]), state_of(targets[i]));
    }
  }

 private:
  EdgesPointer edges_;
};

class GraphNotation final : public Notation {
 public:
  explicit GraphNotation(EdgesPointer edges) : Notation({&kSlide}, {{"n"}}), edges_(std::move(edges)) {}

  [[nodiscard]] std::string name(Detail detail) const override {
    return "graph:" + join_items(edges_->edge_count(), ",", detail,
                                 [&](std::size_t i) { return edges_->text(i, detail); });
  }

  [[nodiscard]] StateList read(const Operands& typed) const override {
    Numbers tokens = expect_numbers(typed);
    const auto stray = std::ranges::find_if(
        tokens, [&](const Integer& vertex) { return edges_->ends_named(vertex).empty(); });
    if (stray != tokens.end())
      typed.lists.note(tr("vertex {} is in no edge, so a token there has no move", *stray));
    return StateList::in_groups(std::move(tokens), 1);
  }

  [[nodiscard]] Board board(const StateList& tokens) const override {
    return edges_->board(Diagram::Kind::arrows, {tokens.numbers().begin(), tokens.numbers().end()},
                         [](std::size_t /*edge*/) { return true; });
  }

 private:
  EdgesPointer edges_;
};

/// Peels off vertices that no edge enters; a cycle is what remains.
bool has_cycle(const EdgeList& edges, Budget& budget) {
  std::pmr::vector<StateId> entering(edges.vertex_count(), 0, &budget);
  std::pmr::vector<StateId> peeled(&budget);
  for (std::size_t edge = 0; edge < edges.edge_count(); ++edge) ++entering[edges.vertex_at(2 * edge + 1)];
  for (StateId vertex = 0; vertex < entering.size(); ++vertex) {
    if (entering[vertex] == 0) peeled.push_back(vertex);
  }
  for (std::size_t i = 0; i < peeled.size(); ++i) {
    for (const StateId end : edges.ends_at(peeled[i])) {
      if (end % 2 == 0 && --entering[edges.vertex_at(end + 1)] == 0)
        peeled.push_back(edges.vertex_at(end + 1));
    }
  }
  return peeled.size() < entering.size();
}

}  // namespace

extern Game make_graph(const GameArguments& arguments) {
  Budget& budget = arguments.budget;
  const Edges read = arguments.lists.edges(arguments.parameter.value_or(""));
  if (read.is_undirected) {
    arguments.lists.note(
        tr("the file's edges have no direction, and each was read as a move from its first vertex to its "
           "second; for moves both ways, list both"));
  }
  const auto edges = std::make_shared<const EdgeList>(read.ends, budget);
  // A cycle anywhere counts, so that all positions on one graph get answers of one shape.
  return {.rules = std::make_shared<GraphRules>(edges),
          .notation = std::make_shared<GraphNotation>(edges),
          .cycles = [answer = has_cycle(*edges, budget)](StateView /*token*/) { return answer; }};
}

}  // namespace nimber
