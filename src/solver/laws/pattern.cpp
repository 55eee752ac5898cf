// The methods that find laws: theorems on periods, misere quotients, proofs by automata, and fitting.
#include "solver/laws/pattern.hpp"

#include "games/heaps/heap_quotient.hpp"
#include "laws/compiled_formula.hpp"
#include "methods/proofs/windows.hpp"
#include "planner/tuning.hpp"
#include "solver/laws/fitting.hpp"
#include "solver/laws/law_proofs.hpp"
#include "solver/laws/period_laws.hpp"
#include "solver/laws/quotient_law.hpp"
#include "solver/periods.hpp"
#include "solver/survey/survey.hpp"

namespace nimber {
namespace {

/// A law for one state need hold only in a population that has the state. One in which the numbers beside a
/// list are as at the start of a game goes first, since its law is simpler.
std::vector<Population> populations_for(const Domain& domain, const std::optional<LawUse>& use,
                                        Budget& budget) {
  std::vector<Population> all = populations_of(domain, budget);
  if (!use) return all;
  std::erase_if(all, [&](const Population& some) {
    if (some.where.empty()) return false;
    return !use->state || !std::ranges::all_of(*use->state, is_word) ||
           CompiledFormula(some.where, some.variables, budget).number_at(words_in(*use->state)) != 1;
  });
  if (all.size() > 1 && std::ranges::count(all[0].variables.kinds, FieldKind::number) > 0)
    std::swap(all[0], all[1]);
  return all;
}

class LawSearch {
 public:
  LawSearch(const LawSources& sources, const LawRequest& request, Budget& budget)
      : sources_(sources),
        request_(request),
        budget_(budget),
        game_(sources.domain.line || sources.cases || !sources.has_own_values ? nullptr
                                                                              : sources.domain.game),
        portfolio_(budget, request.is_thorough),
        found_{sources.domain, request.misere ? Quantity::winner : sources.domain.traits().quantity} {}

  Patterns run() {
    prepare_inductions();
    if (needs_proof() && !may_have_proof()) return std::move(found_);
    if (game_ && may_have_period(*game_, request_.misere)) add_period();
    if (game_ && may_have_window(*game_)) add_window();
    if (game_ && request_.misere && !request_.use && QuotientSearch::applies_to(*game_)) add_quotient();
    if (game_ && game_->program && !awaits_period_of_values()) add_proofs();
    if (sources_.are_cases_positions) proofs_.emplace(sources_.domain.game, request_.misere, budget_);
    if (sources_.has_own_values && !awaits_period_of_values()) add_fitting();
    if (sources_.across && game_has_periods()) add_periods_across();
    if (sources_.across) add_fitting_across();
    portfolio_.run([this] { return wanted(); });

    found_ = own_laws();
    if (own_) prove_by_induction(found_, *own_);
    if (sources_.across) add_laws_across();
    if (std::optional<Law> law = quotient_ ? quotient_->law(quotient_method_->limit) : std::nullopt)
      found_.laws.push_back(std::move(*law));
    std::erase_if(found_.doubted, [&](const DoubtedLaw& own) { return found_.has_law(own.law.subject); });
    if (budget_.was_cut_short()) found_.cut_short = budget_.note_on_cut();
    return std::move(found_);
  }

 private:
  [[nodiscard]] Wanted wanted() const {
    if (!request_.use) return game_ && proofs_ && proofs_->has_winners() ? Wanted::extras : Wanted::answer;
    if (period_ || by_window_ || has_whole_proof_across_) return Wanted::nothing;
    std::vector<Law> laws = game_ && proofs_ ? proofs_->laws() : std::vector<Law>();
    if (fitting_) std::ranges::copy(fitting_->laws(), std::back_inserter(laws));
    std::erase_if(laws, [&](const Law& law) { return !request_.use->is_served_by(law); });
    if (laws.empty()) return Wanted::answer;
    const bool has_text = std::ranges::any_of(laws, [](const Law& law) { return !law.expression().empty(); });
    return has_text || !request_.use->prefers_text ? Wanted::nothing : Wanted::extras;
  }

  [[nodiscard]] bool needs_proof() const { return request_.use && request_.use->needs_proof; }

  void prepare_inductions() {
    const GamePointer& game = sources_.domain.game;
    if (!game->program || game->program->hands_over() || game->traits().is_partizan) return;
    const Steps steps = request_.is_thorough ? tuning::steps_for_limit(budget_) / 2 : tuning::kInduction;
    if (sources_.of_starts || game_)
      own_.emplace(sources_.of_starts ? *sources_.of_starts : setting_for(game, request_.misere), steps,
                   budget_);
    if (sources_.across)
      open_.emplace(
          sources_.of_parts ? *sources_.of_parts : setting_for(game, request_.misere, varied_names()), steps,
          budget_);
  }

