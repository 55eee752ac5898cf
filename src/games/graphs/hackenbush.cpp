// Green Hackenbush. A state has a number for each edge: 1 while it stands.
#include "games/game.hpp"
#include "games/graphs/bush.hpp"

namespace nimber {
namespace {

constexpr Wording kCutEdge{"cut edge {}-{}"};

Label cut_label(const EdgeList& edges, std::size_t edge) {
  return Label(kCutEdge, edges.name_at(2 * edge), edges.name_at(2 * edge + 1));
}

/// Takes away the edges that do not reach the ground.
void drop_loose_edges(const EdgeList& edges, std::span<Integer> standing) {
  std::vector<bool> grounded(edges.vertex_count());
  std::vector<StateId> found{0};
  grounded[0] = true;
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

class HackenbushRules final : public Ruleset {
 public:
  explicit HackenbushRules(EdgesPointer edges) : edges_(std::move(edges)) {}

  [[nodiscard]] Generator<Move> moves(StateView standing, Side /*side*/) const override {
    for (std::size_t edge = 0; edge < standing.size(); ++edge) {
      if (standing[edge] == 1) co_yield cutting(standing, edge);
    }
  }

  [[nodiscard]] std::optional<Move> move_called(StateView standing, Side /*side*/, const Label& label,
                                                Budget& /*budget*/) const override {
    for (const StateId end : edges_->ends_named(label.numbers[0])) {
      if (standing[end / 2] == 1 && cut_label(*edges_, end / 2) == label) return cutting(standing, end / 2);
    }
    return std::nullopt;
  }

  /// With the edges that never stood, which the name leaves out but the states do not.
  [[nodiscard]] std::string identity() const override {
    return join_items(edges_->edge_count(), ",", Detail::full,
                      [&](std::size_t edge) { return edges_->text(edge, Detail::full); });
  }

 private:
  [[nodiscard]] Move cutting(StateView standing, std::size_t cut) const {
    State after = copy_of(standing);
    after[cut] = 0;
    drop_loose_edges(*edges_, after);
    return {cut_label(*edges_, cut), std::move(after)};
  }

  EdgesPointer edges_;
};

class HackenbushNotation final : public Notation {
 public:
  explicit HackenbushNotation(EdgesPointer edges) : Notation({&kCutEdge}), edges_(std::move(edges)) {}

  [[nodiscard]] std::string name(Detail detail) const override { return write(whole_picture(), detail); }

  [[nodiscard]] StateList read(const Operands& typed) const override {
    if (!typed.numbers().empty()) throw InputError("hackenbush has only edges, and no numbers after them");
    return whole_picture();
  }

  [[nodiscard]] std::string write(const StateRange& states, Detail detail) const override {
    const StateView standing = states[0];
    std::vector<std::size_t> edges;
    for (std::size_t edge = 0; edge < standing.size(); ++edge) {
      if (standing[edge] == 1) edges.push_back(edge);
    }
    return "hackenbush:" + join_items(edges.size(), ",", detail,
                                      [&](std::size_t i) { return edges_->text(edges[i], detail); });
  }

 private:
  [[nodiscard]] StateList whole_picture() const {
    Numbers standing(edges_->edge_count(), 1);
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
    const std::pmr::vector<Cut> cuts = classify_cuts(bush, standing, word(target));
    for (std::size_t edge = 0; edge < standing.size(); ++edge) {
      if (cuts[edge] == Cut::misses) continue;
      if (cuts[edge] == Cut::unknown && Bush(*edges_, standing, edge, budget_).value() != target) continue;
      tally.add([&] { return cutting(bush, standing, edge); });
    }
  }

  void explain(const StateList& states, const Notation& /*notation*/, Explanation& out) override {
    const Bush& bush = bush_of(states[0]);
    out.line(
        "Each edge on a cycle has value 1, once the cycle's vertices are merged. Any other edge has the "
        "value");
    out.line("of what it carries, plus 1. What stands side by side adds by xor. From the ground up:");
    const auto order = bush.order();
    out.rows(order.size(), [&](std::size_t i) {
      const Bush::Vertex& vertex = bush[order[i]];
      const std::string edge = edges_->text(vertex.end_up / 2, Detail::brief);
      if (vertex.bypasses > 0) return out.line("  edge {} is on a cycle", edge);
      out.line("  edge {} carries {}, so it has value {}", edge, vertex.value, vertex.value + 1);
    });
    out.line("All together, the ground carries value {}.", bush.value());
  }

 private:
  enum class Cut : std::uint8_t { misses, hits, unknown };

  /// The value, the moves and the explanation of a position share one walk.
  const Bush& bush_of(StateView standing) {
    if (!bush_ || !std::ranges::equal(standing, bush_standing_)) {
      bush_.reset();
      bush_standing_.assign(standing.begin(), standing.end());
      bush_.emplace(*edges_, standing, Bush::kNone, budget_);
    }
    return *bush_;
  }

  /// The rules' move, from a walk over only what falls: the top of a bridge, and all that it carries.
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

  /// Hands the change that the target asks for up the tree. That settles every bridge, and every edge
  /// on a cycle whose loss makes no new bridge. Two edges that would make bridges of each other have
  /// the same bypasses; an accident of the hash only sends an edge to the slow test.
  [[nodiscard]] std::pmr::vector<Cut> classify_cuts(const Bush& bush, StateView standing,
                                                    std::int64_t target) const {
    constexpr std::int64_t kImpossible = 0;
    std::pmr::vector<Cut> cuts(standing.size(), Cut::misses, &budget_);
    std::pmr::vector<std::int64_t> change(edges_->vertex_count(), kImpossible, &budget_);
    std::pmr::vector<bool> in_tree(standing.size(), false, &budget_);
    std::pmr::vector<std::pair<std::uint64_t, std::size_t>> on_cycles(&budget_);
    change[0] = bush.value() ^ target;
    for (const StateId id : bush.order()) {
      const Bush::Vertex& vertex = bush[id];
      const std::int64_t below = change[bush.parent(id)];
      in_tree[vertex.end_up / 2] = true;
      if (vertex.bypasses > 0) {
        change[id] = below;
        on_cycles.emplace_back(vertex.bypass_hash, vertex.end_up / 2);
      } else if (below == vertex.value + 1) {
        cuts[vertex.end_up / 2] = Cut::hits;
      } else {
        change[id] = (((vertex.value + 1) ^ below) - 1) ^ vertex.value;
      }
    }
    for (std::size_t edge = 0; edge < standing.size(); ++edge) {
      if (standing[edge] == 1 && !in_tree[edge]) on_cycles.emplace_back(Bush::hash_of(edge), edge);
    }
    std::ranges::sort(on_cycles);
    for (std::size_t i = 0; i < on_cycles.size(); ++i) {
      const auto [hash, edge] = on_cycles[i];
      const bool has_twin = (i > 0 && on_cycles[i - 1].first == hash) ||
                            (i + 1 < on_cycles.size() && on_cycles[i + 1].first == hash);
      // A value has the parity of the number of edges, and such a cut drops just one.
      const std::int64_t wanted = change[edges_->vertex_at(2 * edge)];
      if (wanted % 2 == 1) cuts[edge] = has_twin ? Cut::unknown : wanted == 1 ? Cut::hits : Cut::misses;
    }
    return cuts;
  }

  EdgesPointer edges_;
  std::optional<Bush> bush_;
  std::pmr::vector<Integer> bush_standing_{&budget_};
};

}  // namespace

extern Game make_hackenbush(const GameArguments& arguments) {
  Budget& budget = arguments.budget;
  const auto edges =
      std::make_shared<const EdgeList>(arguments.lists.edges(arguments.parameter.value_or("")), budget);
  const auto rules = std::make_shared<HackenbushRules>(edges);
  return {.rules = rules,
          .notation = std::make_shared<HackenbushNotation>(edges),
          .values = std::make_shared<HackenbushValues>(rules, edges, budget)};
}

}  // namespace nimber
