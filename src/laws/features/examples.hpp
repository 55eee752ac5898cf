// What a law over features is fitted to. Its search has four steps, with a file for each:
//   features  numbers that describe a position: len(a), xor(a[::2]), len(factors(n))
//   terms     sums, differences and remainders of those, the cheapest first
//   tests     comparisons of terms, each as one bit for each example
//   tree      the cheapest decision tree of tests that gives every answer
// Two expressions that agree on all examples count as one, which keeps each step small. This is enumerative
// synthesis, with the terms and the tests of a tree sought apart.
#pragma once

#include <array>
#include <bit>
#include <string>
#include <vector>

#include "model/cell.hpp"
#include "model/notation.hpp"

namespace nimber {

struct Example {
  /// A value for each variable, laid out as a state is.
  Words point;
  /// What the law must give: the number, or 1 if the mover loses and else 0.
  Word answer;
};

/// What a law may speak of.
struct LawTerms {
  /// Every variable has its kind.
  Vocabulary variables;
  Quantity subject;
  /// How many of the variables, from the first on, are the position. The others are parameters or inputs.
  std::size_t position_fields;
  /// Those in the rules, as likely moduli.
  Words numbers{};
  /// Made for this game, in the rule language.
  std::vector<std::string> own_features{};
};

namespace synthesis {

/// How far each step goes.
struct Effort {
  int dearest_view;
  std::size_t most_terms;
  /// About how many tests a tree tries below its first splits.
  std::size_t tests_per_split;
  int deepest_tree;
};

/// One search sees this many examples. Fewer are padded with copies.
constexpr std::size_t kSeen = 256;

using Column = std::array<std::int32_t, kSeen>;

/// A column holds only numbers below this, so that a sum of two cannot overflow.
constexpr Word kColumnBound = 1 << 30;

/// Some of the examples.
struct Subset {
  static Subset where(auto holds) {
    Subset subset;
    for (std::size_t i = 0; i < kSeen; ++i)
      subset.words[i / 64] |= static_cast<std::uint64_t>(holds(i)) << i % 64;
    return subset;
  }

  void add(std::size_t i) { words[i / 64] |= std::uint64_t{1} << i % 64; }
  [[nodiscard]] bool has(std::size_t i) const { return (words[i / 64] >> i % 64 & 1) == 1; }
  [[nodiscard]] bool empty() const { return (words[0] | words[1] | words[2] | words[3]) == 0; }
  [[nodiscard]] bool covers(const Subset& other) const { return (other & ~*this).empty(); }
  /// It must not be empty.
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

  std::array<std::uint64_t, kSeen / 64> words{};
};

/// Things with one fingerprint count as the same. A clash costs no more than a candidate.
template <typename Numbers>
std::size_t fingerprint(const Numbers& numbers) {
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof numbers[0]});
}

}  // namespace synthesis
}  // namespace nimber
