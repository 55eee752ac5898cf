// The refuter works on facts in a simpler form that means the same. A certificate has the facts as they were
// stated, so it also gets the instances that join the two.
#pragma once

#include "laws/logic/term.hpp"

namespace nimber::logic {

/// A fact that a refutation uses.
struct Instance {
  enum class Source : std::uint8_t { axiom, products, xors };

  Source source;
  Fact fact;
  const Axiom* axiom = nullptr;
  /// Of the axiom's variables. For a fact of xors: pairs of terms, which it says are equal or may be.
  Terms values{};
};

Instance instance_of(const Axiom& axiom, Terms values);

/// With each xor in its shortest form, and each division by a constant in its simplest.
Fact simplified(Fact fact, std::vector<Instance>* reasons = nullptr);

}  // namespace nimber::logic
