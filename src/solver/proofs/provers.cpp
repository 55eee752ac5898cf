#include "solver/proofs/provers.hpp"

#include <cmath>

#include "games/user/rule_game.hpp"
#include "solver/proofs/proved_game.hpp"

namespace nimber {

using automata::Layout;
using automata::Prover;

struct ProverShelf {
  struct Entry {
    std::unique_ptr<Prover> prover;
    std::string why_not;
  };

  /// Only for a built-in game.
  std::optional<Game> as_defined;
  /// With no lengths, for all positions.
  std::map<std::vector<Layout::Lengths>, Entry> entries;
  std::map<const automata::Proof*, GamePointer> proved_games;
};

double share_for_proof(double share, const Budget& budget) {
  constexpr double kWithoutLimit = 120;
  return share * (budget.seconds_left() < HUGE_VAL ? budget.seconds_left() : kWithoutLimit);
}

Provable provable(const Game& game, Budget& budget) { return provable(game, {}, budget); }

Provable provable(const Game& game, const std::vector<Layout::Lengths>& lengths, Budget& budget) {
  // Claims take memory that no Budget counts, about this much for each step.
  constexpr std::size_t kBytesPerStep = 32;
  const std::uint64_t most_steps =
      std::min<std::uint64_t>(8'000'000, budget.memory_limit() / 2 / kBytesPerStep);
  if (!game.program && !game.definition) return {};
  if (game.traits().is_partizan) return {nullptr, tr("Left and Right have different moves")};
  if (!game.provers) game.provers = std::make_shared<ProverShelf>();
  ProverShelf& shelf = *game.provers;
  if (!game.program && !shelf.as_defined) {
    const std::string name = game.name(Detail::full);
    shelf.as_defined.emplace(make_own_rule_game(name, rule_text(game.definition->rules, name), budget));
  }
  if (!shelf.entries.contains(lengths)) {
    const Game& written = game.program ? game : *shelf.as_defined;
    ProverShelf::Entry entry{nullptr, tr("its rules are too long to translate")};
    try {
      budget.finishes_within(most_steps, [&] {
        Layout layout = lengths.empty() ? automata::layout_of(written.program, budget)
                                        : Layout(written.program->vocabulary, lengths);
        entry = {std::make_unique<Prover>(written, std::move(layout), budget), ""};
      });
      // Steps that ran out may have been the caller's, and then say nothing of the rules.
      if (!entry.prover) budget.poll();
    } catch (const automata::Unprovable& error) {
      entry.why_not = error.what();
    }
    shelf.entries.emplace(lengths, std::move(entry));
  }
  const ProverShelf::Entry& entry = shelf.entries.at(lengths);
  return {entry.prover.get(), entry.why_not};
}

GamePointer game_by(const automata::Proof& proof, const Game& game, Budget& budget) {
  GamePointer& proved = game.provers->proved_games[&proof];
  if (!proved) proved = proved_game(game, proof, budget);
  return proved;
}

}  // namespace nimber
