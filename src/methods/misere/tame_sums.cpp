// Conway's theory of tame games. The mover loses a sum at the value 1 if all parts are fickle, and else at 0.
#include <map>

#include "games/heaps/heap_quotient.hpp"
#include "methods/misere/misere_theory.hpp"
#include "search/follower_walk.hpp"

namespace nimber {
namespace {

class TameSums final : public MisereTheory {
 public:
  explicit TameSums(Budget& budget) : budget_(budget), pieces_(budget), walk_(budget), known_(&budget) {}

  Winner winner(const Position& position) override {
    return first_if(total_of(position).misere_value() != 0);
  }
  Genus genus(const Position& position) override { return total_of(position).genus(); }

  void add_moves(const Position& position, MoveTally& tally) override {
    const Integer total = total_of(position).value;
    std::size_t firm_count = 0;
    position.each_state([&](Place /*place*/, const Game& game, StateView state) {
      firm_count += tame_of(game, state).is_fickle ? 0 : 1;
    });
    position.each_state([&](Place place, const Game& game, StateView state) {
      const Tame own = tame_of(game, state);
      const Tame others{total ^ own.value, firm_count == (own.is_fickle ? 0U : 1U)};
      tally.set_place(place);
      if (!others.is_fickle || game.traits().is_subtraction) {
        if (others.misere_value() != own.value) game.values->find_moves(state, others.misere_value(), tally);
      } else if (has_period(game)) {
        const auto wins = [&](const GameSum& heaps) {
          Tame sum = others;
          for (const GameId heap : heaps) sum = sum + searched(game, state_of(heap));
          return sum.misere_value() == 0;
        };
        game.quotient->add_moves(state[0], wins, tally);
      } else {
        for (Move& move : position.moves(place)) {
          Tame sum = others;
          for (const State& part : move.after) sum = sum + searched(game, part);
          if (sum.misere_value() == 0) tally.add(std::move(move));
        }
      }
    });
  }

  void explain(const Position& position, Explanation& out) override {
    out.say(
        "Every part is tame: it is played like a position of Nim with its Grundy value. It is fickle if\n"
        "it is like heaps of no more than 1, and firm if not.");
    const Tame total = total_of(position);
    std::size_t count = 0;
    position.each_state([&](Place /*place*/, const Game& game, StateView state) {
      if (count++ >= Explanation::kMostRows) return;
      const Tame own = tame_of(game, state);
      out.say("  {} has value {}, and is {}", printable(game.notation->brief(state)), own.value,
              own.is_fickle ? tr("fickle") : tr("firm"));
    });
    out.more_than_shown(count);
    if (total.is_fickle) {
      out.say("All are fickle, so the mover loses exactly when the xor of the values is 1. Here it is {}.",
              total.value);
    } else {
      out.say(
          "Not all are fickle, so the mover loses exactly when the xor of the values is 0. Here it is {}.",
          total.value);
    }
  }

 private:
  static constexpr std::size_t kSearchedHeaps = 100;

  Tame total_of(const Position& position) {
    Tame total;
    for (const Part& part : position.parts) games_.try_emplace(part.game->rules.get(), Seen{part.game});
    position.each_state(
        [&](Place /*place*/, const Game& game, StateView state) { total = total + tame_of(game, state); });
    return total;
  }

  Tame tame_of(const Game& game, StateView state) {
    budget_.spend();
    if (game.traits().is_subtraction) {
      // By Ferguson's pairing, a heap of value 0 that has a move has one to the value 1.
      const Integer value = game.values->value(state);
      return {value, value <= 1};
    }
    if (!game.quotient || !game.quotient->may_have_period() || state[0] <= kSearchedHeaps)
      return searched(game, state);
    // Past the proof of a period, a heap has the same elements among its options as a smaller one.
    std::size_t& checked = games_.at(game.rules.get()).tame_heaps;
    for (; checked <= state[0] && !has_period(game); ++checked) {
      searched(game, state_of(checked));
      if (checked >= kSearchedHeaps) game.quotient->reach(checked + 1);
    }
    return searched(game,
                    has_period(game) ? state_of(game.quotient->representative(state[0])) : copy_of(state));
  }

  /// Whether the game's quotient has a period, and all heaps that its proof rests on are tame.
  [[nodiscard]] bool has_period(const Game& game) const {
    return game.quotient && game.quotient->period() &&
           games_.at(game.rules.get()).tame_heaps > game.quotient->period()->checked_to;
  }

  Tame searched(const Game& game, StateView state) {
    PieceList parts;
    pieces_.add(*game.rules, States{copy_of(state)}, parts);
    const auto is_known = [&](PieceId id) { return id < std::ssize(known_) && known_[id]; };
    const auto finish = [&](PieceId id, std::span<const FollowerWalk::Option> options) {
      std::vector<Tame> sums;
      for (const auto& option : options) sums.push_back(sum_of(option.parts));
      const std::size_t value = least_missing(sums, [](const Tame& sum) { return sum.value; });
      const std::size_t misere_value =
          least_missing(sums, [](const Tame& sum) { return sum.misere_value(); });
      if (value != misere_value && value + misere_value != 1) throw LimitError(tr("a part is not tame"));
      known_.resize(pieces_.size());
      known_[id] = {value, value != misere_value};
    };
    for (const PieceId piece : parts) walk_.run(piece, pieces_, is_known, finish);
    return sum_of(parts);
  }

  [[nodiscard]] Tame sum_of(PieceView parts) const {
    Tame total;
    for (const PieceId piece : parts) total = total + *known_[piece];
    return total;
  }

  struct Seen {
    GamePointer game;
    /// How many of its heaps, from 0 on, are known to be tame.
    std::size_t tame_heaps = 0;
  };

  Budget& budget_;
  std::map<const Ruleset*, Seen> games_;
  Pieces pieces_;
  FollowerWalk walk_;
  std::pmr::vector<std::optional<Tame>> known_;
};

}  // namespace

std::unique_ptr<MisereTheory> make_tame_sums(Budget& budget) { return std::make_unique<TameSums>(budget); }

}  // namespace nimber
