#include "solver/laws/claim_terms.hpp"

#include "language/built_ins/call.hpp"

namespace nimber {

std::optional<Side> mover_of(const Domain& domain) {
  if (domain.line && domain.line->mover) return domain.line->mover;
  return domain.traits().is_partizan ? std::optional(Side::left) : std::nullopt;
}

std::string as_mover(Side side) {
  return side == Side::left ? tr("Left as the mover") : tr("Right as the mover");
}

ClaimTerms::ClaimTerms(const Domain& domain, std::span<const std::string> varied) : mover(mover_of(domain)) {
  const ProgramPointer& program = domain.game->program;
  if (!program) return;
  const std::vector<std::string>& coordinates = domain.vocabulary().coordinates;
  for (const RuleParameter& parameter : program->parameters) {
    if (std::ranges::count(varied, parameter.name) > 0 ||
        (domain.line && std::ranges::count(coordinates, parameter.name) > 0)) {
      for_all.push_back(parameter.name);
    } else if (parameter.is_in_rules || (domain.line && !program->problem)) {
      fixed.push_back(&parameter);
    }
  }
}

ClaimTerms::ClaimTerms(const Domain& domain, const Law& law) : ClaimTerms(domain, law.for_all) {
  if (law.is_for_right) mover = Side::right;
  if (law.subject == Quantity::outcome) mover.reset();
}

std::string ClaimTerms::in_words() const {
  std::vector<std::string> terms;
  for (const RuleParameter* parameter : fixed) {
    const Node& node = *parameter->node;
    terms.push_back(fmt::format("{} = {}", parameter->name,
                                printable(spell({node.value, node.items}, node.type, Detail::brief))));
  }
  if (mover) terms.push_back(as_mover(*mover));
  return fmt::to_string(fmt::join(terms, translated_in("between items", ", ")));
}

}  // namespace nimber
