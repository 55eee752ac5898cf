// Hackenbush. bush.hpp has its states and the theory of green edges; bush_forms.cpp values coloured edges.
#include "games/game.hpp"
#include "games/graphs/bush.hpp"

namespace nimber {
namespace {

constexpr Wording kCutEdge{translatable("cut edge {}-{}")};
constexpr Wording kCutGreenEdge{translatable("cut green edge {}-{}")};

/// A green edge is called green only if a coloured edge has the same ends.
Label cut_label(const EdgeList& edges, std::size_t edge) {
  const auto is_owned_twin = [&](StateId end) {
    return end % 2 == 0 && edges.vertex_at(end + 1) == edges.vertex_at(2 * edge + 1) && edges.colour(end / 2);
  };
  const bool needs_colour = edges.has_colours() && !edges.colour(edge) &&
                            std::ranges::any_of(edges.ends_at(edges.vertex_at(2 * edge)), is_owned_twin);
  return Label(needs_colour ? kCutGreenEdge : kCutEdge, edges.name_at(2 * edge), edges.name_at(2 * edge + 1));
}

/// Takes away the edges that do not reach the ground.
void drop_loose_edges(const EdgeList& edges, std::span<Integer> state) {
  const std::span<Integer> standing = state.first(edges.edge_count());
  std::vector<bool> grounded(edges.vertex_count());
  std::vector<StateId> found{Picture(state).ground};
  grounded[found[0]] = true;
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const StateId end : edges.ends_at(found[i])) {
      const StateId next = edges.vertex_at(end ^ 1);
      if (standing[end / 2] == 0 || grounded[next]) continue;
      grounded[next] = true;
      found.push_back(next);
    }
  }
  for (std::size_t edge = 0; edge < standing.size(); ++edge) {
    if (!grounded[edges.vertex_at(2 * edge)]) standing[edge] = 0;
  }
}

/// Files often list each undirected edge twice, once from each end.
bool has_each_edge_both_ways(const EdgeList& edges, Budget& budget) {
  std::pmr::vector<std::int64_t> balance(edges.vertex_count(), 0, &budget);
  for (StateId vertex = 0; vertex < edges.vertex_count(); ++vertex) {
    for (const StateId end : edges.ends_at(vertex))
      balance[edges.vertex_at(end ^ 1)] += end % 2 == 0 ? 1 : -1;
    if (std::ranges::any_of(edges.ends_at(vertex),
                            [&](StateId end) { return balance[edges.vertex_at(end ^ 1)] != 0; }))
      return false;
  }
  return edges.vertex_count() > 2;
}

class HackenbushRules final : public Ruleset {
 public:
  explicit HackenbushRules(EdgesPointer edges, Budget& budget)
      : Ruleset({.is_partizan = edges->has_colours()}), budget_(budget), edges_(std::move(edges)) {}

  [[nodiscard]] Generator<Move> moves(StateView standing, Side side) const override {
    for (std::size_t edge = 0; edge < edges_->edge_count(); ++edge) {
      if (may_cut(standing, edge, side)) co_yield cutting(standing, edge);
    }
  }

  [[nodiscard]] std::optional<Move> move_called(StateView standing, Side side, const Label& label,
                                                Budget& /*budget*/) const override {
    for (const StateId end : edges_->ends_named(label.numbers[0])) {
      if (may_cut(standing, end / 2, side) && cut_label(*edges_, end / 2) == label)
        return cutting(standing, end / 2);
    }
    return std::nullopt;
  }

  /// Parts that meet only at the ground are independent.
  void simplify(States& states) const override {
    if (!traits.is_partizan) return;
    States plants;
    for (const State& state : states) {
      const Bush bush(*edges_, Picture(state), budget_);
      Reservation memory(budget_);
      std::pmr::vector<std::size_t> plant_at(edges_->vertex_count(), &budget_);
      const auto add_edge = [&](std::size_t upper_end, bool is_new_plant) {
        if (is_new_plant) {
          budget_.spend(state.size());
          memory.add(state.size() * sizeof(Integer));
          plants.emplace_back(state.size()).back() = state.back();
          plant_at[edges_->vertex_at(upper_end)] = plants.size() - 1;
        }
        plants[plant_at[edges_->vertex_at(upper_end)]][upper_end / 2] = 1;
      };
      for (const StateId vertex : bush.order()) {
        plant_at[vertex] = plant_at[bush.parent(vertex)];
        add_edge(bush[vertex].end_up, bush.parent(vertex) == bush.ground());
      }
      for (const StateId end : bush.bypass_ends()) add_edge(end, edges_->vertex_at(end) == bush.ground());
    }
    states = std::move(plants);
  }

