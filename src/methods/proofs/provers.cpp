#include "methods/proofs/provers.hpp"

#include "games/user/rule_game.hpp"
#include "methods/proofs/automaton_rules.hpp"
#include "planner/tuning.hpp"

namespace nimber {

using automata::Layout;
using automata::Prover;

struct ProverCache {
  struct Entry {
    std::unique_ptr<Prover> prover;
    std::string why_not;
  };

  /// A built-in game, compiled from its Definition.
  std::optional<Game> as_defined;
  /// By the lengths of lists. The empty key stands for all positions.
  std::map<std::vector<Layout::Lengths>, Entry> entries;
  std::map<const automata::Proof*, GamePointer> proved_games;
  std::map<const Prover*, RulesPointer> rules;
};

Provable provable(const Game& game, Budget& budget) { return provable(game, {}, budget); }

Provable provable(const Game& game, const std::vector<Layout::Lengths>& lengths, Budget& budget) {
  // Claims take memory that no Budget counts, about this much for each step.
  constexpr std::size_t kBytesPerStep = 32;
  const std::uint64_t most_steps =
      std::min<Steps>(tuning::kTranslation, budget.memory_limit() / 2 / kBytesPerStep);
  if (!game.program && !game.definition) return {};
  if (game.traits().is_partizan) return {nullptr, tr("Left and Right have different moves")};
  if (!game.provers) game.provers = std::make_shared<ProverCache>();
  ProverCache& cache = *game.provers;
  if (!game.program && !cache.as_defined) {
    const std::string name = game.name(Detail::full);
    cache.as_defined.emplace(make_own_rule_game(name, rule_text(game.definition->rules, name), budget));
  }
  if (!cache.entries.contains(lengths)) {
    const Game& written = game.program ? game : *cache.as_defined;
    ProverCache::Entry entry{nullptr, tr("its rules are too long to translate")};
    try {
      budget.finishes_within(most_steps, [&] {
        Layout layout = lengths.empty() ? automata::layout_of(written.program, budget)
                                        : Layout(written.program->vocabulary, lengths);
        entry = {std::make_unique<Prover>(written, std::move(layout), budget), ""};
      });
    } catch (const automata::Unprovable& error) {
      entry.why_not = error.what();
    }
    cache.entries.emplace(lengths, std::move(entry));
  }
  const ProverCache::Entry& entry = cache.entries.at(lengths);
  return {entry.prover.get(), entry.why_not};
}

std::vector<Prover*> provers_for(const Game& game, const StateList& states, Budget& budget) {
  std::vector<Prover*> provers{provable(game, budget).prover};
  if (provers[0] == nullptr && game.notation->has_lists()) {
    const std::vector<FieldKind>& kinds = game.notation->vocabulary.kinds;
    // Each item multiplies the cost of a proof, which a long list of small numbers does not repay.
    const NumberSpan numbers = states.numbers();
    const std::size_t longest =
        std::min(Layout::kMostAxes, numbers.empty() ? 0 : bit_length(std::ranges::max(numbers)));
    std::vector<Layout::Lengths> lengths(kinds.size(), {Layout::kMostAxes, 0});
    for (std::size_t i = 0; i < states.size(); ++i) {
      const auto fields = fields_of(states[i], kinds);
      for (std::size_t j = 0; j < kinds.size(); ++j) {
        if (fields[j].size() > longest) return {};
        lengths[j] = {std::min(lengths[j].shortest, fields[j].size()),
                      std::max(lengths[j].longest, fields[j].size())};
      }
    }
    provers.push_back(provable(game, lengths, budget).prover);
    for (std::size_t j = 0; j < kinds.size(); ++j)
      lengths[j].shortest = kinds[j] == FieldKind::number ? 1 : 0;
    provers.push_back(provable(game, lengths, budget).prover);
  }
  std::erase(provers, nullptr);
  return provers;
}

GamePointer cached_proved_game(const automata::Proof& proof, const Game& game, Budget& budget) {
  GamePointer& proved = game.provers->proved_games[&proof];
  if (!proved) proved = proved_game(game, proof, budget);
  return proved;
}

const Ruleset* cached_automaton_rules(Prover& prover, const Game& game) {
  std::map<const Prover*, RulesPointer>& known = game.provers->rules;
  if (known.contains(&prover)) return known[&prover].get();
  RulesPointer rules;
  try {
    prover.budget.finishes_within(tuning::kMovesAsAutomata, [&] { rules = automaton_rules(prover); });
  } catch (const automata::Unprovable&) {
    rules = nullptr;
  }
  return (known[&prover] = std::move(rules)).get();
}

}  // namespace nimber
