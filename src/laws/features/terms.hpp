// Features, small numbers, and what arithmetic makes of them.
#pragma once

#include <deque>
#include <unordered_set>

#include "laws/features/features.hpp"
#include "laws/formula.hpp"

namespace nimber::synthesis {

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
  /// It has only variables and numbers.
  bool is_plain;
  const Feature* feature;
  const Term* left;
  const Term* right;
  Column values;
};

/// Each term once, at its least cost. The features must outlive it.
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

}  // namespace nimber::synthesis