  /// Unlike the name, this includes edges that cannot reach the ground, since states have numbers for them.
  [[nodiscard]] std::string identity() const override {
    return join_items(edges_->edge_count(), ",", Detail::full,
                      [&](std::size_t edge) { return edges_->text(edge, Detail::full); });
  }

 private:
  [[nodiscard]] bool may_cut(StateView standing, std::size_t edge, Side side) const {
    return standing[edge] == 1 && edges_->colour(edge).value_or(side) == side;
  }

  [[nodiscard]] Move cutting(StateView standing, std::size_t cut) const {
    State after = copy_of(standing);
    after[cut] = 0;
    drop_loose_edges(*edges_, after);
    return {cut_label(*edges_, cut), std::move(after)};
  }

  Budget& budget_;
  EdgesPointer edges_;
};

class HackenbushNotation final : public Notation {
 public:
  explicit HackenbushNotation(EdgesPointer edges)
      : Notation({&kCutEdge, &kCutGreenEdge}), edges_(std::move(edges)) {}

  [[nodiscard]] std::string name(Detail detail) const override { return write(whole_picture(0), detail); }

  [[nodiscard]] StateList read(const Operands& typed) const override {
    const Numbers named = typed.numbers();
    if (named.size() > 1)
      throw InputError(
          tr("after its edges, hackenbush takes one number at most: the vertex that is the ground"));
    const Integer ground = named.empty() ? 0 : named[0];
    const std::size_t count = edges_->edge_count();
    if (count == 0) return whole_picture(0);
    const auto advice = [&](std::size_t edge) {
      return tr("to name the ground, write its vertex after the edges, as in \"hackenbush:... {}\"",
                edges_->name_at(2 * edge));
    };
    if (edges_->ends_named(ground).empty())
      throw InputError(tr("no edge touches the ground, which is vertex {}; {}", ground, advice(0)));
    StateList states = whole_picture(*edges_->vertex_named(ground));
    const NumberSpan standing = Picture(states[0]).standing;
    if (const auto loose = std::ranges::find(standing, 0); loose != standing.end()) {
      const auto edge = static_cast<std::size_t>(loose - standing.begin());
      typed.lists.note(tr(
          "{} of the {} edges, such as {}, cannot reach the ground at vertex {} and fell away; {}",
          std::ranges::count(standing, 0), count, edges_->text(edge, Detail::brief), ground, advice(edge)));
    }
    return states;
  }

  [[nodiscard]] std::string write(const StateRange& states, Detail detail) const override {
    const Picture picture(states[0]);
    std::vector<StateId> edges;
    for (StateId edge = 0; edge < edges_->edge_count(); ++edge) {
      if (picture.stands(edge)) edges.push_back(edge);
    }
    return "hackenbush:" +
           join_items(edges.size(), ",", detail,
                      [&](std::size_t i) { return edges_->text(edges[i], detail); }) +
           (picture.ground == 0 || edges.empty() ? "" : " " + show(edges_->name_of(picture.ground), detail));
  }

  [[nodiscard]] Board board(const StateList& states) const override {
    const Picture picture(states[0]);
    return edges_->board(Diagram::Kind::bush, {edges_->name_of(picture.ground)},
                         [&](std::size_t edge) { return picture.stands(edge); });
  }

 private:
  [[nodiscard]] StateList whole_picture(StateId ground) const {
    Numbers standing(edges_->edge_count() + 1, 1);
    standing.back() = ground;
    drop_loose_edges(*edges_, standing);
    return StateList::of_one(std::move(standing));
  }

  EdgesPointer edges_;
};

class HackenbushValues final : public ValueTheory {
 public:
  HackenbushValues(RulesPointer rules, EdgesPointer edges, Budget& budget)
      : ValueTheory(std::move(rules), budget), edges_(std::move(edges)) {}

  Integer value(StateView standing) override { return bush_of(standing).value(); }

  void find_moves(StateView standing, const Integer& target, MoveTally& tally) override {
    if (target >= standing.size()) return;
    const Bush& bush = bush_of(standing);
    const std::pmr::vector<bool> hits = cuts_to_value(*edges_, bush, word(target), budget_);
    for (std::size_t edge = 0; edge < hits.size(); ++edge) {
      if (hits[edge]) tally.add([&] { return cutting(bush, standing, edge); });
    }
  }

