// Losing cells that lie along rays: Beatty pairs on them, or a wedge between them.
#include "laws/fitters.hpp"
#include "laws/formula_parts.hpp"

namespace nimber {
namespace {

/// (floor(k x) + shift, floor(k x) + shift + step * k), where x makes the two sides share out all numbers.
struct BeattyPairs {
  [[nodiscard]] Integer smaller(const Integer& k) const {
    return (k * (2 - step) + isqrt(k * k * (step * step + 4))) / 2 + shift;
  }

  [[nodiscard]] bool contains(const Integer& a, const Integer& b) const {
    const Integer difference = magnitude(a - b);
    return difference % step == 0 && std::min(a, b) == smaller(difference / step);
  }

  /// The pairs, either way round, that may share a coordinate or nearly the difference with the position.
  [[nodiscard]] std::vector<Numbers> near(NumberSpan at) const {
    Numbers indices{magnitude(at[0] - at[1]) / step};
    for (const Integer& heap : at) {
      const Integer root = isqrt(heap * heap * (step * step + 4));
      indices.push_back((root + (step - 2) * heap) / (2 * step));
      indices.push_back(heap - indices.back());
    }
    std::vector<Numbers> pairs;
    for (const Integer& index : indices) {
      for (Integer k = std::max<Integer>(index - 4, 0); k <= index + 4; ++k) {
        const Integer low = smaller(k);
        pairs.insert(pairs.end(), {{low, low + step * k}, {low + step * k, low}});
      }
    }
    return pairs;
  }

  std::int64_t step;
  std::int64_t shift;
};

/// Cells with both coordinates below this may be exceptions, as they are in misere play.
constexpr std::size_t kCorner = 4;

Law beatty_law(const std::vector<std::string>& names, BeattyPairs pairs,
               const std::vector<std::array<std::int64_t, 2>>& exceptions) {
  const auto [step, shift] = pairs;
  const Formula a = Formula::name(names[0]);
  const Formula b = Formula::name(names[1]);
  const Formula difference = Formula::of("abs({} - {})", a, b);
  const Formula k = Formula::of(step == 1 ? "{}" : "{} / {}", difference, step);
  // For an even step, x = sqrt(h^2 + 1) + 1 - h, where h is half of it.
  const std::int64_t half = step % 2 == 0 ? 2 : 1;
  const std::int64_t square = (step * step + 4) / (half * half);
  const auto halved = [&](const Formula& root, const Formula& unit) {
    return Formula::of(half == 2 ? "{}" : "{} / 2", linear_sum({{1, root}, {(2 - pairs.step) / half, unit}}));
  };
  const Formula smaller =
      linear_sum({{1, halved(Formula::of("isqrt({} * {}**2)", square, k), k)}, {shift, {}}});
  const Formula usual =
      Formula::of(step == 1 ? "min({0}, {1}) == {2}" : "{3} % {4} == 0 and min({0}, {1}) == {2}", a, b,
                  smaller, difference, step);
  const std::string places = join_items(exceptions.size(), ", ", Detail::full, [&](std::size_t i) {
    return fmt::format("({})", fmt::join(exceptions[i], ", "));
  });
  return {.kind = "beatty",
          .subject = Quantity::winner,
          .text = tr("The losing positions are the Beatty pairs ({0}, {0} + {1}), where x = {2}{3}.",
                     linear_sum({{1, Formula::parse("floor(k*x)")}, {shift, {}}}).text(),
                     linear_sum({{step, Formula::name("k")}}).text(),
                     halved(Formula::of("sqrt({})", square), {}).text(),
                     places.empty() ? "" : tr(", except that the winner differs at {}", places)),
          .formula = with_winner_flipped(
              a, b, usual, exceptions, [&](std::int64_t x, std::int64_t y) { return pairs.contains(x, y); }),
          .facts = {{"step", step}},
          .preimages = [pairs](const Integer& /*cell*/, NumberSpan at) { return pairs.near(at); }};
}

/// The wedge p x^2 <= q x y + r y^2, or p x <= q y + r, or what is outside it.
struct Wedge {
  /// Agrees with `formula`, but is quick enough for the thousands of wedges that are tried.
  [[nodiscard]] std::int64_t cell(std::int64_t a, std::int64_t b) const {
    if (a == b && on_diagonal) return *on_diagonal;
    const bool swaps = order == Order::b_first || (order == Order::larger_first && a < b);
    const std::int64_t x = swaps ? b : a;
    const std::int64_t y = swaps ? a : b;
    const bool is_inside = is_quadratic ? x * x * p <= x * y * q + y * y * r : x * p <= y * q + r;
    return is_inside == loses_inside ? kMoverLoses : kMoverWins;
  }

