// A proved law in the simplest form that can be found: a formula, a sentence on digits, or a drawing.
#pragma once

#include "laws/law.hpp"
#include "laws/proof/prover.hpp"

namespace nimber::automata {

/// States the law in terms of digits.
Law law_of(const Proof& proof);

/// Says that this proof is behind a law.
void mark_proved(Evidence& evidence, const Proof& proof);

/// The law as periods, along an axis or the diagonal, if it is periodic. Its formula is proved too.
std::optional<Law> periodic_law_of(const Proof& proof, Prover& prover);

/// A known proof in a numeration that suits the claim. A periodic law is proved anew if need be. Else null.
const Proof* proof_for(const Claim& claim, Topic topic, Prover& prover);

/// Whether a formula that nimber wrote is proved to be the law.
bool is_proved(const Formula& formula, Topic topic, Prover& prover, const Claim& beside = Claim::truth(true));

/// The law is stated by the formula, if there is one and MONA can say it, and else by the automaton.
std::string mona_certificate(const Proof& proof, const Prover& prover, const ProgramPointer& formula);

}  // namespace nimber::automata
