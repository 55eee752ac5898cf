// Moore's Nim: take from up to K heaps. The mover loses exactly when each binary column of the heaps
// sums to a multiple of K + 1 (Moore, 1910).
#include <numeric>

#include "games/game.hpp"
#include "games/heaps/moore_moves.hpp"
#include "games/heaps/moore_values.hpp"
#include "planner/tuning.hpp"
#include "syntax/numbers.hpp"

namespace nimber {
namespace {

// A label holds pairs of a take and its heap's number.
constexpr Wording kFromOneHeap{translatable("take {0} from heap {1}")};
constexpr Wording kFromSeveral{translatable("take {0} from heap {1} and {...}")};

/// Reuses the move's storage, as a search makes millions.
void set_lowering(Move& move, StateView heaps, StateView after) {
  move.after.resize(1);
  move.after[0].assign(after.begin(), after.end());
  Label& label = move.label;
  label.numbers.resize(0);
  for (std::size_t i = 0; i < heaps.size(); ++i) {
    if (after[i] == heaps[i]) continue;
    label.numbers.push_back(heaps[i] - after[i]);
    label.numbers.emplace_back(i + 1);
  }
  label.wording = label.numbers.size() == 2 ? &kFromOneHeap : &kFromSeveral;
}

Move lowering_to(StateView heaps, StateView after) {
  Move move;
  set_lowering(move, heaps, after);
  return move;
}

/// The fixed order of moves: by the heaps that change, then by the takes.
std::pair<Numbers, Numbers> rank_of(const Move& move) {
  std::pair<Numbers, Numbers> rank;
  for (std::size_t i = 0; i < move.label.numbers.size(); ++i)
    (i % 2 == 0 ? rank.second : rank.first).push_back(move.label.numbers[i]);
  return rank;
}

/// K, or the number of heaps if that is less.
std::size_t reach_in(StateView heaps, const Integer& most_heaps) {
  return std::min(saturated_size(most_heaps), heaps.size());
}

class MooreRules final : public Ruleset {
 public:
  explicit MooreRules(Integer most_heaps) : most_heaps_(std::move(most_heaps)) {}

  [[nodiscard]] Generator<Move> moves(StateView heaps, Side /*side*/) const override {
    std::vector<std::size_t> chosen;
    Move move;
    for (std::size_t next = 0; next < heaps.size() || !chosen.empty(); ++next) {
      if (next == heaps.size() || chosen.size() == reach_in(heaps, most_heaps_)) {
        next = chosen.back();
        chosen.pop_back();
      } else if (heaps[next] > 0) {
        chosen.push_back(next);
        State after = copy_of(heaps);
        for (const std::size_t heap : chosen) --after[heap];
        for (bool more = true; more; more = take_more(heaps, chosen, after)) {
          set_lowering(move, heaps, after);
          co_yield std::move(move);  // NOLINT(bugprone-use-after-move): it is set anew
        }
      }
    }
  }

  void simplify(States& states) const override {
    for (State& heaps : states) std::ranges::sort(heaps);
  }

  [[nodiscard]] std::optional<Move> move_called(StateView heaps, Side /*side*/, const Label& label,
                                                Budget& /*budget*/) const override {
    if (label.numbers.size() / 2 > most_heaps_) return std::nullopt;
    State after = copy_of(heaps);
    for (std::size_t i = 0; i + 1 < label.numbers.size(); i += 2) {
      const std::size_t heap = saturated_size(label.numbers[i + 1] - 1);
      if (heap >= heaps.size() || label.numbers[i] < 1 || label.numbers[i] > after[heap]) return std::nullopt;
      after[heap] -= label.numbers[i];
    }
    Move move = lowering_to(heaps, after);
    return move.label == label ? std::optional(std::move(move)) : std::nullopt;
  }

 private:
  /// Steps to the next takes from the chosen heaps, with the last heap fastest.
  static bool take_more(StateView heaps, const std::vector<std::size_t>& chosen, State& after) {
    for (auto heap = chosen.rbegin(); heap != chosen.rend(); ++heap) {
      if (--after[*heap] >= 0) return true;
      after[*heap] = heaps[*heap] - 1;
    }
    return false;
  }

  Integer most_heaps_;
};

class MooreNotation final : public Notation {
 public:
  explicit MooreNotation(Integer most_heaps)
      : Notation({&kFromOneHeap, &kFromSeveral}), most_heaps_(std::move(most_heaps)) {}

  [[nodiscard]] std::string name(Detail detail) const override {
    return "moore:" + show(most_heaps_, detail);
  }

  [[nodiscard]] std::string describe(const Label& label, std::size_t /*index*/,
                                     Detail detail) const override {
    return join_items(
        label.numbers.size() / 2, translated_in("between clauses", " and "), detail, [&](std::size_t i) {
          const std::string take = show(label.numbers[2 * i], detail);
          const Integer& heap = label.numbers[2 * i + 1];
          return i == 0 ? tr("take {0} from heap {1}", take, heap) : tr("{0} from heap {1}", take, heap);
        });
  }

  [[nodiscard]] Board board(const StateList& states) const override {
    return {Board::Shape::heaps, states[0]};
  }

 private:
  Integer most_heaps_;
};

class MooreTheory final : public ValueTheory, public WinnerTheory {
 public:
  MooreTheory(const RulesPointer& rules, Integer most_heaps, Budget& budget)
      : ValueTheory(rules, budget),
        WinnerTheory(budget),
        most_heaps_(std::move(most_heaps)),
        few_heaps_(saturated_size(most_heaps_), budget),
        search_(make_general_searcher(rules, budget)) {}

