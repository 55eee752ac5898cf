// Green Hackenbush (Winning Ways, chapter 7). By the fusion principle the vertices of a cycle can be
// merged, which turns its edges into loops of value 1. By the colon principle a bridge that carries
// value v has value v + 1. One depth-first walk from the ground finds the bridges and sums it all up.
#include <absl/hash/hash.h>

#include "games/edge_list.hpp"
#include "games/games.hpp"

namespace nimber {
namespace {

/// The depth-first tree of the edges that stand, with the value that each vertex carries.
class Bush {
 public:
  static constexpr std::size_t kNone = SIZE_MAX;

  struct Vertex {
    std::size_t end_up = kNone;  ///< Its end of the edge to its parent.
    std::size_t depth = kNone;
    std::size_t ends_tried = 0;
    std::int64_t bypasses = 0;  ///< Edges off the tree that lead from here or above to below.
    std::uint64_t bypass_hash = 0;
    std::int64_t value = 0;
  };

  Bush(const EdgeList& edges, NumberSpan standing, std::size_t cut, Budget& budget)
      : edges_(edges), vertices_(edges.vertex_count(), &budget), order_(1, 0, &budget) {
    budget.spend(standing.size() + vertices_.size());
    vertices_[0].depth = 0;
    for (StateId at = 0; at != 0 || vertices_[0].ends_tried < edges.ends_at(0).size();) {
      Vertex& vertex = vertices_[at];
      if (vertex.ends_tried == edges.ends_at(at).size()) {
        at = hand_down(at);
        continue;
      }
      const std::size_t end = edges.ends_at(at)[vertex.ends_tried++];
      if (standing[end / 2] == 0 || end / 2 == cut || end == vertex.end_up) continue;
      const StateId next = edges.vertex_at(end ^ 1);
      if (!reaches(next)) {
        vertices_[next] = {.end_up = end ^ 1, .depth = vertex.depth + 1};
        order_.push_back(at = next);
      } else if (vertices_[next].depth < vertex.depth || (next == at && end % 2 == 0)) {
        add_bypass(end / 2, vertex, vertices_[next]);
      }
    }
  }

  [[nodiscard]] std::int64_t value() const { return vertices_[0].value; }
  [[nodiscard]] bool reaches(StateId vertex) const { return vertices_[vertex].depth != kNone; }
  [[nodiscard]] const Vertex& operator[](StateId vertex) const { return vertices_[vertex]; }
  [[nodiscard]] StateId parent(StateId vertex) const {
    return edges_.vertex_at(vertices_[vertex].end_up ^ 1);
  }

  /// The vertices above the ground, parents first.
  [[nodiscard]] std::span<const StateId> order() const { return std::span(order_).subspan(1); }

  static std::uint64_t hash_of(std::size_t edge) { return absl::HashOf(edge); }

 private:
  static void add_bypass(std::size_t edge, Vertex& upper, Vertex& lower) {
    upper.value ^= 1;
    ++upper.bypasses;
    --lower.bypasses;
    upper.bypass_hash ^= hash_of(edge);
    lower.bypass_hash ^= hash_of(edge);
  }

  StateId hand_down(StateId from) {
    const Vertex& child = vertices_[from];
    Vertex& below = vertices_[parent(from)];
    below.value ^= child.bypasses == 0 ? child.value + 1 : child.value ^ 1;
    below.bypasses += child.bypasses;
    below.bypass_hash ^= child.bypass_hash;
    return parent(from);
  }

  const EdgeList& edges_;
  std::pmr::vector<Vertex> vertices_;
  std::pmr::vector<StateId> order_;
};

/// A component has a number for each edge: 1 while it stands.
class Hackenbush final : public Game {
 public:
  Hackenbush(NumberSpan ends, Budget& budget) : Game(budget), edges_(ends, budget) {}

  [[nodiscard]] std::string name(Detail detail) const override {
    return write(Splice(read({}, false)), detail);
  }

  [[nodiscard]] Numbers read(Numbers typed, bool /*given*/) const override {
    if (!typed.empty()) throw InputError("hackenbush has only edges, and no numbers after them");
    const Move all = cutting(Numbers(edges_.edge_count(), 1), Bush::kNone);
    return {all.after.begin(), all.after.end()};
  }

  [[nodiscard]] std::string write(const Splice& standing, Detail detail) const override {
    std::vector<std::size_t> edges;
    for (std::size_t edge = 0; edge < standing.size(); ++edge) {
      if (standing[edge] == 1) edges.push_back(edge);
    }
    return "hackenbush:" + join_items(edges.size(), ",", detail,
                                      [&](std::size_t i) { return edges_.text(edges[i], detail); });
  }

  [[nodiscard]] std::size_t arity() const override { return kWholeList; }

  [[nodiscard]] Generator<Move> moves(NumberSpan standing) const override {
    for (std::size_t edge = 0; edge < standing.size(); ++edge) {
      if (standing[edge] == 1) co_yield cutting(standing, edge);
    }
  }

  [[nodiscard]] Board board(NumberSpan /*standing*/) const override { return {}; }

  // Of the edges that are gone, only the one that was cut touches what still stands.

  [[nodiscard]] std::string describe(NumberSpan before, const Move& move, std::size_t /*index*/,
                                     Detail detail) const override {
    std::vector<bool> grounded(edges_.vertex_count());
    grounded[0] = true;
    for (std::size_t end = 0; end < 2 * before.size(); ++end) {
      if (move.after[end / 2] == 1) grounded[edges_.vertex_at(end)] = true;
    }
    std::size_t edge = 0;
    while (before[edge] == move.after[edge] ||
           !(grounded[edges_.vertex_at(2 * edge)] || grounded[edges_.vertex_at(2 * edge + 1)])) {
      ++edge;
    }
    return "cut edge " + edges_.text(edge, detail);
  }

