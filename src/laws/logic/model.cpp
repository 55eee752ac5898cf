#include "laws/logic/model.hpp"

namespace nimber::logic {

const Vertex* Model::add(Entry entry) {
  const Entry& own = entries_.emplace_back(std::move(entry));
  by_symbol_[own.call->symbol].push_back(&own);
  const Entry* const first = by_operands_.try_emplace({own.call->symbol, own.operands}, &own).first->second;
  return first->value == own.value ? nullptr : first->call;
}

std::span<const Model::Entry* const> Model::calls_of(const Symbol& symbol) const {
  const auto found = by_symbol_.find(&symbol);
  return found == by_symbol_.end() ? std::span<const Entry* const>() : found->second;
}

std::optional<Integer> Model::value_of(const Term& term) {
  Integer sum = term.constant;
  for (const auto& [part, factor] : term.parts) {
    const std::optional<Integer> own = value_of(part);
    if (!own) return std::nullopt;
    sum += *own * factor;
  }
  return sum;
}

std::optional<bool> Model::truth_of(Fact fact) {
  const std::optional<Integer> own = fact.vertex == nullptr ? 1 : value_of(fact.vertex);
  return own ? std::optional((*own != 0) != fact.is_negated) : std::nullopt;
}

std::optional<Integer> Model::value_of(const Vertex* vertex) {
  if (const auto known = values_.find(vertex); known != values_.end()) return known->second;
  vertex->store->budget.spend(4);
  std::optional<Integer> value = compute(*vertex);
  return values_[vertex] = std::move(value);
}

std::optional<Integer> Model::compute(const Vertex& vertex) {
  if (vertex.kind == Kind::all) {
    std::optional<Integer> holds = 1;
    for (const Fact& part : vertex.facts) {
      if (truth_of(part) == false) return 0;
      if (!truth_of(part)) holds.reset();
    }
    return holds;
  }
  if (vertex.kind == Kind::choice) {
    const std::optional<bool> test = truth_of(vertex.facts[0]);
    return test ? value_of(vertex.terms[*test ? 0 : 1]) : std::nullopt;
  }
  Numbers operands;
  for (const Term& term : vertex.terms) {
    std::optional<Integer> own = value_of(term);
    if (!own) return std::nullopt;
    operands.push_back(std::move(*own));
  }
  if (vertex.is_fact()) return vertex.kind == Kind::zero ? operands[0] == 0 : operands[0] <= 0;
  if (vertex.symbol->is_division() && vertex.terms[1].is_constant() && operands[1] > 0)
    return (*vertex.symbol)({operands[0], operands[1]}).constant;
  const auto found = by_operands_.find({vertex.symbol, operands});
  return found == by_operands_.end() ? std::nullopt : std::optional(found->second->value);
}

}  // namespace nimber::logic
