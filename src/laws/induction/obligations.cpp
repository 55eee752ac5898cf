// What a proof needs of the law: no move is better than it says, and some move is as good.
#include <absl/cleanup/cleanup.h>

#include <numeric>

#include "laws/automata/automaton.hpp"
#include "laws/induction/proof.hpp"

namespace nimber::induction {

class Proof::Attempt {
 public:
  Attempt(Proof& proof, Extension extension)
      : proof_(proof),
        work_(proof.work),
        game_(*proof.game),
        extension_(extension),
        standing_(proof.standing_) {}

  void run() {
    if (!proof_.ending_ && said() != Said::outcome) fail_to_end();
    work_.hazards.clear();
    result_ = result_at(game_.position, {});
    const std::vector<Hazard> hazards = std::exchange(work_.hazards, {});
    for (const Line& line : game_.lines) moves_.push_back({line, worth_of(line)});
    prepare_functions();
    proof_.cases_ = tests_of_parameters();
    if (proof_.scope.is_from_starts) prove_start();
    proof_.rule_out(hazards, standing_, obligations_);
    prove_ends();
    prove_no_better_move();
    prove_best_move();
    prove_play_ends();

    proof_.extension = extension_;
    proof_.result = result_;
    std::ranges::move(obligations_, std::back_inserter(proof_.obligations));
    std::ranges::stable_sort(proof_.obligations, {}, &Obligation::kind);
  }

 private:
  using Kind = Obligation::Kind;

  [[nodiscard]] Said said() const { return proof_.law->said; }
  [[noreturn]] static void fail_to_end() {
    throw automata::Unprovable(tr("no measure shows that play ends"));
  }
  [[nodiscard]] int lead_when_stuck() const {
    return said() == Said::value || game_.rules->has_scores() ? 0 : proof_.scope.misere ? 1 : -1;
  }
  [[nodiscard]] int lead_at_end(std::size_t end) const {
    const Winner winner = game_.rules->end_rules[end].winner;
    return winner == Winner::draw ? 0 : winner == Winner::first ? -lead_when_stuck() : lead_when_stuck();
  }

  // ---- The law at any position

  Term result_at(const Values& fields, Fact given, bool looks_ahead = true) {
    if (game_.rules->is_partizan()) {
      const Fact is_left = equal(fields.back().number, 0);
      const Term of_left = proof_.result_at(*proof_.law, fields, given & is_left);
      return choice(is_left, of_left, proof_.result_at(*proof_.helper, fields, given & !is_left));
    }
    if (extension_ == Extension::by_helper) return proof_.result_at(*proof_.helper, fields, given);
    if (extension_ == Extension::none || extension_ == Extension::as_it_is)
      return proof_.result_at(*proof_.law, fields, given);
    const absl::Cleanup leave = [&] { work_.path.pop_back(); };
    work_.path.push_back(given);
    looks_ahead = looks_ahead && extension_ == Extension::by_replies;
    const Turn turn = game_.turn_at(fields, looks_ahead);
    Fact is_empty = Fact::truth(false);
    for (const Value& field : fields)
      is_empty = is_empty | (field.list ? equal(work_.context.plainest(work_.lists.length(*field.list)), 0)
                                        : Fact::truth(false));

    Term lead =
        choice(is_empty, lead_when_stuck(), proof_.result_at(*proof_.law, fields, turn.goes_on & !is_empty));
    if (looks_ahead) lead = choice(is_like_start(fields), lead, best_reply(turn));
    for (std::size_t i = 0; i < turn.ends.size(); ++i) lead = choice(turn.ends[i], lead_at_end(i), lead);
    return lead;
  }

  /// By the invariants that one move breaks, if they are equations: whose turn it is, or a parity.
  Fact is_like_start(const Values& fields) {
    Fact all = Fact::truth(true);
    for (const Invariant& invariant : proof_.invariants) {
      const Fact here = invariant.at(game_.position);
      if (!invariant.stays && here.vertex->kind == logic::Kind::zero) all = all & invariant.at(fields);
    }
    return all;
  }

