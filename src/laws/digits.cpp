// Guesses that a sequence is k-regular (Allouche and Shallit, "The ring of k-regular sequences", 1992).
// Its subsequences g(k^e n + r) form a tree: each has k children, one for each next digit. The tree is
// walked breadth first, and a branch ends where a subsequence is a linear combination of 1, n and those
// kept so far. If all branches end, those equations give every value from its digits.
#include <numeric>
#include <set>

#include "laws/expression.hpp"
#include "laws/fitters.hpp"
#include "laws/linear_span.hpp"

namespace nimber {
namespace {

constexpr std::size_t kLargestBasis = 16;
constexpr std::size_t kHelpers = 2;  // the sequences 1 and n

/// g(slope * n + offset).
struct Subsequence {
  std::int64_t slope;
  std::int64_t offset;
};

struct DigitLaw {
  /// The helpers and the basis at n, from which those at base * n + digit follow.
  using State = Numbers;

  [[nodiscard]] State step(const State& state, std::int64_t digit) const {
    const Integer n = state[1] * base + digit;
    if (n < start.size()) return start[saturated_size(n)];
    State next{1, n};
    for (std::size_t i = 0; i < basis.size(); ++i) {
      const Relation& child = children[i * base + digit];
      Integer sum;
      for (std::size_t j = 0; j < child.coefficients.size(); ++j) {
        if (child.coefficients[j] != 0) sum += state[j] * child.coefficients[j];
      }
      next.push_back(sum / child.denominator);
    }
    return next;
  }

  [[nodiscard]] Integer predict(const Integer& heap, Budget& budget) const {
    State state = start[0];
    for (const char digit : to_digits(heap, static_cast<int>(base))) {
      budget.spend(basis.size() * (1 + boxed_bytes(state[1]) / 8));
      state = step(state, digit - '0');
    }
    return state[kHelpers];
  }

  /// The largest heaps with the cell, by a search over digits that never tries a dead end twice.
  [[nodiscard]] std::vector<Numbers> preimages(const Integer& cell, const Integer& below) const {
    const std::string digits = to_digits(below, static_cast<int>(base));
    std::vector<Numbers> found;
    std::set<State> dead_ends;
    int steps_left = digits.size() <= 1000 ? 50'000 : 0;
    const auto search = [&](const auto& self, const State& state, std::size_t place, bool is_prefix) -> void {
      if (steps_left-- <= 0 || found.size() >= 64) return;
      if (place == digits.size() && state[kHelpers] == cell) found.push_back({state[1]});
      State key = state;
      key[0] = place;
      key[1] = std::min<Integer>(state[1], start.size());
      if (place == digits.size() || dead_ends.contains(key)) return;
      const std::size_t before = found.size();
      for (std::int64_t digit = is_prefix ? digits[place] - '0' : base - 1; digit >= 0; --digit) {
        self(self, step(state, digit), place + 1, is_prefix && digit == digits[place] - '0');
      }
      if (!is_prefix && found.size() == before) dead_ends.insert(std::move(key));
    };
    search(search, start[0], 0, true);
    return found;
  }

  std::int64_t base = 0;
  std::vector<Subsequence> basis{};
  std::vector<Relation> children{};  ///< For each basis sequence, and each digit.
  std::vector<State> start{};        ///< For the small n whose parents the equations do not cover.
};

class DigitFitter {
 public:
  /// The equations need only hold from n = `first` on.
  DigitFitter(const Sample& sample, std::int64_t base, std::int64_t first)
      : sample_(sample), first_(first), law_{base} {}

  std::optional<Law> fit() {
    std::vector<std::int64_t> helper(sample_.fitted(), 1);
    span_.add(helper);
    std::iota(helper.begin(), helper.end(), first_);
    span_.add(helper);
    if (span_.add(terms({1, 0}))) return std::nullopt;
    law_.basis.push_back({1, 0});
    for (std::size_t i = 0; i < law_.basis.size(); ++i) {
      const auto [slope, offset] = law_.basis[i];
      for (std::int64_t digit = 0; digit < law_.base; ++digit) {
        if (!add_child({slope * law_.base, slope * digit + offset})) return std::nullopt;
      }
    }
    for (std::int64_t n = 0; n < first_ * law_.base; ++n) {
      DigitLaw::State& state = law_.start.emplace_back(Numbers{1, n});
      for (const Subsequence& sequence : law_.basis) state.emplace_back(cell(sequence, n));
    }
    return Law{.kind = "digits",
               .text = tr("{} follows from the digits of {} in base {}.", subject_words(sample_.subject),
                          sample_.names[0], law_.base),
               .formula = fmt::to_string(fmt::join(equations_, "; ")) + first_cells_text(sample_, irregular_),
               .expression = "",
               .predict = [law = law_,
                           &budget = sample_.budget](NumberSpan at) { return law.predict(at[0], budget); },
               .preimages = [law = law_](const Integer& wanted,
                                         NumberSpan below) { return law.preimages(wanted, below[0]); },
               .facts = {{"base", law_.base}}};
  }

