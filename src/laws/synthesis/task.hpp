// What a formula is sought for: its variables, and what the game suggests. fit.hpp has the search.
#pragma once

#include <set>
#include <vector>

#include "laws/formula.hpp"
#include "model/cell.hpp"
#include "model/notation.hpp"

namespace nimber {

struct Example {
  /// A value for each variable, laid out as a state is.
  Words point;
  /// What the formula must give.
  Word answer;
};

/// A term that the search starts from.
struct Seed {
  Formula formula;
  /// About how much a reader has to take in. A variable costs 1, and so does a simple operation.
  int cost;
};

/// A variable that is a list of edges, or a tree as the parent of each vertex after the first.
struct GraphVariable {
  std::size_t variable;
  Word first_vertex = 1;
  bool has_parents = false;
};

struct Task {
  [[nodiscard]] Formula variable(std::size_t i) const { return Formula::name(variables.coordinates[i]); }
  /// Whether it is a list of numbers whose order may matter.
  [[nodiscard]] bool has_order(std::size_t i) const {
    return variables.kinds[i] == FieldKind::list && !unordered.contains(i);
  }
  [[nodiscard]] Formula edges_of(const GraphVariable& graph) const {
    const Formula own = variable(graph.variable);
    return graph.has_parents
               ? Formula::of("[[i__ + {1}, {0}[i__]] for i__ in indices({0})]", own, graph.first_vertex + 1)
               : own;
  }

  /// Every variable has its kind.
  Vocabulary variables;
  /// For a winner, the formula is a test, and the answers are 0 and 1.
  Quantity subject;
  /// Likely constants and moduli.
  Words numbers{};
  /// The operators and functions that the rules use. A law is likely to use their kin.
  std::set<std::string> words{};
  /// Numbers, lists and strings.
  std::vector<Seed> seeds{};
  /// Conditions that are likely to be cases of their own.
  std::vector<Formula> margins{};
  std::vector<GraphVariable> graphs{};
  /// The lists whose order means nothing.
  std::set<std::size_t> unordered{};
  /// They have refuted earlier guesses, so a search sees them from the start.
  std::set<Words> hard_points{};
};

}  // namespace nimber
