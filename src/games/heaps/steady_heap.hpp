// A game on one heap in which all large heaps have the same takes, with the same gains. What a heap has then
// follows from a window of smaller ones. So its score or its winners have a period, and so have its forms if
// they are finitely many.
#pragma once

#include "games/theory.hpp"
#include "heaps/window_table.hpp"
#include "model/tuples.hpp"

namespace nimber {

/// From the heap `from` on, play ends at a heap just as at the one `stride` above it, and it has those of
/// that one's takes that it has the tokens for. Each move lowers the heap.
struct Steadiness {
  /// Where the takes are huge, play meets few heaps, and a table of all would be far longer.
  static constexpr std::size_t kLongestTake = 1 << 16;

  std::size_t from = 0;
  std::size_t stride = 1;
};

/// The same rules, for heaps of any size.
class SteadyHeap final : public TupleRules {
 public:
  SteadyHeap(RulesPointer rules, Steadiness own_steadiness, Budget& budget);

  [[nodiscard]] Generator<Move> moves(StateView heap, Side side) const override;
  [[nodiscard]] std::string identity() const override { return rules_->identity(); }

  /// The score for the side to move. Without scores, 1 for a win, 0 for a draw and -1 for a loss.
  Word lead(const Integer& heap, Side side, bool misere);
  /// A period of both sides' leads, though perhaps not the least. It may take all of the budget.
  ProvedPeriod period(bool misere);

  void each_rest(std::size_t heap, Side side, absl::FunctionRef<void(std::size_t)> visit) const;
  [[nodiscard]] std::size_t longest_take() const { return longest_take_; }

  const Steadiness steadiness;

 private:
  struct Option {
    std::size_t take;
    Word gain;
  };
  struct Turn {
    std::vector<Option> options;
    /// In normal play, if there is no move.
    Word lead_at_end = 0;
  };

  [[nodiscard]] std::size_t sides() const { return traits.is_partizan ? 2 : 1; }
  [[nodiscard]] std::size_t number_of(Side side) const {
    return traits.is_partizan && side == Side::right ? 1 : 0;
  }
  [[nodiscard]] Turn listed_turn(std::size_t heap, Side side) const;
  /// Its options may take more than the heap has. `storage` is for a heap that is not yet steady.
  const Turn& turn_at(const Integer& heap, Side side, Turn& storage) const;
  WindowTable& table_for(bool misere);
  Word next_lead(std::size_t place, bool misere);

  RulesPointer rules_;
  Budget& budget_;
  Reservation memory_;
  /// This and the tables have each side in turn, heap by heap. These are the remainders by the stride.
  std::vector<Turn> turns_;
  std::size_t longest_take_ = 0;
  std::array<std::optional<WindowTable>, 2> leads_;
};

/// For a partizan game in normal play.
std::unique_ptr<FormTheory> make_window_forms(std::shared_ptr<SteadyHeap> heap, Forms& forms);

}  // namespace nimber
