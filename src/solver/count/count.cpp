// Picks the way to count: a small table, a proved period, a proof from the rules, any table, a fitted law.
#include "language/compiler.hpp"
#include "laws/proof/rule_claims.hpp"
#include "solver/conjecture.hpp"
#include "solver/count/totals.hpp"
#include "solver/pattern.hpp"
#include "solver/proofs/provers.hpp"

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
    constexpr std::uint64_t kFewSteps = 1'000'000;
    constexpr std::size_t kBitsInReach = 36;
    const std::size_t numbers =
        job_.longest ? std::min<std::size_t>(*job_.longest, 64) * job_.game->notation->vocabulary.kinds.size()
                     : job_.game->notation->axes();
    const std::size_t bits = bit_length(request_.last) * numbers;
    const bool is_vast = job_.longest ? bit_length(request_.last) > kBitsInReach / 2 : bits > kBitsInReach;
    if (bits <= kBitsInReach / 2) budget_.finishes_within(kFewSteps, [&] { by_table(); });
    if (!totals_)
      attempt([&] { by_law(share_for_proof(is_vast && !request_.conjectures ? 0.8 : 0.3, budget_)); });
    if (!totals_ && request_.conjectures) {
      if (!is_vast)
        attempt([&] {
          const Budget::Deadline deadline(budget_, share_for_proof(0.3, budget_));
          by_table();
        });
      if (!totals_) attempt([&] { by_conjecture(); });
    }
    if (totals_) return *totals_;
    const bool has_table = bit_length(request_.last) <= kBitsInReach;
    if (!has_table && !limit_.empty()) throw LimitError(limit_);
    const std::optional<std::string> limit =
        has_table ? limit_met_by([&] { by_table(); }) : tr("the count is past the limit of 2^36 for a table");
    if (!limit) return *totals_;
    const std::string text = request_.conjectures ? tr("{}; and no fitted law gives it", *limit)
                                                  : tr("{}; and no proved law gives it", *limit);
    throw LimitError(why_not_.empty() ? text : tr("{}, as {}", text, why_not_));
  }

 private:
  void attempt(absl::FunctionRef<void()> work) {
    limit_ = limit_met_by([&] {
               try {
                 work();
               } catch (const automata::Unprovable& error) {
                 why_not_ = error.what();
               }
             }).value_or("");
  }

  void by_table() {
    totals_ = count_by_table(job_);
    result_.method = tr("the table");
  }

  [[nodiscard]] std::optional<PairTheorem> losing_pairs() const {
    const Game& game = *job_.game;
    return game.winners && job_.subject() == Quantity::winner ? game.winners->losing_pairs(request_.misere)
                                                              : std::nullopt;
  }

  void by_law(double seconds) {
    if (const std::optional<Law> law =
            proved_period_law(job_.game, job_.subject(), request_.misere, seconds, budget_)) {
      totals_ = count_by_law(*law, job_);
      result_.method = tr("a proved period");
    } else if (const std::optional<PairTheorem> pairs = losing_pairs()) {
      totals_ = count_by_law(pairs_law(job_.game->notation->vocabulary.coordinates, *pairs), job_);
      result_.method = translated(pairs->name);
    } else if (!job_.game->sequence) {
      std::tie(totals_, result_.method) = count_by_proof(job_, seconds);
    }
  }

  void by_conjecture() {
    const Numbers reach = job_.longest ? Numbers{*job_.longest, request_.last}
                                       : Numbers(job_.game->notation->axes(), request_.last);
    Patterns patterns = [&] {
      const Budget::Deadline deadline(budget_, 0.8 * budget_.seconds_left());
      return find_own_patterns(job_.game, request_.misere, budget_, LawUse{job_.subject(), reach});
    }();
    const bool is_late = patterns.idle_part.empty() && patterns.laws.empty() && patterns.is_out_of_time;
    why_not_ = is_late ? tr("the time ran out before a law was found") : patterns.idle_part;
    for (const Law& law : patterns.laws) {
      if (law.subject == job_.subject() && (law.period || !law.expression.empty()) && !totals_)
        attempt([&] { totals_ = count_by_law(law, job_); });
      if (!totals_) continue;
      result_.method = law.theorem.empty() ? tr("a law that fits") : tr("a proved law");
      if (law.theorem.empty()) result_.premise = premise_of(*job_.game, law);
      return;
    }
  }

  const CountJob& job_;
  const CountRequest& request_;
  Budget& budget_;
  Count& result_;
  std::optional<Totals> totals_;
  /// Of the last attempt: why no law serves, or else the limit that it met.
  std::string why_not_;
  std::string limit_;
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
