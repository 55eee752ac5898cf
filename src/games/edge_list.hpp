// The edges that a graph game or a Hackenbush picture is written with.
#pragma once

#include <cstddef>
#include <memory_resource>
#include <string>

#include "core/text.hpp"
#include "search/move_graph.hpp"

namespace nimber {

/// Edge e has the ends 2e and 2e + 1. Vertices get ids in order of appearance; vertex 0 has id 0.
class EdgeList {
 public:
  EdgeList(NumberSpan ends, Budget& budget) : vertices_(budget), vertex_at_(&budget), ends_at_(budget) {
    const Integer zero;
    vertices_.id_of({&zero, 1});
    if (ends.size() >= UINT32_MAX) throw LimitError("past the limit of 2^31 edges");
    vertex_at_.reserve(ends.size());
    for (const Integer& end : ends) vertex_at_.push_back(vertices_.id_of({&end, 1}));
    ends_at_.group(vertices_.size(), vertex_at_, [](std::size_t end) { return static_cast<StateId>(end); });
  }

  [[nodiscard]] std::size_t edge_count() const { return vertex_at_.size() / 2; }
  [[nodiscard]] std::size_t vertex_count() const { return ends_at_.size(); }
  [[nodiscard]] StateId vertex_at(std::size_t end) const { return vertex_at_[end]; }
  [[nodiscard]] NumberSpan label(StateId vertex) const { return vertices_[vertex]; }

  /// The ends that meet at a vertex, ascending. A label that no edge has gets a new id, and has none.
  [[nodiscard]] std::span<const StateId> ends_at(StateId vertex) const {
    return vertex < vertex_count() ? ends_at_[vertex] : std::span<const StateId>();
  }
  [[nodiscard]] StateId vertex(NumberSpan label) const { return vertices_.id_of(label); }

  [[nodiscard]] std::string text(std::size_t edge, Detail detail) const {
    return show(label(vertex_at_[2 * edge])[0], detail) + "-" +
           show(label(vertex_at_[2 * edge + 1])[0], detail);
  }

 private:
  mutable StateIndex vertices_;
  std::pmr::vector<StateId> vertex_at_;
  Adjacency ends_at_;
};

}  // namespace nimber
