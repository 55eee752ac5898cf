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

  /// If a cached game has the same rules, the new game shares its theories and keeps only its own notation.
  /// `lists` is the reader that read the game, and is kept for its notes and its memory.
  void add(std::string_view text, Game game, std::shared_ptr<const ListReader> lists);

  void forget() { games_.clear(); }

  /// Call it only between two positions.
  void forget_if_many();

 private:
  struct Entry {
    /// An identity can be as long as the game's whole input, so it is made only when first compared.
    const std::string& identity();

    GamePointer game;
    std::shared_ptr<const ListReader> lists;
    std::string known_identity{};
  };

  Budget& budget_;
  std::map<std::string, Entry, std::less<>> games_;
};

}  // namespace nimber
