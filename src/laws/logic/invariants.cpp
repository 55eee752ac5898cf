// What stays true of the sums and folds of a list, as they read one item after another. Many simple guesses
// are assumed together, and each that a step can break is dropped, as in Houdini (Flanagan and Leino, 2001).
#include <numeric>
#include "laws/logic/argument.hpp"
#include "planner/tuning.hpp"

namespace nimber::logic {
namespace {

/// The results that run along one list. Each is a term of the place, from 0 to the length.
struct Axis {
  Term length;
  Terms numbers{};
  Terms xors{};
  /// The combinations of them that never fall.
  Seen<Term> rising{};
  /// Those of them that are no sum of others.
  Terms simplest{};
  /// Where a stretch that the facts speak of may begin.
  Terms places{0};
};

/// In the order in which they are tried.
enum class Stage : std::uint8_t { monotone, xors, folds, rises, sums };

class InvariantSearch {
 public:
  /// Its lemmas hold in the case, and are added to the others.
  InvariantSearch(Store& store, const Axioms& assumed, Fact own_case, std::vector<Step>& lemmas)
      : store_(store), case_(own_case), known_(assumed), place_(store_.variable("i")), lemmas_(lemmas) {
    Rewriter in_case;
    in_case.on_call = [](const Symbol& symbol, Terms given) { return symbol(std::move(given)); };
    if (case_.vertex != nullptr) in_case.settle(case_.vertex, !case_.is_negated);
    for (const Axiom* axiom : assumed) {
      // The first has the limits of the inputs, whose own sums matter only if another reads them too.
      if (axiom != assumed[0]) facts_.push_back(in_case(axiom->body));
      if (axiom->variables.empty()) ground_.push_back(axiom);
    }
    if (!ground_.empty()) ground_.pop_back();
    each_vertex({}, facts_, [&](const Vertex& vertex) { add_running_result(vertex); });
    each_vertex({}, facts_, [&](const Vertex& call) {
      for (Axis& axis : call.symbol != nullptr && call.symbol->role == Role::sum && call.variables.empty()
                            ? std::span(axes_)
                            : std::span<Axis>()) {
        if (axis.places.size() < 2 && call.terms.back() != axis.length && call.terms.back() != 0)
          axis.places.push_back(call.terms.back());
      }
    });
  }

  void run(Stage stage) {
    for (Axis& axis : axes_) {
      const bool has_fold = std::ranges::any_of(
          axis.numbers, [](const Term& own) { return own.vertex()->symbol->role == Role::fold; });
      if (stage == Stage::monotone) add_monotone(axis);
      if (stage == Stage::xors) add_of_xors(axis);
      if (stage == (has_fold ? Stage::folds : Stage::sums)) add_inductive(axis, 1), add_inductive(axis, -1);
      if (stage == Stage::rises && !has_fold) add_first_rises(axis);
    }
  }

 private:
  [[nodiscard]] Term at(const Term& place, const Term& term) const { return Rewriter(place_, place)(term); }

  /// A list's symbol has its length as its span.
  void add_running_result(const Vertex& call) {
    const Symbol* const symbol = call.symbol;
    if (symbol == nullptr || !seen_.insert(symbol).second) return;
    for (const Axiom* axiom : symbol->role == Role::unknown ? Axioms() : symbol->axioms)
      each_vertex({}, {axiom->body}, [&](const Vertex& vertex) { add_running_result(vertex); });
    if (!symbol->has_rounds()) return;
    const Term running = after_rounds(*symbol, call.terms, place_);
    if (variables_in({running}).size() > 1) return void(seen_.erase(symbol));
    std::optional<std::pair<Term, Term>> length_and_rounds;
    each_vertex(
        {Rewriter(symbol->operands, running.vertex()->terms)(symbol->item)}, {}, [&](const Vertex& read) {
          if (read.symbol == nullptr || read.symbol->role != Role::unknown || read.terms.size() != 1 ||
              read.symbol->span == 0)
            return;
          const Integer factor = read.terms[0].factor_of(place_);
          const Term offset = read.terms[0] - place_ * factor;
          if (magnitude(factor) == 1 && !length_and_rounds && variables_in({offset}).empty())
            length_and_rounds.emplace(read.symbol->span, factor == 1 ? place_ - offset : offset + 1 - place_);
        });
    if (!length_and_rounds && !call.variables.empty()) return void(seen_.erase(symbol));
    const auto [length, rounds] =
        length_and_rounds.value_or(std::pair(axes_.empty() ? call.terms.back() : axes_[0].length, place_));
    auto axis = std::ranges::find(axes_, length, &Axis::length);
    if (axis == axes_.end()) axis = axes_.insert(axis, {length});
    (symbol->role == Role::xor_sum ? axis->xors : axis->numbers).push_back(at(rounds, running));
  }