  Term best_reply(const Turn& turn) {
    std::vector<Moves> replies;
    for (const Line& line : turn.lines) {
      if (line.has_subset)
        throw automata::Unprovable(tr("the law was not extended from the starts to all of play"));
      replies.push_back({line, result_at(line.parts[0], line.guard, false) * -1});
    }
    const auto reaches = [&](int lead) {
      Facts some;
      for (const auto& [line, worth] : replies)
        some.push_back(work_.definitions.exists(line.variables, line.guard & at_most(lead, worth)));
      return any_of(some);
    };
    const Term without_win = proof_.scope.misere ? choice(reaches(-1), -1, 1) : -1;
    return choice(reaches(1), 1, said() == Said::outcome ? choice(reaches(0), 0, without_win) : without_win);
  }

  /// Play stays among the positions at which the law has no error, so it has none there either.
  Term result_after(Fact guard, const Values& part) {
    Term after = result_at(part, guard);
    work_.hazards.clear();
    return after;
  }

  /// Of a part that a law only calls won, it is known just that its value is not 0.
  Term worth_of(const Line& line) {
    if (said() != Said::value && line.parts.size() == 1)
      return line.gain - result_after(line.guard, line.parts[0]);
    Term total;
    for (const Values& part : line.parts) {
      Term value = result_after(line.guard, part);
      if (said() != Said::value) value = choice(below(value, 0), 0, unknown_value(part) + 1);
      total = &part == line.parts.data() ? value : bit_xor(total, value);
    }
    return said() == Said::value ? total : choice(equal(total, 0), 1, -1);
  }

  Term unknown_value(const Values& part) {
    if (!game_.rules->is_all_numbers())
      throw automata::Unprovable(tr("a law of winners says nothing about a sum"));
    if (values_ == nullptr) {
      logic::Symbol& symbol = work_.definitions.unknown("value_less_1", part.size());
      work_.definitions.state(symbol, "natural", part.size(), {}, at_most(0, symbol(symbol.operands)));
      values_ = &symbol;
    }
    Terms numbers;
    for (const Value& field : part) numbers.push_back(field.number);
    return (*values_)(numbers);
  }

  // ---- The obligations

  Obligation& add(Kind kind, const logic::Axioms& assumed, const logic::Axiom* denied,
                  std::string_view failure) {
    return obligations_.emplace_back(proof_.require(kind, assumed, denied, failure));
  }

  void prepare_functions() {
    Terms all{result_ + number_for(game_.exists & game_.goes_on)};
    for (const auto& [line, worth] : moves_) all.insert(all.end(), {worth, number_for(line.guard)});
    bool reads_order = false;
    logic::each_symbol(all, {}, [&](const logic::Symbol& own) {
      reads_order = reads_order || own.name.starts_with("sorted");
    });
    if (reads_order) std::ranges::copy(game_.orders, std::back_inserter(standing_));
    for (const Recursion& recursion : std::vector(work_.recursions)) prove_recursion_ends(recursion);
  }

  /// The first few by which the law makes a choice.
  [[nodiscard]] Facts tests_of_parameters() const {
    constexpr std::size_t kMostTests = 3;
    logic::Seen<const logic::Vertex*> fixed;
    for (const std::string& name : proof_.scope.parameters)
      fixed.insert(proof_.givens.values.at(name).number.vertex());
    Facts tests;
    logic::each_vertex({result_}, {}, [&](const logic::Vertex& part) {
      if (part.kind != logic::Kind::choice || tests.size() == kMostTests) return;
      bool is_fixed = true;
      logic::each_vertex({}, part.facts, [&](const logic::Vertex& call) {
        const bool is_arithmetic = call.symbol == nullptr || (call.symbol->role >= logic::Role::times &&
                                                              call.symbol->role <= logic::Role::remainder);
        is_fixed = is_fixed && (is_arithmetic || fixed.contains(&call));
      });
      if (is_fixed && std::ranges::count(tests, part.facts[0]) == 0) tests.push_back(part.facts[0]);
    });
    return tests;
  }

