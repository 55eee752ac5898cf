#include "laws/predictor.hpp"

namespace nimber {

Predictor::Predictor(const Law& law, Vocabulary variables, Budget& budget)
    : subject_(law.subject),
      variables_(std::move(variables)),
      budget_(budget),
      formula_{law.formula},
      draws_{law.draws ? law.draws : 0},
      where_{law.where ? law.where : 1} {
  variables_.kinds.resize(variables_.coordinates.size(), FieldKind::number);
  for (Part* part : {&formula_, &draws_, &where_}) {
    for (const auto& [name, number] : variables_.constants) part->formula = part->formula.with(name, number);
    if (!part->formula.is_arithmetic(are_all_numbers(variables_.kinds)))
      part->compiled = std::make_unique<CompiledFormula>(part->formula.text(), variables_, budget);
  }
}

std::optional<Integer> Predictor::cell_at(NumberSpan position) {
  budget_.spend(8);
  if (value_of(where_, position).value_or(0) == 0) return std::nullopt;
  if (value_of(draws_, position).value_or(0) != 0) return kDrawn;
  std::optional<Integer> value = value_of(formula_, position);
  if (value && subject_ == Quantity::winner) value = *value != 0 ? kMoverLoses : kMoverWins;
  return value;
}

std::optional<Integer> Predictor::value_of(const Part& part, NumberSpan position) {
  if (!part.compiled) return part.formula.at(variables_.coordinates, position);
  Words words;
  for (const Integer& number : position) {
    const std::optional<Word> own = number.to_int64();
    if (!own) return std::nullopt;
    words.push_back(*own);
  }
  return part.compiled->number_at(words);
}

}  // namespace nimber
