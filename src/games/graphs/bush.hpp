// The value of a picture in Green Hackenbush (Winning Ways, chapter 7). By the fusion principle the vertices
// of a cycle can be merged, which turns its edges into loops of value 1. By the colon principle a bridge that
// carries value v has value v + 1. One depth-first walk from the ground finds the bridges and sums it all up.
#pragma once

#include "games/graphs/edge_list.hpp"
#include "games/theory.hpp"

namespace nimber {

/// A state has a number for each edge, which is 1 while it stands, and then the id of the ground.
struct Picture {
  explicit Picture(StateView state)
      : standing(state.first(state.size() - 1)), ground(static_cast<StateId>(word(state.back()))) {}

  [[nodiscard]] bool stands(std::size_t edge) const { return standing[edge] == 1; }

  NumberSpan standing;
  StateId ground;
};

/// The depth-first tree of the edges that stand, with the value that each vertex carries.
class Bush {
 public:
  static constexpr std::size_t kNone = SIZE_MAX;

  struct Vertex {
    std::size_t end_up = kNone;  ///< Its end of the edge to its parent.
    std::size_t depth = kNone;
    std::size_t ends_tried = 0;
    std::int64_t bypasses = 0;  ///< Back edges from its subtree to below it; 0 if its edge is a bridge.
    std::int64_t value = 0;
  };

  Bush(const EdgeList& edges, Picture picture, Budget& budget)
      : edges_(edges),
        vertices_(edges.vertex_count(), &budget),
        order_(1, picture.ground, &budget),
        bypass_ends_(&budget) {
    vertices_[ground()].depth = 0;
    for (StateId at = ground(); at != ground() || vertices_[at].ends_tried < edges.ends_at(at).size();) {
      budget.spend();
      Vertex& vertex = vertices_[at];
      if (vertex.ends_tried == edges.ends_at(at).size()) {
        at = hand_down(at);
        continue;
      }
      const std::size_t end = edges.ends_at(at)[vertex.ends_tried++];
      if (!picture.stands(end / 2) || end == vertex.end_up) continue;
      const StateId next = edges.vertex_at(end ^ 1);
      if (!reaches(next)) {
        vertices_[next] = {.end_up = end ^ 1, .depth = vertex.depth + 1};
        order_.push_back(at = next);
      } else if (vertices_[next].depth < vertex.depth || (next == at && end % 2 == 0)) {
        vertex.value ^= 1;
        ++vertex.bypasses;
        --vertices_[next].bypasses;
        bypass_ends_.push_back(static_cast<StateId>(end));
      }
    }
  }

  [[nodiscard]] StateId ground() const { return order_[0]; }
  [[nodiscard]] std::int64_t value() const { return vertices_[ground()].value; }
  [[nodiscard]] bool reaches(StateId vertex) const { return vertices_[vertex].depth != kNone; }
  [[nodiscard]] const Vertex& operator[](StateId vertex) const { return vertices_[vertex]; }
  [[nodiscard]] StateId parent(StateId vertex) const {
    return edges_.vertex_at(vertices_[vertex].end_up ^ 1);
  }
  /// The vertices above the ground, parents first.
  [[nodiscard]] std::span<const StateId> order() const { return std::span(order_).subspan(1); }
  /// The upper end of each edge off the tree.
  [[nodiscard]] std::span<const StateId> bypass_ends() const { return bypass_ends_; }

 private:
  StateId hand_down(StateId from) {
    const Vertex& child = vertices_[from];
    Vertex& below = vertices_[parent(from)];
    below.value ^= child.bypasses == 0 ? child.value + 1 : child.value ^ 1;
    below.bypasses += child.bypasses;
    return parent(from);
  }

  const EdgeList& edges_;
  std::pmr::vector<Vertex> vertices_;
  std::pmr::vector<StateId> order_;
  std::pmr::vector<StateId> bypass_ends_;
};

/// For each edge, whether cutting it leaves the target value. The time is near to linear.
std::pmr::vector<bool> cuts_to_value(const EdgeList& edges, const Bush& bush, std::int64_t target,
                                     Budget& budget);

/// The canonical forms of pictures with coloured edges, where they need no search.
std::unique_ptr<FormTheory> make_bush_forms(EdgesPointer edges, Forms& forms);

}  // namespace nimber
