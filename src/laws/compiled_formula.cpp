#include "laws/compiled_formula.hpp"

#include "language/front/compiler.hpp"
#include "language/run/exact.hpp"

namespace nimber {
namespace {

RuleSource source_of_law(std::string_view text) {
  return rule_text(text, tr("its law"), RuleSource::Form::formula);
}

}  // namespace

FieldValues values_at(WordSpan state, std::span<const FieldKind> kinds) {
  FieldValues values;
  for (const WordSpan field : fields_of(state, kinds))
    values.push_back(kinds[values.size()] == FieldKind::number ? Datum{field[0]} : Datum{.list = field});
  return values;
}

ProgramPointer compile_law(std::string_view expression, const Vocabulary& variables, Budget& budget) {
  return compile_formula(source_of_law(expression), variables, budget);
}

CompiledFormula::CompiledFormula(std::string_view text, const Vocabulary& variables, Budget& budget)
    : interpreter_(compile_expression(source_of_law(text), variables, budget), budget), budget_(budget) {}

CompiledFormula::CompiledFormula(const RuleSource& source, const Vocabulary& variables, Budget& budget)
    : interpreter_(compile_formula(source, variables, budget), budget), budget_(budget) {}

std::optional<Integer> CompiledFormula::exactly_at(std::span<const Datum> values) try {
  ExactEvaluator evaluator(budget_);
  for (const Node* coordinate : program().coordinates)
    evaluator.set(*coordinate,
                  Exact::of(values[static_cast<std::size_t>(coordinate->value)], coordinate->type));
  return evaluator.value(*program().formulas[0]).number;
} catch (const Fault&) {
  return std::nullopt;
}

std::optional<Datum> CompiledFormula::at(std::span<const Datum> values) {
  interpreter_.enter_values(values);
  return value_of(*program().formulas[0]);
}

std::optional<Word> CompiledFormula::number_at(WordSpan state) {
  const std::optional<Datum> value = at(values_at(state, program().vocabulary.kinds));
  return value ? std::optional(value->number) : std::nullopt;
}

Words CompiledFormula::parts_at(std::span<const Datum> values) {
  interpreter_.enter_values(values);
  Words numbers;
  for (const Node& node : program().nodes) {
    if (node.type != Type::number || !node.uses_position || !node.loop_variables.empty()) continue;
    if (const std::optional<Datum> value = value_of(node)) numbers.push_back(value->number);
  }
  return numbers;
}

std::optional<Datum> CompiledFormula::value_of(const Node& node) {
  budget_.spend(4);
  try {
    return interpreter_.value(node);
  } catch (const Fault&) {
    return std::nullopt;
  }
}

}  // namespace nimber