 private:
  [[nodiscard]] std::int64_t cell(Subsequence sequence, std::int64_t n) const {
    return sample_.cells[sequence.slope * n + sequence.offset];
  }

  [[nodiscard]] std::vector<std::int64_t> terms(Subsequence sequence) const {
    std::vector<std::int64_t> found;
    for (std::int64_t n = first_; n < static_cast<std::int64_t>(sample_.fitted()) / sequence.slope; ++n)
      found.push_back(cell(sequence, n));
    return found;
  }

  bool add_child(Subsequence child) {
    const std::vector<std::int64_t> fitted = terms(child);
    sample_.budget.spend(fitted.size() * span_.size());
    if (fitted.size() < 2 * span_.size() + 8) return false;
    if (const std::optional<Relation> relation = span_.add(fitted)) {
      law_.children.push_back(*relation);
      return add_equation(child, *relation);
    }
    law_.basis.push_back(child);
    law_.children.push_back({1, std::vector<std::int64_t>(span_.size())});
    law_.children.back().coefficients.back() = 1;
    return law_.basis.size() <= kLargestBasis;
  }

  /// Holds the relation to the whole table, and writes it down.
  bool add_equation(Subsequence child, const Relation& relation) {
    if (relation.denominator == 0) return false;
    const std::vector<std::int64_t>& c = relation.coefficients;
    const auto holds_at = [&](std::int64_t n) {
      __int128_t sum = c[0] + c[1] * n;
      for (std::size_t i = kHelpers; i < c.size(); ++i) {
        const auto [slope, offset] = law_.basis[i - kHelpers];
        // An equation that defines a cell by itself or a later one gives nothing to compute with.
        if (c[i] != 0 && slope * n + offset >= child.slope * n + child.offset && n == 0) return false;
        sum += static_cast<__int128_t>(c[i]) * cell({slope, offset}, n);
      }
      return sum == static_cast<__int128_t>(relation.denominator) * cell(child, n);
    };
    std::int64_t from = std::ssize(sample_.cells) / child.slope;
    sample_.budget.spend(from);
    while (from > 0 && holds_at(from - 1)) --from;
    if (from > first_) return false;
    if (from > 0) irregular_ = std::max<std::size_t>(irregular_, child.slope * (from - 1) + child.offset + 1);

    const std::string& n = sample_.names[0];
    std::vector<Term> sum;
    for (std::size_t i = c.size(); i-- > kHelpers;) {
      sum.emplace_back(c[i], call_text(sample_.subject, law_.basis[i - kHelpers].slope, n,
                                       law_.basis[i - kHelpers].offset));
    }
    sum.insert(sum.end(), {{c[1], n}, {c[0], ""}});
    equations_.push_back(call_text(sample_.subject, child.slope, n, child.offset) + " = " +
                         (relation.denominator == 1
                              ? sum_text(sum)
                              : fmt::format("({}) / {}", sum_text(sum), relation.denominator)));
    return true;
  }

  const Sample& sample_;
  std::int64_t first_;
  DigitLaw law_;
  LinearSpan span_;
  std::vector<std::string> equations_;
  std::size_t irregular_ = 0;  ///< How many cells come before the equations hold.
};

}  // namespace

std::optional<Law> fit_digits(const Sample& sample) {
  // A constant stretch confirms any law that predicts nothing there.
  const auto checked = sample.cells.subspan(sample.fitted());
  if (std::ranges::count(checked, checked[0]) == std::ssize(checked)) return std::nullopt;
  std::optional<Law> shortest;
  for (const std::int64_t base : {2, 3, 10}) {
    for (const std::int64_t first : {1, 2, 4, 16}) {
      std::optional<Law> law = DigitFitter(sample, base, first).fit();
      if (law && (!shortest || law->formula.size() < shortest->formula.size())) shortest = std::move(law);
    }
  }
  if (!shortest) return std::nullopt;
  const auto [sentence, expression] = name_digit_law(sample, shortest->facts[0].second);
  shortest->text += sentence;
  shortest->expression = held_to_line(sample, expression);
  return shortest;
}

}  // namespace nimber