  void explain(const StateList& states, const Notation& /*notation*/, Explanation& out) override {
    const Bush& bush = bush_of(states[0]);
    out.say(
        "Each edge on a cycle has value 1, once the cycle's vertices are merged. Any other edge has the "
        "value\n"
        "of what it carries, plus 1. What stands side by side adds by xor. From the ground up:");
    const auto order = bush.order();
    const auto bypasses = bush.bypass_ends();
    // By vertex: the top of the bridge that carries it, or the ground.
    std::pmr::vector<StateId> base(edges_->vertex_count(), bush.ground(), &budget_);
    for (const StateId id : order) base[id] = bush[id].bypasses == 0 ? id : base[bush.parent(id)];
    std::pmr::vector<Integer> on_ground(&budget_);
    for (std::size_t i = 0; i < order.size() + bypasses.size(); ++i) {
      const std::size_t end = i < order.size() ? bush[order[i]].end_up : bypasses[i - order.size()];
      const Bush::Vertex& top = bush[edges_->vertex_at(end)];
      const bool is_bridge = i < order.size() && top.bypasses == 0;
      const StateId below = base[edges_->vertex_at(end ^ 1)];
      if (below == bush.ground()) on_ground.emplace_back(is_bridge ? top.value + 1 : 1);
      if (i >= Explanation::kMostRows) continue;
      const std::string edge = edges_->text(end / 2, Detail::brief);
      const std::string stands =
          below == bush.ground()
              ? tr("edge {} stands on the ground", edge)
              : tr("edge {} stands on edge {}", edge, edges_->text(bush[below].end_up / 2, Detail::brief));
      is_bridge ? out.say("  {} and carries {}, so it has value {}", stands, top.value, top.value + 1)
                : out.say("  {} and is on a cycle, so it has value 1", stands);
    }
    out.more_than_shown(order.size() + bypasses.size());
    out.say("All together, the ground carries {}{}.",
            on_ground.size() < 2 ? "" : join(on_ground, " xor ") + " = ", bush.value());
  }

 private:
  /// The value, the moves and the explanation of a position share one walk.
  const Bush& bush_of(StateView standing) {
    if (!bush_ || !std::ranges::equal(standing, bush_standing_)) {
      bush_.reset();
      bush_standing_.assign(standing.begin(), standing.end());
      bush_.emplace(*edges_, Picture(standing), budget_);
    }
    return *bush_;
  }

  /// The same move as in the rules, but found by a walk over only the part that falls.
  [[nodiscard]] Move cutting(const Bush& bush, StateView standing, std::size_t cut) const {
    budget_.spend(standing.size());
    State after = copy_of(standing);
    after[cut] = 0;
    std::vector<StateId> falling;
    for (const std::size_t end : {2 * cut, 2 * cut + 1}) {
      const StateId vertex = edges_->vertex_at(end);
      if (bush[vertex].end_up == end && bush[vertex].bypasses == 0) falling.push_back(vertex);
    }
    for (std::size_t i = 0; i < falling.size(); ++i) {
      for (const StateId end : edges_->ends_at(falling[i])) {
        after[end / 2] = 0;
        const StateId next = edges_->vertex_at(end ^ 1);
        if (bush[next].end_up == (end ^ 1)) falling.push_back(next);
      }
    }
    return {cut_label(*edges_, cut), std::move(after)};
  }

  EdgesPointer edges_;
  std::optional<Bush> bush_;
  std::pmr::vector<Integer> bush_standing_{&budget_};
};

}  // namespace

extern Game make_hackenbush(const GameArguments& arguments) {
  Budget& budget = arguments.budget;
  const auto edges = [&] {
    const Edges read = arguments.lists.edges(arguments.parameter.value_or(""), EdgeColours::marked);
    return std::make_shared<const EdgeList>(read.ends, budget, read.colours);
  }();
  // Each position has a number for every edge, and a move makes a copy.
  arguments.lists.keep(3 * edges->edge_count() * sizeof(Integer));
  if (arguments.parameter.value_or("").starts_with('@') && has_each_edge_both_ways(*edges, budget))
    arguments.lists.note(
        tr("the file has each edge in both directions, and those were read as two edges; for one, list it "
           "once"));
  Game game{std::make_shared<HackenbushRules>(edges, budget), std::make_shared<HackenbushNotation>(edges)};
  game.rule_words = [edges](StateView standing) {
    const Integer& ground = edges->name_of(Picture(standing).ground);
    return edges->has_colours() ? tr("Cut an edge: only Left an L, and only Right an R. What no longer "
                                     "connects to vertex {} falls.",
                                     ground)
                                : tr("Cut an edge. What no longer connects to vertex {} falls.", ground);
  };
  if (edges->has_colours()) {
    game.forms = [edges](Forms& forms) { return make_bush_forms(edges, forms); };
  } else {
    game.values = std::make_shared<HackenbushValues>(game.rules, edges, budget);
  }
  return game;
}

}  // namespace nimber