  Integer value(NumberSpan standing) override { return bush_of(standing).value(); }

  void find_moves(NumberSpan standing, const Integer& target, MoveTally& tally) override {
    if (target >= standing.size()) return;
    const Bush& bush = bush_of(standing);
    const std::pmr::vector<Cut> cuts = classify_cuts(bush, standing, word(target));
    for (std::size_t edge = 0; edge < standing.size(); ++edge) {
      if (cuts[edge] == Cut::misses) continue;
      if (cuts[edge] == Cut::unknown && Bush(edges_, standing, edge, budget()).value() != target) continue;
      tally.count(1);
      if (tally.wants_more()) tally.list(cutting(bush, standing, edge));
    }
  }

  void explain_values(NumberSpan standing, Explanation& out) override {
    const Bush& bush = bush_of(standing);
    out.line(
        "Each edge on a cycle has value 1, once the cycle's vertices are merged. Any other edge has the "
        "value");
    out.line("of what it carries, plus 1. What stands side by side adds by xor. From the ground up:");
    const auto order = bush.order();
    out.rows(order.size(), [&](std::size_t i) {
      const Bush::Vertex& vertex = bush[order[i]];
      const std::string edge = edges_.text(vertex.end_up / 2, Detail::brief);
      if (vertex.bypasses > 0) return out.line("  edge {} is on a cycle", edge);
      out.line("  edge {} carries {}, so it has value {}", edge, vertex.value, vertex.value + 1);
    });
    out.line("All together, the ground carries value {}.", bush.value());
  }

 private:
  enum class Cut : std::uint8_t { misses, hits, unknown };

  /// The value, the moves and the explanation of a position share one walk.
  const Bush& bush_of(NumberSpan standing) {
    if (!bush_ || !std::ranges::equal(standing, bush_standing_)) {
      bush_.reset();
      bush_standing_.assign(standing.begin(), standing.end());
      bush_.emplace(edges_, standing, Bush::kNone, budget());
    }
    return *bush_;
  }

  [[nodiscard]] std::vector<bool> grounded_vertices(NumberSpan standing) const {
    budget().spend(standing.size() + 1);
    std::vector<bool> grounded(edges_.vertex_count());
    std::vector<StateId> found{0};
    grounded[0] = true;
    for (std::size_t i = 0; i < found.size(); ++i) {
      for (const StateId end : edges_.ends_at(found[i])) {
        const StateId next = edges_.vertex_at(end ^ 1);
        if (standing[end / 2] == 0 || grounded[next]) continue;
        grounded[next] = true;
        found.push_back(next);
      }
    }
    return grounded;
  }

  [[nodiscard]] Move cutting(NumberSpan standing, std::size_t cut) const {
    Move move(standing);
    if (cut != Bush::kNone) move.after[cut] = 0;
    const std::vector<bool> grounded = grounded_vertices(move.after);
    for (std::size_t edge = 0; edge < standing.size(); ++edge) {
      if (!grounded[edges_.vertex_at(2 * edge)]) move.after[edge] = 0;
    }
    return move;
  }

  /// The same move, from a walk over only what falls: the top of a bridge, and all that it carries.
  [[nodiscard]] Move cutting(const Bush& bush, NumberSpan standing, std::size_t cut) const {
    budget().spend(standing.size());
    Move move(standing);
    move.after[cut] = 0;
    std::vector<StateId> falling;
    for (const std::size_t end : {2 * cut, 2 * cut + 1}) {
      const StateId vertex = edges_.vertex_at(end);
      if (bush[vertex].end_up == end && bush[vertex].bypasses == 0) falling.push_back(vertex);
    }
    for (std::size_t i = 0; i < falling.size(); ++i) {
      for (const StateId end : edges_.ends_at(falling[i])) {
        move.after[end / 2] = 0;
        const StateId next = edges_.vertex_at(end ^ 1);
        if (bush[next].end_up == (end ^ 1)) falling.push_back(next);
      }
    }
    return move;
  }

  /// Hands the change that the target asks for up the tree. That settles every bridge, and every edge
  /// on a cycle whose loss makes no new bridge. Two edges that would make bridges of each other have
  /// the same bypasses; an accident of the hash only sends an edge to the slow test.
  [[nodiscard]] std::pmr::vector<Cut> classify_cuts(const Bush& bush, NumberSpan standing,
                                                    std::int64_t target) const {
    constexpr std::int64_t kImpossible = 0;
    std::pmr::vector<Cut> cuts(standing.size(), Cut::misses, &budget());
    std::pmr::vector<std::int64_t> change(edges_.vertex_count(), kImpossible, &budget());
    std::pmr::vector<bool> in_tree(standing.size(), false, &budget());
    std::pmr::vector<std::pair<std::uint64_t, std::size_t>> on_cycles(&budget());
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
      const std::int64_t wanted = change[edges_.vertex_at(2 * edge)];
      if (wanted % 2 == 1) cuts[edge] = has_twin ? Cut::unknown : wanted == 1 ? Cut::hits : Cut::misses;
    }
    return cuts;
  }

  EdgeList edges_;
  std::optional<Bush> bush_;
  std::pmr::vector<Integer> bush_standing_{&budget()};
};

}  // namespace

GamePointer make_hackenbush(const GameArguments& arguments) {
  return std::make_shared<Hackenbush>(arguments.lists.edges(arguments.parameter.value_or("")),
                                      arguments.budget);
}

}  // namespace nimber
