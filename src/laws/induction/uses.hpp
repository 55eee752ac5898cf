// What a finished proof gives: its steps in words, a certificate, and the moves that it found.
#pragma once

#include "laws/induction/proof.hpp"

namespace nimber::induction {

/// Numbered, with their details indented.
std::vector<std::string> steps_in_words(Proof& proof);

/// A script for Z3, which must answer "unsat" to each of its checks.
std::string smt_certificate(Proof& proof, const std::string& name);

/// The states that a move leaves, and its gain. It is as good as the law says, or else leaves the value
/// `target`. Empty if the proof's moves cannot be computed. Open parameters have the values that the rules
/// give them.
std::optional<Move> move_by_proof(Proof& proof, StateView state, const Integer& target);

/// A position near which a law may be wrong, with values for the open parameters.
struct Suspect {
  Words state;
  Words parameters;
};

/// For a proof that has failed: where its last claim seemed to.
std::vector<Suspect> suspects_of(Proof& proof);

/// Visits each move that the argument tries: the step, the moves that it is among, and the values of their
/// variables.
void each_tried_move(const Obligation& obligation,
                     absl::FunctionRef<void(const logic::Step&, const Moves&, const logic::Instance&)> visit);

}  // namespace nimber::induction