  /// Sums and differences of a few results and of the place, the shortest first.
  [[nodiscard]] Terms combinations(const Axis& axis) const {
    constexpr std::size_t kMostResults = 6;
    constexpr std::size_t kMostAddends = 4;
    Terms results(axis.numbers.begin(), axis.numbers.begin() + static_cast<std::ptrdiff_t>(std::min(
                                                                   axis.numbers.size(), kMostResults)));
    results.push_back(place_);
    Terms all{0};
    for (const Term& result : results) {
      for (const Term& so_far : Terms(all)) {
        if (so_far.parts.size() < kMostAddends) all.insert(all.end(), {so_far + result, so_far - result});
      }
    }
    std::erase_if(all, [&](const Term& own) { return (own - place_ * own.factor_of(place_)).is_constant(); });
    std::ranges::stable_sort(all, {}, [](const Term& own) { return own.parts.size(); });
    return all;
  }

  /// What the xor of all items would have to change by.
  [[nodiscard]] Terms changes_of(const Term& total) const {
    Terms changes{total};
    each_vertex({}, facts_, [&](const Vertex& test) {
      if (test.kind != Kind::zero || test.terms[0].parts.size() != 2) return;
      for (const auto& [part, factor] : test.terms[0].parts) {
        if (part->symbol == nullptr || !part->terms.empty() || !part->variables.empty() ||
            part->symbol->role != Role::unknown)
          continue;
        const Term change = bit_xor(total, Term::of(part));
        const Vertex* other = test.terms[0].parts[test.terms[0].parts[0].first == part ? 1 : 0].first;
        if (!other->variables.empty() && std::ranges::count(changes, change) == 0) changes.push_back(change);
      }
    });
    return changes;
  }

  /// Each holds by itself if it holds at all, and the first that does is mostly enough.
  void add_of_xors(const Axis& axis) {
    for (const Term& running : axis.xors) {
      const auto proves = [&](Fact guess, const Terms& hint = {}) {
        return add_lemma({place_}, implies(at_most(place_, axis.length), guess), {0}, Axioms(known_), hint);
      };
      const Term total = at(axis.length, running);
      const Term item = Rewriter(running.vertex()->symbol->operands,
                                 running.vertex()->terms)(running.vertex()->symbol->item);
      const auto never_lowers = [&](const Term& change) {
        return proves(at_most(running, bit_xor(running, change)), {running, item, change});
      };
      const bool has_moves =
          std::ranges::any_of(facts_, [](Fact fact) { return !variables_in({}, {fact}).empty(); });
      if ((has_moves && std::ranges::any_of(changes_of(total), never_lowers)) || proves(equal(running, 0)))
        continue;
      if (!proves(equal(running, choice(equal(remainder(place_, 2), 0), 0, total))))
        proves(at_most(running, 1));
    }
  }

