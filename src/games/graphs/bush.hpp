// The value of a picture in Green Hackenbush (Winning Ways, chapter 7). By the fusion principle the vertices
// of a cycle can be merged, which turns its edges into loops of value 1. By the colon principle a bridge that
// carries value v has value v + 1. One depth-first walk from the ground finds the bridges and sums it all up.
#pragma once

#include <absl/hash/hash.h>

#include "games/graphs/edge_list.hpp"

namespace nimber {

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

}  // namespace nimber
