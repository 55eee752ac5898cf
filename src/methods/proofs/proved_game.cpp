// A game whose theory is a law that automata have proved.
#include "laws/proof/proved_cells.hpp"
#include "laws/proof/statement.hpp"
#include "methods/proofs/automaton_rules.hpp"
#include "methods/proofs/provers.hpp"
#include "model/tuples.hpp"

namespace nimber {
namespace {

/// A proof gives either values or winners, so a game uses just one of the two bases.
class ProvedTheory final : public ValueTheory, public WinnerTheory {
 public:
  ProvedTheory(const Game& game, const automata::Proof& proof, Budget& budget)
      : ValueTheory(game.rules, budget), WinnerTheory(budget), notation_(game.notation), cells_(proof) {}

  Integer value(StateView state) override { return cells_.cell_at(point_of(state)); }

  void find_moves(StateView state, const Integer& target, MoveTally& tally) override {
    constexpr std::size_t kMostInOrder = 5000;
    const automata::Layout& layout = cells_.proof.rules->layout;
    const Numbers point = point_of(state);
    const Integer count = cells_.moves_from(point, target, 0).count;
    tally.count(count);
    if (count == 0 || !tally.wants_more()) return;
    std::vector<Numbers> afters =
        cells_.moves_from(point, target, count <= kMostInOrder ? kMostInOrder : tally.room()).listed;
    std::ranges::sort(
        afters, [&](NumberSpan a, NumberSpan b) { return comes_before<Integer>(NumberSpan(point), a, b); });
    for (std::size_t i = 0; i < afters.size() && tally.wants_more(); ++i)
      tally.list(move_to_point(state, afters[i], layout));
  }

  [[nodiscard]] bool covers(const StateList& states, bool misere) const override {
    return states.size() == 1 && misere == cells_.proof.topic.misere;
  }
  Winner winner(const StateList& states, bool /*misere*/) override {
    return first_if(value(states[0]) != kMoverLoses);
  }
  void add_moves(const StateList& states, bool /*misere*/, MoveTally& tally) override {
    find_moves(states[0], 0, tally);
  }

  void explain(const StateList& states, const Notation& /*notation*/, Explanation& out) override {
    explain_proof(states, out);
  }
  void explain(const StateList& states, bool /*misere*/, Explanation& out) override {
    explain_proof(states, out);
  }

 private:
  void explain_proof(const StateList& states, Explanation& out) {
    constexpr std::size_t kMostDigits = 100;
    const automata::RuleAutomata& rules = *cells_.proof.rules;
    const Law law = automata::law_of(cells_.proof);
    const bool is_value = law.subject == Quantity::value;
    const std::string states_in_words = counted(law.evidence.automaton->states, "{} state", "{} states");
    out.say("An automaton of {}, which reads digits in {}, was proved to obey the rules:", states_in_words,
            law.evidence.automaton->base_in_words);
    is_value
        ? out.say("each value that it gives is the least that no move leads to, and play ends.")
        : out.say("no move joins two of its losses, every other position has a move to one, and play ends.");
    out.rows(states.size(), [&](std::size_t i) {
      const Integer cell = value(states[i]);
      const std::string name = notation_->brief(states[i]);
      is_value              ? out.say("{} has value {}.", name, cell)
      : cell == kMoverLoses ? out.say("{} is a loss.", name)
                            : out.say("{} is no loss.", name);
      const std::vector<automata::Digits> rows =
          aligned_digits(point_of(states[i]), rules.numeration, rules.budget);
      for (std::size_t axis = 0; axis < rows.size() && !rows[0].empty() && rows[0].size() <= kMostDigits;
           ++axis)
        out.line("  {}  {}", fmt::join(rows[axis], rules.numeration.radix() > 10 ? "," : ""),
                 rules.layout.axis_names[axis]);
    });
  }

  Numbers point_of(StateView state) {
    std::optional<Numbers> point = cells_.point_of(state);
    if (!point)
      throw NoSuchPosition(
          tr("the position {} does not exist, since it fails a \"require\"", quote(notation_->brief(state))));
    return std::move(*point);
  }

  NotationPointer notation_;
  automata::ProvedCells cells_;
};

/// The automaton lists its losses, so the time follows their number and not the size of the table.
class ProvedLosses final : public TableTheory {
 public:
  explicit ProvedLosses(automata::Proof proof) : proof_(std::move(proof)) {}

  bool each_losing(Word from, Word to, bool /*misere*/, absl::FunctionRef<void(WordSpan)> visit) override {
    automata::RuleAutomata& rules = *proof_.rules;
    automata::Tracks given = rules.layout.tracks();
    const automata::Track last = given.back();
    given.pop_back();
    const automata::Automaton range = rules.of(at_most(from, automata::Linear::of(last)));
    automata::Members row(automata::Arithmetic::both(proof_.law, range), given, rules.numeration,
                          rules.budget);
    Words cell(given.size() + 1, from);
    for (std::size_t axis = 1; axis > 0;) {
      rules.budget.spend(16);
      row.each_below(std::span(cell).first(given.size()), std::array{to + 1}, [&](WordSpan column) {
        cell.back() = column[0];
        visit(cell);
      });
      for (axis = given.size(); axis > 0 && cell[axis - 1]++ == to; --axis) cell[axis - 1] = from;
    }
    return true;
  }

 private:
  automata::Proof proof_;
};

}  // namespace

GamePointer proved_game(const Game& game, const automata::Proof& proof, Budget& budget) {
  Game proved{game.rules, game.notation, game.values};
  if (proof.topic.is_value()) {
    proved.values = std::make_shared<ProvedTheory>(game, proof, budget);
  } else {
    proved.winners = std::make_shared<ProvedTheory>(game, proof, budget);
    if (!game.notation->has_lists()) proved.tables = std::make_shared<ProvedLosses>(proof);
  }
  return completed(std::move(proved), budget);
}

}  // namespace nimber
