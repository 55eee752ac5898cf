// The methods that may answer a position, and what is added once the winner is known.
#include "solver/solve.hpp"

#include "methods/misere/misere_solver.hpp"
#include "methods/plan.hpp"
#include "methods/proofs/position_proofs.hpp"
#include "methods/proofs/windows.hpp"
#include "methods/techniques.hpp"
#include "planner/tuning.hpp"
#include "solver/laws/conjecture.hpp"
#include "solver/laws/pattern.hpp"
#include "solver/survey/survey.hpp"

namespace nimber {
namespace {

constexpr automata::Topic kValues{Quantity::value};

bool has_values(const Position& position, const Question& question) {
  return !question.misere && position.parts[0].game->traits().quantity == Quantity::value;
}

class PositionSolver {
 public:
  PositionSolver(const Position& position, const Question& question, Budget& budget)
      : position_(position),
        question_(question),
        budget_(budget),
        direct_plan_(plan_assuming_no_cycles(position, question)),
        proofs_(position, budget),
        portfolio_(budget, question.is_thorough) {}

  Verdict solve() {
    if (std::optional<Verdict> verdict = by_solved_graph()) return std::move(*verdict);
    // A judge asks millions of such questions, and one method needs no turns.
    const bool induces = may_induce();
    const bool seeks_window = may_use_window();
    if (!direct_plan_ && !may_prove() && !question_.may_conjecture && !induces && !seeks_window)
      return solve_by_plan(position_, question_);
    if (seeks_window) add_window();
    add_searches();
    if (may_prove()) add_proofs();
    if (question_.may_conjecture) portfolio_.add({tuning::kConjecture, [this] { return conjecture(); }});
    if (induces) add_induction();
    portfolio_.run([this] { return wanted(); });
    if (!best_) refuse();
    if (grade_ == Grade::winner_and_move || grade_ == Grade::without_value) note_what_is_missing();
    return std::move(*best_);
  }

 private:
  /// How much of the question a verdict answers.
  enum class Grade : std::uint8_t { winner_and_move, cut_short, without_value, complete };

  /// Once a game has been found to cycle, a search from each further position would only meet that cycle
  /// again.
  std::optional<Verdict> by_solved_graph() {
    std::optional<Verdict> verdict;
    const Game& game = position_.game({});
    const bool is_one_graph =
        position_.parts.size() == 1 && game.search && !game.traits().may_split && !position_.is_partizan();
    const bool needs_values = !position_.is_lone() || question_.ask == Ask::value;
    if (!is_one_graph || !game.solved_graph->is_begun() || question_.wants_moves() ||
        (needs_values && !has_values(position_, question_)))
      return verdict;
    const Plan plan{needs_values ? Technique::loopy_values : Technique::retrograde, {Quantity::winner}};
    // The graph may be endless where the search is not.
    rules_fail_in([&] {
      is_in_reach(tuning::kGraphAfterCycle, budget_,
                  [&] { verdict.emplace(solve_by(plan, position_, question_, budget_)); });
    });
    return verdict;
  }

  void add_searches() {
    const bool is_lone = direct_plan_ && direct_plan_->technique == Technique::lone_search;
    const bool is_direct_enough =
        (direct_plan_ && direct_plan_->technique == Technique::forms) || (is_lone && !wants_value());
    const bool is_winner_first = is_lone && question_.ask == Ask::everything && !question_.is_thorough;
    const auto effort = [&](Effort usual) {
      if (!is_vast_ || !may_prove()) return usual;
      return usual.slowdown == 1 ? tuning::kVastSearch : tuning::kVastSideSearch;
    };
    if (!is_direct_enough) {
      whole_ = &portfolio_.add({effort(is_winner_first ? tuning::kWholeSearch : tuning::kMainSearch),
                                [this] { return search([this] { solve_whole(); }); }});
    }
    if (is_direct_enough) {
      portfolio_.add({effort({}), [this] { return search([this] { offer(solve_directly(question_)); }); }});
    } else if (direct_plan_ && question_.wants_moves()) {
      portfolio_.add({effort(is_winner_first ? Effort() : tuning::kSideSearch),
                      [this] { return search([this] { solve_for_winner(); }); }, [this] { return !best_; }});
    }
  }

