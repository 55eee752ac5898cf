// Losing heaps that follow a linear recurrence, such as the Fibonacci numbers or 2^k - 1.
#include <numeric>

#include "laws/fitters.hpp"
#include "laws/formula_parts.hpp"
#include "laws/linear_span.hpp"

namespace nimber {
namespace {

using Matrix = std::vector<Numbers>;

Numbers times(const Matrix& matrix, NumberSpan vector) {
  Numbers product(matrix.size());
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    for (std::size_t j = 0; j < vector.size(); ++j) product[j] += vector[i] * matrix[i][j];
  }
  return product;
}

struct Recurrence {
  [[nodiscard]] std::size_t order() const { return coefficients.size() - 1; }

  /// The last terms up to the heap, latest first. Squaring the step finds them even where terms grow slowly.
  [[nodiscard]] Numbers terms_up_to(const Integer& heap, Budget& budget) const {
    Numbers state(start.rbegin(), start.rend());
    if (heap < start.back()) {
      std::erase_if(state, [&](const Integer& term) { return term > heap; });
      return state;
    }
    state.resize(order());
    state.emplace_back(1);
    std::vector<Matrix> steps{Matrix(order() + 1, Numbers(order() + 1))};
    for (std::size_t i = 0; i <= order(); ++i) {
      steps[0][i][0] = coefficients[i];
      if (i > 0) steps[0][i < order() ? i - 1 : i][i] = 1;
    }
    while (times(steps.back(), state)[0] <= heap) {
      budget.poll();
      Matrix squared;
      for (const Numbers& row : steps.back()) squared.push_back(times(steps.back(), row));
      steps.push_back(std::move(squared));
    }
    for (; !steps.empty(); steps.pop_back()) {
      if (Numbers further = times(steps.back(), state); further[0] <= heap) state = std::move(further);
    }
    state.pop_back();
    return state;
  }

