// The values of single heads where a move turns up to K coins. Each is the least number that is no xor of
// fewer than K earlier values. They form a lexicode (Conway and Sloane, 1986), and have no known formula.
#pragma once

#include <memory_resource>
#include <vector>

#include "core/budget.hpp"

namespace nimber {

class Lexicode {
 public:
  Lexicode(std::size_t most_coins, Budget& budget)
      : most_coins_(most_coins), budget_(budget), values_(&budget), xors_(&budget) {}

  /// Places count from 1.
  std::uint64_t value(std::size_t place);

 private:
  void add_value();

  std::size_t most_coins_;
  Budget& budget_;
  std::pmr::vector<std::uint64_t> values_;
  /// For each count below K, a bit for each xor of at most so many values.
  std::pmr::vector<std::pmr::vector<std::uint64_t>> xors_;
  bool is_adding_ = false;
};

}  // namespace nimber