  /// Until this is known, the axiom of any recursion might be false, so the argument does without them.
  void prove_recursion_ends(const Recursion& recursion) {
    std::vector<logic::Axioms> axioms;
    for (const Recursion& other : work_.recursions)
      axioms.push_back(std::exchange(work_.store.own(*other.symbol).axioms, {}));
    const absl::Cleanup restore = [&] {
      for (std::size_t i = 0; i < axioms.size(); ++i)
        work_.store.own(*work_.recursions[i].symbol).axioms = axioms[i];
    };
    const logic::Symbol& function = *recursion.symbol;
    const Terms unknowns = logic::unknowns_for(function.operands);
    logic::Rewriter there(function.operands, unknowns);
    Values before;
    for (const Term& unknown : unknowns) before.push_back({unknown});
    std::vector<Transition> calls;
    for (const auto& [where, operands] : recursion.calls) {
      Transition& call = calls.emplace_back(
          Transition{logic::variables_in(there(operands), {there(where)}), there(where), {}});
      for (const Term& operand : operands) call.after.push_back({there(operand)});
    }
    std::vector<std::size_t> signs(before.size());
    std::iota(signs.begin(), signs.end(), 0);
    std::optional<Descent> descent =
        prove_descent(before, signs, calls, proof_.limits_, proof_.givens, work_);
    if (!descent)
      throw automata::Unprovable(tr("no measure shows that the recursion of {} ends", function.name));
    for (logic::Argument& argument : descent->arguments)
      obligations_.push_back({Kind::recursion_ends, std::move(argument)});
  }

  void prove_start() {
    const absl::Cleanup restore = [&, outer = work_.path] { work_.path = outer; };
    work_.path.resize(1);
    const Term value = proof_.value_of(*proof_.law, proof_.start, {}, true);
    proof_.rule_out(std::exchange(work_.hazards, {}), proof_.limits_, obligations_);
    const Term stated = said() == Said::loss ? choice(equal(value, 0), 1, -1) : value;
    add(Kind::start, proof_.limits_,
        denial(work_, "differs_at_start", {}, equal(stated, result_after({}, proof_.start))),
        tr("the law was not extended from the starts to all of play"));
  }

  /// The results of a recursion are in range because those after each move are.
  void prove_ends() {
    const std::string failure = tr("the law was not shown to be right where play ends");
    Facts right;
    for (std::size_t i = 0; i < game_.ends.size(); ++i)
      right.push_back(implies(game_.ends[i], equal(result_, lead_at_end(i))));
    if (said() == Said::outcome) right.push_back(within(result_ + 1, 3));
    if (said() == Said::value) right.push_back(at_most(0, result_));
    if (said() == Said::value && !work_.recursions.empty() && !game_.rules->has_splits() &&
        has_two_values(all_of(right)))
      return;
    if (!all_of(right).is(true))
      add(Kind::ends, standing_, denial(work_, "wrong_at_end", {}, all_of(right)), failure);
  }

  bool has_two_values(Fact right) {
    logic::Axioms assumed = standing_;
    for (const auto& [line, worth] : moves_)
      assumed.push_back(
          work_.store.add({"is_0_or_1_later", line.variables, implies(line.guard, within(worth, 2))}));
    assumed.push_back(denial(work_, "wrong_at_end", {}, right & within(result_, 2)));
    std::optional<logic::Argument> argument = refute(work_.store, assumed, logic::Effort::glance);
    if (!argument) return false;
    obligations_.push_back({Kind::ends, std::move(*argument)});
    standing_.assign(assumed.begin(), assumed.end() - 1);
    return true;
  }

