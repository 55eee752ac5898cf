// A formula for each remainder r modulo m: g(m q + r) is a polynomial in q, or repeats an earlier cell.
#include <map>
#include <set>

#include "laws/fitters.hpp"
#include "laws/formula_parts.hpp"

namespace nimber {
namespace {

constexpr std::int64_t kLargestModulus = 240;
constexpr std::int64_t kLargestModulusWithCopies = 16;

/// constant + slope * q + bend * q (q - 1) / 2: the cell, or with `is_copy` a heap that has the same cell.
struct ClassFormula {
  template <typename Number>
  [[nodiscard]] Number at(const Number& q) const {
    return bend == 0 ? q * slope + constant : q * (q - 1) / 2 * bend + q * slope + constant;
  }

  std::int64_t constant = 0;
  std::int64_t slope = 0;
  std::int64_t bend = 0;
  bool is_copy = false;
  std::int64_t from = 0;  ///< The least q for which it holds.
};

struct ResidueLaw {
  [[nodiscard]] Integer cell_at(Integer heap, Budget& budget) const {
    while (heap >= head.size()) {
      budget.spend(1 + boxed_bytes(heap) / 8);
      const ClassFormula& formula = classes[saturated_size(heap % classes.size())];
      heap = formula.at(heap / classes.size());
      if (!formula.is_copy) return heap;
    }
    return head[saturated_size(heap)];
  }

  /// Solves the linear classes, then follows the copies upwards.
  [[nodiscard]] std::vector<Numbers> preimages(const Integer& cell, const Integer& below) const {
    constexpr std::size_t kMost = 4096;
    std::set<Integer> heaps;
    const auto solve = [&](bool is_copy, const Integer& wanted) {
      for (std::size_t r = 0; r < classes.size(); ++r) {
        const ClassFormula& formula = classes[r];
        const Integer rise = wanted - formula.constant;
        if (formula.is_copy != is_copy || formula.slope == 0 || rise % formula.slope != 0) continue;
        const Integer heap = rise / formula.slope * classes.size() + r;
        if (heap >= 0 && heap <= below) heaps.insert(heap);
      }
    };
    for (std::size_t heap = 0; heap < head.size(); ++heap) {
      if (head[heap] == cell) heaps.insert(heap);
    }
    solve(false, cell);
    for (auto heap = heaps.begin(); heap != heaps.end() && heaps.size() < kMost; ++heap) solve(true, *heap);
    std::vector<Numbers> found;
    for (const Integer& heap : heaps) found.push_back({heap});
    return found;
  }

  std::vector<ClassFormula> classes;
  std::vector<std::int64_t> head;
};

class ClassFitter {
 public:
  ClassFitter(const Sample& sample, std::int64_t modulus, std::int64_t remainder)
      : cells_(sample.cells),
        budget_(sample.budget),
        modulus_(modulus),
        remainder_(remainder),
        fitted_(static_cast<std::int64_t>(sample.fitted()) / modulus) {}

