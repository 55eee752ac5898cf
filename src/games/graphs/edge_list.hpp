// The edges that a graph game or a Hackenbush picture is written with.
#pragma once

#include <cstddef>
#include <memory>
#include <memory_resource>
#include <string>

#include "core/text.hpp"
#include "model/board.hpp"
#include "search/move_graph.hpp"
#include "syntax/edge_colours.hpp"

namespace nimber {

/// Edge e has the ends 2e and 2e + 1. Vertices get ids in order of appearance, after vertex 0.
class EdgeList {
 public:
  EdgeList(NumberSpan ends, Budget& budget, std::span<const Colour> colours = {})
      : vertices_(budget), vertex_at_(&budget), ends_at_(budget), colours_(&budget) {
    if (std::ranges::any_of(colours, [](Colour colour) { return colour.has_value(); }))
      colours_.assign(colours.begin(), colours.end());
    const Integer zero;
    vertices_.id_of({&zero, 1});
    if (ends.size() >= UINT32_MAX) throw LimitError(tr("past the limit of 2^31 edges"));
    vertex_at_.reserve(ends.size());
    for (const Integer& end : ends) vertex_at_.push_back(vertices_.id_of({&end, 1}));
    ends_at_.group(vertices_.size(), vertex_at_, [](std::size_t end) { return static_cast<StateId>(end); });
  }

  [[nodiscard]] std::size_t edge_count() const { return vertex_at_.size() / 2; }
  [[nodiscard]] std::size_t vertex_count() const { return ends_at_.size(); }
  [[nodiscard]] StateId vertex_at(std::size_t end) const { return vertex_at_[end]; }
  /// Empty unless the name is 0 or occurs in an edge.
  [[nodiscard]] std::optional<StateId> vertex_named(const Integer& name) const {
    return vertices_.find({&name, 1});
  }
  [[nodiscard]] const Integer& name_of(StateId vertex) const { return vertices_[vertex][0]; }
  [[nodiscard]] const Integer& name_at(std::size_t end) const { return name_of(vertex_at_[end]); }

  /// The ends that meet at a vertex, ascending.
  [[nodiscard]] std::span<const StateId> ends_at(StateId vertex) const { return ends_at_[vertex]; }

  /// The ends at the vertex of this name; none if it is in no edge.
  [[nodiscard]] std::span<const StateId> ends_named(const Integer& name) const {
    const std::optional<StateId> vertex = vertex_named(name);
    return vertex ? ends_at(*vertex) : std::span<const StateId>();
  }

  [[nodiscard]] bool has_colours() const { return !colours_.empty(); }
  [[nodiscard]] Colour colour(std::size_t edge) const {
    return has_colours() ? colours_[edge] : std::nullopt;
  }

  [[nodiscard]] std::string text(std::size_t edge, Detail detail) const {
    return show(name_at(2 * edge), detail) + "-" + show(name_at(2 * edge + 1), detail) +
           std::string(colour(edge) ? nimber::name_of(*colour(edge)).substr(0, 1) : "");
  }

  /// Draws the edges that `keeps` accepts, with their vertices. Blank if the whole graph is too large.
  [[nodiscard]] Board board(Diagram::Kind kind, Numbers marked,
                            absl::FunctionRef<bool(std::size_t)> keeps) const {
    if (vertex_count() + marked.size() > Diagram::kMostVertices || edge_count() > Diagram::kMostEdges)
      return {};
    Diagram drawn{kind, marked, {}, std::move(marked)};
    for (std::size_t edge = 0; edge < edge_count(); ++edge) {
      if (!keeps(edge)) continue;
      drawn.edges.push_back({name_at(2 * edge), name_at(2 * edge + 1), colour(edge)});
      drawn.vertices.insert(drawn.vertices.end(), {name_at(2 * edge), name_at(2 * edge + 1)});
    }
    sort_unique(drawn.vertices);
    return Board::of(std::move(drawn));
  }

 private:
  StateIndex<Integer> vertices_;
  std::pmr::vector<StateId> vertex_at_;
  Adjacency ends_at_;
  std::pmr::vector<Colour> colours_;
};

using EdgesPointer = std::shared_ptr<const EdgeList>;

}  // namespace nimber