  /// A second try may also have lemmas on the xors after the move, which the terms no longer show.
  Obligation refutation_of(const logic::Axiom& denied, const Line& line, const Terms& unknowns) {
    const std::string place = game_.rules->source.place_of(game_.rules->move_rules[line.rule].offset);
    const std::string failure = tr("a move of {} may be better than the law says", place);
    std::vector<logic::Step> links;
    logic::Axioms assumed = standing_;
    for (const logic::Axiom* link : work_.context.links) {
      bool has_xor = false;
      logic::each_vertex({}, {link->body}, [&](const logic::Vertex& call) {
        has_xor = has_xor || (call.symbol != nullptr && call.symbol->role == logic::Role::xor_sum);
      });
      if (!has_xor || line.variables.empty() || link->variables != line.variables) continue;
      const logic::Instance instance = instance_of(*link, unknowns);
      links.push_back({.claim = assumed.emplace_back(work_.store.add({"after_move", {}, instance.fact})),
                       .used = {instance},
                       .is_plain = true});
    }
    try {
      return proof_.require(Kind::no_better_move, standing_, &denied, failure);
    } catch (const automata::Unprovable&) {
      if (links.empty()) throw;
    }
    Obligation own = proof_.require(Kind::no_better_move, assumed, &denied, failure);
    own.argument.assumed.erase(own.argument.assumed.end() - 1 - std::ssize(links),
                               own.argument.assumed.end() - 1);
    own.argument.steps.insert(own.argument.steps.begin(), links.begin(), links.end());
    return own;
  }

  void prove_no_better_move() {
    for (const auto& [line, worth] : moves_) {
      const Terms unknowns = logic::unknowns_for(line.variables);
      const Fact is_better =
          line.guard & (said() == Said::value ? equal(worth, result_) : below(result_, worth));
      const logic::Axiom* const denied =
          work_.store.add({"has_better_move", {}, logic::Rewriter(line.variables, unknowns)(is_better)});
      Obligation& own = obligations_.emplace_back(refutation_of(*denied, line, unknowns));
      own.moves = {{line, worth}};
      own.unknowns = unknowns;
    }
  }

  /// A move that picks a subset is tried with the items that the law looks for, and with the others.
  std::vector<Moves> moves_to_try() {
    constexpr std::size_t kMostSubsets = 4;
    std::vector<std::pair<Term, Fact>> tests;
    logic::each_vertex({result_}, {}, [&](const logic::Vertex& call) {
      const logic::Symbol* const own = call.symbol;
      if (own == nullptr || tests.size() >= kMostSubsets) return;
      if (own->role == logic::Role::first && call.terms.empty()) tests.emplace_back(own->index, own->test);
      if (own->role == logic::Role::sum && call.terms.size() == 1)
        tests.insert(tests.end(), {{own->index, equal(own->item, 0)}, {own->index, !equal(own->item, 0)}});
    });
    std::vector<Moves> all;
    for (const Moves& moves : moves_) {
      if (!moves.line.has_subset) all.push_back(moves);
      for (const auto& test : moves.line.has_subset ? std::span(tests) : std::span(tests).first(0)) {
        const Line line = game_.line_with_subset(moves.line.rule, [&](const Term& index) {
          return logic::Rewriter(test.first, index)(test.second);
        });
        all.push_back({line, worth_of(line)});
      }
    }
    return all;
  }

  void prove_best_move() {
    const std::vector<Moves> all = moves_to_try();
    const auto deny = [&](Fact given, absl::FunctionRef<Fact(const Term& worth)> is_wanted, Kind kind,
                          std::string_view failure) {
      logic::Axioms assumed = standing_;
      assumed.push_back(work_.store.add({"is_so", {}, game_.goes_on & given}));
      for (const auto& [line, worth] : all)
        assumed.push_back(
            work_.store.add({"no_such_move", line.variables, !(line.guard & is_wanted(worth))}));
      add(kind, assumed, nullptr, failure).moves = kind == Kind::ends ? std::vector<Moves>() : all;
    };
    const std::string failure = tr("no move was found that is as good as the law says");
    if (said() == Said::value) {
      proof_.target = work_.store.unknown("g");
      return deny(
          within(proof_.target, result_), [&](const Term& worth) { return equal(worth, proof_.target); },
          Kind::has_best_move, failure);
    }
    const auto is_as_good = [&](const Term& worth) { return at_most(result_, worth); };
    if (lead_when_stuck() == -1) return deny(at_most(0, result_), is_as_good, Kind::has_best_move, failure);
    deny(
        !equal(result_, lead_when_stuck()), [](const Term&) { return Fact::truth(true); }, Kind::ends,
        tr("the law was not shown to be right where play ends"));
    Facts can_move;
    for (const Line& line : game_.lines)
      can_move.push_back(logic::Rewriter(line.variables, logic::unknowns_for(line.variables))(line.guard));
    deny(any_of(can_move) & (Fact::truth(game_.rules->has_scores()) | at_most(0, result_)), is_as_good,
         Kind::has_best_move, failure);
  }