  /// Automata have their own ways to tell.
  bool may_have_proof() {
    return (own_ && own_->can_read_rules()) || (open_ && open_->can_read_rules()) ||
           (game_ && game_->notation->axes() > 0 && !game_->notation->has_lists());
  }

  /// A law that is in doubt is so no longer once it is proved.
  void prove_by_induction(Patterns& patterns, Inductions& inductions) {
    const bool had_doubts = !patterns.doubted.empty();
    std::erase_if(patterns.doubted, [&](const DoubtedLaw& own) {
      Law law = own.law;
      return inductions.prove(law) && (patterns.laws.push_back(std::move(law)), true);
    });
    if (had_doubts && patterns.doubted.empty()) patterns.doubt.clear();
    std::set<Quantity> proved;
    for (const Law& law : patterns.laws) {
      if (law.is_proved()) proved.insert(law.subject);
    }
    std::ranges::stable_sort(patterns.laws, {},
                             [](const Law& law) { return law.subject == Quantity::winner; });
    std::string why_not;
    for (Law& law : patterns.laws) {
      const bool is_wanted = !request_.use || request_.use->is_served_by(law);
      if (!is_wanted || (proved.contains(law.subject) && !law.where) ||
          (request_.use && proved.contains(request_.use->subject)))
        continue;
      inductions.prove(law) ? void(proved.insert(law.subject)) : void(why_not = inductions.why_not);
    }
    patterns.add_in_order({});
    const bool has_induced =
        std::ranges::any_of(patterns.laws, [](const Law& law) { return law.evidence.induction != nullptr; });
    const bool says_more = !why_not.empty() && proved.empty() &&
                           (patterns.unproved.empty() || sources_.domain.game->notation->has_lists());
    if (has_induced || says_more) {
      patterns.unproved = why_not;
    }
  }

  /// A heap game in normal play has a table that is far longer than any other method could use.
  [[nodiscard]] bool awaits_period_of_values() const {
    return game_ && !request_.misere && may_have_period(*game_, false);
  }
  [[nodiscard]] bool has_quotient_period() const {
    return request_.misere && game_ && game_->quotient && game_->quotient->period();
  }
  [[nodiscard]] bool lacks_period() const { return !period_ && !by_window_ && !has_quotient_period(); }

  void add_period() {
    portfolio_.add({{.most = request_.use ? tuning::kPeriodForTable : kNoEnd}, [this] {
                      period_ = seek_period(*game_, request_.misere);
                      return true;
                    }});
  }

  /// Whoever uses a law has Left as the mover.
  void add_window() {
    portfolio_.add(
        {{.most = request_.is_thorough ? kNoEnd : tuning::kPeriodForTable, .has_stages = true}, [this] {
           by_window_ = laws_of_window(game_, request_.misere, budget_);
           if (by_window_ && request_.use && game_->traits().is_partizan) by_window_->laws.resize(1);
           return true;
         }});
  }

  void add_quotient() {
    const Steps most = game_->quotient ? tuning::steps_for_limit(budget_) / 2 : tuning::kQuotientOfStart;
    quotient_.emplace(game_, budget_);
    quotient_method_ =
        &portfolio_.add({{.most = most, .as_extra = most}, [this] { return quotient_->advance(), true; }});
  }

  void add_proofs() {
    proofs_.emplace(game_, request_.misere, budget_);
    Effort effort = tuning::for_proof({}, budget_);
    if (request_.is_thorough) effort.most = kNoEnd;
    effort.as_extra = effort.most = request_.use ? tuning::kProofBesideFit : effort.most;
    winner_proof_ = &portfolio_.add(
        {effort, [this] { return proofs_->prove_winners(), true; }, [this] { return lacks_period(); }});
    effort.as_extra = request_.use ? 0 : tuning::kValueProofAsExtra;
    value_proof_ = &portfolio_.add({effort, [this] { return proofs_->prove_values(), true; },
                                    [this] { return proofs_->has_winners(); }});
  }

  void add_fitting() {
    const auto advance = [this] {
      if (!fitting_) return (fitting_ = begin_fitting()), false;
      const bool is_over = fitting_->advance();
      // A law that fits is a good guess for a proof, which may end the search for one.
      if (proofs_) proofs_->test(fitting_->laws());
      if (winner_proof_ != nullptr && !request_.is_thorough && !fitting_->laws().empty())
        winner_proof_->effort.most = std::min(winner_proof_->effort.most, tuning::kProofBesideFit);
      return is_over;
    };
    Effort effort = tuning::kFitting;
    if (request_.is_thorough) effort.most = std::max(effort.most, tuning::steps_for_limit(budget_));
    portfolio_.add({effort, advance, [this] {
                      return lacks_period() && (!game_ || !proofs_ || proofs_->may_gain_from_fits());
                    }});
  }