  [[nodiscard]] std::optional<ClassFormula> fit() const {
    const std::int64_t q = fitted_ - 3;
    ClassFormula formula{.bend = cell(q + 2) - 2 * cell(q + 1) + cell(q)};
    if (std::abs(formula.bend) < 1 << 20 && std::abs(cell(q + 1) - cell(q)) < std::int64_t{1} << 36) {
      formula.slope = cell(q + 1) - cell(q) - formula.bend * q;
      formula.constant = cell(q) - formula.at(q);
      if (holds(formula)) return formula;
    }
    for (std::int64_t slope = 1; slope < modulus_ && modulus_ <= kLargestModulusWithCopies; ++slope) {
      for (std::int64_t i = 0; i < 2 * modulus_; ++i) {
        formula = {.constant = i < modulus_ ? i : modulus_ - i - 1, .slope = slope, .is_copy = true};
        if (holds(formula)) return formula;
      }
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::int64_t cell(std::int64_t q) const { return cells_[modulus_ * q + remainder_]; }

  [[nodiscard]] bool holds_at(const ClassFormula& formula, std::int64_t q) const {
    const auto result = formula.at<__int128_t>(q);
    if (!formula.is_copy) return result == cell(q);
    return result >= 0 && result < modulus_ * q + remainder_ &&
           cells_[static_cast<std::size_t>(result)] == cell(q);
  }

  /// Whether the formula holds from an early q on. If so, its `from` is set to the least such q.
  bool holds(ClassFormula& formula) const {
    formula.from = std::min<std::int64_t>(fitted_ / 2, 1 + 200 / modulus_);
    // Upwards, as exceptions tend to thin out.
    for (std::int64_t q = formula.from; modulus_ * q + remainder_ < std::ssize(cells_); ++q) {
      budget_.spend();
      if (!holds_at(formula, q)) return false;
    }
    while (formula.from > 0 && holds_at(formula, formula.from - 1)) --formula.from;
    return true;
  }

  std::span<const std::int64_t> cells_;
  Budget& budget_;
  std::int64_t modulus_;
  std::int64_t remainder_;
  std::int64_t fitted_;
};

/// A choice among the polynomials, by remainder. It says nothing of the copies.
Formula choice_of_polynomials(const Formula& n, const std::vector<ClassFormula>& classes) {
  constexpr std::size_t kMostChoices = 100;
  const std::int64_t modulus = std::ssize(classes);
  const Formula q = Formula::of(modulus == 1 ? "{}" : "{} / {}", n, modulus);
  struct Choice {
    Formula polynomial;
    std::vector<std::int64_t> remainders;
  };
  std::map<std::string, Choice> choices;
  for (std::int64_t r = 0; r < modulus; ++r) {
    const auto& [constant, slope, bend, is_copy, from] = classes[r];
    if (is_copy) continue;
    const Formula polynomial =
        bend == 0 && slope % modulus == 0
            ? linear_sum({{slope / modulus, n}, {constant - slope / modulus * r, {}}})
            : linear_sum({{bend, Formula::of("{0} * ({0} - 1) / 2", q)}, {slope, q}, {constant, {}}});
    Choice& choice = choices[polynomial.text()];
    choice.polynomial = polynomial;
    choice.remainders.push_back(r);
  }
  if (choices.empty() || choices.size() > kMostChoices) return {};
  const auto commonest =
      std::ranges::max_element(choices, {}, [](const auto& entry) { return entry.second.remainders.size(); });
  Formula whole = choices.extract(commonest).mapped().polynomial;
  for (auto entry = choices.rbegin(); entry != choices.rend(); ++entry) {
    whole = Formula::of("{} if {} else {}", entry->second.polynomial,
                        among(Formula::of("{} % {}", n, modulus), entry->second.remainders), whole);
  }
  return whole;
}

/// The rule language has no recursion. But if g(m q + r) = g(q + c) is the only copy, each use of it divides
/// u = (m - 1) n + r - m c by m. So the heap at which the copying ends comes from u without its factors m.
/// And if every class copies g(q), only the heap's first digits count, which index the first `start` cells.
Formula closed_form_of(const Sample& sample, const std::vector<ClassFormula>& classes, std::int64_t start) {
  const Formula n = sample.axis(0);
  const std::int64_t m = std::ssize(classes);
  const auto drops_digit = [](const ClassFormula& each) {
    return each.is_copy && each.slope == 1 && each.constant == 0;
  };
  if (std::ranges::all_of(classes, drops_digit)) {
    return Formula::of("{0}[max({1} / {2}**{3} for {3} in 0..{4} if {1} / {2}**{3} < {5})]",
                       Formula::list(sample.cells.first(start)), n, m, counter_beside(n), highest_exponent(m),
                       start);
  }
  Formula polynomials = choice_of_polynomials(n, classes);
  const auto copy = std::ranges::find_if(classes, &ClassFormula::is_copy);
  if (copy == classes.end()) return polynomials;
  if (copy->slope != 1 || std::ranges::count_if(classes, &ClassFormula::is_copy) > 1) return {};
  const std::int64_t shift = (copy - classes.begin()) - m * copy->constant;
  const Formula without_factors = Formula::of(
      m == 2 ? "{0} / ({0} & -{0})" : "{0} / max({1}**{2} for {2} in 0..{3} if {0} % {1}**{2} == 0)",
      linear_sum({{m - 1, n}, {shift, {}}}), m, counter_beside(n), highest_exponent(m));
  const Formula shifted = linear_sum({{1, without_factors}, {-shift, {}}});
  return polynomials.with(sample.names[0], Formula::of(m == 2 ? "{}" : "{} / {}", shifted, m - 1));
}

Law as_law(const Sample& sample, std::vector<ClassFormula> classes) {
  const std::string& n = sample.names[0];
  const std::int64_t modulus = std::ssize(classes);
  std::vector<std::string> equations;
  std::int64_t start = 0;
  for (std::int64_t r = 0; r < modulus; ++r) {
    const auto& [constant, slope, bend, is_copy, from] = classes[r];
    start = std::max(start, modulus * (from - 1) + r + 1);
    const Formula cell = is_copy ? cell_symbol(sample.subject, slope, n, constant)
                                 : linear_sum({{bend, Formula::name(fmt::format("{0}*({0}-1)/2", n))},
                                               {slope, sample.axis(0)},
                                               {constant, {}}});
    equations.push_back(cell_symbol(sample.subject, modulus, n, r).text() + " = " + cell.text());
  }
  // The cells of winners are 1 for a loss.
  const Formula closed_form = Formula::of(sample.subject == Quantity::winner ? "{} == 1" : "{}",
                                          closed_form_of(sample, classes, start));
  const ResidueLaw own{std::move(classes), {sample.cells.begin(), sample.cells.begin() + start}};
  Law law{
      .kind = "residues",
      .subject = sample.subject,
      .text = modulus == 1 ? tr("{} is a polynomial.", subject_words(sample.subject))
                           : tr("{} has a formula for each remainder modulo {}.",
                                subject_words(sample.subject), modulus),
      .summary = fmt::to_string(fmt::join(equations, "; ")) + first_cells_text(sample, start),
      .has_equations = true,
      .facts = {{"modulus", modulus}},
      .preimages = [own](const Integer& cell, NumberSpan below) { return own.preimages(cell, below[0]); }};
  define_by_cells(
      law, sample.axis(0),
      [own, &budget = sample.budget](const Integer& heap) { return own.cell_at(heap, budget); },
      corrected_by(sample, closed_form), sample.has_draws());
  return law;
}

}  // namespace

std::optional<Law> fit_residues(const Sample& sample) {
  const std::int64_t largest = std::min(kLargestModulus, static_cast<std::int64_t>(sample.fitted()) / 8);
  for (std::int64_t modulus = 1; modulus <= largest; ++modulus) {
    sample.budget.poll();
    std::vector<ClassFormula> classes;
    while (std::ssize(classes) < modulus) {
      const std::optional<ClassFormula> formula = ClassFitter(sample, modulus, std::ssize(classes)).fit();
      if (!formula) break;
      classes.push_back(*formula);
    }
    if (std::ssize(classes) == modulus) return as_law(sample, std::move(classes));
  }
  return std::nullopt;
}

}  // namespace nimber
