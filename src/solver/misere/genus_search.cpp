#include "solver/misere/genus_search.hpp"

namespace nimber {

const Genus& GenusSearch::of(const Position& position) {
  PieceList sum;
  for (const auto& [game, states] : position.parts)
    pieces_.add(*(*games_.insert(game).first)->rules, states, sum);
  const PieceId root = id_of(sum);
  const auto finish = [&](PieceId id, std::span<const FollowerWalk::Option> options) {
    std::vector<const Genus*> reached;
    for (const auto& option : options) reached.push_back(known_[option.parts[0]]);
    std::ranges::sort(reached);
    reached.erase(std::ranges::unique(reached).begin(), reached.end());
    budget_.spend(8 * reached.size());
    known_.resize(sums_.size());
    known_[id] = &*genera_.insert(Genus::of(reached)).first;
  };
  walk_.run(root, {[&](PieceId id) { return id < std::ssize(known_) && known_[id] != nullptr; },
                   [&](PieceId id, FollowerWalk::AddOption add) { list_options(id, add); }, finish,
                   [&](PieceId id) { return join(pieces_[sums_[id][0]].second, ", "); }});
  return *known_[root];
}

PieceId GenusSearch::id_of(PieceList& sum) {
  std::ranges::sort(sum);
  return static_cast<PieceId>(sums_.id_of(sum));
}

void GenusSearch::list_options(PieceId id, FollowerWalk::AddOption add) {
  const PieceView sum = sums_[id];
  for (std::size_t i = 0; i < sum.size(); ++i) {
    if (i > 0 && sum[i] == sum[i - 1]) continue;
    pieces_.each_option(sum[i], Side::left, [&](PieceView parts) {
      PieceList next(sum.begin(), sum.end());
      next.erase(next.begin() + i);
      next.insert(next.end(), parts.begin(), parts.end());
      add(Side::left, std::array{id_of(next)});
      return true;
    });
  }
}

}  // namespace nimber
