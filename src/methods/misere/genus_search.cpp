#include "methods/misere/genus_search.hpp"

namespace nimber {

const Genus& GenusSearch::of(const Position& position) {
  SumSpace::Sum sum;
  for (const auto& [game, states] : position.parts)
    space_.add(*(*games_.insert(game).first)->rules, states, sum);
  const PieceId root = id_of(sum);
  const auto finish = [&](PieceId id, std::span<const FollowerWalk::Option> options) {
    std::vector<const Genus*> reached;
    for (const auto& option : options) reached.push_back(known_[option.parts[0]]);
    sort_unique(reached);
    budget_.spend(8 * reached.size());
    known_.resize(sums_.size());
    known_[id] = &*genera_.insert(Genus::of(reached)).first;
  };
  walk_.run(root, {[&](PieceId id) { return id < std::ssize(known_) && known_[id] != nullptr; },
                   [&](PieceId id, FollowerWalk::AddOption add) { list_options(id, add); }, finish,
                   [&](PieceId id) { return space_.describe(sums_[id]); }});
  return *known_[root];
}

void GenusSearch::list_options(PieceId id, FollowerWalk::AddOption add) {
  // New sums may move the one that is being read.
  const SumSpace::Sum sum(sums_[id].begin(), sums_[id].end());
  space_.each_move(sum, [&](SumSpace::SumView next) {
    add(Side::left, std::array{id_of(next)});
    return true;
  });
}

}  // namespace nimber
