#include "language/search/rewriting_search.hpp"

#include <absl/cleanup/cleanup.h>
#include <numeric>

#include "language/fill/scout.hpp"
#include "language/fill/table.hpp"
#include "language/rewrite/rewrite.hpp"
#include "language/run/move_list.hpp"
#include "language/search/program_space.hpp"
#include "planner/tuning.hpp"

namespace nimber {
namespace {

class RewritingSearch final : public GoalSearch {
 public:
  RewritingSearch(ProgramPointer program, Goal goal, DepthFirstMaker make, Budget& budget)
      : program_(std::move(program)),
        goal_(goal),
        make_(std::move(make)),
        budget_(budget),
        is_eager_(budget.steps_as_written() == 0),
        next_look_(budget.steps_as_written().value_or(tuning::kAsWritten)) {}

  Word evaluate(StateView state) override {
    for (Word code = 0;;) {
      if (const std::optional<Word> filled = from_table(state)) return *filled;
      if (searches([&] { code = depth_first().evaluate(state); })) return code;
      rewrite();
      consider_table(words_of(state));
    }
  }

  bool adds_up_to(const States& states, Word total) override {
    for (bool does = false; !plan_; rewrite()) {
      if (searches([&] { does = depth_first().adds_up_to(states, total); })) return does;
    }
    return GoalSearch::adds_up_to(states, total);
  }

  std::optional<Word> known(StateView state) override {
    const std::optional<Word> filled =
        table_ ? table_->code_at(layout_.id_of(words_of(state))) : std::nullopt;
    return filled || !depth_first_ ? filled : depth_first_->known(state);
  }

  void prepare(std::int64_t last) override {
    prepared_ = last;
    if (depth_first_) depth_first_->prepare(last);
  }

  [[nodiscard]] std::uint64_t states_solved() const override {
    return (table_ ? table_->cells_filled() : 0) + (depth_first_ ? depth_first_->states_solved() : 0);
  }

  void add_remarks(std::set<std::string>& remarks) const override {
    if (!table_) return;
    remarks.insert(tr("a table of positions is filled in order, with no stack"));
    for (const fill::Axis& axis : layout_.axes) {
      if (axis.side == 1 && std::ranges::count(axis.factors, 0) + 1 < std::ssize(axis.factors))
        remarks.insert(tr("the other coordinates determine {}, so the table leaves it out",
                          program_->coordinates[axis.pivot]->name));
    }
  }

 private:
  static constexpr int kMostFailures = 5;
  static constexpr Word kDense = 32;

  GoalSearch& depth_first() {
    if (!depth_first_) (depth_first_ = make_(program_, hashes_))->prepare(prepared_);
    return *depth_first_;
  }

  /// False if it is time for another look first.
  bool searches(absl::FunctionRef<void()> work) {
    if (next_look_ == kNoEnd) return work(), true;
    const absl::Cleanup count = [&, before = budget_.steps()] { searched_ += budget_.steps() - before; };
    return searched_ < next_look_ && budget_.finishes_within(next_look_ - searched_, work);
  }

  void rewrite() {
    if (is_rewritten_) return;
    const ProgramPointer program = rewritten(*program_, budget_);
    if (fits_an_array(*program) && program->symmetries.empty())
      plan_ = fill::Plan::of(program, goal_.quantity == Quantity::score, budget_);
    if (plan_) scout_.emplace(program, budget_);
    const auto helps_depth_first = [](const Rewrite& done) {
      return done.kind != Rewrite::Kind::running_result;
    };
    if (std::ranges::any_of(program->rewrites, helps_depth_first)) depth_first_.reset();
    // The search that is under way has its own hold on the old program.
    program_ = program;
    is_rewritten_ = true;
    if (!plan_) next_look_ = kNoEnd;
  }

  void consider_table(WordRow root) {
    if (!plan_) return;
    // If this look is stopped, the search goes on for a while before the next.
    next_look_ = 2 * searched_ + tuning::kAsWritten;
    if (!std::ranges::equal(root, explored_)) {
      scout_->explore(root);
      explored_.assign(root.begin(), root.end());
      if (prepared_ > 0) scout_->include_up_to(prepared_);
    }
    // A large array that is this sparse would take a page of memory for every few positions.
    if (!hashes_ && scout_->sparseness() >= 4096 &&
        std::accumulate(root.begin(), root.end(), Integer(1), [](const Integer& volume, Word side) {
          return volume * (Integer(side) + 1);
        }) > 1 << 27) {
      hashes_ = true;
      depth_first_.reset();
    }
    std::optional<fill::Layout> layout = scout_->layout();
    const Steps cost = layout ? fill::Table::cost(*plan_, *layout, budget_) : kNoEnd;
    if (cost == kNoEnd) return void(next_look_ *= 4);
    const bool stops_early = goal_.quantity == Quantity::winner && !goal_.sees_every_move;
    const bool looks_dense = scout_->sparseness(layout) <= kDense;
    const bool is_dense =
        looks_dense || depth_first().states_solved() * kDense >= static_cast<Steps>(layout->cells);
    const Steps haste = !is_dense                     ? tuning::kHasteIfSparse
                        : stops_early || !looks_dense ? tuning::kHasteForWinner
                                                      : tuning::kHasteIfDense;
    const Steps due = searched_at_table_ + cost / std::max<Steps>(haste >> 2 * failures_, 1);
    if (searched_ < due && !(is_eager_ && failures_ < 2)) return void(next_look_ = std::min(due, next_look_));
    table_.reset();
    depth_first_.reset();
    layout_ = std::move(*layout);
    table_ = fill::Table::make(goal_, *plan_, layout_, budget_);
    searched_at_table_ = searched_;
    if (!table_) next_look_ = kNoEnd;
  }

  std::optional<Word> from_table(StateView state) {
    const Word id = table_ ? layout_.id_of(words_of(state)) : fill::Layout::kOutside;
    if (id == fill::Layout::kOutside) return std::nullopt;
    std::optional<Word> code = table_->code_at(id);
    if (!code && table_->fill_to(id)) code = table_->code_at(id);
    if (!code) {
      table_.reset();
      scout_->widen();
      if (++failures_ == kMostFailures) next_look_ = kNoEnd;
    }
    return code;
  }

  ProgramPointer program_;
  Goal goal_;
  DepthFirstMaker make_;
  Budget& budget_;
  bool is_eager_;
  bool is_rewritten_ = false;
  bool hashes_ = false;
  std::int64_t prepared_ = 0;

  std::unique_ptr<GoalSearch> depth_first_;
  // In steps of the depth-first search.
  Steps searched_ = 0;
  Steps next_look_;
  Steps searched_at_table_ = 0;

  /// Null if the rules do not suit a table.
  std::unique_ptr<fill::Plan> plan_;
  std::optional<fill::Scout> scout_;
  Words explored_;
  fill::Layout layout_;
  std::unique_ptr<fill::Table> table_;
  /// The tables that had no result for a position in their box.
  int failures_ = 0;
};

}  // namespace

std::unique_ptr<GoalSearch> make_rewriting_search(ProgramPointer program, Goal goal, DepthFirstMaker make,
                                                  Budget& budget) {
  return std::make_unique<RewritingSearch>(std::move(program), goal, std::move(make), budget);
}

}  // namespace nimber
