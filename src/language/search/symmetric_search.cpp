// The search goes through up to three stages, and starts afresh in each.
//   1. While the search is small, it ignores the symmetry.
//   2. It replaces each position by its twin, and tests on a sample that their moves match.
//   3. If some do not match, the symmetry may still be true, as n % 4 is in Bash's game. Each position that
//      is replaced must then get its twin's result from its own moves too.
#include "language/search/symmetric_search.hpp"

#include <absl/cleanup/cleanup.h>

#include "language/search/symmetry_test.hpp"

namespace nimber {
namespace {

class SymmetricSearch final : public GoalSearch, private TwinFinder {
 public:
  SymmetricSearch(const ProgramPointer& program,
                  std::function<std::unique_ptr<TwinnedSearch>(TwinFinder*)> make, Budget& budget)
      : budget_(budget),
        make_(std::move(make)),
        symmetries_(program, budget),
        test_(program, budget),
        suspects_(budget),
        search_(make_(this)) {}

  Word evaluate(StateView state) override {
    return answer([&] { return search_->evaluate(state); });
  }
  bool adds_up_to(const States& states, Word total) override {
    return answer([&]() -> Word { return search_->adds_up_to(states, total) ? 1 : 0; }) == 1;
  }
  std::optional<Word> known(StateView state) override { return search_->known(state); }
  void prepare(std::int64_t last) override { search_->prepare(prepared_ = last); }
  [[nodiscard]] std::uint64_t states_solved() const override { return search_->states_solved(); }

 private:
  enum class Stage : std::uint8_t { without, sampling, doubting };

  Word answer(absl::FunctionRef<Word()> ask) {
    std::optional<Word> result;
    std::optional<WordSpan> broken;
    if (stage_ == Stage::without) {
      if (is_small([&] { result = ask(); }, true)) is_small([&] { broken = first_broken(); }, false);
      if (!result) begin(Stage::sampling);
    }
    if (stage_ == Stage::sampling && suspects_.size() == 0) result = ask();
    if (stage_ == Stage::sampling && suspects_.size() > 0) begin(Stage::doubting);
    if (stage_ == Stage::doubting) {
      result = ask();
      broken = first_broken();
    }
    if (broken) test_.refuse_unequal(*broken);
    return result.value();
  }

  /// Whether the work finishes in the first stage's remaining steps. An error only ends this stage, since the
  /// symmetry may be all that keeps play from an overflow.
  bool is_small(absl::FunctionRef<void()> work, bool reports_cycles) {
    const absl::Cleanup pay = [&, before = budget_.steps()] {
      steps_left_ -= std::min(steps_left_, budget_.steps() - before);
    };
    bool is_done = false;
    try {
      limit_met_by([&] { is_done = budget_.finishes_within(steps_left_, work); });
    } catch (const CycleError&) {
      if (reports_cycles) throw;
    } catch (const RuleError&) {
      return false;
    }
    if (!is_done && budget_.is_out_of_time()) budget_.poll();
    return is_done;
  }

  void begin(Stage stage) {
    search_ = make_(this);
    stage_ = stage;
    search_->prepare(prepared_);
  }

  std::optional<WordSpan> first_broken() {
    is_testing_ = true;
    const absl::Cleanup end = [&] { is_testing_ = false; };
    for (; tested_ < suspects_.size(); ++tested_) {
      const Words twin = test_.twin_of(suspects_[tested_]);
      const Word own = search_->evaluate_own_moves(suspects_[tested_]);
      if (own != search_->evaluate_own_moves(twin)) return suspects_[tested_];
    }
    return std::nullopt;
  }

  WordRow twin_of(WordRow position) override {
    const bool is_due = !is_testing_ && (stage_ == Stage::doubting || test_.is_due(position));
    if (stage_ == Stage::without && !is_due) return {};
    const WordRow twin = symmetries_.twin_of(position);
    if (twin.data() == nullptr || !is_due) return twin;
    const std::optional<bool> do_match = stage_ == Stage::doubting ? false : test_.moves_match(position);
    if (do_match == false) suspects_.id_of(position);
    // What cannot be tested is not trusted.
    return stage_ == Stage::without || !do_match ? WordRow() : twin;
  }

  Budget& budget_;
  std::function<std::unique_ptr<TwinnedSearch>(TwinFinder*)> make_;
  Symmetries symmetries_;
  SymmetryTest test_;
  Stage stage_ = Stage::without;
  std::uint64_t steps_left_ = tuning::kWithoutSymmetry;
  std::int64_t prepared_ = 0;
  /// Positions whose moves may not match their twin's. The first `tested_` are known to have equal results.
  StateIndex<Word> suspects_;
  StateId tested_ = 0;
  bool is_testing_ = false;
  std::unique_ptr<TwinnedSearch> search_;
};

}  // namespace

std::unique_ptr<GoalSearch> make_symmetric_search(
    const ProgramPointer& program, std::function<std::unique_ptr<TwinnedSearch>(TwinFinder*)> make,
    Budget& budget) {
  return std::make_unique<SymmetricSearch>(program, std::move(make), budget);
}

}  // namespace nimber
