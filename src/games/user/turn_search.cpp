// The search ends at the first winning move, so their order decides its time. Moves to solved positions go
// first. The others go by how often the same change has won before: Schaeffer's history heuristic.
#include "games/user/turn_search.hpp"

#include "language/rewrite/rewrite.hpp"
#include "language/run/move_list.hpp"
#include "language/search/program_space.hpp"
#include "search/search.hpp"

namespace nimber {
namespace {

using TurnStore = PackedStore<WinFold::Entry>;

bool mover_loses(WinFold::Entry entry) {
  return static_cast<Winner>(WinFold::code_of(entry)) == Winner::second;
}

/// How well each change to a position has done. Changes that share a slot only spoil the order.
class History {
 public:
  using Slot = std::uint16_t;

  static Slot slot_of(WordRow before, WordRow after, Word side) {
    constexpr std::uint64_t kMixer = 0x9e3779b97f4a7c15;
    std::uint64_t hash = side + 1;
    for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
      if (before[i] != after[i]) hash = ((hash * kMixer + i) * kMixer) + after[i] - before[i];
    }
    return static_cast<Slot>(hash * kMixer >> (64 - kBits));
  }

  /// The share of its tries that won, in 65536ths.
  [[nodiscard]] Word merit(Slot slot) const {
    return ((records_[slot].wins + 1) << 16) / (records_[slot].tries + 2);
  }

  void note(Slot slot, bool has_won) {
    ++records_[slot].tries;
    records_[slot].wins += has_won ? 1 : 0;
  }

 private:
  static constexpr int kBits = 12;

  struct Record {
    Word wins;
    Word tries;
  };

  std::array<Record, 1 << kBits> records_{};
};

/// A state is a position, and then the side to move.
class TurnSpace {
 public:
  using Number = Word;

  TurnSpace(ProgramPointer program, std::shared_ptr<TwinFinder> twins, Budget& budget)
      : program_(std::move(program)), twins_(std::move(twins)), budget_(budget), tries_(budget) {
    lister_.emplace(program_, budget, Listing::moves);
  }

  template <typename Pass>
  bool list_moves(WordRow state, Pass& pass) {
    if (++listed_ == kBeforeRewriting) rewrite();
    learn(pass.store());
    Sorter<Pass> sorter(*this, state, pass);
    const bool ends_in_win = lister_->list_moves(sorter.position, sorter, static_cast<Side>(sorter.side));
    sorter.hand_on();
    return ends_in_win;
  }

  [[nodiscard]] std::string describe(WordSpan state) const {
    return describe_position(*program_, state.first(state.size() - 1));
  }

 private:
  static constexpr std::size_t kBeforeRewriting = 256;
  static constexpr std::size_t kMostSorted = 256;
  static constexpr std::size_t kMostNoted = 8;

  struct Option {
    Word rank;
    StateId id;
    History::Slot slot;
  };

  /// An option that a state on the path waits for. The top one is the first to be solved.
  struct Try {
    StateId state;
    StateId option;
    History::Slot slot;
  };

  /// Holds back the moves to unsolved positions.
  template <typename Pass>
  struct Sorter final : MoveSink {
    Sorter(TurnSpace& own_space, WordRow state, Pass& own_pass)
        : space(own_space),
          pass(own_pass),
          own_id(pass.store().id_of(state)),
          position(state.data(), state.size() - 1),
          side(state[state.size() - 1]) {
      space.options_.clear();
    }

    bool move(WordRow after, Word /*gain*/) override {
      const WordRow twin = space.twins_ ? stand_in(*space.twins_, after) : after;
      space.next_.assign(twin.begin(), twin.end());
      space.next_.push_back(1 - side);
      const StateId id = pass.store().id_of(space.next_);
      const History::Slot slot = History::slot_of(position, after, side);
      if (is_handed_on || pass.store()[id] >= kLeastResult) return goes_on = pass.move_to(id, 0);
      space.options_.push_back(
          {space.history_.merit(slot) * Word{kMostSorted} - std::ssize(space.options_), id, slot});
      return space.options_.size() < kMostSorted || hand_on();
    }
    bool split(const WordStates& states) override { return move(states[0], 0); }

    bool hand_on() {
      if (std::exchange(is_handed_on, true) || !goes_on) return goes_on;
      std::vector<Option>& options = space.options_;
      std::ranges::sort(options, std::greater(), &Option::rank);
      for (std::size_t i = std::min(options.size(), kMostNoted); i-- > 0;)
        space.tries_.push({own_id, options[i].id, options[i].slot});
      return std::ranges::all_of(options, [&](const Option& option) { return pass.move_to(option.id, 0); });
    }

    TurnSpace& space;
    Pass& pass;
    StateId own_id;
    WordRow position;
    Word side;
    bool goes_on = true;
    bool is_handed_on = false;
  };

  /// Takes off the tries that have come to an end.
  void learn(TurnStore& store) {
    for (; !tries_.empty(); tries_.pop()) {
      const auto [state, option, slot] = tries_.top();
      if (store[option] >= kLeastResult) {
        history_.note(slot, mover_loses(store[option]));
      } else if (store[state] == kOnPath) {
        break;
      }
    }
  }

  void rewrite() {
    ProgramPointer faster;
    budget_.without_counting([&] { faster = rewritten(*program_, budget_, {}, true); });
    lister_.emplace(std::move(faster), budget_, Listing::moves);
  }

  ProgramPointer program_;
  std::shared_ptr<TwinFinder> twins_;
  Budget& budget_;
  std::optional<MoveLister> lister_;
  std::size_t listed_ = 0;
  History history_;
  Stack<Try> tries_;
  std::vector<Option> options_;
  Words next_;
};

class TurnSearch final : public FormTheory {
 public:
  TurnSearch(ProgramPointer program, std::shared_ptr<TwinFinder> twins, Forms& forms)
      : FormTheory(forms),
        space_(std::move(program), std::move(twins), forms.budget()),
        search_(space_, WinFold(false, true), forms.budget()) {}

  std::optional<bool> wins_first(Side side, StateView state, Form beside) override {
    if (beside != Form::zero) return std::nullopt;
    auto words = words_of(state);
    words.push_back(static_cast<Word>(side));
    return static_cast<Winner>(search_.evaluate(words)) == Winner::first;
  }

 private:
  TurnSpace space_;
  HashSearch<TurnSpace, WinFold, TurnStore> search_;
};

}  // namespace

std::unique_ptr<FormTheory> make_turn_search(ProgramPointer program, std::shared_ptr<TwinFinder> twins,
                                             Forms& forms) {
  return std::make_unique<TurnSearch>(std::move(program), std::move(twins), forms);
}

}  // namespace nimber
