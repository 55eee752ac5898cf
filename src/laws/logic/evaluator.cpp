#include "laws/logic/evaluator.hpp"

#include <absl/cleanup/cleanup.h>

namespace nimber::logic {

void Evaluator::set(const Symbol& unknown, NumberSpan numbers) {
  unknown.store->budget.require_room(numbers.size(), sizeof(Integer));
  unknowns_[&unknown].assign(numbers.begin(), numbers.end());
  if (unknown.span.vertex() != nullptr) unknowns_[unknown.span.vertex()->symbol] = {numbers.size()};
}

std::optional<Integer> Evaluator::value_of(const Term& term) { return value_of(term, 0, 0); }

std::optional<Integer> Evaluator::value_of(const Term& term, const Term& variable,
                                           const Integer& number) try {
  return compute(term, {{variable.vertex(), number}});
} catch (const NoValue&) {
  return std::nullopt;
}

std::optional<bool> Evaluator::truth_of(Fact fact) {
  const std::optional<Integer> number = value_of(number_for(fact));
  return number ? std::optional(*number != 0) : std::nullopt;
}

Integer Evaluator::compute(const Term& term, const Frame& frame) {
  Integer sum = term.constant;
  for (const auto& [part, factor] : term.parts) {
    part->store->budget.spend(2);
    if (part->kind == Kind::choice) {
      sum += compute(part->terms[holds(part->facts[0], frame) ? 0 : 1], frame) * factor;
    } else if (part->symbol->role == Role::variable) {
      const auto* const bound = std::ranges::find(frame, part, &Frame::value_type::first);
      sum += (bound == frame.end() ? throw NoValue{} : bound->second) * factor;
    } else {
      Numbers operands;
      for (const Term& operand : part->terms) operands.push_back(compute(operand, frame));
      sum += call(*part->symbol, std::move(operands)) * factor;
    }
  }
  return sum;
}

bool Evaluator::holds(Fact fact, const Frame& frame) {
  const Vertex* const own = fact.vertex;
  if (own == nullptr || own->kind == Kind::all)
    return (own == nullptr || std::ranges::all_of(own->facts, [&](Fact part) {
              return holds(part, frame);
            })) != fact.is_negated;
  const Integer number = compute(own->terms[0], frame);
  return (own->kind == Kind::zero ? number == 0 : number <= 0) != fact.is_negated;
}

Integer Evaluator::search(const Symbol& symbol, Frame frame) {
  const Integer span = compute(symbol.span, frame);
  std::optional<std::pair<Integer, Integer>> best;
  Integer& index = frame.emplace_back(symbol.index.vertex(), 0).second;
  for (; index < span || symbol.span == -1; ++index) {
    symbol.store->budget.spend();
    if (!holds(symbol.test, frame)) continue;
    if (symbol.role == Role::first) return index;
    if (Integer item = compute(symbol.item, frame); !best || item > best->first)
      best.emplace(std::move(item), index);
  }
  return best ? best->second : index;
}

Integer Evaluator::call(const Symbol& symbol, Numbers operands) {
  constexpr int kDeepest = 300;
  if (symbol.role == Role::unknown) {
    const auto known = unknowns_.find(&symbol);
    if (known == unknowns_.end()) throw NoValue{};
    const Integer place = operands.empty() ? 0 : operands[0];
    return place >= 0 && place < known->second.size() ? known->second[saturated_size(place)] : 0;
  }
  if (symbol.role == Role::bit_xor) return operands[0] ^ operands[1];
  if (symbol.role < Role::bit_xor) return symbol({operands[0], operands[1]}).constant;

  const absl::Cleanup leave = [&] { --depth_; };
  if (++depth_ > kDeepest) throw NoValue{};
  Frame frame;
  for (std::size_t i = 0; i < operands.size(); ++i)
    frame.emplace_back(symbol.operands[i].vertex(), operands[i]);
  const Integer rounds = symbol.has_rounds() ? operands.back() : 0;
  if (rounds < 0) throw NoValue{};
  if (symbol.has_rounds()) operands.pop_back();
  Numbers& results = results_[{&symbol, std::move(operands)}];
  if (results.empty()) {
    Integer first = symbol.has_rounds()            ? compute(symbol.start, frame)
                    : symbol.role == Role::defined ? compute(symbol.item, frame)
                                                   : search(symbol, frame);
    results = {std::move(first)};
  }
  while (rounds >= results.size()) {
    symbol.store->budget.require_room(results.size(), 2 * sizeof(Integer));
    frame.back().second = results.size() - 1;
    const Integer item = compute(symbol.item, frame);
    results.push_back(symbol.role == Role::fold  ? item
                      : symbol.role == Role::sum ? results.back() + item
                                                 : results.back() ^ item);
  }
  return results[saturated_size(rounds)];
}

}  // namespace nimber::logic
