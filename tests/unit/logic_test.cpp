// What the refuter takes on trust, and that it refutes nothing that can hold.
#include <gtest/gtest.h>

#include "cases.hpp"
#include "laws/logic/argument.hpp"
#include "laws/points.hpp"

namespace nimber::logic {
namespace {

using nimber::testing::cases;
using nimber::testing::Random;

TEST(Logic, AxiomsHoldForAllSmallNumbers) {
  Budget budget({.seconds = 600});
  Store store(budget);
  for (const Axiom* axiom :
       {store.xor_lowers, &store.xor_in_parts(1), &store.xor_in_parts(3),
        store.operation(Role::bit_xor).axioms[0], store.operation(Role::quotient).axioms[0]}) {
    const std::vector<std::int64_t> ends(axiom->variables.size(), 24);
    std::vector<std::int64_t> point(ends.size());
    do {
      Terms values;
      for (const std::int64_t number : point) values.emplace_back(number - 6);
      ASSERT_TRUE(simplified(instance_of(*axiom, values).fact).is(true)) << axiom->name;
    } while (next_point(point, ends));
  }
}

/// The same draws give the same term of other leaves.
Term random_term(Random& random, const Terms& leaves, int depth) {
  if (depth == 0) return leaves[random.between(0, leaves.size() - 1)] + random.between(0, 2);
  const Term a = random_term(random, leaves, depth - 1);
  const Term b = random_term(random, leaves, depth - 1);
  const Term divisor = greatest(b, 1);
  const std::array ways{a - b, times(a, b), quotient(a, divisor), remainder(a, divisor), least(a, b)};
  return ways[random.between(0, ways.size() - 1)];
}

TEST(Logic, RefutesOnlyWrongValuesOfProductsAndRemainders) {
  int refuted = 0;
  for (int seed = 0; seed < cases(300); ++seed) {
    Budget budget({.seconds = 600});
    Store store(budget);
    const Terms unknowns{store.unknown("a"), store.unknown("b"), store.unknown("c")};
    const Terms numbers{seed % 3, seed / 3 % 4, seed / 12 % 5};
    Random one(seed);
    Random other(seed);
    const Fact is_right = equal(random_term(one, unknowns, 2), random_term(other, numbers, 2));
    const Fact is_there =
        equal(unknowns[0], numbers[0]) & equal(unknowns[1], numbers[1]) & equal(unknowns[2], numbers[2]);
    const auto refutes = [&](Fact fact) {
      return refute(store, {store.add({"given", {}, fact})}, Effort::glance,
                    {below(unknowns[0], unknowns[1])})
          .has_value();
    };
    EXPECT_FALSE(refutes(is_right & is_there)) << seed;
    if (refutes(is_there & !is_right)) ++refuted;
  }
  EXPECT_GT(refuted, cases(300) / 2);
}

}  // namespace
}  // namespace nimber::logic
