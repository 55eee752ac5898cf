// The methods of counting: a table, a proved law, and a law that fits.
#include "language/front/compiler.hpp"
#include "laws/proof/rule_claims.hpp"
#include "methods/proofs/provers.hpp"
#include "planner/tuning.hpp"
#include "solver/count/totals.hpp"
#include "solver/laws/conjecture.hpp"
#include "solver/laws/pattern.hpp"
#include "solver/laws/period_laws.hpp"
#include "solver/periods.hpp"

namespace nimber {
namespace {

void refuse_uncountable(const Game& game, const CountRequest& request) {
  const std::string name = game.name(Detail::brief);
  if (game.notation->axes() == 0 && !game.notation->has_lists())
    throw InputError(tr("{} has no count, since its positions have no fixed coordinates", name));
  if (request.max_length && !game.notation->has_lists())
    throw InputError(tr("the positions of {} have no list whose length could be limited", name));
  if (request.modulus == 0) throw InputError(tr("the modulus must be at least 1"));
  if (request.heaps == 1) return;
  if (!game.traits().why_no_sum.empty()) throw InputError(game.traits().why_no_sum);
  if (request.misere)
    throw InputError(tr("sums of positions are counted by their values, which do not decide misere play"));
  if (game.traits().quantity != Quantity::value)
    throw InputError(tr("{} has no Grundy value, since {}; so it has no sums to count", name,
                        translated(game.traits().why_no_value)));
}

/// As the request or the rules say, or else as in a table.
std::optional<std::size_t> longest_list(const Game& game, const CountRequest& request, Budget& budget) {
  if (!game.notation->has_lists()) return std::nullopt;
  if (request.max_length) return saturated_size(*request.max_length);
  const automata::Prover* prover = provable(game, budget).prover;
  if (prover == nullptr) return usual_length(game.notation->vocabulary, request.last);
  return std::ranges::max(prover->layout.lengths, {}, &automata::Layout::Lengths::longest).longest;
}

class Counter {
 public:
  Counter(const CountJob& job, Count& result)
      : job_(job), request_(job.request), budget_(job.budget), result_(result) {}

  Totals totals() {
    const std::size_t numbers =
        job_.longest ? std::min<std::size_t>(*job_.longest, 64) * job_.game->notation->vocabulary.kinds.size()
                     : job_.game->notation->axes();
    const std::size_t bits = bit_length(request_.last) * numbers;
    const bool is_small = bits <= tuning::kBitsOfCountedTable / 2;
    const bool has_table = bit_length(request_.last) <= tuning::kBitsOfCountedTable;
    const bool is_vast = job_.longest ? bit_length(request_.last) > tuning::kBitsOfCountedTable / 2
                                      : bits > tuning::kBitsOfCountedTable;

    has_few_positions_ = !is_vast && job_.game->notation->vocabulary.has_all_states;

    Portfolio portfolio(budget_);
    const auto add = [&](Effort effort, void (Counter::*way)()) -> const Method& {
      return portfolio.add({effort, [this, way] { return attempt(way), true; }});
    };
    const Method* table = has_table ? &add(is_vast    ? tuning::kVastCountedTable
                                           : is_small ? tuning::kSmallCountedTable
                                                      : tuning::kLargeCountedTable,
                                           &Counter::by_table)
                                    : nullptr;
    Effort for_law = tuning::for_proof(is_vast ? Effort() : tuning::kProofBesideTable, budget_);
    for_law.delay = is_small ? tuning::kSmallCountedTable.head_start : 0;
    if (may_have_period(*job_.game, request_.misere)) for_law.most = kNoEnd;
    const Method& law = add(for_law, &Counter::by_proved_law);
    if (request_.conjectures || (job_.game->program && job_.longest))
      add(is_vast ? tuning::kConjecture : tuning::kConjectureBesideTable, &Counter::by_fitted_law);
    portfolio.run([this] { return totals_ ? Wanted::nothing : Wanted::answer; });
    if (totals_) return *totals_;

    if (!has_table && law.limit) throw LimitError(*law.limit);
    if (!law.is_over && why_not_.empty()) why_not_ = tr("no automaton was found in the time that it had");
    const std::string limit = has_table ? table->limit.value_or(portfolio.limit().value())
                                        : tr("the count is past the limit of 2^36 for a table");
    const std::string text = request_.conjectures ? tr("{}; and no fitted law gives it", limit)
                                                  : tr("{}; and no proved law gives it", limit);
    throw LimitError(why_not_.empty() ? text : tr("{}, as {}", text, why_not_));
  }

