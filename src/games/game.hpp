// A game is its rules, its notation, and whatever theory it has. Only the first two are needed.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "games/theory.hpp"
#include "heaps/heap_sequence.hpp"
#include "language/form/program.hpp"
#include "search/retrograde.hpp"

namespace nimber {

class HeapQuotient;
class SteadyHeap;
class SumSearch;
struct InducedLaws;
struct ProverCache;

/// A built-in game as a rule file, for proofs.
struct Definition {
  std::string rules;
  /// A condition for the states that are cells of the game's table, if not all are.
  std::string cells{};
};

struct Game {
  [[nodiscard]] const Traits& traits() const { return rules->traits; }
  [[nodiscard]] std::string name(Detail detail) const { return notation->name(detail); }
  [[nodiscard]] bool can_cycle(StateView state) const { return cycles && cycles(state); }

  /// Games that differ only in their notation share the rules, and with them every theory.
  RulesPointer rules;
  NotationPointer notation;

  /// By default, from a search.
  std::shared_ptr<ValueTheory> values{};
  std::shared_ptr<WinnerTheory> winners{};
  std::shared_ptr<TableTheory> tables{};
  /// Only for a partizan game.
  std::function<std::unique_ptr<FormTheory>(Forms&)> forms{};
  /// Null if play always ends.
  CycleTheory cycles{};
  /// The period that the game's own formula has.
  std::function<ProvedPeriod()> period{};
  /// The table behind a game that computes one heap after another.
  std::shared_ptr<HeapSequence> sequence{};
  /// The misere quotient of a heap game.
  std::shared_ptr<HeapQuotient> quotient{};
  /// A search that is faster than the general one.
  std::shared_ptr<Searcher> search{};
  /// Makes an empty graph of its states. By default, from the rules.
  std::function<std::unique_ptr<GameGraph>()> graph{};
  /// Made from that.
  std::shared_ptr<SolvedGraph> solved_graph{};
  /// The rules in words, with the numbers of this game and state. By default, the catalogue's text.
  std::function<std::string(StateView)> rule_words{};
  /// Null if small positions exercise all of the rules.
  IdlePartFinder unused_rule{};
  /// The rule file that the game was made from, if any.
  ProgramPointer program{};
  std::optional<Definition> definition{};
  /// The game that this one is the negative of, if any.
  std::shared_ptr<const Game> positive{};
  /// What has been proved from the rule file or the definition. It is made on first use.
  mutable std::shared_ptr<ProverCache> provers{};
  mutable std::shared_ptr<InducedLaws> induced{};
  /// For one heap with scores or two sides, if it is known to have a window. See `steady_heap_of`.
  mutable std::shared_ptr<SteadyHeap> steady{};
  mutable bool lacks_window = false;
  /// The search that decided its last sum in misere play, if one did.
  mutable std::shared_ptr<SumSearch> misere_sums{};
};

using GamePointer = std::shared_ptr<const Game>;

/// The game, with the defaults filled in.
inline GamePointer completed(Game game, Budget& budget) {
  if (!game.values) {
    game.values = searched_values(
        game.rules, game.search ? game.search : make_general_searcher(game.rules, budget), budget);
  }
  if (!game.graph) game.graph = [rules = game.rules, &budget] { return make_general_graph(*rules, budget); };
  game.solved_graph = std::make_shared<SolvedGraph>(game.graph, budget);
  return std::make_shared<const Game>(std::move(game));
}

/// What stands after the colon in a game's name, and the means to read it.
struct GameArguments {
  std::string_view name;
  std::optional<std::string_view> parameter;
  ListReader& lists;
  Budget& budget;
  /// Left and Right are told apart, as in a sum. A game whose states are the mover's view turns partizan.
  bool needs_sides = false;
};

using GameMaker = Game(const GameArguments&);

}  // namespace nimber
