// The games that a run has made, so that each table is computed once, however its game is spelled.
#pragma once

#include <map>
#include <string>

#include "games/game.hpp"

namespace nimber {

class GameCache {
 public:
  explicit GameCache(Budget& budget) : budget_(budget) {}

  /// Null if the text is new. Otherwise `lists` gets the notes that its first reading gave.
  [[nodiscard]] GamePointer find(std::string_view text, ListReader& lists) const;

  /// If a known game has the same rules, the new one is that game in its own notation.
  /// `lists` has read the game, and stays with it.
  void add(std::string_view text, Game game, std::shared_ptr<const ListReader> lists);

  void forget() { games_.clear(); }

  /// For the time between two positions.
  void forget_if_many();

 private:
  struct Entry {
    /// That can be as long as the game's whole input, so it is made only when there is a game to compare
    /// with.
    const std::string& identity();

    GamePointer game;
    std::shared_ptr<const ListReader> lists;
    std::string known_identity{};
  };

  Budget& budget_;
  std::map<std::string, Entry, std::less<>> games_;
};

}  // namespace nimber
