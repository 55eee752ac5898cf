// A formula for each remainder r modulo m: g(m q + r) is a polynomial in q, or repeats an earlier cell.
#include <map>
#include <set>

#include "laws/expression.hpp"
#include "laws/fitters.hpp"

namespace nimber {
namespace {

constexpr std::int64_t kLargestModulus = 240;
constexpr std::int64_t kLargestModulusWithCopies = 16;

/// constant + slope * q + bend * q (q - 1) / 2; for a copy, that is the heap whose cell it has.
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
  [[nodiscard]] Integer predict(Integer heap, Budget& budget) const {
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
    found.reserve(heaps.size());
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

  /// Sets where the formula starts to hold, which must be early.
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
std::string polynomials_expression(const std::string& n, const std::vector<ClassFormula>& classes) {
  const std::int64_t modulus = std::ssize(classes);
  const std::string q = modulus == 1 ? n : fmt::format("({} / {})", n, modulus);
  std::map<std::string, std::vector<std::int64_t>> remainders_of;
  for (std::int64_t r = 0; r < modulus; ++r) {
    const auto& [constant, slope, bend, is_copy, from] = classes[r];
    if (is_copy) continue;
    const bool is_in_heap = bend == 0 && slope % modulus == 0;
    const bool is_quotient = bend == 0 && slope == 1 && constant == 0 && modulus > 1;
    remainders_of[is_in_heap ? sum_text({{slope / modulus, n}, {constant - slope / modulus * r, ""}})
                  : is_quotient
                      ? fmt::format("{} / {}", n, modulus)
                      : sum_text(
                            {{bend, fmt::format("({0} * ({0} - 1) / 2)", q)}, {slope, q}, {constant, ""}})]
        .push_back(r);
  }
  constexpr std::size_t kMostChoices = 100;
  if (remainders_of.empty() || remainders_of.size() > kMostChoices) return "";
  const auto commonest =
      std::ranges::max_element(remainders_of, {}, [](const auto& entry) { return entry.second.size(); });
  std::string text;
  for (const auto& [polynomial, remainders] : remainders_of) {
    if (polynomial != commonest->first)
      text +=
          fmt::format("{} if {} else ", polynomial, among(fmt::format("{} % {}", n, modulus), remainders));
  }
  return text + commonest->first;
}

/// The rule language has no recursion. But if g(m q + r) = g(q + c) is the only copy, each use of it divides
/// u = (m - 1) n + r - m c by m. So the heap at which the copying ends comes from u without its factors m.
/// And if every class copies g(q), only the heap's first digits count, which index the first `start` cells.
std::string expression_of(const Sample& sample, const std::vector<ClassFormula>& classes,
                          std::int64_t start) {
  const std::string& n = sample.names[0];
  const std::int64_t m = std::ssize(classes);
  const auto drops_digit = [](const ClassFormula& each) {
    return each.is_copy && each.slope == 1 && each.constant == 0;
  };
  if (std::ranges::all_of(classes, drops_digit)) {
    return fmt::format("{0}[max({1} / {2}**{3} for {3} in 0..{4} if {1} / {2}**{3} < {5})]",
                       list_text(sample.cells.first(start)), n, m, counter_beside(n), highest_exponent(m),
                       start);
  }
  std::string polynomials = polynomials_expression(n, classes);
  const auto copy = std::ranges::find_if(classes, &ClassFormula::is_copy);
  if (copy == classes.end() || polynomials.empty()) return polynomials;
  if (copy->slope != 1 || std::ranges::count_if(classes, &ClassFormula::is_copy) > 1) return "";
  const std::int64_t shift = (copy - classes.begin()) - m * copy->constant;
  const std::string u = bracketed(sum_text({{m - 1, n}, {shift, ""}}));
  const std::string factors = m == 2 ? fmt::format("({0} & -{0})", u)
                                     : fmt::format("max({1}**{2} for {2} in 0..{3} if {0} % {1}**{2} == 0)",
                                                   u, m, counter_beside(n), highest_exponent(m));
  const std::string shifted = sum_text({{1, u + " / " + factors}, {-shift, ""}});
  return substituted(polynomials, n, m == 2 ? shifted : fmt::format("{} / {}", bracketed(shifted), m - 1));
}

Law as_law(const Sample& sample, std::vector<ClassFormula> classes) {
  const std::string& n = sample.names[0];
  const std::int64_t modulus = std::ssize(classes);
  std::vector<std::string> equations;
  std::int64_t start = 0;
  for (std::int64_t r = 0; r < modulus; ++r) {
    const auto& [constant, slope, bend, is_copy, from] = classes[r];
    start = std::max(start, modulus * (from - 1) + r + 1);
    equations.push_back(
        call_text(sample.subject, modulus, n, r) + " = " +
        (is_copy ? call_text(sample.subject, slope, n, constant)
                 : sum_text({{bend, fmt::format("{0}*({0}-1)/2", n)}, {slope, n}, {constant, ""}})));
  }
  std::string expression = expression_of(sample, classes, start);
  // The cells of winners are 1 for a loss.
  if (sample.subject == Quantity::winner && !expression.empty()) expression = bracketed(expression) + " == 1";
  const ResidueLaw law{std::move(classes), {sample.cells.begin(), sample.cells.begin() + start}};
  return {.kind = "residues",
          .text = modulus == 1 ? tr("{} is a polynomial.", subject_words(sample.subject))
                               : tr("{} has a formula for each remainder modulo {}.",
                                    subject_words(sample.subject), modulus),
          .formula = fmt::to_string(fmt::join(equations, "; ")) + first_cells_text(sample, start),
          .expression = held_to_line(sample, expression),
          .predict = [law, &budget = sample.budget](NumberSpan at) { return law.predict(at[0], budget); },
          .preimages = [law](const Integer& cell, NumberSpan below) { return law.preimages(cell, below[0]); },
          .facts = {{"modulus", modulus}}};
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