  /// A lone state's winner is often proved where its value is not, so that comes first.
  void add_proofs() {
    const auto add = [&](automata::Topic topic, auto is_wanted) {
      const Method method{
          .advance = [this, topic] { return prove(topic); },
          .applies = [this, topic, is_wanted] { return ended_proof_ != topic && is_wanted(); },
          .spent = proofs_.steps_spent(topic)};
      const auto add_with = [&](Effort effort) {
        portfolio_.add(method).effort = tuning::for_proof(effort, budget_);
      };
      if (large_bits_ > 0) return add_with(is_vast_ ? tuning::kProofOfVast : tuning::kProofOfLarge);
      add_with(tuning::kQuickProof);
      add_with(tuning::kProofOfSmall);
    };
    if (!needs_values()) {
      if (!proofs_.proved(kValues) || !has_values(position_, question_)) offer_by_proof(winner_topic());
      add(winner_topic(), [this] { return !has_proved_winner_; });
    }
    if (has_values(position_, question_) && (needs_values() || wants_value()))
      add(kValues, [this] { return needs_values() || has_proved_winner_; });
    if (has_values(position_, question_) && position_.is_lone()) offer_by_proof(kValues);
  }

  /// A window that an earlier question has proved needs no wait.
  void add_window() {
    Effort effort = tuning::kWindow;
    if (position_.game({}).steady && position_.game({}).program) effort.delay = 0;
    portfolio_.add({effort, [this] {
                      if (std::optional<Verdict> verdict = solve_by_window(position_, question_, budget_))
                        offer(std::move(*verdict));
                      return true;
                    }});
  }

  /// Automata need no fit, so where they can read the rules they go first.
  void add_induction() {
    const bool has_lists = position_.game({}).notation->has_lists();
    const bool is_first =
        is_beyond_search(position_) &&
        (has_lists || !may_prove() || !parameters_to_vary(position_.game({}), true).empty());
    portfolio_.add({is_first ? tuning::kInductionOfVast : tuning::kInductionOfSmall,
                    [this] { return induce(needs_values()); }, [this] { return !best_; }});
    if (!is_first) return;
    portfolio_.add({tuning::kInductionOfValue, [this] { return induce(true); },
                    [this] { return best_ && best_->proof_in_words && grade_ == Grade::without_value; }});
  }

  [[nodiscard]] Wanted wanted() const {
    if (!best_) return Wanted::answer;
    if (grade_ == Grade::complete || (question_.is_in_play && grade_ == Grade::without_value))
      return Wanted::nothing;
    return question_.may_conjecture && !has_tried_laws_ && grade_ != Grade::cut_short ? Wanted::answer
                                                                                      : Wanted::extras;
  }

  // ---- The methods

  bool search(absl::FunctionRef<void()> work) {
    try {
      work();
    } catch (const RuleError&) {
      // Huge numbers or long lists may overflow in a search, and not in a law.
      const bool may_have_law =
          (is_vast_ && may_prove()) ||
          ((question_.may_conjecture || (may_induce() && is_beyond_search(position_))) &&
           position_.game({}).notation->has_lists());
      if (!may_have_law) throw;
      fault_ = std::current_exception();
    } catch (const LimitError& error) {
      // The other methods need the memory.
      if ((direct_plan_ || may_prove()) && !budget_.is_out_of_time()) forget_searches(position_);
      search_limit_ = error.what();
      throw;
    }
    return true;
  }

  /// Values, and the look for cycles, see every position that play can reach.
  void solve_whole() {
    if (may_prove() && has_values(position_, question_) && offer_by_proof(kValues)) return;
    offer(solve_by_plan(position_, question_));
  }

  Verdict solve_by_plan(const Position& position, const Question& question) {
    return solve_by(make_plan(position, question, [&] { return position.can_cycle(); }), position, question,
                    budget_);
  }

  Verdict solve_directly(const Question& question) try {
    return solve_by(direct_plan_.value(), position_, question, budget_);
  } catch (const CycleError&) {
    return solve_by(make_plan(position_, question, [] { return true; }), position_, question, budget_);
  }

  void solve_for_winner() {
    Question narrower = question_;
    narrower.ask = Ask::move;
    offer(solve_directly(narrower), question_.ask == Ask::move ? Grade::complete : Grade::winner_and_move);
  }

  bool prove(automata::Topic topic) {
    proofs_.prove(topic);
    offer_by_proof(topic);
    ended_proof_ = topic;
    return true;
  }