  /// Play may go on for ever among the positions that the law calls drawn.
  void prove_play_ends() {
    std::optional<Descent> descent = proof_.ending_;
    if (!descent)
      descent = proof_.prove_ending([&](const Line& line, const Values& part) {
        return !(equal(result_, 0) | equal(result_after(line.guard, part), 0));
      });
    if (!descent) fail_to_end();
    proof_.measures = descent->measures;
    for (logic::Argument& argument : descent->arguments)
      obligations_.push_back({Kind::play_ends, std::move(argument)});
  }

  Proof& proof_;
  Workspace& work_;
  GameTerms& game_;
  Extension extension_;
  logic::Axioms standing_;
  Term result_;
  std::vector<Moves> moves_;
  std::vector<Obligation> obligations_;
  const logic::Symbol* values_ = nullptr;
};

void Proof::prove(const LawText& own_law, const std::optional<LawText>& own_helper) {
  const bool has_values = !scope.misere && !original->has_other_ends();
  if ((own_law.said == Said::score) != original->has_scores() || (own_law.said == Said::value && !has_values))
    throw automata::Unprovable(tr("who leads says nothing of the score after a move"));
  if (own_law.said == Said::outcome && original->has_splits())
    throw automata::Unprovable(tr("a law of winners says nothing about a sum"));
  if (original->is_partizan() && (!own_helper || original->has_splits() || own_law.said == Said::value))
    throw automata::Unprovable(tr("Left and Right have different moves"));
  law = own_law;
  helper = own_helper;
  if (helper || !scope.is_from_starts)
    return Attempt(*this, helper ? Extension::by_helper : Extension::none).run();
  std::vector ways{Extension::as_it_is};
  if (!original->is_all_numbers() || !original->end_rules.empty()) ways.push_back(Extension::with_ends);
  const auto is_turn = [&](const Invariant& own) {
    return !own.stays && own.at(game->position).vertex->kind == logic::Kind::zero;
  };
  if (law->said < Said::value && !original->has_splits() && std::ranges::any_of(invariants, is_turn))
    ways.insert(ways.begin(), Extension::by_replies);
  std::string why_not;
  for (const Extension way : ways) {
    try {
      return Attempt(*this, way).run();
    } catch (const automata::Unprovable& error) {
      why_not = error.what();
    }
  }
  throw automata::Unprovable(why_not);
}

bool Proof::prove_too(const LawText& of_winners) try {
  const absl::Cleanup restore = [&, outer = work.path] { work.path = outer; };
  const bool is_at_start = scope.is_from_starts;
  if (is_at_start) work.path.resize(1);
  const logic::Axioms& assumed = is_at_start ? limits_ : standing_;
  const std::size_t recursions = work.recursions.size();
  work.hazards.clear();
  const Term number = is_at_start ? value_of(*law, start, {}, true) : result;
  const Term said = value_of(of_winners, is_at_start ? start : game->position, {}, is_at_start);
  // The axiom of a new recursion is not known to be true, so it must be of no use to anything.
  for (const Recursion& fresh : std::span(work.recursions).subspan(recursions))
    work.store.own(*fresh.symbol).axioms.clear();
  if (work.recursions.size() > recursions) return false;
  std::vector<Obligation> more;
  rule_out(std::exchange(work.hazards, {}), assumed, more);
  const Term lead = law->said == Said::value ? choice(equal(number, 0), -1, 1)
                                             : choice(below(number, 0), -1, number_for(below(0, number)));
  const Fact agrees =
      of_winners.said == Said::loss ? same(!equal(said, 0), equal(lead, -1)) : equal(said, lead);
  more.push_back(require(Obligation::Kind::agrees, assumed, denial(work, "disagrees", {}, agrees), ""));
  std::ranges::move(more, std::back_inserter(obligations));
  return true;
} catch (const automata::Unprovable&) {
  return false;
}

}  // namespace nimber::induction