  /// Drops each guess that a step in that direction can break. With no direction, none is assumed.
  std::vector<std::size_t> surviving(const Facts& guesses, const Axioms& known, const Axis& axis,
                                     int direction) {
    const Term here = store_.unknown("i");
    Rewriter before(place_, here);
    Rewriter after(place_, here + direction);
    std::vector<std::size_t> left(guesses.size());
    std::iota(left.begin(), left.end(), 0);
    const bool is_settled = store_.budget.finishes_within(tuning::kInvariants, [&] {
      Refuter refuter(store_, {2});
      for (const Axiom* axiom : known) refuter.assume(*axiom);
      refuter.assume(within(here + std::min(direction, 0), axis.length));
      refuter.assume(case_);
      while (!left.empty()) {
        Facts assumed;
        Facts wanted;
        for (const std::size_t i : left) {
          if (direction != 0) assumed.push_back(simplified(before(guesses[i])));
          wanted.push_back(simplified(after(guesses[i])));
        }
        // Two that are opposite would leave nothing to look at.
        while (wanted.size() > 1 && all_of(wanted).is(false)) wanted.pop_back();
        assumed.push_back(!all_of(wanted));
        if (refuter.refutes(assumed)) return left.resize(wanted.size());
        if (std::erase_if(left, [&](std::size_t i) {
              return refuter.model.truth_of(simplified(after(guesses[i]))) == false;
            }) == 0)
          left.clear();
      }
    });
    return is_settled ? left : std::vector<std::size_t>();
  }

  bool add_lemma(Terms variables, Fact body, Induction induction, const Axioms& known,
                 const Terms& for_xor_lowers = {}) {
    Step lemma =
        step_for(store_, {"invariant", std::move(variables), implies(case_, body)}, std::move(induction));
    if (!for_xor_lowers.empty())
      lemma.used = {
          instance_of(*store_.xor_lowers, Rewriter(place_, lemma.unknowns.back() - 1)(for_xor_lowers))};
    if (!prove(store_, lemma, known, {2}, tuning::kRefutation)) return false;
    known_.push_back(lemma.claim);
    lemmas_.push_back(std::move(lemma));
    return true;
  }

  /// Adds a combination to those that never fall, and says whether it is more than the sum of two of them.
  static bool is_news(const Term& own, Seen<Term>& rising) {
    const bool is_sum =
        std::ranges::any_of(rising, [&](const Term& other) { return rising.contains(own - other); });
    rising.insert(own);
    return !is_sum;
  }

  void add_monotone(Axis& axis) {
    const Terms all = combinations(axis);
    Facts guesses;
    for (const Term& own : all) guesses.push_back(at_most(own, at(place_ + 1, own)));
    const Term earlier = store_.variable("j");
    axis.rising = {place_};
    for (const Term& running : axis.xors) {
      if (add_lemma({place_}, implies(at_most(place_, axis.length), at_most(0, running)), {0},
                    Axioms(known_)))
        lemmas_.back().is_plain = true;
    }
    for (const std::size_t i : surviving(guesses, ground_, axis, 0)) {
      const Fact body =
          implies(at_most(0, earlier) & at_most(place_, axis.length), at_most(at(earlier, all[i]), all[i]));
      if (is_news(all[i], axis.rising) && add_lemma({earlier, place_}, body, {earlier}, ground_))
        axis.simplest.push_back(all[i]);
    }
  }

  /// A sum that has risen has an item that raised it. This names the first two, for a move that needs two
  /// items.
  void add_first_rises(const Axis& axis) {
    Definitions definitions(store_);
    const Term from = store_.variable("j");
    for (const Term& sum : axis.simplest) {
      if (axis.places.size() > 1 &&
          (sum.parts.size() > 1 || sum.parts[0].first->symbol->item.vertex() == nullptr ||
           sum.parts[0].first->symbol->item.vertex()->kind != Kind::choice))
        continue;
      Term item = sum.factor_of(place_);
      for (const auto& [part, factor] : sum.parts) {
        if (part->symbol->role == Role::sum)
          item = item + Rewriter(part->symbol->operands, part->terms)(part->symbol->item) * factor;
      }
      const Term rise = definitions.first(place_, axis.length, at_most(from, place_) & below(0, item));
      if (!add_lemma({from, place_},
                     implies(at_most(0, from) & at_most(place_, rise), equal(sum, at(from, sum))), {from},
                     ground_))
        continue;
      Facts all;
      Term start;
      for (std::size_t i = 0; i < 2 * axis.places.size(); ++i) {
        if (i % 2 == 0) start = axis.places[i / 2];
        const Term place = Rewriter(from, start)(rise);
        all.push_back(implies(
            within(start, axis.length + 1),
            equal(at(place, sum), at(start, sum)) &
                implies(below(place, axis.length), equal(at(place + 1, sum), at(place, sum + item)))));
        start = place + 1;
      }
      Step lemma = step_for(store_, {"first_rises", {}, implies(case_, all_of(all))});
      Axioms known = ground_;
      known.push_back(lemmas_.back().claim);
      if (prove(store_, lemma, known, {2}, tuning::kInvariants)) lemmas_.push_back(std::move(lemma));
    }
  }

