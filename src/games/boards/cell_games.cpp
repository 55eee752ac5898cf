// Cram and Node Kayles, and how their boards and graphs are written.
#include "games/boards/cell_rules.hpp"
#include "syntax/numbers.hpp"

namespace nimber {
namespace {

class GridNotation final : public BoardNotation {
 public:
  GridNotation(std::string_view name, std::string_view other_forms, std::shared_ptr<const CellRules> rules)
      : BoardNotation(name, rules->wording(), kFreeOrFilled, Grid::Pieces::tiles, other_forms),
        rules_(std::move(rules)) {}

  /// Skips the size check of `start`, since a table itself reports which cell is too large.
  StateView state_at(NumberSpan sides, State& storage) const override {
    return storage = CellBoard::empty_state(sides[0], sides[1]);
  }

 private:
  [[nodiscard]] State start(const Integer& rows, const Integer& columns) const override {
    State state = CellBoard::empty_state(rows, columns);
    if (!rules_->is_long_strip(state)) CellBoard::expect_to_fit(rows, columns);
    return state;
  }

  [[nodiscard]] bool is_start(StateView state) const override { return CellBoard::is_empty(state); }

  [[nodiscard]] State drawn(const Drawing& drawing) const override {
    CellBoard board(drawing.rows, drawing.columns);
    for (std::size_t cell = 0; cell < board.size(); ++cell) {
      if (drawing.letters[cell] == '#') board.fill(cell);
    }
    return board.state();
  }

  [[nodiscard]] std::string letters_of(StateView state) const override {
    const CellBoard board(state);
    std::string letters;
    for (CellId cell = 0; cell < board.size(); ++cell) letters += board.is_free(cell) ? '.' : '#';
    return letters;
  }

  std::shared_ptr<const CellRules> rules_;
};

/// What is left of the graph is written as a graph of its own. A vertex without neighbours gets a loop.
class VertexNotation final : public Notation {
 public:
  explicit VertexNotation(std::shared_ptr<const VertexGraph> graph)
      : Notation({&kRemoveVertex}), graph_(std::move(graph)) {}

  [[nodiscard]] std::string name(Detail detail) const override { return write(States{whole()}, detail); }

  [[nodiscard]] StateList read(const Operands& typed) const override {
    if (!typed.words.empty())
      throw InputError(
          tr("nothing follows the edges of a graph for Node Kayles, and they have no spaces outside "
             "brackets; found {}",
             quote(typed.words[0])));
    return StateList::of_one(whole());
  }

  [[nodiscard]] std::string write(const StateRange& states, Detail detail) const override {
    const CellBoard board(states[0], graph_.get());
    std::vector<std::pair<CellId, CellId>> edges;
    for (const CellId vertex : board.free_cells()) {
      const auto around = board.neighbours(vertex);
      if (around.empty()) edges.emplace_back(vertex, vertex);
      for (const CellId other : around) {
        if (other > vertex) edges.emplace_back(vertex, other);
      }
    }
    return "node-kayles:" + join_items(edges.size(), ",", detail, [&](std::size_t i) {
             return show(graph_->names[edges[i].first], detail) + "-" +
                    show(graph_->names[edges[i].second], detail);
           });
  }

  [[nodiscard]] Board board(const StateList& states) const override {
    const CellBoard board(states[0], graph_.get());
    const Cells vertices = board.free_cells();
    if (vertices.size() > Diagram::kMostVertices) return {};
    Diagram drawn;
    for (const CellId vertex : vertices) {
      drawn.vertices.push_back(graph_->names[vertex]);
      for (const CellId other : board.neighbours(vertex)) {
        if (other > vertex) drawn.edges.push_back({graph_->names[vertex], graph_->names[other]});
      }
    }
    return Board::of(std::move(drawn));
  }

 private:
  [[nodiscard]] State whole() const { return CellBoard::empty_state(1, graph_->names.size()); }

  std::shared_ptr<const VertexGraph> graph_;
};

/// In Node Kayles an isolated vertex counts too, so each one that a file declares gets a loop.
void add_lone_vertices(Edges& edges, ListReader& lists) {
  const auto add = [&](const Integer& vertex) { edges.ends.insert(edges.ends.end(), 2, vertex); };
  for (const std::string_view name : edges.lone_vertices)
    add(parse_number(name, translated("the number of a vertex")));
  if (edges.vertex_count == 0) return;
  CellBoard::expect_to_fit(1, edges.vertex_count);
  const Integer first = std::ranges::count(edges.ends, 0) > 0 ? 0 : 1;
  if (!edges.ends.empty() && std::ranges::max(edges.ends) >= first + edges.vertex_count) {
    return lists.note(
        tr("the file promises {} vertices, which does not fit their numbers; only those in edges were read",
           edges.vertex_count));
  }
  for (Integer vertex = first; vertex < first + edges.vertex_count; ++vertex) add(vertex);
}

Game make_grid_game(CellGame game, const GameArguments& arguments, std::string_view other_forms = "") {
  const auto rules = std::make_shared<const CellRules>(game, nullptr, arguments.budget);
  return make_cell_game(rules, std::make_shared<GridNotation>(arguments.name, other_forms, rules),
                        arguments.budget);
}

}  // namespace

extern Game make_cram(const GameArguments& arguments) { return make_grid_game(CellGame::cram, arguments); }

extern Game make_node_kayles(const GameArguments& arguments) {
  if (!arguments.parameter) {
    return make_grid_game(CellGame::node_kayles, arguments,
                          tr("; a graph is written {0}:0-1,1-2 or {0}:@FILE", arguments.name));
  }
  Edges edges = arguments.lists.edges(*arguments.parameter);
  add_lone_vertices(edges, arguments.lists);
  const auto graph = std::make_shared<const VertexGraph>(edges.ends, arguments.budget);
  const auto& names = graph->names;
  CellBoard::expect_to_fit(1, names.size());
  if (arguments.parameter->starts_with('@') && !names.empty() && names.back() - names.front() >= names.size())
    arguments.lists.note(
        tr("the numbers that are in no edge were not read as vertices; a loop such as \"7 7\" adds one"));
  return make_cell_game(std::make_shared<const CellRules>(CellGame::node_kayles, graph, arguments.budget),
                        std::make_shared<VertexNotation>(graph), arguments.budget);
}

}  // namespace nimber
