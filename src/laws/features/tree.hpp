// The cheapest expression that gives every example's answer.
#pragma once

#include <optional>

#include "laws/features/tests.hpp"

namespace nimber::synthesis {

struct Candidate {
  Formula formula;
  int cost;
};

/// Gives nothing that costs `bound` or more, nor so much that it could fit the first `count` answers by
/// chance.
std::optional<Candidate> find_tree(const TermBank& bank, std::span<const Test> tests, Quantity subject,
                                   const Column& answers, std::size_t count, int bound, const Effort& effort,
                                   Budget& budget);

}  // namespace nimber::synthesis
