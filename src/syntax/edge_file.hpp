// A graph in a file: a list of edges, DIMACS or DOT. Vertices are numbers.
#pragma once

#include "core/integer_math.hpp"
#include "syntax/data_file.hpp"
#include "syntax/edge_colours.hpp"

namespace nimber {

struct Edges {
  explicit Edges(Budget& budget)
      : ends(&budget), lone_vertices(&budget), colours(&budget), addresses(&budget) {}

  /// Throws InputError unless the vertex is a number.
  void add_end(std::string_view vertex);

  /// The two ends of each edge in turn.
  std::pmr::vector<Integer> ends;
  /// What a file says of vertices that may be in no edge: how many there are in all, or their names.
  Integer vertex_count;
  std::pmr::vector<std::pmr::string> lone_vertices;
  /// The file says that its edges have no direction.
  bool is_undirected = false;
  /// One for each edge, if any has a mark.
  Colours colours;
  /// Where each end stands in the text, while colours are being read from it.
  std::pmr::vector<const char*> addresses;
  bool records_addresses = false;
};

/// Adds the edges of "0-1, 1 -> 2", "0 1" or "(0, 1), (1, 2)".
void add_edges_of_line(std::string_view line, Edges& edges);

enum class EdgeColours : std::uint8_t { none, marked };

Edges read_edges(DataFile& file, EdgeColours colours);

// For read_edges.
bool is_dot(std::string_view text);
Edges read_dot(const DataFile& file, EdgeColours colours);

}  // namespace nimber