  std::unique_ptr<Fitting> begin_fitting() {
    const Domain& domain = sources_.domain;
    if (sources_.cases) return fit_to_survey({*sources_.cases}, request_, false, budget_);
    const bool has_table = !domain.notation().has_lists() && domain.notation().axes() <= 2;
    std::unique_ptr<Fitting> in_table = has_table ? fit_to_table(domain, request_, budget_) : nullptr;
    return in_table ? std::move(in_table)
                    : fit_to_survey(populations_for(domain, request_.use, budget_), request_, false, budget_);
  }

  [[nodiscard]] std::vector<std::string> varied_names() const {
    std::vector<std::string> names;
    for (const std::size_t i : sources_.across->parameters)
      names.push_back(sources_.across->variables.coordinates[i]);
    return names;
  }
  [[nodiscard]] bool game_has_periods() const {
    return open_ && sources_.domain.game->program->arity() == 1 &&
           sources_.domain.game->program->is_all_numbers();
  }

  void add_periods_across() {
    Effort effort = tuning::kPeriodsAcross;
    if (request_.use && sources_.has_own_values) effort.delay = tuning::kPeriodForTable;
    portfolio_.add({effort, [this] {
                      const std::optional<Quantity> subject =
                          request_.use ? std::optional(request_.use->subject) : std::nullopt;
                      by_periods_ = periods_across(*open_, varied_names(), subject, budget_);
                      has_whole_proof_across_ = std::ranges::any_of(
                          by_periods_->laws, [&](const Law& law) { return law.is_proved() && !law.where; });
                      return true;
                    }});
  }

  /// For a use, a law of the game's own values is the simpler one, so this waits for that search.
  void add_fitting_across() {
    across_ = fit_to_survey({*sources_.across}, request_, sources_.has_own_values, budget_);
    Effort effort = sources_.has_own_values ? tuning::kFittingAcross : tuning::kFitting;
    if (request_.use && sources_.has_own_values) effort.delay = 2 * effort.most + tuning::kFitting.most;
    portfolio_.add({effort,
                    [this] {
                      // The rules need make no sense for other values.
                      bool is_over = true;
                      if (rules_fail_in([&] { is_over = across_->advance(); })) across_.reset();
                      return is_over;
                    },
                    [this] { return !has_whole_proof_across_; }});
  }

  Patterns own_laws() {
    if (period_) return laws_of_period(game_, request_.misere, *period_, budget_);
    if (by_window_) return std::move(*by_window_);
    if (has_quotient_period()) return laws_of_quotient_period(game_, budget_);
    if (awaits_period_of_values()) {
      if (game_->sequence && game_->sequence->table().size() > 1)
        return fit_to_sequence(game_, request_, budget_);
      if (portfolio_.limit()) throw LimitError(*portfolio_.limit());
      return std::move(found_);
    }
    const bool has_proof = game_ && proofs_ && proofs_->has_winners();
    const std::optional<std::string> limit = limit_met_by([&] {
      const Budget::Overtime overtime(budget_, Budget::Overtime::kToFinish);
      if (!fitting_ && sources_.has_own_values && !has_proof) fitting_ = begin_fitting();
    });
    const std::optional<std::string> late = limit_met_by([&] {
      if (fitting_) found_ = fitting_->finish();
    });
    if ((limit || late) && !has_proof && !quotient_) throw LimitError(limit ? *limit : *late);
    if (proofs_) sources_.cases ? proofs_->mark_proved(found_.laws) : proofs_->add_to(found_);
    const Method* last_proof = has_proof ? value_proof_ : winner_proof_;
    if (last_proof != nullptr && !last_proof->is_over && !found_.unproved.empty() && !found_.laws.empty() &&
        !request_.is_thorough)
      found_.unproved = note_on_missing(tr("a proof"), std::nullopt);
    return std::move(found_);
  }

