// Factors by a sieve that grows with the numbers asked for, and past its end by trial division.
#pragma once

#include <vector>

#include "core/budget.hpp"
#include "core/stack.hpp"
#include "model/word_states.hpp"

namespace nimber {

class Factoriser {
 public:
  explicit Factoriser(Budget& budget) : budget_(budget), least_factors_(&budget) {}

  bool is_prime(Word number);
  void list_factors(Word number, Stack<Word>& factors);
  void list_divisors(Word number, Stack<Word>& divisors);

 private:
  bool is_sieved(Word number);
  Word least_factor(Word number, Word at_least);

  Budget& budget_;
  std::pmr::vector<std::uint16_t> least_factors_;
  Word misses_ = 0;
};

}  // namespace nimber