  /// Each guess holds at the end that it starts from.
  void add_inductive(const Axis& axis, int direction) {
    const Term from = direction == 1 ? 0 : axis.length;
    Terms all = combinations(axis);
    std::erase_if(all, [&](const Term& own) { return axis.rising.contains(own); });
    Facts guesses;
    for (const Term& own : all) guesses.push_back(at_most(0, (own - at(from, own)) * direction));

    Seen<Term> rising = axis.rising;
    Facts open;
    for (const std::size_t i : surviving(guesses, known_, axis, direction)) {
      if (is_news(all[i], rising)) open.push_back(guesses[i]);
    }
    const auto proves = [&](Fact guess) {
      return add_lemma({place_},
                       implies(direction == 1 ? at_most(place_, axis.length) : at_most(0, place_), guess),
                       {from, direction}, Axioms(known_));
    };
    // Each is clearer by itself, but some hold only together.
    while (std::erase_if(open, proves) > 0) {
    }
    if (open.size() > 1) proves(all_of(open));
  }

  Store& store_;
  Fact case_;
  Axioms known_;
  /// Without variables, and without the last, which is the claim that is to be refuted.
  Axioms ground_;
  Facts facts_;
  Term place_;
  Seen<const Symbol*> seen_;
  std::vector<Axis> axes_;
  std::vector<Step>& lemmas_;
};

/// A law may read one xor for an even length and another for an odd one. Each then has its lemmas in its own
/// case.
Facts cases_in(const Axioms& assumed) {
  Facts facts;
  for (const Axiom* axiom : assumed) facts.push_back(axiom->body);
  Fact parity;
  Seen<const Symbol*> xors;
  each_vertex({}, facts, [&](const Vertex& part) {
    if (part.symbol != nullptr && part.symbol->role == Role::xor_sum) xors.insert(part.symbol);
    if (part.kind != Kind::zero || !part.variables.empty() || part.terms[0].parts.size() != 1) return;
    if (const Symbol* own = part.terms[0].parts[0].first->symbol;
        own != nullptr && own->role == Role::remainder)
      parity = {&part};
  });
  return xors.size() > 1 && parity.vertex != nullptr ? Facts{parity, !parity} : Facts{Fact::truth(true)};
}

}  // namespace

bool seek_invariants(Store& store, const Axioms& assumed, Effort effort,
                     absl::FunctionRef<bool(const std::vector<Step>&, bool is_deep)> are_enough) {
  std::vector<Step> lemmas;
  std::vector<InvariantSearch> searches;
  for (const Fact& own_case : cases_in(assumed)) searches.emplace_back(store, assumed, own_case, lemmas);
  for (const Stage stage : {Stage::monotone, Stage::xors, Stage::folds, Stage::rises, Stage::sums}) {
    const std::size_t before = lemmas.size();
    for (InvariantSearch& search : searches) search.run(stage);
    if ((lemmas.size() > before || stage == Stage::rises) && are_enough(lemmas, stage == Stage::rises))
      return true;
    if (effort != Effort::whole) break;
  }
  return false;
}

}  // namespace nimber::logic
