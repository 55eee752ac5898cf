// Guesses that a sequence is k-regular (Allouche and Shallit, "The ring of k-regular sequences", 1992).
// Its subsequences g(k^e n + r) form a tree: each has k children, one for each next digit. The tree is
// walked breadth first, and a branch ends where a subsequence is a linear combination of 1, n and those
// kept so far. If all branches end, those equations give every value from its digits.
#include <numeric>
#include <set>

#include "laws/fitters.hpp"
#include "laws/formula_parts.hpp"
#include "laws/linear_span.hpp"
#include "laws/proof/layout.hpp"

namespace nimber {
namespace {

constexpr std::size_t kLargestBasis = 16;
/// The sequences 1 and n come before the basis, whose first sequence is g itself.
constexpr std::size_t kFirstOfBasis = 2;

/// g(slope * n + offset).
struct Subsequence {
  std::int64_t slope;
  std::int64_t offset;
};

struct DigitLaw {
  /// 1, n and the basis sequences at n. The state at base * n + digit follows from these.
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

  [[nodiscard]] Integer cell_at(const Integer& heap, Budget& budget) const {
    State state = start[0];
    for (const char digit : to_digits(heap, static_cast<int>(base))) {
      budget.spend(basis.size() * (1 + boxed_bytes(state[1]) / 8));
      state = step(state, digit - '0');
    }
    return state[kFirstOfBasis];
  }

  /// The largest heaps with the cell, by a search over digits that never tries a dead end twice.
  [[nodiscard]] std::vector<Numbers> preimages(const Integer& cell, const Integer& below) const {
    const std::string digits = to_digits(below, static_cast<int>(base));
    std::vector<Numbers> found;
    std::set<State> dead_ends;
    int steps_left = digits.size() <= 1000 ? 50'000 : 0;
    const auto search = [&](const auto& self, const State& state, std::size_t place, bool is_prefix) -> void {
      if (steps_left-- <= 0 || found.size() >= 64) return;
      if (place == digits.size() && state[kFirstOfBasis] == cell) found.push_back({state[1]});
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

/// If the cells are bounded, the law has finitely many states, which make an automaton. Otherwise null.
std::function<DigitSet()> automaton_of(const DigitLaw& law, Quantity subject, Budget& budget) {
  constexpr std::size_t kMostStates = 1000;
  const auto reads_n = [](const Relation& child) { return child.coefficients[1] != 0; };
  if (subject == Quantity::score || std::ranges::any_of(law.children, reads_n)) return nullptr;
  std::vector<DigitLaw::State> states{law.start[0]};
  std::map<DigitLaw::State, std::int64_t> ids{{law.start[0], 0}};
  std::vector<std::int64_t> next;
  std::vector<std::int64_t> cells;
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (states.size() > kMostStates || states[i][kFirstOfBasis] < 0 || states[i][kFirstOfBasis] > kMostStates)
      return nullptr;
    cells.push_back(word(states[i][kFirstOfBasis]));
    for (std::int64_t digit = 0; digit < law.base; ++digit) {
      DigitLaw::State after = law.step(states[i], digit);
      after[1] = std::min<Integer>(after[1], law.start.size());
      const auto [entry, is_new] = ids.try_emplace(after, states.size());
      if (is_new) states.push_back(std::move(after));
      next.push_back(entry->second);
    }
  }
  return [=, base = law.base, &budget]() -> DigitSet {
    using automata::Automaton;
    // The machine remembers its state, and the value that it has read.
    const std::int64_t too_large = std::ranges::max(cells) + 1;
    const auto step = [&](Automaton::Memory& memory, std::size_t track, int digit) {
      memory[track] =
          track == 0 ? next[memory[0] * base + digit] : std::min(memory[1] * base + digit, too_large);
    };
    const bool is_value = subject == Quantity::value;
    const auto accepts = [&](const Automaton::Memory& memory) {
      return cells[memory[0]] == (is_value ? memory[1] : kMoverLoses);
    };
    automata::Tracks tracks{automata::Layout::track(0)};
    if (is_value) tracks.push_back(automata::Layout::track(1));
    const int radix = static_cast<int>(base);
    return {Automaton::of_machine(tracks, radix, {0, 0}, step, accepts, budget), {radix, 0}};
  };
}

class DigitFitter {
 public:
  /// The equations need only hold from n = `first` on.
  DigitFitter(const Sample& sample, std::int64_t base, std::int64_t first)
      : sample_(sample), first_(first), law_{base} {}

  std::optional<Law> fit() {
    std::vector<std::int64_t> sequence(sample_.fitted(), 1);
    span_.add(sequence);
    std::iota(sequence.begin(), sequence.end(), first_);
    span_.add(sequence);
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
      for (const Subsequence& member : law_.basis) state.emplace_back(cell(member, n));
    }
    Law law{.kind = "digits",
            .subject = sample_.subject,
            .text = tr("{} follows from the digits of {} in base {}.", subject_words(sample_.subject),
                       sample_.names[0], law_.base),
            .summary = fmt::to_string(fmt::join(equations_, "; ")) + first_cells_text(sample_, irregular_),
            .has_equations = true,
            .facts = {{"base", law_.base}},
            .preimages = [own = law_](const Integer& wanted, NumberSpan below) {
              return own.preimages(wanted, below[0]);
            }};
    define_by_cells(
        law, sample_.axis(0),
        [own = law_, &budget = sample_.budget](const Integer& heap) { return own.cell_at(heap, budget); }, {},
        sample_.has_draws());
    if (!sample_.has_draws()) law.automaton = automaton_of(law_, sample_.subject, sample_.budget);
    return law;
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

  /// Checks the relation on the whole table, and writes it down.
  bool add_equation(Subsequence child, const Relation& relation) {
    if (relation.denominator == 0) return false;
    const std::vector<std::int64_t>& c = relation.coefficients;
    const auto holds_at = [&](std::int64_t n) {
      __int128_t sum = c[0] + c[1] * n;
      for (std::size_t i = kFirstOfBasis; i < c.size(); ++i) {
        const auto [slope, offset] = law_.basis[i - kFirstOfBasis];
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
    std::vector<Addend> addends;
    for (std::size_t i = c.size(); i-- > kFirstOfBasis;) {
      const auto [slope, offset] = law_.basis[i - kFirstOfBasis];
      addends.emplace_back(c[i], cell_symbol(sample_.subject, slope, n, offset));
    }
    addends.insert(addends.end(), {{c[1], sample_.axis(0)}, {c[0], {}}});
    const Formula sum =
        Formula::of(relation.denominator == 1 ? "{}" : "{} / {}", linear_sum(addends), relation.denominator);
    equations_.push_back(cell_symbol(sample_.subject, child.slope, n, child.offset).text() + " = " +
                         sum.text());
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
  // If the cells to be predicted are all equal, they are no test of a law.
  const auto checked = sample.cells.subspan(sample.fitted());
  if (std::ranges::count(checked, checked[0]) == std::ssize(checked)) return std::nullopt;
  std::optional<Law> shortest;
  for (const std::int64_t base : {2, 3, 10}) {
    for (const std::int64_t first : {1, 2, 4, 16}) {
      std::optional<Law> law = DigitFitter(sample, base, first).fit();
      if (law && (!shortest || law->summary.size() < shortest->summary.size())) shortest = std::move(law);
    }
  }
  if (!shortest) return std::nullopt;
  const auto [sentence, closed_form] = name_digit_law(sample, shortest->facts[0].second);
  shortest->text += sentence;
  shortest->formula = shortest->formula.written_as(corrected_by(sample, closed_form));
  return shortest;
}

}  // namespace nimber
