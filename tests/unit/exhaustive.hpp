// The reference for all theory: every position that play can reach, solved from the moves alone.
// It shares nothing with src/search.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "cases.hpp"
#include "positions/position.hpp"

namespace nimber::testing {

inline PlacedMoves all_moves(const Position& position) {
  PlacedMoves moves;
  position.each_state([&](Place place, const Game& /*game*/, StateView /*state*/) {
    for (const Move& move : position.moves(place)) moves.push_back({place, move});
  });
  return moves;
}

class Exhaustive {
 public:
  struct Node {
    Position position;
    std::vector<std::size_t> options{};
    Winner winner = Winner::draw;
    std::size_t length = 0;
    std::optional<std::size_t> value{};
  };

  Exhaustive(const Position& start, bool misere) {
    index_of(start);
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      const Position position = nodes_[i].position;
      for (const PlacedMove& move : all_moves(position)) {
        const std::size_t option = index_of(position.after(move));
        nodes_[i].options.push_back(option);
      }
    }
    for (std::size_t length = 0; decide_games_of(length, misere);) ++length;
    while (add_values()) {
    }
  }

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] const Node& at(const Position& position) const {
    return nodes_[indices_.at(key_of(position))];
  }

 private:
  using Key = std::pair<bool, std::multiset<std::pair<const Ruleset*, Numbers>>>;

  static Key key_of(const Position& position) {
    Key key{position.is_partizan() && position.to_move == Side::right, {}};
    position.each_state([&](Place place, const Game& game, StateView state) {
      const bool is_dead =
          state.size() == 1 && !game.traits().is_partizan && position.moves(place).next() == nullptr;
      if (!is_dead) key.second.emplace(game.rules.get(), Numbers(state.begin(), state.end()));
    });
    return key;
  }

  std::size_t index_of(const Position& position) {
    const auto [entry, is_new] = indices_.emplace(key_of(position), nodes_.size());
    if (is_new) nodes_.push_back({position});
    return entry->second;
  }

  bool decide_games_of(std::size_t length, bool misere) {
    bool has_decided = false;
    for (Node& node : nodes_) {
      if (node.winner != Winner::draw) continue;
      const auto count = [&](Winner winner) {
        return std::ranges::count_if(node.options, [&](std::size_t i) {
          return nodes_[i].winner == winner && nodes_[i].length < length;
        });
      };
      if (count(Winner::first) == std::ssize(node.options)) node.winner = Winner::second;
      if (count(Winner::second) > 0 || (misere && node.options.empty())) node.winner = Winner::first;
      node.length = length;
      has_decided = has_decided || node.winner != Winner::draw;
    }
    return has_decided;
  }

  bool add_values() {
    bool has_added = false;
    for (auto node = nodes_.rbegin(); node != nodes_.rend(); ++node) {
      if (node->value) continue;
      std::set<std::optional<std::size_t>> values;
      for (const std::size_t i : node->options) values.insert(nodes_[i].value);
      if (values.contains(std::nullopt)) continue;
      std::size_t least = 0;
      while (values.contains(least)) ++least;
      node->value = least;
      has_added = true;
    }
    return has_added;
  }

  std::vector<Node> nodes_;
  std::map<Key, std::size_t> indices_;
};

}  // namespace nimber::testing
