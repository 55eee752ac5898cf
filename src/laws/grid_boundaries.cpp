// Losing cells that lie along rays: Beatty pairs on them, or a wedge between them.
#include "laws/expression.hpp"
#include "laws/fitters.hpp"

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

/// Misere play, for one, differs in the corner alone.
constexpr std::size_t kCorner = 4;

Law beatty_law(const std::vector<std::string>& names, BeattyPairs pairs,
               const std::vector<std::array<std::int64_t, 2>>& exceptions) {
  const auto [step, shift] = pairs;
  const std::string difference = fmt::format("abs({} - {})", names[0], names[1]);
  const std::string k = step == 1 ? difference : fmt::format("({} / {})", difference, step);
  // For an even step, x = sqrt(h^2 + 1) + 1 - h, where h is half of it.
  const std::int64_t half = step % 2 == 0 ? 2 : 1;
  const std::int64_t square = (step * step + 4) / (half * half);
  const auto halved = [&](const std::string& root, const std::string& unit) {
    const std::string sum = sum_text({{1, root}, {(2 - step) / half, unit}});
    return half == 2 ? sum : fmt::format("({}) / 2", sum);
  };
  const std::string usual =
      fmt::format("{}min({}) == {}", step == 1 ? "" : fmt::format("{} % {} == 0 and ", difference, step),
                  fmt::join(names, ", "),
                  sum_text({{1, halved(fmt::format("isqrt({} * {}**2)", square, k), k)}, {shift, ""}}));
  const std::string expression = with_winner_turned(
      names, usual, exceptions, [&](std::int64_t a, std::int64_t b) { return pairs.contains(a, b); });
  const std::string places = join_items(exceptions.size(), ", ", Detail::full, [&](std::size_t i) {
    return fmt::format("({})", fmt::join(exceptions[i], ", "));
  });
  return {.kind = "beatty",
          .text = tr("The losing positions are the Beatty pairs ({0}, {0} + {1}), where x = {2}{3}.",
                     sum_text({{1, "floor(k*x)"}, {shift, ""}}), sum_text({{step, "k"}}),
                     halved(fmt::format("sqrt({})", square), ""),
                     places.empty() ? "" : tr(", except that the winner differs at {}", places)),
          .formula = expression,
          .expression = expression,
          .predict =
              [pairs](NumberSpan at) {
                const Integer cell = pairs.contains(at[0], at[1]) ? kMoverLoses : kMoverWins;
                return std::max(at[0], at[1]) < kCorner ? std::nullopt : std::optional(cell);
              },
          .preimages = [pairs](const Integer& /*cell*/, NumberSpan at) { return pairs.near(at); },
          .facts = {{"step", step}},
          .subject = Quantity::winner};
}

/// The wedge p x^2 <= q x y + r y^2, or p x <= q y + r, or what is outside it.
struct Wedge {
  template <typename Number>
  [[nodiscard]] std::int64_t cell(const Number& a, const Number& b) const {
    if (a == b && on_diagonal) return *on_diagonal;
    const bool swaps = order == Order::b_first || (order == Order::larger_first && a < b);
    const Number& x = swaps ? b : a;
    const Number& y = swaps ? a : b;
    return (is_quadratic ? x * x * p <= x * y * q + y * y * r : x * p <= y * q + r) == loses_inside
               ? kMoverLoses
               : kMoverWins;
  }

  [[nodiscard]] std::string formula(const std::string& a, const std::string& b) const {
    const std::string x = order == Order::larger_first ? fmt::format("max({}, {})", a, b)
                          : order == Order::a_first    ? a
                                                       : b;
    const std::string y = order == Order::larger_first ? fmt::format("min({}, {})", a, b)
                          : order == Order::a_first    ? b
                                                       : a;
    const std::string test =
        fmt::format("{} {} {}", sum_text({{p, is_quadratic ? x + "**2" : x}}), loses_inside ? "<=" : ">",
                    sum_text({{q, is_quadratic ? a + "*" + b : y}, {r, is_quadratic ? y + "**2" : ""}}));
    return !on_diagonal ? test
                        : fmt::format("{} {} {} {} {}", a, *on_diagonal == kMoverLoses ? "==" : "!=", b,
                                      *on_diagonal == kMoverLoses ? "or" : "and", test);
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
  law.theorem = translated(pairs.name);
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
          .formula = wedge.formula(sample.names[0], sample.names[1]),
          .expression = wedge.formula(sample.names[0], sample.names[1]),
          .predict = [wedge](NumberSpan at) { return Integer(wedge.cell(at[0], at[1])); },
          .preimages =
              [](const Integer& /*cell*/, NumberSpan at) {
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