  /// False if nothing is proved.
  bool offer_by_proof(automata::Topic topic) {
    const std::optional<Position> proved = proofs_.proved(topic);
    if (!proved) return false;
    // The value has methods of its own here, so a law of who wins must not go on to search for it.
    Question question = question_;
    question.is_thorough = question.is_thorough && topic.is_value();
    Verdict verdict = solve_by_plan(*proved, question);
    verdict.question.is_thorough = question_.is_thorough;
    if (verdict.technique == Technique::values || verdict.technique == Technique::theory)
      verdict.technique = Technique::proof;
    const bool lacks_value =
        !topic.is_value() && has_values(position_, question_) && wants_value() && !verdict.value;
    lacks_value ? offer(std::move(verdict), Grade::without_value) : offer(std::move(verdict));
    has_proved_winner_ = true;
    return true;
  }

  /// An exact winner gives way only to a law that also has the value.
  bool conjecture() {
    has_tried_laws_ = true;
    std::optional<Verdict> verdict =
        solve_by_fitted_laws(position_, question_, best_.has_value(), why_no_conjecture_, budget_);
    if (verdict) offer(std::move(*verdict), Grade::complete);
    return true;
  }

  bool induce(bool needs_value) {
    std::string why_not;
    std::optional<Verdict> verdict;
    // The rules may fail on small positions that play never reaches.
    rules_fail_in([&] {
      if (std::optional<Verdict> own = solve_by_fitted_laws(
              position_, question_, needs_value || position_.game({}).traits().quantity == Quantity::score,
              why_not, budget_))
        verdict.emplace(std::move(*own));
    });
    if (!verdict) return true;
    const bool lacks_value = has_values(position_, question_) && wants_value() && !verdict->value &&
                             verdict->winner == Winner::first;
    if (has_values(position_, question_) && verdict->winner == Winner::second) verdict->value = 0;
    offer(std::move(*verdict), lacks_value ? Grade::without_value : Grade::complete);
    return true;
  }

  // ---- The result

  void offer(Verdict verdict) {
    const Grade grade = verdict.cut_by().empty() ? Grade::complete : Grade::cut_short;
    offer(std::move(verdict), grade);
  }

  void offer(Verdict verdict, Grade grade) {
    if (best_ && grade < grade_) return;
    best_.emplace(std::move(verdict));
    grade_ = grade;
  }

  void note_what_is_missing() {
    const bool is_value_asked = has_values(position_, question_);
    if (best_->winner == Winner::second && (!is_value_asked || position_.is_lone())) {
      // A loss has no winning move, and the value 0.
      best_->question.ask = question_.ask;
      best_->winning.count_again();
      if (is_value_asked) best_->value = 0;
    } else if (!question_.is_in_play) {
      best_->notes.push_back(note_on_missing(is_value_asked ? tr("the value") : tr("the full list of moves"),
                                             whole_->limit              ? whole_->limit
                                             : budget_.is_out_of_time() ? portfolio_.limit()
                                                                        : std::nullopt));
    }
  }

  [[noreturn]] void refuse() {
    if (fault_) std::rethrow_exception(fault_);
    std::string message = search_limit_.value_or(portfolio_.limit().value());
    const std::string unproved = is_vast_ ? proofs_.why_not(needs_values() ? kValues : winner_topic()) : "";
    if (!unproved.empty()) message = tr("{}; and no law is proved, as {}", message, unproved);
    throw LimitError(why_no_conjecture_.empty() ? message : tr("{}: {}", why_no_conjecture_, message));
  }

  [[nodiscard]] bool may_prove() const {
    const auto is_provable = [](const Part& part) { return is_searched_rule_file(*part.game); };
    return question_.may_prove && (position_.is_lone() || !question_.misere) &&
           std::ranges::any_of(position_.parts, is_provable);
  }
  /// Only a search can say how long play lasts, as it does unasked where there are draws.
  [[nodiscard]] bool may_use_window() const {
    if (!question_.may_prove || !may_have_window(position_, question_)) return false;
    const Game& game = position_.game({});
    const bool tells_length = question_.wants_length || (game.program && game.program->ends_in(Winner::draw));
    return !tells_length ||
           (position_.is_lone() && bit_length(position_.state({})[0]) > tuning::kBitsOfSearchedHeap);
  }
  [[nodiscard]] bool may_induce() const {
    const Game& game = position_.game({});
    return question_.may_prove && question_.may_induce && !question_.may_conjecture &&
           !position_.is_partizan() &&
           (may_prove() ||
            (game.program && !game.program->parameters.empty() && is_beyond_search(position_)));
  }
  [[nodiscard]] automata::Topic winner_topic() const { return {Quantity::winner, question_.misere}; }
  [[nodiscard]] bool wants_value() const {
    return question_.ask == Ask::value || question_.ask == Ask::everything;
  }
  [[nodiscard]] bool needs_values() const {
    return has_values(position_, question_) &&
           (!position_.is_lone() || position_.is_partizan() || question_.ask == Ask::value);
  }

