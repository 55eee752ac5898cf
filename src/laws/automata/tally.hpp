// Adds up polynomials over the members of an automaton's set that lie in a box, one place at a time.
#pragma once

#include "laws/automata/claim.hpp"
#include "laws/automata/numbering.hpp"

namespace nimber::automata {

/// A list of factors. The empty product is 1, so its total counts the members.
using Product = std::vector<Linear>;

class DigitTally {
 public:
  /// For each bounded track, the largest number on it. The box must hold finitely many members.
  using Box = std::map<Track, Integer>;

  /// With a modulus of 0, the totals are exact.
  DigitTally(Automaton set, const Box& box, std::vector<Product> products, Integer modulus,
             Numeration numeration, Budget& budget);

  /// The sum of each product over the members.
  Numbers totals();

  /// The Walsh-Hadamard transform along a track, in base 2. For each mask of `places()` bits, a member counts
  /// negatively if an odd number of its bits are in the mask. Gives each result, and how many masks have it.
  std::map<Numbers, Integer> transform(Track track);

  [[nodiscard]] std::size_t places() const { return letters_.size(); }

 private:
  struct Edge {
    std::int32_t to;
    /// What the column adds to each factor of each product.
    Numbers gains;
    Integer columns;
    /// How many of the columns have a 1 on the track of the transform.
    Integer with_one;
  };

  /// What the paths to each node add up to. A node is a state, and which tracks are still at their bounds.
  struct Layer {
    friend auto operator<=>(const Layer&, const Layer&) = default;

    std::vector<std::int32_t> nodes;
    /// For each node, the moments of all products.
    Numbers moments;
  };

  [[nodiscard]] Layer first_layer() const;
  const std::pmr::vector<Edge>& edges(std::int32_t node, std::int32_t letter);
  void advance(Layer& layer, Layer& after, std::size_t place, bool is_masked);
  bool skip_by_squaring(Layer& layer, std::size_t place, std::size_t run);
  [[nodiscard]] Integer reduced(const Integer& number) const {
    return modulus_ == 0 ? number : number % modulus_;
  }
  [[nodiscard]] Numbers totals_of(const Layer& layer) const;
  /// Calls `visit(moment, stride, factor)` for each factor and each moment that does not yet hold it.
  void each_factor(auto visit) const;

  Automaton set_;
  std::vector<Product> products_;
  Integer modulus_;
  Numeration numeration_;
  Budget& budget_;
  /// The bounded tracks and the track of the transform, as indices among the set's tracks.
  std::vector<std::size_t> bounded_;
  std::size_t transformed_ = SIZE_MAX;
  /// For each place, the column of the bounds' digits, by its number in `columns_`.
  std::pmr::vector<std::int32_t> letters_;
  Numbering<Column> columns_;
  Numbering<std::pair<Automaton::StateId, std::uint64_t>> nodes_;
  /// By letter and node.
  std::pmr::vector<std::pmr::vector<std::optional<std::pmr::vector<Edge>>>> edges_;
  /// For each node, its place in the layer that is being made.
  std::pmr::vector<std::int32_t> slots_;
  /// How many things a moment can take from a factor: nothing, its u, and outside a plain base its w.
  std::size_t choices_;
  /// Where the moments of each product begin, and then their total count.
  std::vector<std::size_t> starts_{0};
};

}  // namespace nimber::automata
