// Terms and facts in the rule language, for people to read. A fold is written as f(rounds).
#pragma once

#include "laws/logic/term.hpp"

namespace nimber::logic {

std::string text_of(const Term& term);
std::string text_of(Fact fact);

}  // namespace nimber::logic
