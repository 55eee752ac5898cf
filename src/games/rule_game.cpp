#include "games/rule_game.hpp"

#include "language/dense_search.hpp"
#include "language/move_list.hpp"
#include "language/recognise.hpp"
#include "search/search.hpp"

namespace nimber {
namespace {

class RuleGame final : public Game {
 public:
  RuleGame(std::string name, std::shared_ptr<Program> program, Budget& budget)
      : Game(budget),
        name_(std::move(name)),
        program_(std::move(program)),
        result_(program_->has_scores() ? Result::scores
                : program_->has_wins() ? Result::winners
                                       : Result::values) {}

  [[nodiscard]] std::string name(Detail /*detail*/) const override { return name_; }
  [[nodiscard]] std::size_t arity() const override { return program_->arity(); }

  [[nodiscard]] Generator<Move> moves(NumberSpan component) const override {
    for (Move& move : ordered_moves(*program_, component, budget())) co_yield std::move(move);
  }

  [[nodiscard]] bool ends_in_win(NumberSpan component) const override {
    return result_ == Result::winners && is_won(*program_, component);
  }

  [[nodiscard]] bool allows(NumberSpan before, const Move& move) const override {
    return move.after.size() == arity() ? has_move_to(*program_, before, move.after)
                                        : Game::allows(before, move);
  }

  [[nodiscard]] std::string describe(NumberSpan before, const Move& move, std::size_t index,
                                     Detail detail) const override {
    const std::string text = Game::describe(before, move, index, detail);
    return result_ == Result::scores ? fmt::format("{}, gaining {}", text, move.gain) : text;
  }

  [[nodiscard]] Result result() const override { return result_; }

  [[nodiscard]] std::string_view why_no_value() const override {
    return result_ == Result::scores ? "it has scores" : "\"win if\" can end it";
  }

  [[nodiscard]] bool may_cycle() const override { return true; }

  bool can_cycle(NumberSpan component) override {
    if (!cycling_.empty() && cycling_.contains({component.begin(), component.end()})) return true;
    try {
      // The general search for a winner stops at the first win, and so could miss a cycle.
      if (result_ != Result::winners) {
        evaluate(result_ == Result::scores ? Goal::score : Goal::value, component);
      } else if (!dense(Goal::win).evaluate(words_of(component))) {
        evaluate(Goal::value, component);
      }
      return false;
    } catch (const CycleError& cycle) {
      if (result_ == Result::scores || program_->has_splits()) {
        throw InputError(fmt::format("{}: {}, and a game with \"{}\" must have no cycle", name_, cycle.what(),
                                     program_->has_splits() ? "split" : "gain"));
      }
      cycling_.emplace(component.begin(), component.end());
      return true;
    }
  }

  Integer value(NumberSpan component) override { return evaluate(Goal::value, component); }

  std::optional<Verdict> decide_alone(NumberSpan numbers, const Question& question) override {
    if (result_ == Result::scores && question.misere)
      throw InputError("a game with scores has no misere form: negate its gains instead");
    const bool has_values = result_ == Result::values && !question.misere;
    if (has_values || numbers.size() != arity() || program_->has_splits() || can_cycle(numbers))
      return std::nullopt;

    const Goal goal = goal_for(question.misere);
    const std::int64_t own = evaluate(goal, numbers);
    Verdict verdict(question, budget());
    verdict.winner = first_if(own > 0);
    if (goal == Goal::score) verdict.score = own;
    if (goal == Goal::score && own == 0) {
      verdict.winner = Winner::draw;
      verdict.drawing.emplace(question.max_moves, budget());
    }
    if (question.winner_only) return verdict;
    for (Move& move : moves(numbers)) {
      const std::int64_t worth = worth_of(move, goal);
      if (worth > 0) {
        verdict.winning.add(std::move(move));
      } else if (worth == 0 && verdict.drawing) {
        verdict.drawing->add(std::move(move));
      }
    }
    return verdict;
  }

  void explain_alone(NumberSpan numbers, bool misere, Explanation& out) override {
    const Goal goal = goal_for(misere);
    out.line("A line of best play, found by searching every move:");
    Numbers at(numbers.begin(), numbers.end());
    for (std::size_t turn = 0; turn < Explanation::kMostRows; ++turn) {
      std::optional<Move> best;
      for (Move& move : moves(at)) {
        if (!best || worth_of(move, goal) > worth_of(*best, goal)) best = std::move(move);
      }
      if (!best) return out.line("  The game is over.");
      out.line("  {} player: {}{}", turn % 2 == 0 ? "first " : "second",
               describe(at, *best, 0, Detail::brief),
               goal == Goal::score ? fmt::format(" (leads by {} from here on)", worth_of(*best, goal)) : "");
      at.assign(best->after.begin(), best->after.end());
    }
    out.line("  ...");
  }

  void prepare_values(const Integer& last) override {
    prepared_ = word(last);
    for (auto& [goal, search] : dense_) search->prepare(prepared_);
  }

 private:
  [[nodiscard]] Goal goal_for(bool misere) const {
    return result_ == Result::scores ? Goal::score : misere ? Goal::misere_win : Goal::win;
  }

  /// The mover's lead after the move, or 1 if it wins and 0 if not.
  std::int64_t worth_of(const Move& move, Goal goal) {
    return lead_after(goal == Goal::score ? move.gain : 1, evaluate(goal, move.after));
  }

  DenseSearch& dense(Goal goal) {
    std::unique_ptr<DenseSearch>& search = dense_[goal];
    if (!search) {
      search = make_dense_search(*program_, goal, budget());
      search->prepare(prepared_);
    }
    return *search;
  }

  std::int64_t evaluate(Goal goal, NumberSpan component) {
    const auto position = words_of(component);
    try {
      if (!sparse_.contains(goal)) {
        if (const auto result = dense(goal).evaluate(position)) return *result;
      }
      return sparse_.try_emplace(goal, *this, goal, budget()).first->second.evaluate(component);
    } catch (const LimitError& error) {
      throw LimitError(fmt::format("the search from {} is too large, or the game grows without end: {}",
                                   write(Splice(component), Detail::brief), error.what()));
    }
  }

  std::string name_;
  std::shared_ptr<Program> program_;
  Result result_;
  std::int64_t prepared_ = 0;
  std::map<Goal, std::unique_ptr<DenseSearch>> dense_;
  std::map<Goal, Search> sparse_;
  std::set<Numbers> cycling_;
};

}  // namespace

GamePointer make_rule_game(std::string name, const RuleSource& source, const Settings& settings,
                           std::set<std::string>& parameters, ListReader& lists, Budget& budget) {
  const auto program = std::make_shared<Program>(source, settings, parameters, lists, budget);
  std::optional<HeapRule> rule = recognise_heap_rule(program, budget);
  GamePointer game = rule ? make_heap_game(std::move(name), std::move(*rule), budget)
                          : std::make_shared<RuleGame>(std::move(name), program, budget);
  game->set_user_terms(program->vocabulary(), program->start());
  return game;
}

}  // namespace nimber