  const Position& position_;
  const Question& question_;
  Budget& budget_;
  const std::optional<Plan> direct_plan_;
  const std::size_t large_bits_ = bits_of_large_numbers(position_);
  const bool is_vast_ = large_bits_ > tuning::kBitsOfVastPosition;
  PositionProofs proofs_;
  Portfolio portfolio_;
  const Method* whole_ = nullptr;

  std::optional<Verdict> best_;
  Grade grade_ = Grade::winner_and_move;
  bool has_proved_winner_ = false;
  std::optional<automata::Topic> ended_proof_;
  bool has_tried_laws_ = false;

  // Why there may be no answer.
  std::exception_ptr fault_;
  std::optional<std::string> search_limit_;
  std::string why_no_conjecture_;
};

/// For a partizan position without a canonical form. With a draw it has none of the four outcomes.
void add_outcome(Position position, Steps steps_for_winner, Verdict& verdict, Budget& budget) {
  const Question& question = verdict.question;
  BySide<Winner> winners{verdict.winner, verdict.winner};
  position.to_move = opponent_of(position.to_move);
  const std::optional<std::string> note = seek_extra(
      tr("the outcome"), tuning::kOutcomeAsExtra + 2 * steps_for_winner, question.is_thorough, budget, [&] {
        winners[position.to_move] =
            solve(position, {.misere = question.misere, .ask = Ask::winner}, budget).winner;
      });
  if (note) return verdict.notes.push_back(*note);
  if (const std::optional<char> outcome = outcome_of(winners)) verdict.partizan.emplace().outcome = outcome;
}

void add_genus(const Position& position, Steps steps_for_winner, Verdict& verdict, Budget& budget) {
  constexpr std::size_t kFewTokens = 32;
  std::size_t tokens = 0;
  bool tests_symmetry = false;
  position.each_state([&](Place /*place*/, const Game& game, StateView state) {
    tests_symmetry = tests_symmetry || (game.program && !game.program->symmetries.empty());
    tokens += game.quotient ? std::min(saturated_size(state[0]), kFewTokens) : kFewTokens;
  });
  const Steps steps = tokens < kFewTokens || tests_symmetry
                          ? tuning::kMostForGenus
                          : std::clamp(steps_for_winner, tuning::kLeastForGenus, tuning::kMostForGenus);
  // The genus looks where best play does not go, and may meet a cycle or a fault there. More effort would not
  // mend that, nor a part that is not tame, so they get no note.
  rules_fail_in([&] {
    const std::optional<std::string> note =
        seek_extra(tr("the genus"), steps, verdict.question.is_thorough, budget, [&] {
          is_in_reach(kNoEnd, budget, [&] { verdict.genus = MisereSolver(budget).genus(position).text(); });
        });
    if (note) verdict.notes.push_back(*note);
  });
}

}  // namespace

Verdict solve(const Position& position, const Question& question, Budget& budget) {
  Question own = question;
  if (question.ask == Ask::move) own.max_moves = std::min<std::size_t>(question.max_moves, 1);
  const Steps first_step = budget.steps();
  Verdict verdict = PositionSolver(position, own, budget).solve();
  const Steps steps_for_winner = budget.steps() - first_step;

  const bool is_exact = verdict.premises.empty();
  if (question.wants_length && verdict.technique == Technique::proof &&
      (verdict.proof_in_words || bits_of_large_numbers(position) > tuning::kBitsOfVastPosition)) {
    verdict.notes.emplace_back(tr("the length of best play needs a search, which is too large"));
  } else if (question.wants_length && is_exact) {
    add_length(position, own, verdict, budget);
  }
  if (question.wants_description() && is_exact && verdict.technique != Technique::proof) {
    if (position.is_partizan() && !verdict.partizan) add_outcome(position, steps_for_winner, verdict, budget);
    if (has_misere_theory(position, question) && !verdict.can_cycle())
      add_genus(position, steps_for_winner, verdict, budget);
  }
  if (verdict.is_winner_only()) verdict.keep_only_winner();
  return verdict;
}

Cell cell_of(const Position& position, const Question& question, Budget& budget) {
  const Verdict verdict = solve(position, question, budget);
  if (question.ask == Ask::winner) return Cell::of(verdict.winner);
  if (verdict.score) return {Quantity::score, *verdict.score};
  return verdict.value && !verdict.can_cycle() ? Cell{Quantity::value, cell_code(*verdict.value)}
                                               : Cell::of(verdict.winner);
}

}  // namespace nimber
