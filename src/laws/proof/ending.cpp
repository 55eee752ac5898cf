// Measures are found one at a time. A candidate must rise on none of the moves that are left, and fall on
// some, which are then set aside. A move on which one candidate rises is kept, to reject others cheaply.
#include "laws/proof/ending.hpp"

#include <numeric>

#include "laws/fitters.hpp"

namespace nimber::automata {
namespace {

Linear axis_of(std::size_t axis, bool is_after) { return Linear::of(Layout::track(axis, is_after)); }

Linear weighted_sum(const Measure& measure, bool is_after) {
  Linear sum = measure.constant;
  for (std::size_t axis = 0; axis < measure.weights.size(); ++axis)
    sum = sum + axis_of(axis, is_after) * measure.weights[axis];
  return sum;
}

Claim at_least_so_many(std::size_t count, std::span<const Claim> claims) {
  std::vector<Claim> at_least(count + 1, Claim::truth(false));
  at_least[0] = Claim::truth(true);
  for (const Claim& claim : claims) {
    for (std::size_t i = count; i > 0; --i) at_least[i] = at_least[i] | (at_least[i - 1] & claim);
  }
  return at_least[count];
}

/// The point before a move or after it. A move has the two points' numbers in turn.
Numbers end_of(NumberSpan move, bool is_after) {
  Numbers point;
  for (std::size_t i = is_after ? 1 : 0; i < move.size(); i += 2) point.push_back(move[i]);
  return point;
}

Integer measure_at(const Measure& measure, Numbers point) {
  if (!measure.weights.empty())
    return std::inner_product(point.begin(), point.end(), measure.weights.begin(), Integer());
  std::ranges::sort(point, std::greater{});
  return point[measure.rank];
}

/// The plainest first.
Measures candidates(std::size_t axes) {
  constexpr std::size_t kMostWeighted = 4000;
  Measures all{{std::vector(axes, 1)}};
  const auto add_weighted = [&](int total, bool has_signs) {
    std::vector<int> weights(axes);
    const auto fill = [&](const auto& self, std::size_t axis, int left) -> void {
      if (axis == axes)
        return left == 0 && has_signs == (std::ranges::min(weights) < 0) ? all.push_back({weights}) : void();
      for (int weight = left; weight >= (has_signs ? -left : 0) && all.size() < kMostWeighted; --weight) {
        weights[axis] = weight;
        self(self, axis + 1, left - std::abs(weight));
      }
    };
    fill(fill, 0, total);
  };
  for (int total = 1; total <= (axes == 1 ? 1 : 24); ++total) {
    add_weighted(total, false);
    for (std::size_t rank = 0; total == 2 && rank < axes; ++rank) all.push_back({.rank = rank});
    add_weighted(total, true);
  }
  return all;
}

class EndingProof {
 public:
  explicit EndingProof(RuleAutomata& rules)
      : rules_(rules), layout_(rules.layout), moves_left_(rules.moves) {}

  Measures measures() {
    Measures found;
    Measures open = candidates(layout_.axes());
    refuse_standing_still();
    while (true) {
      std::erase_if(moves_left_, [](const Automaton& moves) { return moves.is_empty(); });
      if (moves_left_.empty()) return found;
      counterexamples_.clear();
      // One plain measure that falls with every move is the easiest to read.
      const auto plain_end = open.begin() + std::ssize(layout_.axis_names) + 1;
      auto next = std::find_if(open.begin(), plain_end, [&](Measure& plain) {
        return makes_progress(plain) && !move_that(plain.changes(0, layout_));
      });
      if (next == plain_end)
        next = std::ranges::find_if(open, [&](Measure& candidate) { return makes_progress(candidate); });
      if (next == open.end()) {
        const Numbers move = rules_.member_of(moves_left_[0]).value();
        throw Unprovable(
            tr("play may never end: no measure was found that falls with every move, such as that from {}",
               start_of(move)));
      }
      found.push_back(*next);
      const Automaton keeps = rules_.of(next->changes(0, layout_));
      for (Automaton& moves : moves_left_) moves = Arithmetic::both(moves, keeps);
    }
  }

 private:
  [[nodiscard]] std::string start_of(NumberSpan move) const {
    return point_in_words(layout_, end_of(move, false));
  }

  void refuse_standing_still() {
    std::vector<Claim> stays;
    for (std::size_t axis = 0; axis < layout_.axes(); ++axis)
      stays.push_back(equal(axis_of(axis, false), axis_of(axis, true)));
    if (const std::optional<Numbers> move = move_that(all_of(stays)))
      throw Unprovable(tr("play may never end, since a move leads from {} to itself", start_of(*move)));
  }