 private:
  void attempt(void (Counter::*way)()) try { (this->*way)(); } catch (const automata::Unprovable& error) {
    why_not_ = error.what();
  }

  void by_table() {
    totals_ = count_by_table(job_);
    result_.method = tr("the table");
  }

  void by_proved_law() {
    const Game& game = *job_.game;
    const std::optional<PairTheorem> pairs = game.winners && job_.subject() == Quantity::winner
                                                 ? game.winners->losing_pairs(request_.misere)
                                                 : std::nullopt;
    if (const std::optional<Law> law = period_law(job_.game, job_.subject(), request_.misere, budget_)) {
      totals_ = count_by_law(*law, job_);
      result_.method = tr("a proved period");
    } else if (pairs) {
      totals_ = count_by_law(pairs_law(game.notation->vocabulary.coordinates, *pairs), job_);
      result_.method = translated(pairs->name);
    } else if (!game.sequence) {
      std::tie(totals_, result_.method) = count_by_proof(job_);
    }
  }

  void by_fitted_law() {
    const Numbers reach = job_.longest ? Numbers{*job_.longest, request_.last}
                                       : Numbers(job_.game->notation->axes(), request_.last);
    const auto is_countable = [](const Law& law) {
      return law.period || law.automaton || !law.expression().empty();
    };
    const LawUse use{job_.subject(), reach, std::nullopt, is_countable, false, !request_.conjectures};
    const Patterns patterns = find_laws(job_.game, {.misere = request_.misere, .use = use}, budget_);
    why_not_ = patterns.laws.empty() && patterns.cut_short ? patterns.why_no_law() : patterns.doubt;
    for (const Law& law : patterns.laws) {
      if (law.subject != job_.subject() || !is_countable(law) || (use.needs_proof && !law.is_proved()))
        continue;
      try {
        totals_ = count_by_law(law, job_);
      } catch (const automata::Unprovable& error) {
        why_not_ = error.what();
        if (has_few_positions_ && law.is_synthesised)
          budget_.finishes_within(tuning::steps_for_limit(budget_) / 2,
                                  [&] { totals_ = count_by_running(law, job_); });
        if (!totals_) continue;
      }
      result_.method = law.is_proved() ? tr("a proved law") : tr("a law that fits");
      if (!law.is_proved()) result_.premise = premise_of(job_.game, law);
      return;
    }
  }

  const CountJob& job_;
  const CountRequest& request_;
  Budget& budget_;
  Count& result_;
  std::optional<Totals> totals_;
  /// There may be time to go through them all.
  bool has_few_positions_ = false;
  /// Why the last law that was tried does not serve.
  std::string why_not_;
};

}  // namespace

std::optional<RuleSource> count_formula(const std::optional<std::string>& text, std::string name) {
  return text ? std::optional(rule_text(*text, std::move(name), RuleSource::Form::formula)) : std::nullopt;
}

Count count_losses(const GamePointer& game, const CountRequest& request, Budget& budget) {
  refuse_uncountable(*game, request);
  const auto compiled = [&](const std::optional<RuleSource>& source) {
    return source ? compile_formula(*source, game->notation->vocabulary, budget) : nullptr;
  };
  Count result{game, request, longest_list(*game, request, budget)};
  const CountJob job{game, request, compiled(request.where), compiled(request.sum), result.longest, budget};
  const Totals totals = Counter(job, result).totals();
  const auto reduced = [&](const Integer& number) {
    return request.modulus ? number % *request.modulus : number;
  };
  result.count = reduced(totals.count);
  if (request.sum) result.sum = reduced(totals.sum);
  return result;
}

}  // namespace nimber
