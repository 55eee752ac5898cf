#include "laws/features/synthesis.hpp"
#include "laws/formula_parts.hpp"

namespace nimber::synthesis {
namespace {

class TestFinder {
 public:
  TestFinder(const TermBank& bank, const Words& moduli, Budget& budget)
      : bank_(bank), moduli_(moduli), budget_(budget), all_(&budget) {
    for (const Term& term : bank.terms()) {
      if (term.form == Term::Form::feature && term.is_plain) variables_.push_back(&term);
    }
  }

  std::pmr::vector<Test> find() {
    for (const Term& term : bank_.terms()) {
      budget_.spend(kExamplesSeen);
      add_bounds(term);
      if (term.is_test()) continue;
      add_remainders(term);
      if (term.is_plain || term.form == Term::Form::feature) add_comparisons(term);
    }
    std::pmr::vector<std::pair<int, std::size_t>> order(&budget_);
    for (std::size_t i = 0; i < all_.size(); ++i) order.emplace_back(all_[i].cost, i);
    std::ranges::sort(order);
    std::pmr::vector<Test> tests(&budget_);
    std::unordered_set<std::size_t> seen{fingerprint(Subset().words)};
    for (const auto& [cost, i] : order) {
      const Subset& holds = all_[i].holds;
      if (seen.insert(fingerprint((holds.has(0) ? ~holds : holds).words)).second) tests.push_back(all_[i]);
    }
    return tests;
  }

 private:
  void add_bounds(const Term& term) {
    constexpr int kLeast = -3;
    constexpr int kMost = 4;
    // The first and the last subset have all values outside the range.
    std::array<Subset, kMost - kLeast + 3> with_value{};
    for (std::size_t i = 0; i < kExamplesSeen; ++i)
      with_value[std::clamp(term.values[i], kLeast - 1, kMost + 1) - kLeast + 1].add(i);
    for (int number = kLeast; number <= kMost; ++number)
      add({with_value[number - kLeast + 1], term.cost + cost_of_number(number), Test::Form::equals, number, 0,
           &term, nullptr});
    Subset at_most = with_value[0];
    for (int number = kLeast; number <= kMost; ++number) {
      at_most = at_most | with_value[number - kLeast + 1];
      add({at_most, term.cost + cost_of_number(number == -1 ? 0 : number), Test::Form::at_most, number, 0,
           &term, nullptr});
    }
  }

  static int cost_of_number(int number) { return number == 0 ? 1 : std::abs(number) <= 2 ? 2 : 3; }

  void add_remainders(const Term& term) {
    constexpr int kCheap = 4;
    add_remainders(term, std::integral_constant<int, 2>(), 2);
    add_remainders(term, std::integral_constant<int, 3>(), 3);
    if (term.cost > kCheap) return;
    for (const int modulus : {4, 5, 6}) add_remainders(term, modulus, 4);
    for (const Word modulus : moduli_) add_remainders(term, static_cast<int>(modulus), 3);
  }

  void add_remainders(const Term& term, auto modulus, int cost) {
    constexpr int kMostRemainders = 12;
    std::array<Subset, kMostRemainders + 1> with_remainder{};
    for (std::size_t i = 0; i < kExamplesSeen; ++i)
      with_remainder[std::min((term.values[i] % modulus + modulus) % modulus, kMostRemainders)].add(i);
    for (int number = 0; number < (modulus == 2 ? 1 : std::min<int>(modulus, kMostRemainders)); ++number)
      add({with_remainder[number], term.cost + cost, Test::Form::remainder, number, modulus, &term, nullptr});
  }

  void add_comparisons(const Term& term) {
    for (const Term* other : variables_) {
      const auto compare = [&](Test::Form form, auto holds) {
        add({Subset::where([&](std::size_t i) { return holds(term.values[i], other->values[i]); }),
             term.cost + 2, form, 0, 0, &term, other});
      };
      compare(Test::Form::equals_term, std::equal_to{});
      compare(Test::Form::below_term, std::less{});
      compare(Test::Form::at_most_term, std::less_equal{});
    }
  }

  void add(const Test& test) {
    if (!test.holds.empty() && !(~test.holds).empty()) all_.push_back(test);
  }

  const TermBank& bank_;
  const Words& moduli_;
  Budget& budget_;
  std::vector<const Term*> variables_;
  std::pmr::deque<Test> all_;
};

}  // namespace

Formula Test::formula(bool is_negated) const {
  Formula own = term->formula();
  if (term->is_test()) {
    if ((number == 0) == is_negated) return own;
    const std::span<const Formula> sides = own.operands_of("==");
    return sides.empty() ? Formula::of("not {}", own) : Formula::of("{} != {}", sides[0], sides[1]);
  }
  if (form == Form::remainder) {
    const bool says_odd = is_negated && modulus == 2;
    return Formula::of(is_negated && !says_odd ? "{} % {} != {}" : "{} % {} == {}", own, modulus,
                       says_odd ? 1 : number);
  }
  const bool is_strict = form == Form::below_term || (form == Form::at_most && number == -1);
  const std::string_view pattern = form == Form::equals || form == Form::equals_term
                                       ? (is_negated ? "{} != {}" : "{} == {}")
                                   : is_strict ? (is_negated ? "{} >= {}" : "{} < {}")
                                               : (is_negated ? "{} > {}" : "{} <= {}");
  const int bound = is_strict ? 0 : number;
  if (other == nullptr && bound == 0 && term->form == Term::Form::subtract)
    return Formula::of(pattern, term->left->formula(), term->right->formula());
  return Formula::of(pattern, own, other != nullptr ? other->formula() : bound);
}

std::pmr::vector<Test> find_tests(const TermBank& bank, const Words& moduli, Budget& budget) {
  return TestFinder(bank, moduli, budget).find();
}

}  // namespace nimber::synthesis
