#include "positions/game_cache.hpp"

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

GamePointer GameCache::find(std::string_view text, ListReader& lists) const {
  const auto known = games_.find(text);
  if (known == games_.end()) return nullptr;
  for (const std::string& note : known->second.lists->notes()) lists.note(note);
  return known->second.game;
}

void GameCache::add(std::string_view text, Game game, std::shared_ptr<const ListReader> lists) {
  Entry added{completed(std::move(game), budget_), std::move(lists)};
  for (auto& [spelling, known] : games_) {
    if (!are_of_one_kind(*known.game->rules, *added.game->rules) || known.identity() != added.identity())
      continue;
    Game alias = *known.game;
    alias.notation = added.game->notation;
    alias.program = added.game->program;
    // A proof speaks in the names of its own file.
    alias.provers = nullptr;
    added.game = completed(std::move(alias), budget_);
    break;
  }
  games_.emplace(text, std::move(added));
}

void GameCache::forget_if_many() {
  if (games_.size() > 64 || budget_.memory_used() > 0.1) forget();
}

}  // namespace nimber
