#include "solver/game_cache.hpp"

#include <typeinfo>

namespace nimber {
namespace {

bool are_of_one_kind(const Ruleset& a, const Ruleset& b) { return typeid(a) == typeid(b); }

}  // namespace

const std::string& GameCache::Entry::identity() {
  if (known_identity.empty()) known_identity = game->rules->identity();
  if (known_identity.empty()) known_identity = game->name(Detail::full);
  return known_identity;
}

GamePointer GameCache::find(std::string_view text) const {
  const auto known = games_.find(text);
  return known == games_.end() ? nullptr : known->second.game;
}

GamePointer GameCache::add(std::string_view text, Game game) {
  Entry added{completed(std::move(game), budget_)};
  for (auto& [spelling, known] : games_) {
    if (!are_of_one_kind(*known.game->rules, *added.game->rules) || known.identity() != added.identity())
      continue;
    Game alias = *known.game;
    alias.notation = added.game->notation;
    added.game = completed(std::move(alias), budget_);
    break;
  }
  return games_.emplace(text, std::move(added)).first->second.game;
}

void GameCache::forget_if_many() {
  if (games_.size() > 64 || budget_.memory_used() > 0.1) forget();
}

}  // namespace nimber
