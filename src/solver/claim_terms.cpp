#include "solver/claim_terms.hpp"

#include "language/functions.hpp"

namespace nimber {

std::optional<Side> mover_of(const Game& game) {
  return game.line_mover             ? game.line_mover
         : game.traits().is_partizan ? std::optional(Side::left)
                                     : std::nullopt;
}

std::string as_mover(Side side) {
  return side == Side::left ? tr("Left as the mover") : tr("Right as the mover");
}

ClaimTerms::ClaimTerms(const Game& game, std::span<const std::string> varied) : mover(mover_of(game)) {
  const ProgramPointer& program = game.cell_at ? game.line_program : game.program;
  if (!program) return;
  const std::vector<std::string>& coordinates = game.notation->vocabulary.coordinates;
  for (const RuleParameter& parameter : program->parameters) {
    if (std::ranges::count(varied, parameter.name) > 0 ||
        (game.cell_at && std::ranges::count(coordinates, parameter.name) > 0)) {
      for_all.push_back(parameter.name);
    } else if (parameter.is_in_rules || (game.cell_at && !program->problem)) {
      fixed.push_back(&parameter);
    }
  }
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