  Integer value(StateView heaps) override {
    if (const auto known = value_by_formula(heaps)) return *known;
    return at_place(
        [&] { return tr("the value of {} needs a search", MooreNotation(most_heaps_).brief(heaps)); },
        [&] {
          const std::optional<std::uint32_t> known = few_heaps_.of(heaps);
          return known ? Word{*known} : search_->evaluate({Quantity::value}, heaps).code;
        });
  }

  void find_moves(StateView heaps, const Integer& target, MoveTally& tally) override {
    constexpr std::size_t kMostToSort = 5000;
    if (target != 0) return ValueTheory::find_moves(heaps, target, tally);
    if (mover_loses(heaps)) return;
    const std::optional<Integer> count = count_moore_wins(heaps, reach_in(heaps, most_heaps_), budget_);
    count ? tally.count(*count) : tally.give_up_counting();
    // The first moves in the fixed order are known only when all have been seen.
    const bool sees_all = count && *count <= kMostToSort &&
                          *count * heaps.size() * bit_length(std::ranges::max(heaps)) < 10'000'000;
    Generator<State> wins = moore_wins(heaps, reach_in(heaps, most_heaps_), budget_);
    if (sees_all && tally.wants_more()) {
      std::vector<Move> found;
      Reservation memory(budget_);
      for (const State& after : wins) {
        memory.add(2 * sizeof(Move) + 2 * heaps.size_bytes());
        found.push_back(lowering_to(heaps, after));
      }
      std::ranges::sort(found, {}, rank_of);
      for (Move& move : found) tally.list(std::move(move));
    }
    for (const State* after = nullptr; !sees_all && tally.wants_more() && (after = wins.next()) != nullptr;)
      tally.list(lowering_to(heaps, *after));
  }

  void explain(const StateList& states, const Notation& notation, Explanation& out) override {
    out.say("{} has value {}.", notation.brief(states[0]), value(states[0]));
  }

  [[nodiscard]] bool covers(const StateList& states, bool misere) const override {
    return !misere && states.size() == 1;
  }

  Winner winner(const StateList& states, bool /*misere*/) override {
    return first_if(!mover_loses(states[0]));
  }

  void add_moves(const StateList& states, bool /*misere*/, MoveTally& tally) override {
    find_moves(states[0], 0, tally);
  }

  [[nodiscard]] std::optional<Steps> steps_for_value(const StateList& states) const override {
    if (value_by_formula(states[0])) return kNoEnd;
    const auto is_small = [](const Integer& heap) { return heap < 200; };
    if (!std::ranges::all_of(states[0], is_small)) return std::nullopt;
    const bool is_too_much = MooreValues::cells_for(states[0]) > tuning::kMooreValue / 2;
    return budget_.has_room(64 << 20, 1) && !is_too_much ? tuning::kMooreValue : 0;
  }

  void explain(const StateList& states, bool /*misere*/, Explanation& out) override {
    const StateView heaps = states[0];
    out.say(
        "The mover loses exactly when each binary column sums to a multiple of {}. A move changes the\n"
        "highest column that it touches by less than that. Each column's remainder is below the line:",
        most_heaps_ + 1);
    out.binary_columns(heaps, std::min(saturated_size(most_heaps_), heaps.size() + 1) + 1);
  }

 private:
  using ValueTheory::budget_;

  [[nodiscard]] bool mover_loses(StateView heaps) const {
    const std::size_t modulus = reach_in(heaps, most_heaps_) + 1;
    // The heaps that are at least 2^bit.
    std::vector<const Integer*> tall;
    for (const Integer& heap : heaps) tall.push_back(&heap);
    for (std::size_t bit = 0; !tall.empty(); ++bit) {
      budget_.spend(tall.size());
      const std::size_t ones =
          std::ranges::count_if(tall, [&](const Integer* heap) { return test_bit(*heap, bit); });
      if (ones % modulus != 0) return false;
      std::erase_if(tall, [&](const Integer* heap) { return bit_length(*heap) <= bit + 1; });
    }
    return true;
  }

  /// With K = 1 the game is Nim; if one move can touch every heap, they act as one heap.
  [[nodiscard]] std::optional<Integer> value_by_formula(StateView heaps) const {
    if (most_heaps_ == 1) return xor_of(heaps);
    if (std::ssize(heaps) - std::ranges::count(heaps, 0) <= most_heaps_) {
      return std::accumulate(heaps.begin(), heaps.end(), Integer());
    }
    return mover_loses(heaps) ? std::optional<Integer>(0) : std::nullopt;
  }

  Integer most_heaps_;
  MooreValues few_heaps_;
  std::shared_ptr<Searcher> search_;
};

}  // namespace

extern Game make_moore(const GameArguments& arguments) {
  const Integer most_heaps = parse_number(arguments.parameter.value_or(""));
  if (most_heaps == 0)
    throw InputError(tr("a move must take from at least one heap, so K in moore:K starts at 1"));
  const auto rules = std::make_shared<MooreRules>(most_heaps);
  const auto theory = std::make_shared<MooreTheory>(rules, most_heaps, arguments.budget);
  return {.rules = rules,
          .notation = std::make_shared<MooreNotation>(most_heaps),
          .values = theory,
          .winners = theory,
          .rule_words = [most_heaps](StateView /*heaps*/) {
            return counted(most_heaps, "Take any number from {} heap.",
                           "Take any numbers from up to {} heaps.");
          }};
}

}  // namespace nimber
