// A `symmetry` line may be wrong, so it is tested on the positions that a search meets.
//
// The moves of a position and its twin *match* if they have the same gains and lead to the same stand-ins. If
// that also holds for all that they lead to, the two are equal in any kind of play, with cycles too.
#pragma once

#include <absl/functional/function_ref.h>

#include <array>
#include <functional>
#include <optional>

#include "language/search/symmetries.hpp"
#include "planner/tuning.hpp"
#include "search/state_index.hpp"

namespace nimber {

class SymmetryTest {
 public:
  SymmetryTest(const ProgramPointer& program, Budget& budget)
      : budget_(budget), interpreter_(program, budget, Listing::for_search), symmetries_(program, budget) {}

  /// Counts a position that the search meets, and says whether to test it. The first ones of each size are
  /// all due, and later ones ever more seldom.
  bool is_due(WordRow position) { return --sample_for(position).wait < 0; }
  /// Compares a position with its twin. Empty if the moves are too many to list, or have an error.
  /// `on_twinned` gets each position after a move that has a twin in turn.
  std::optional<bool> moves_match(
      WordRow position, absl::FunctionRef<void(WordRow)> on_twinned = [](WordRow /*next*/) {});

  Words twin_of(WordRow position);
  /// These throw a RuleError that shows the position and its twin.
  [[noreturn]] void refuse_unequal(WordRow position);
  [[noreturn]] void refuse_unmatched(WordRow position);

 private:
  struct Sample {
    std::int64_t wait = 0;
    std::int64_t seen = 0;
  };

  Sample& sample_for(WordRow position);

  Budget& budget_;
  Interpreter interpreter_;
  Symmetries symmetries_;
  /// By the bits of a position's length, plus those of its largest number.
  std::array<Sample, 128> samples_{};
};

/// For work that cannot start again, such as a graph or a store of forms. While the game is small, it gives a
/// twin only once all moves from there on are known to match, and gives up the symmetry if some do not.
/// Beyond that it tests samples, and refuses the rules if one fails.
class MatchedTwins final : public TwinFinder {
 public:
  using Doubt = std::function<void(WordRow position, SymmetryTest&)>;

  /// `on_doubt` hears of a position whose moves do not match, and may refuse the rules for it.
  MatchedTwins(const ProgramPointer& program, Doubt on_doubt, Budget& budget)
      : budget_(budget),
        on_doubt_(std::move(on_doubt)),
        symmetries_(program, budget),
        test_(program, budget),
        met_(budget) {}

  WordRow twin_of(WordRow position) override;

 private:
  enum class Stage : std::uint8_t { proving, sampling, given_up };

  void prove(WordRow position);

  Budget& budget_;
  Doubt on_doubt_;
  Symmetries symmetries_;
  SymmetryTest test_;
  Stage stage_ = Stage::proving;
  std::uint64_t steps_spent_ = 0;
  /// Positions that have twins. The moves of the first `matched_` match, and the first `proved_` are proved.
  StateIndex<Word> met_;
  StateId matched_ = 0;
  StateId proved_ = 0;
};

/// Null for a program without symmetries.
inline std::unique_ptr<MatchedTwins> make_matched_twins(const ProgramPointer& program, Budget& budget,
                                                        MatchedTwins::Doubt on_doubt = nullptr) {
  return program->symmetries.empty() ? nullptr
                                     : std::make_unique<MatchedTwins>(program, std::move(on_doubt), budget);
}

}  // namespace nimber