  std::optional<Numbers> move_that(const Claim& claim) {
    for (const Automaton& moves : moves_left_) {
      if (std::optional<Numbers> move = rules_.member_of(Arithmetic::both(moves, rules_.of(claim))))
        return move;
    }
    return std::nullopt;
  }

  bool makes_progress(Measure& measure) {
    rules_.budget.spend(64 * (counterexamples_.size() + 1));
    const auto raises = [&](const Numbers& move) {
      return measure_at(measure, end_of(move, true)) > measure_at(measure, end_of(move, false));
    };
    if (std::ranges::any_of(counterexamples_, raises)) return false;
    measure.constant = 0;
    if (std::optional<Numbers> move = move_that(measure.changes(1, layout_))) {
      counterexamples_.push_back(std::move(*move));
      return false;
    }
    return move_that(measure.changes(-1, layout_)) && make_natural(measure);
  }

  /// Sets a constant that keeps the measure from being negative before a move. False if none does.
  bool make_natural(Measure& measure) {
    if (measure.weights.empty() || std::ranges::min(measure.weights) >= 0) return true;
    const Track depth = layout_.first_spare_track();
    const Automaton is_depth = rules_.of(equal(weighted_sum(measure, false) + Linear::of(depth), 0));
    Integer deepest;
    for (const Automaton& moves : moves_left_) {
      const Automaton below_zero = Arithmetic::both(moves.projected(layout_.tracks(true)), is_depth);
      const std::optional<Integer> own = below_zero.is_empty() ? 0 : rules_.largest(below_zero, depth);
      if (!own) return false;
      deepest = std::max(deepest, *own);
    }
    measure.constant = deepest;
    return true;
  }

  RuleAutomata& rules_;
  const Layout& layout_;
  std::vector<Automaton> moves_left_;
  /// Moves among those left on which earlier candidates rose.
  std::vector<Numbers> counterexamples_;
};

}  // namespace

Claim Measure::is(const Linear& sum, const Layout& layout, bool is_after) const {
  if (!weights.empty()) return equal(sum, weighted_sum(*this, is_after));
  std::vector<Claim> as_large;
  std::vector<Claim> larger;
  for (std::size_t axis = 0; axis < layout.axes(); ++axis) {
    as_large.push_back(at_most(sum, axis_of(axis, is_after)));
    larger.push_back(below(sum, axis_of(axis, is_after)));
  }
  return at_least_so_many(rank + 1, as_large) & !at_least_so_many(rank + 1, larger);
}

Claim Measure::changes(int sign, const Layout& layout) const {
  const auto compared = [&](const Linear& first, const Linear& second) {
    return sign == 0 ? equal(first, second) : sign < 0 ? below(second, first) : below(first, second);
  };
  if (!weights.empty()) return compared(weighted_sum(*this, false), weighted_sum(*this, true));
  const Track first = layout.first_spare_track();
  return exists({first, first + 1}, is(Linear::of(first), layout, false) &
                                        is(Linear::of(first + 1), layout, true) &
                                        compared(Linear::of(first), Linear::of(first + 1)));
}

std::string Measure::text(const Layout& layout) const {
  const std::string all = fmt::format("{}", fmt::join(layout.axis_names, ", "));
  if (weights.empty())
    return rank == 0 ? fmt::format("max({})", all) : fmt::format("sorted([{}])[-{}]", all, rank + 1);
  std::vector<Addend> addends{{constant == 0 ? 0 : 1, Formula::name(constant.to_string())}};
  for (std::size_t axis = 0; axis < weights.size(); ++axis)
    addends.emplace_back(weights[axis], Formula::name(layout.axis_names[axis]));
  std::ranges::stable_partition(addends, [](const Addend& addend) { return addend.first > 0; });
  return linear_sum(addends).text();
}

Measures prove_ending(RuleAutomata& rules) { return EndingProof(rules).measures(); }

/// Takes a point with the least measures. No move lowers a negative measure, so there any point will do.
Numbers last_in_play(Automaton points, const Measures& measures, RuleAutomata& rules) {
  const Layout& layout = rules.layout;
  const Track size = layout.first_spare_track();
  for (const Measure& measure : measures) {
    const Automaton sized = Arithmetic::both(points, rules.of(measure.is(Linear::of(size), layout, false)));
    const Automaton negative = rules.difference(points, sized.projected({size}));
    if (!negative.is_empty()) return rules.member_of(negative).value();
    const Integer least = rules.member_of(sized.projected(layout.tracks())).value()[0];
    points = Arithmetic::both(sized, rules.of(equal(Linear::of(size), least))).projected({size});
  }
  return rules.member_of(points).value();
}

}  // namespace nimber::automata
