#include "language/search/program_search.hpp"

#include <variant>

#include "language/run/move_list.hpp"
#include "language/search/array_search.hpp"
#include "language/search/packed_search.hpp"
#include "language/search/pruned_search.hpp"
#include "language/search/rewriting_search.hpp"
#include "language/search/symmetric_search.hpp"
#include "planner/tuning.hpp"

namespace nimber {
namespace {

/// Starts in an array with the first of ArrayFolds, whose entries are the smallest, and moves to the next
/// when a result does not fit. When no array can hold the game, it hashes with Fold, which is the widest.
template <typename Fold, typename... ArrayFolds>
class ProgramSearch final : public TwinnedSearch {
 public:
  ProgramSearch(ProgramPointer program, const Notation& notation, std::function<Fold()> make_fold,
                TwinFinder* twins, bool hashes, Budget& budget)
      : program_(std::move(program)),
        notation_(notation),
        make_fold_(std::move(make_fold)),
        budget_(budget),
        twins_(twins) {
    if (!hashes && fits_an_array(*program_)) {
      array_ = make_array<0>();
    } else {
      use_hashing();
    }
  }

  Word evaluate(StateView state) override {
    const auto position = words_of(state);
    try {
      return evaluate_words(position);
    } catch (const LimitError& error) {
      throw LimitError(tr("the search from {} is too large, or the game grows without end: {}",
                          notation_.brief(state), error.what()));
    }
  }

  Word evaluate_own_moves(WordRow position) override {
    if (!packed_) use_hashing();
    return packed_->evaluate_own_moves(position);
  }

  bool adds_up_to(const States& states, Word total) override {
    if (!pruned_ || total < 0 || total >= Word{OptionList::kAnyValue / 2})
      return GoalSearch::adds_up_to(states, total);
    std::vector<Words> positions;
    for (const State& state : states) {
      const auto position = words_of(state);
      positions.emplace_back(position.begin(), position.end());
    }
    const std::optional<bool> answer = pruned_->has_value(positions, static_cast<unsigned>(total));
    return answer ? *answer : GoalSearch::adds_up_to(states, total);
  }

  std::optional<Word> known(StateView state) override {
    const auto position = words_of(state);
    if (packed_) return packed_->known(position);
    return std::visit([&](const auto& array) { return array->known(position); }, array_);
  }

  void prepare(std::int64_t last) override {
    if (last > 0 && !packed_)
      std::visit([&](const auto& array) { array->reach(Words(program_->arity(), last)); }, array_);
  }

  [[nodiscard]] std::uint64_t states_solved() const override {
    return packed_ ? packed_->states_solved()
                   : std::visit([](const auto& array) { return array->states_solved(); }, array_);
  }

 private:
  template <std::size_t Stage>
  auto make_array() {
    using Own = std::tuple_element_t<Stage, std::tuple<ArrayFolds...>>;
    const auto make = [&](Own fold) {
      return std::make_unique<ArraySearch<Own>>(program_, twins_, std::move(fold), budget_);
    };
    if constexpr (std::is_same_v<Own, Fold>) {
      return make(make_fold_());
    } else if constexpr (Own::kAddsUp) {
      return make(Own(budget_));
    } else {
      return make(Own());
    }
  }

  Word evaluate_words(WordRow position) {
    while (!packed_) {
      try {
        if (const auto code =
                std::visit([&](const auto& array) { return array->evaluate(position); }, array_))
          return *code;
        use_hashing();
      } catch (const Stop /*narrow_entry*/) {
        widen<1>();
      }
    }
    return Fold::kAddsUp && program_->has_splits() && !program_->is_all_numbers()
               ? evaluate_parts(position)
               : packed_->evaluate(position);
  }

  /// A small game is searched whole, which meets every cycle and every fault in its rules.
  Word evaluate_parts(WordRow position) {
    if (!pruned_) {
      Word code = 0;
      // One question may take several turns.
      absl::Cleanup charge = [&, before = budget_.steps()] {
        steps_for_whole_ -= std::min(steps_for_whole_, budget_.steps() - before);
      };
      if (budget_.finishes_within(steps_for_whole_, [&] { code = packed_->evaluate(position); })) {
        std::move(charge).Cancel();
        steps_for_whole_ = tuning::kBeforePruning;
        return code;
      }
      pruned_.emplace(packed_->space, budget_);
    }
    const std::optional<unsigned> value = pruned_->value(position);
    return value ? *value : packed_->evaluate(position);
  }

  template <std::size_t Stage>
  void widen() {
    if constexpr (Stage < sizeof...(ArrayFolds)) {
      if (array_.index() >= Stage) return widen<Stage + 1>();
      if (auto wider = make_array<Stage>(); wider->take_over(*std::get<Stage - 1>(array_))) {
        array_ = std::move(wider);
        return;
      }
    }
    use_hashing();
  }

  void use_hashing() {
    packed_.emplace(program_, twins_, make_fold_(), budget_);
    array_ = {};
  }

  ProgramPointer program_;
  const Notation& notation_;
  std::function<Fold()> make_fold_;
  Budget& budget_;
  TwinFinder* twins_;
  std::variant<std::unique_ptr<ArraySearch<ArrayFolds>>...> array_;
  std::optional<PackedSearch<Fold>> packed_;
  std::optional<PrunedSearch> pruned_;
  Steps steps_for_whole_ = tuning::kBeforePruning;
};

template <typename Fold>
struct SearchFor {
  using Type = ProgramSearch<Fold, Fold>;
};

template <>
struct SearchFor<ValueFold> {
  using Type = ProgramSearch<ValueFold, MexFold<std::uint8_t>, MexFold<std::uint16_t>, ValueFold>;
};

template <>
struct SearchFor<LeadFold> {
  using Type = ProgramSearch<LeadFold, ScoreFold<std::uint32_t>, LeadFold>;
};

}  // namespace

std::shared_ptr<Searcher> make_program_searcher(ProgramPointer program,
                                                std::shared_ptr<const Notation> notation, Budget& budget) {
  return std::make_shared<Searcher>(
      [program = std::move(program), notation = std::move(notation), &budget](Goal goal) {
        const auto depth_first = [goal, &notation, &budget](const ProgramPointer& own, bool hashes) {
          return with_fold(goal, budget, [&](auto make_fold) -> std::unique_ptr<GoalSearch> {
            const auto make = [own, hashes, make_fold, &notation,
                               &budget](TwinFinder* twins) -> std::unique_ptr<TwinnedSearch> {
              return std::make_unique<typename SearchFor<decltype(make_fold())>::Type>(
                  own, *notation, make_fold, twins, hashes, budget);
            };
            return own->symmetries.empty() ? make(nullptr) : make_symmetric_search(own, make, budget);
          });
        };
        return make_rewriting_search(program, goal, depth_first, budget);
      });
}

}  // namespace nimber
