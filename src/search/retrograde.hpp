// Winners and values where play can cycle, worked backwards from the ends of the game.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <vector>

#include "model/cell.hpp"
#include "search/move_graph.hpp"

namespace nimber {

struct Outcome {
  Winner winner = Winner::draw;
  std::uint32_t length = 0;  ///< Moves to the end, when the winner hurries and the loser delays.
};

/// The outcome of every position, in linear time.
std::pmr::vector<Outcome> solve_outcomes(const MoveGraph& graph, bool misere, Budget& budget);

struct LoopyValue {
  static constexpr std::uint32_t kInfinite = UINT32_MAX;
  [[nodiscard]] bool is_finite() const { return value != kInfinite; }

  std::uint32_t value = kInfinite;
  /// When the value was settled. A winner who keeps the sum of ranks lowest cannot be led in circles.
  std::uint32_t rank = 0;
};

/// The results of a game's single states. All questions share one graph, which grows as they need.
class SolvedGraph {
 public:
  SolvedGraph(std::function<std::unique_ptr<GameGraph>()> make_graph, Budget& budget)
      : make_graph_(std::move(make_graph)), budget_(budget) {}

  /// Adds the state and all that it leads to.
  StateId add(StateView state);
  [[nodiscard]] std::span<const StateId> options(StateId id) const { return graph_->graph().options[id]; }
  Outcome outcome(StateView state, bool misere);
  /// Smith's generalised Grundy value, by the labelling of Fraenkel and Yesha. A position has value v if
  /// it has options of every lower value, none of value v, and each of its other options can return to v.
  /// A sum with one infinite part is won if that part can move to the value of the rest; any other is drawn.
  LoopyValue value(StateId id);

  /// Whether an earlier question has needed it.
  [[nodiscard]] bool is_begun() const { return graph_ != nullptr; }
  void forget();

 private:
  std::function<std::unique_ptr<GameGraph>()> make_graph_;
  Budget& budget_;
  std::unique_ptr<GameGraph> graph_;
  /// In normal play, and in misere play.
  std::array<std::pmr::vector<Outcome>, 2> outcomes_{std::pmr::vector<Outcome>(&budget_),
                                                     std::pmr::vector<Outcome>(&budget_)};
  std::pmr::vector<LoopyValue> values_{&budget_};
  /// A state whose followers are not all in the graph yet. No other question should pay for those.
  std::optional<State> unfinished_;
};

}  // namespace nimber