  void add_laws_across() {
    Patterns across{sources_.domain};
    if (across_ && !has_whole_proof_across_) rules_fail_in([&] { across.laws = across_->finish().laws; });
    const auto is_own = [&](const Law& law) {
      return std::ranges::any_of(found_.laws,
                                 [&](const Law& own) { return own.statement() == law.statement(); });
    };
    if (open_) prove_by_induction(across, *open_);
    std::erase_if(across.laws, [&](const Law& law) {
      return !law.is_proved() && (is_own(law) || (game_ && !holds_for_own_values(law)));
    });
    if (by_periods_) {
      // A law for all values is better than some for a few.
      std::erase_if(by_periods_->laws, [&](const Law& law) {
        return std::ranges::any_of(across.laws, [&](const Law& other) {
          return other.subject == law.subject && (other.is_proved() || !law.is_proved());
        });
      });
      std::ranges::move(by_periods_->laws, std::back_inserter(across.laws));
      const auto settles_periods = [&](const Law& law) {
        return law.is_proved() && !law.where && by_periods_->periods &&
               law.subject == by_periods_->periods->subject;
      };
      if (std::ranges::none_of(across.laws, settles_periods) && !request_.use)
        found_.periods = std::move(by_periods_->periods);
    }
    const std::vector<std::string> names = varied_names();
    const Program& rules = *sources_.domain.game->program;
    // Their proofs are for parameters from 1 on.
    if (request_.use && !sources_.of_parts && std::ranges::any_of(names, [&](const std::string& name) {
          return rules.find_parameter(name)->node->value < 1;
        }))
      std::erase_if(across.laws, [](const Law& law) { return law.is_proved(); });
    for (Law& law : across.laws) {
      const std::string list = fmt::to_string(fmt::join(names, translated_in("between items", " and ")));
      law.open_with(law.is_proved() && !law.where ? tr("For all values of {},", list)
                                                  : tr("Across values of {},", list));
      law.for_all = names;
    }
    if (found_.unproved.empty() && !found_.has_law(Quantity::winner)) found_.unproved = across.unproved;
    found_.add_in_order(std::move(across.laws));
  }

  /// Those may lie outside the values that the law was fitted across.
  bool holds_for_own_values(const Law& law) {
    const Budget::Overtime overtime(budget_, Budget::Overtime::kToFinish);
    const Population population = populations_of(game_, budget_)[0];
    Survey survey(population, law.subject, request_.misere, budget_);
    bool holds = false;
    limit_met_by([&] {
      survey.grow(tuning::kFirstSurveyRound);
      holds = misses_of(law, population.variables, survey.examples(), budget_).empty();
    });
    return holds;
  }

  const LawSources& sources_;
  const LawRequest& request_;
  Budget& budget_;
  /// Null unless the laws are of all its positions, so that its theories apply.
  const GamePointer game_;
  Portfolio portfolio_;
  Patterns found_;

  // What each method has learnt.
  std::optional<ProvedPeriod> period_;
  std::optional<Patterns> by_window_;
  std::optional<QuotientSearch> quotient_;
  const Method* quotient_method_ = nullptr;
  std::optional<LawProofs> proofs_;
  Method* winner_proof_ = nullptr;
  const Method* value_proof_ = nullptr;
  std::unique_ptr<Fitting> fitting_;
  std::unique_ptr<Fitting> across_;
  std::optional<PeriodLaws> by_periods_;
  bool has_whole_proof_across_ = false;
  /// For the game's own laws, and for those with its parameters left open.
  std::optional<Inductions> own_;
  std::optional<Inductions> open_;
};

}  // namespace

std::string Patterns::why_no_law() const {
  return !doubt.empty() ? tr("no law can be trusted, since {}", doubt)
         : cut_short    ? tr("the time ran out before a law was found")
                        : tr("no law fits");
}

void Patterns::add_in_order(std::vector<Law> more) {
  std::ranges::move(more, std::back_inserter(laws));
  std::ranges::stable_sort(
      laws, {}, [](const Law& law) { return std::pair(!law.is_proved(), law.subject == Quantity::winner); });
}

std::vector<std::string> parameters_to_vary(const Game& game, bool even_if_set) {
  std::vector<std::string> names;
  for (const RuleParameter& parameter :
       game.program ? std::span(game.program->parameters) : std::span<const RuleParameter>()) {
    if (parameter.is_in_rules && parameter.node->type == Type::number && (even_if_set || !parameter.is_set))
      names.push_back(parameter.name);
  }
  return names;
}

Patterns find_laws(const LawSources& sources, const LawRequest& request, Budget& budget) {
  return LawSearch(sources, request, budget).run();
}

Patterns find_laws(const Domain& domain, const LawRequest& request, Budget& budget) {
  LawSources sources{domain};
  const Game* game = domain.whole_game();
  if (const auto names =
          game == nullptr ? std::vector<std::string>() : parameters_to_vary(*game, request.use.has_value());
      !names.empty())
    sources.across = across_parameters(domain.game, names, nullptr, budget);
  return find_laws(sources, request, budget);
}

}  // namespace nimber