  /// The coefficients of a(k-1), a(k-2) and so on, and then a constant.
  std::vector<std::int64_t> coefficients;
  /// The first terms, which the recurrence does not give.
  std::vector<std::int64_t> start;
};

std::optional<Recurrence> fit_terms(std::span<const std::int64_t> terms, std::size_t skipped,
                                    std::size_t order, const Sample& sample) {
  const std::size_t first = skipped + order;
  const auto fitted = static_cast<std::size_t>(
      std::ranges::lower_bound(terms, static_cast<std::int64_t>(sample.fitted())) - terms.begin());
  // The constant is one more unknown, and several terms must be left to predict.
  if (fitted < first + order + 1 || terms.size() < first + 2 * order + 2 || fitted == terms.size())
    return std::nullopt;
  const std::size_t rows = std::min<std::size_t>(fitted - first, 64);
  LinearSpan span;
  for (std::size_t back = 1; back <= order; ++back) {
    if (span.add(terms.subspan(first - back, rows))) return std::nullopt;
  }
  span.add(std::vector<std::int64_t>(rows, 1));
  std::optional<Relation> relation = span.add(terms.subspan(first, rows));
  if (!relation || relation->denominator != 1) return std::nullopt;
  relation->coefficients.resize(order + 1);
  for (std::size_t i = first; i <= terms.size(); ++i) {
    std::int64_t term = relation->coefficients[order];
    for (std::size_t back = 1; back <= order; ++back)
      term += relation->coefficients[back - 1] * terms[i - back];
    if (i < terms.size() ? term != terms[i] : term < std::ssize(sample.cells)) return std::nullopt;
  }
  return Recurrence{relation->coefficients,
                    {terms.begin(), terms.begin() + static_cast<std::ptrdiff_t>(first)}};
}

/// For terms that rise by equal second differences: 2n = a k^2 + b k + c has a whole root k >= 0.
Formula quadratic_formula(const Formula& n, const Recurrence& recurrence) {
  const auto last = recurrence.start.rbegin();
  const std::int64_t a = recurrence.coefficients[2];
  std::int64_t first = last[1];
  std::int64_t rise = last[0] - last[1];
  if (a <= 0 || a > 1 << 12 || last[0] > 1 << 24) return {};
  while (rise > a) first -= rise -= a;
  const std::int64_t b = 2 * rise - a;
  const std::int64_t common = std::gcd(2 * a, b) % 2 == 0 ? (a % 2 == 0 && b % 4 == 0 ? 4 : 2) : 1;
  const Formula square =
      linear_sum({{8 * a / (common * common), n}, {(b * b - 8 * a * first) / (common * common), {}}});
  const std::int64_t modulus = 2 * a / common;
  const bool is_every_root = modulus == 1 || (a == 1 && b == 1);
  return Formula::of(
      is_every_root ? "isqrt({0})**2 == {0}" : "isqrt({0})**2 == {0} and isqrt({0}) % {1} == {2}", square,
      modulus, (b / common % modulus + modulus) % modulus);
}

/// The condition that n is a term, but for the first few. Terms that grow fast are few below 2^63.
Formula membership_formula(const Formula& n, const Recurrence& recurrence) {
  constexpr std::size_t kMostListed = 400;
  const std::vector<std::int64_t>& c = recurrence.coefficients;
  if (recurrence.order() == 2 && c[0] == 2 && c[1] == -1) return quadratic_formula(n, recurrence);
  std::vector<std::int64_t> terms = recurrence.start;
  while (terms.size() <= kMostListed) {
    Integer next = c.back();
    for (std::size_t back = 1; back <= recurrence.order(); ++back)
      next += Integer(c[back - 1]) * terms[terms.size() - back];
    if (next > INT64_MAX) break;
    if (next <= terms.back()) return {};
    terms.push_back(next.to_int64().value_or(0));
  }
  if (terms.size() > kMostListed) return {};
  if (recurrence.order() > 1 || c[0] < 2 || c[1] % (c[0] - 1) != 0) return among(n, terms);
  // The terms are factor * ratio^k - shift.
  const std::int64_t shift = c[1] / (c[0] - 1);
  std::int64_t factor = recurrence.start.back() + shift;
  while (factor % c[0] == 0 && factor / c[0] >= shift) factor /= c[0];
  if (factor == 1 && c[0] == 2 && shift >= 0)
    return Formula::of("popcount({}) == 1", linear_sum({{1, n}, {shift, {}}}));
  int highest = 0;
  for (Integer next = Integer(factor) * c[0]; next + std::abs(shift) <= INT64_MAX; next *= c[0]) ++highest;
  const Formula k = counter_beside(n);
  return Formula::of("{} in [{} for {} in 0..{}]", n,
                     linear_sum({{factor, Formula::of("{}**{}", c[0], k)}, {-shift, {}}}), k, highest);
}

Law as_law(const Recurrence& recurrence, std::span<const std::int64_t> terms, std::int64_t outcome,
           const Sample& sample) {
  Budget& budget = sample.budget;
  std::vector<Addend> addends;
  for (std::size_t back = 1; back <= recurrence.order(); ++back)
    addends.emplace_back(recurrence.coefficients[back - 1], Formula::name(fmt::format("a(k-{})", back)));
  addends.emplace_back(recurrence.coefficients.back(), Formula());
  const std::string sum = linear_sum(addends).text();
  const std::string first =
      fmt::to_string(fmt::join(terms.first(std::min<std::size_t>(terms.size(), 10)), ", "));
  const std::string start = fmt::to_string(fmt::join(recurrence.start, ", "));
  const auto loses = [recurrence, outcome, &budget](NumberSpan at) {
    return (std::ranges::count(recurrence.terms_up_to(at[0], budget), at[0]) > 0) == (outcome == kMoverLoses);
  };
  const Formula closed_form =
      Formula::of(outcome == kMoverLoses ? "{}" : "not {}", membership_formula(sample.axis(0), recurrence));
  return {
      .kind = "recurrence",
      .text = outcome == kMoverLoses ? tr("The mover loses exactly at {}, ...: a linear recurrence.", first)
                                     : tr("The mover wins exactly at {}, ...: a linear recurrence.", first),
      .formula = Formula::call(loses, {sample.axis(0)}, corrected_by(sample, closed_form)),
      .summary = outcome == kMoverLoses ? tr("the heap is some a(k), where a(k) = {}, after {}", sum, start)
                                        : tr("the heap is no a(k), where a(k) = {}, after {}", sum, start),
      .facts = {{"order", recurrence.order()}},
      .preimages = [recurrence, &budget](const Integer& /*cell*/, NumberSpan below) {
        std::vector<Numbers> found;
        for (Numbers last = recurrence.terms_up_to(below[0], budget); !last.empty() && found.size() < 32;
             last = recurrence.terms_up_to(last[0] - 1, budget)) {
          found.push_back({last[0]});
        }
        return found;
      }};
}

}  // namespace

std::optional<Law> fit_recurrence(const Sample& sample) {
  constexpr std::size_t kHighestOrder = 8;
  constexpr std::size_t kMostSkipped = 12;
  if (sample.has_draws()) return std::nullopt;
  const std::int64_t outcome = 2 * std::ranges::count(sample.cells, kMoverLoses) <= std::ssize(sample.cells)
                                   ? kMoverLoses
                                   : kMoverWins;
  std::vector<std::int64_t> terms;
  for (std::int64_t heap = 0; heap < std::ssize(sample.cells); ++heap) {
    if (sample.cells[heap] == outcome) terms.push_back(heap);
  }
  for (std::size_t order = 1; order <= kHighestOrder; ++order) {
    for (std::size_t skipped = 0; skipped <= kMostSkipped; ++skipped) {
      if (const auto recurrence = fit_terms(terms, skipped, order, sample))
        return as_law(*recurrence, terms, outcome, sample);
    }
  }
  return std::nullopt;
}

}  // namespace nimber
