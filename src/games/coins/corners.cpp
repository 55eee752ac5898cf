// Turning Corners. A state is the x and y of each head, in ascending order of the pairs.
// A head's value is the nim product of its x and y: the rule of the game is the definition of that.
#include "games/coins/coins.hpp"
#include "values/nim_product.hpp"

namespace nimber {
namespace {

constexpr Wording kTurnCorners{translatable("turn the corners from ({}, {}) to ({}, {})")};

using Point = std::array<Integer, 2>;

std::vector<Point> points_in(NumberSpan numbers) {
  std::vector<Point> points;
  for (std::size_t i = 0; i < numbers.size(); i += 2) points.push_back({numbers[i], numbers[i + 1]});
  return points;
}

State state_with(std::span<const Point> heads) {
  State state;
  for (const Point& head : heads) state.insert(state.end(), head.begin(), head.end());
  return state;
}

Move turning_corners(std::span<const Point> heads, const Point& near, const Point& far) {
  std::vector<Point> after;
  std::ranges::set_symmetric_difference(heads,
                                        std::array{near, Point{near[0], far[1]}, Point{far[0], near[1]}, far},
                                        std::back_inserter(after));
  return {Label(kTurnCorners, near[0], near[1], far[0], far[1]), state_with(after)};
}

class CornersRules final : public Ruleset {
 public:
  [[nodiscard]] Generator<Move> moves(StateView state, Side /*side*/) const override {
    const std::vector<Point> heads = points_in(state);
    for (const Point& head : heads) {
      for (Point near; head[1] > 0 && near[0] < head[0]; ++near[0]) {
        for (near[1] = 0; near[1] < head[1]; ++near[1]) co_yield turning_corners(heads, near, head);
      }
    }
  }

  [[nodiscard]] std::optional<Move> move_called(StateView state, Side /*side*/, const Label& label,
                                                Budget& /*budget*/) const override {
    const std::vector<Point> heads = points_in(state);
    const auto [near_x, far_x] = std::minmax(label.numbers[0], label.numbers[2]);
    const auto [near_y, far_y] = std::minmax(label.numbers[1], label.numbers[3]);
    if (near_x < 0 || near_y < 0 || near_x == far_x || near_y == far_y ||
        !std::ranges::binary_search(heads, Point{far_x, far_y}))
      return std::nullopt;
    return turning_corners(heads, {near_x, near_y}, {far_x, far_y});
  }
};

class CornersNotation final : public Notation {
 public:
  CornersNotation() : Notation({&kTurnCorners}, {.coordinates = {"x", "y"}, .has_all_states = false}) {}

  [[nodiscard]] std::string name(Detail /*detail*/) const override { return "corners"; }

  [[nodiscard]] StateList read(const Operands& typed) const override {
    const Numbers numbers = expect_numbers(typed);
    if (numbers.size() % 2 == 1) expect_count(numbers, numbers.size() + 1, tr("an x and a y for each head"));
    typed.lists.keep(3 * numbers.size() * sizeof(Integer));
    std::vector<Point> heads = points_in(numbers);
    std::ranges::sort(heads);
    if (const auto twice = std::ranges::adjacent_find(heads); twice != heads.end())
      refuse_second_head("(" + join(*twice, ", ") + ")");
    return StateList::of_one(state_with(heads));
  }

  /// With x down and y across, as the rows and columns of other boards.
  [[nodiscard]] Board board(const StateList& states) const override {
    const std::vector<Point> heads = points_in(states[0]);
    Board drawn;
    if (heads.empty()) return drawn;
    const Integer columns = std::ranges::max(heads, {}, [](const Point& head) { return head[1]; })[1] + 1;
    drawn.add({.pieces = Grid::Pieces::coins, .first = 0}, saturated_size(heads.back()[0] + 1),
              saturated_size(columns), [&](std::size_t x, std::size_t y) {
                return std::ranges::binary_search(heads, Point{x, y}) ? "H" : "t";
              });
    return drawn;
  }
};

/// The four corners have the value (x + x')(y + y'), in nim arithmetic.
class CornersValues final : public ValueTheory {
 public:
  using ValueTheory::ValueTheory;

  Integer value(StateView state) override {
    Integer total;
    for (std::size_t i = 0; i < state.size(); i += 2) {
      budget_.spend(16);
      total ^= nim_product(state[i], state[i + 1]);
    }
    return total;
  }

  void find_moves(StateView state, const Integer& target, MoveTally& tally) override {
    constexpr std::size_t kMostSidesTried = 1 << 18;
    const Integer change = value(state) ^ target;
    if (change == 0) return;
    const std::vector<Point> heads = points_in(state);
    Integer sides;
    for (const Point& head : heads) sides += std::min(head[0], head[1]);
    if (sides > kMostSidesTried) tally.give_up_counting();
    for (const Point& head : heads) {
      if (sides > kMostSidesTried && !tally.wants_more()) return;
      for (const Point& near :
           sides > kMostSidesTried ? one_near_corner(head, change) : near_corners(head, change))
        tally.add([&] { return turning_corners(heads, near, head); });
    }
  }

  void explain(const StateList& states, const Notation& /*notation*/, Explanation& out) override {
    out.line("{}", translated(kHeadsAddUp));
    out.say("A head's value is the nim product of its x and y.");
    out.rows(states[0].size() / 2, [&](std::size_t i) {
      const StateView head = states[0].subspan(2 * i, 2);
      out.say("  the head at ({}, {}) has value {}", head[0], head[1], value(head));
    });
  }

 private:
  /// All near corners that change the value by `change`. Each length of the short side fixes the long one.
  std::vector<Point> near_corners(const Point& head, const Integer& change) {
    const std::size_t short_side = head[0] <= head[1] ? 0 : 1;
    const std::size_t long_side = 1 - short_side;
    std::vector<Point> found;
    for (Point near; near[short_side] < head[short_side]; ++near[short_side]) {
      budget_.spend(64);
      near[long_side] =
          head[long_side] ^ nim_product(change, nim_inverse(head[short_side] ^ near[short_side]));
      if (near[long_side] < head[long_side]) found.push_back(near);
    }
    std::ranges::sort(found);
    return found;
  }

  /// One such corner, found directly; none unless the change lowers the head's value.
  std::vector<Point> one_near_corner(const Point& head, const Integer& change) {
    if (!test_bit(value(head), bit_length(change) - 1)) return {};
    const auto [a, b] = lowering_factors(head[0], head[1], change);
    return {{head[0] ^ a, head[1] ^ b}};
  }
};

}  // namespace

extern Game make_corners(const GameArguments& arguments) {
  const auto rules = std::make_shared<CornersRules>();
  return {.rules = rules,
          .notation = std::make_shared<CornersNotation>(),
          .values = std::make_shared<CornersValues>(rules, arguments.budget)};
}

}  // namespace nimber
