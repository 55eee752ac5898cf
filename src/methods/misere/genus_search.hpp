// The genus of any impartial sum, from those of all sums that play can reach.
#pragma once

#include <set>

#include "positions/position.hpp"
#include "search/follower_walk.hpp"
#include "search/sum_space.hpp"
#include "values/misere/genus.hpp"

namespace nimber {

class GenusSearch {
 public:
  explicit GenusSearch(Budget& budget)
      : budget_(budget), space_(budget), sums_(budget), walk_(budget), known_(&budget), genera_(&budget) {}

  const Genus& of(const Position& position);

 private:
  PieceId id_of(SumSpace::SumView sum) { return static_cast<PieceId>(sums_.id_of(sum)); }
  void list_options(PieceId id, FollowerWalk::AddOption add);

  Budget& budget_;
  std::set<GamePointer> games_;
  SumSpace space_;
  StateIndex<PieceId> sums_;
  FollowerWalk walk_;
  /// The genus of each sum. Few genera differ, so each is stored once, in `genera_`.
  std::pmr::vector<const Genus*> known_;
  std::pmr::set<Genus> genera_;
};

}  // namespace nimber
