#include "language/search/program_search.hpp"

#include "language/move_list.hpp"
#include "language/search/array_search.hpp"
#include "search/packed_store.hpp"

namespace nimber {
namespace {

/// A fold's type as C++ spells it, and the fold with smaller entries that an array tries first.
template <typename Fold>
struct FoldTraits {
  static constexpr std::string_view kName = std::is_same_v<Fold, WinFold> ? "WinFold" : "LengthFold";
  static constexpr bool kHasNarrow = false;
  using Narrow = Fold;
};

template <>
struct FoldTraits<ValueFold> {
  static constexpr std::string_view kName = "MexFold<std::uint32_t>";
  static constexpr std::string_view kNarrowName = "MexFold<std::uint8_t>";
  static constexpr bool kHasNarrow = true;
  using Narrow = MexFold<std::uint8_t>;
  static Narrow narrow(Meter& meter) { return Narrow(meter); }
};

template <>
struct FoldTraits<LeadFold> {
  static constexpr std::string_view kName = "ScoreFold<std::uint64_t>";
  static constexpr std::string_view kNarrowName = "ScoreFold<std::uint32_t>";
  static constexpr bool kHasNarrow = true;
  using Narrow = ScoreFold<std::uint32_t>;
  static Narrow narrow(Meter& /*meter*/) { return {}; }
};

template <typename Fold>
struct PackedSearch {
  PackedSearch(const ProgramPointer& program, Symmetries* symmetries, Fold fold, Budget& budget)
      : space(program, symmetries, budget), search(space, std::move(fold), budget) {}

  Word evaluate(WordRow position) { return search.evaluate(space.stand_in(position)); }

  ProgramSpace space;
  HashSearch<ProgramSpace, Fold, PackedStore<typename Fold::Entry>> search;
};

/// It has one of three searches at a time, and goes on to the next when that one cannot hold the game.
template <typename Fold>
class ProgramSearch final : public GoalSearch {
 public:
  ProgramSearch(ProgramPointer program, const Notation& notation, std::function<Fold()> make_fold, Budget& budget)
      : program_(std::move(program)), notation_(notation), make_fold_(std::move(make_fold)), budget_(budget), symmetries_(make_symmetries(program_, budget)) {
    if (!program_->is_all_numbers() || program_->arity() > kMostArraySides) {
      use_hashing();
    } else if constexpr (Traits::kHasNarrow) {
      narrow_.emplace(program_, symmetries_.get(), Traits::narrow(budget), Traits::kNarrowName, budget);
    } else {
      wide_.emplace(program_, symmetries_.get(), make_fold_(), Traits::kName, budget);
    }
  }

  Word evaluate(StateView state) override {
    const auto position = words_of(state);
    try {
      const Word code = evaluate_words(position);
      if (symmetries_) check_symmetries();
      return code;
    } catch (const LimitError& error) {
      throw LimitError(fmt::format("the search from {} is too large, or the game grows without end: {}",
                                   notation_.brief(state), error.what()));
    }
  }

  std::optional<Word> known(StateView state) override {
    const auto position = words_of(state);
    if (packed_) return packed_->search.known(packed_->space.stand_in(position));
    return narrow_ ? narrow_->known(position) : wide_->known(position);
  }

  void prepare(std::int64_t last) override {
    const Words corner(program_->arity(), last);
    if (last > 0 && narrow_) narrow_->reach(corner);
    if (last > 0 && wide_) wide_->reach(corner);
  }

  [[nodiscard]] std::uint64_t states_solved() const override {
    return packed_ ? packed_->search.states_solved() : narrow_ ? narrow_->states_solved() : wide_->states_solved();
  }

 private:
  using Traits = FoldTraits<Fold>;

  Word evaluate_words(WordRow position) {
    while (!packed_) {
      try {
        if (const std::optional<Word> code = narrow_ ? narrow_->evaluate(position) : wide_->evaluate(position)) return *code;
        use_hashing();
      } catch (const Stop /*narrow_entry*/) {
        widen();
      }
    }
    return packed_->evaluate(position);
  }

  void widen() {
    if constexpr (Traits::kHasNarrow) {
      wide_.emplace(program_, symmetries_.get(), make_fold_(), Traits::kName, budget_);
      if (!wide_->take_over(*narrow_)) use_hashing();
      narrow_.reset();
    }
  }

  void use_hashing() {
    packed_.emplace(program_, symmetries_.get(), make_fold_(), budget_);
    narrow_.reset();
    wide_.reset();
  }

  /// A symmetry is the user's word. For a moment, a search without any holds it to that.
  void check_symmetries() {
    auto& samples = symmetries_->samples;
    if (samples.empty() || steps_to_check_ <= 0) return samples.clear();
    PackedSearch<Fold> plain(program_, nullptr, make_fold_(), budget_);
    const std::uint64_t start = budget_.steps();
    const auto compare = [&] {
      // The later ones are mostly the smaller.
      for (; !samples.empty(); samples.pop_back()) {
        const auto& [position, twin] = samples.back();
        if (plain.evaluate(position) == plain.evaluate(twin)) continue;
        program_->source.fail(program_->symmetries[0].offset,
                              fmt::format("by symmetry ({}) would be ({}), but the two are not equal in play",
                                          describe_position(*program_, position), describe_position(*program_, twin)));
      }
    };
    try {
      limit_met_by([&] { budget_.finishes_within(static_cast<std::uint64_t>(steps_to_check_), compare); });
    } catch (const CycleError&) {
      steps_to_check_ = 0;
    }
    steps_to_check_ -= static_cast<std::int64_t>(budget_.steps() - start);
  }

  ProgramPointer program_;
  const Notation& notation_;
  std::function<Fold()> make_fold_;
  Budget& budget_;
  std::unique_ptr<Symmetries> symmetries_;
  std::int64_t steps_to_check_ = 1'000'000;
  std::optional<ArraySearch<typename Traits::Narrow>> narrow_;
  std::optional<ArraySearch<Fold>> wide_;
  std::optional<PackedSearch<Fold>> packed_;
};

}  // namespace

std::shared_ptr<Searcher> make_program_searcher(ProgramPointer program, std::shared_ptr<const Notation> notation, Budget& budget) {
  return std::make_shared<Searcher>([program = std::move(program), notation = std::move(notation), &budget](Goal goal) {
    return with_fold(goal, budget, [&](auto make_fold) -> std::unique_ptr<GoalSearch> {
      return std::make_unique<ProgramSearch<decltype(make_fold())>>(program, *notation, make_fold, budget);
    });
  });
}

}  // namespace nimber