  [[nodiscard]] Formula formula(const Formula& a, const Formula& b) const {
    Formula x = order == Order::larger_first ? Formula::of("max({}, {})", a, b) : a;
    Formula y = order == Order::larger_first ? Formula::of("min({}, {})", a, b) : b;
    if (order == Order::b_first) std::swap(x, y);
    Formula test = Formula::of(
        loses_inside ? "{} <= {}" : "{} > {}", linear_sum({{p, is_quadratic ? Formula::of("{}**2", x) : x}}),
        is_quadratic ? linear_sum({{q, Formula::of("{}*{}", a, b)}, {r, Formula::of("{}**2", y)}})
                     : linear_sum({{q, y}, {r, {}}}));
    if (!on_diagonal) return test;
    return Formula::of(*on_diagonal == kMoverLoses ? "{} == {} or {}" : "{} != {} and {}", a, b, test);
  }

  enum class Order : std::uint8_t { larger_first, a_first, b_first };
  bool is_quadratic = false;
  std::int64_t p = 1;
  std::int64_t q = 1;
  std::int64_t r = 0;
  Order order = Order::larger_first;
  bool loses_inside = true;
  std::optional<std::int64_t> on_diagonal{};
};

/// The wedges with small numbers, simplest first.
std::vector<Wedge> small_wedges(std::optional<std::int64_t> on_diagonal) {
  constexpr std::int64_t kLargest = 8;
  std::vector<Wedge> wedges;
  for (std::int64_t i = 0; i < kLargest * (kLargest + 1) * (2 * kLargest + 1); ++i) {
    for (int form = 0; form < 12; ++form) {
      wedges.push_back({form / 6 == 1, i % kLargest + 1, i / kLargest % (kLargest + 1),
                        i / kLargest / (kLargest + 1) - kLargest, static_cast<Wedge::Order>(form / 2 % 3),
                        form % 2 == 0, on_diagonal});
    }
  }
  std::ranges::stable_sort(
      wedges, {}, [](const Wedge& w) { return w.p + w.q + std::abs(w.r) + (w.is_quadratic ? kLargest : 0); });
  return wedges;
}

}  // namespace

Law pairs_law(const std::vector<std::string>& names, const PairTheorem& pairs) {
  Law law = beatty_law(names, {pairs.step, 0}, pairs.exceptions);
  law.evidence.theorem = translated(pairs.name);
  return law;
}

std::optional<Law> fit_beatty_pairs(const Sample& sample, std::size_t least) {
  if (sample.subject != Quantity::winner) return std::nullopt;
  for (std::int64_t i = 0; i < 64; ++i) {
    const BeattyPairs pairs{i / 8 + 1, i % 8 < 5 ? i % 8 : 4 - i % 8};
    std::vector<std::array<std::int64_t, 2>> exceptions;
    const auto holds = [&](std::int64_t a, std::int64_t b) {
      if (sample.at(a, b) == (pairs.contains(a, b) ? kMoverLoses : kMoverWins)) return true;
      exceptions.push_back({a, b});
      return std::cmp_less(std::max(a, b), kCorner);
    };
    if (sample.fitted() >= 4 * kCorner && holds_on_square(sample, least, holds))
      return beatty_law(sample.names, pairs, exceptions);
  }
  return std::nullopt;
}

std::optional<Law> fit_ratio(const Sample& sample, std::size_t least) {
  if (sample.subject != Quantity::winner || sample.fitted() < 16) return std::nullopt;
  // A cell that refuted one wedge refutes most of the others too.
  std::vector<std::pair<std::int64_t, std::int64_t>> refuting;
  for (const auto on_diagonal : {std::optional<std::int64_t>(), std::optional(sample.at(8, 8))}) {
    for (const Wedge& wedge : small_wedges(on_diagonal)) {
      const auto is_right = [&](auto cell) {
        return wedge.cell(cell.first, cell.second) == sample.at(cell.first, cell.second);
      };
      const auto holds = [&](std::int64_t a, std::int64_t b) {
        if (is_right(std::pair(a, b))) return true;
        refuting.emplace_back(a, b);
        return false;
      };
      if (on_diagonal == kDrawn || !std::ranges::all_of(refuting, is_right) ||
          !holds_on_square(sample, least, holds))
        continue;
      return Law{
          .kind = "ratio",
          .text =
              tr("Who wins depends on a bound on the ratio of {} and {}.", sample.names[0], sample.names[1]),
          .formula = wedge.formula(sample.axis(0), sample.axis(1)),
          .preimages = [](const Integer& /*cell*/, NumberSpan at) {
            // The steps of Euclid's algorithm, on which such games are built.
            const Integer a = at[1] == 0 ? 0 : at[0] % at[1];
            const Integer b = at[0] == 0 ? 0 : at[1] % at[0];
            return std::vector<Numbers>{{a, at[1]}, {a + at[1], at[1]}, {at[0], b}, {at[0], b + at[0]}};
          }};
    }
  }
  return std::nullopt;
}

}  // namespace nimber
