// The search for a formula that fits examples. It has four steps, with a source file for each:
//   features  numbers that describe a position, in the rule language: len(a), xor(a[::2]), len(factors(n))
//   terms     sums, differences and remainders of features, the cheapest first
//   tests     comparisons of terms, each as one bit for each example
//   tree      the cheapest decision tree of tests that gives every answer
// Two expressions that agree on all examples count as one, which keeps each step small. This is enumerative
// synthesis, with the terms and the tests of a tree sought apart.
#pragma once

#include <array>
#include <bit>
#include <deque>
#include <optional>
#include <unordered_set>

#include "core/budget.hpp"
#include "laws/features/examples.hpp"
#include "laws/formula.hpp"

namespace nimber::synthesis {

/// How far each step goes.
struct Effort {
  int highest_view_cost;
  std::size_t most_terms;
  /// About how many tests a tree tries below its first splits.
  std::size_t tests_per_split;
  int deepest_tree;
};

/// One search sees this many examples. Fewer are padded with copies.
constexpr std::size_t kExamplesSeen = 256;

using Column = std::array<std::int32_t, kExamplesSeen>;

/// A column holds only numbers below this, so that a sum of two cannot overflow.
constexpr Word kColumnBound = 1 << 30;
inline bool fits_column(Word number) { return number > -kColumnBound && number < kColumnBound; }

/// Some of the examples.
struct Subset {
  static Subset where(auto holds) {
    Subset subset;
    for (std::size_t i = 0; i < kExamplesSeen; ++i)
      subset.words[i / 64] |= static_cast<std::uint64_t>(holds(i)) << i % 64;
    return subset;
  }

  void add(std::size_t i) { words[i / 64] |= std::uint64_t{1} << i % 64; }
  [[nodiscard]] bool has(std::size_t i) const { return (words[i / 64] >> i % 64 & 1) == 1; }
  [[nodiscard]] bool empty() const { return (words[0] | words[1] | words[2] | words[3]) == 0; }
  [[nodiscard]] bool covers(const Subset& other) const { return (other & ~*this).empty(); }
  /// The subset must not be empty.
  [[nodiscard]] std::size_t first() const {
    std::size_t word = 0;
    while (words[word] == 0) ++word;
    return 64 * word + std::countr_zero(words[word]);
  }
  [[nodiscard]] int count() const {
    return std::popcount(words[0]) + std::popcount(words[1]) + std::popcount(words[2]) +
           std::popcount(words[3]);
  }

  Subset operator~() const { return {{~words[0], ~words[1], ~words[2], ~words[3]}}; }
  Subset operator&(const Subset& other) const { return each_word(other, std::bit_and{}); }
  Subset operator|(const Subset& other) const { return each_word(other, std::bit_or{}); }
  Subset operator^(const Subset& other) const { return each_word(other, std::bit_xor{}); }
  friend bool operator==(const Subset&, const Subset&) = default;

  [[nodiscard]] Subset each_word(const Subset& other, auto combine) const {
    return {{combine(words[0], other.words[0]), combine(words[1], other.words[1]),
             combine(words[2], other.words[2]), combine(words[3], other.words[3])}};
  }

  std::array<std::uint64_t, kExamplesSeen / 64> words{};
};

/// Candidates with one fingerprint count as the same. A collision only loses a candidate.
template <typename Numbers>
std::size_t fingerprint(const Numbers& numbers) {
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof numbers[0]});
}

struct Feature {
  std::string text;
  /// About how much a reader has to take in.
  int cost;
  /// Whether it is just a number of the position, or a parameter.
  bool is_variable;
  /// Whether it is true or false, and so no number to compare.
  bool is_test;
  Column values;
};

/// The features that are defined at every example. There may be at most kExamplesSeen examples.
std::pmr::vector<Feature> find_features(const LawTerms& terms, std::span<const Example* const> examples,
                                        const Effort& effort, Budget& budget);

/// A feature, a small number, or an operation on two terms.
struct Term {
  enum class Form : std::uint8_t {
    feature,
    number,
    add,
    subtract,
    distance,
    min,
    max,
    bit_xor,
    modulo,
    divide,
    multiply,
    bit_and,
    gcd
  };

  [[nodiscard]] Formula formula() const;
  [[nodiscard]] bool is_test() const { return form == Form::feature && feature->is_test; }

  Form form;
  int cost;
  /// Whether it is made of variables and numbers alone.
  bool is_plain;
  const Feature* feature;
  const Term* left;
  const Term* right;
  Column values;
};

/// Each term once, at its least cost. The features must outlive the bank.
class TermBank {
 public:
  TermBank(std::span<const Feature> features, const Words& numbers, const Effort& effort, Budget& budget);

  /// Goes one operation further, but keeps only terms that often give the answer.
  void reach_for(const Column& answers);

  [[nodiscard]] const std::pmr::deque<Term>& terms() const { return terms_; }

 private:
  void add_number(Word number, int cost);
  void combine_at(int cost, std::size_t most_terms);
  void combine(Term::Form form, const Term& left, const Term& right, int cost);
  void add(const Term& term);

  Budget& budget_;
  std::pmr::deque<Term> terms_;
  std::vector<std::vector<const Term*>> by_cost_;
  std::unordered_set<std::size_t> seen_;
};

/// A comparison, with the examples at which it holds.
struct Test {
  enum class Form : std::uint8_t { equals, at_most, remainder, equals_term, below_term, at_most_term };

  [[nodiscard]] Formula formula(bool is_negated) const;

  Subset holds;
  int cost;
  Form form;
  std::int32_t number;
  std::int32_t modulus;
  const Term* term;
  const Term* other;
};

/// The cheapest first. No two are the same or opposite on the examples.
std::pmr::vector<Test> find_tests(const TermBank& bank, const Words& moduli, Budget& budget);

struct Candidate {
  Formula formula;
  int cost;
};

/// The cheapest expression that gives the first `count` answers. Empty if that costs `bound` or more, or so
/// much that it could fit by chance.
std::optional<Candidate> find_tree(const TermBank& bank, std::span<const Test> tests, Quantity subject,
                                   const Column& answers, std::size_t count, int bound, const Effort& effort,
                                   Budget& budget);

}  // namespace nimber::synthesis
