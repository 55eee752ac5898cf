#include "language/rewrite/branch.hpp"

#include <numeric>

namespace nimber::rewrite {
namespace {

constexpr Word kLongestUnrolled = 8;

bool is_plainly_natural(const Linear& sum) {
  return sum.constant >= 0 && std::ranges::all_of(sum.terms, [](const auto& term) {
           return term.second > 0 && term.first->op == Op::coordinate && !term.first->is_signed;
         });
}

}  // namespace

Word Decisions::take(Word count) {
  if (taken_ == ways_.size()) ways_.emplace_back(0, count);
  return ways_[taken_++].first;
}

bool Decisions::advance() {
  taken_ = 0;
  while (!ways_.empty() && ++ways_.back().first == ways_.back().second) ways_.pop_back();
  return !ways_.empty();
}

// ---- Clauses

void Branch::enter(const Clause& clause) {
  const Node* const variable = clause.variable;
  const Node& source = *clause.source;
  if (variable == nullptr) {
    if (!holds(source)) throw Empty{};
    return;
  }
  if (source.type == Type::range) return enter_range(*variable, source);
  if (variable->type == Type::number) {
    if (clause.is_naming()) return void(values_[variable] = linear(source));
    const Node& list = source.without_lets();
    const bool is_written_out = list.op == Op::list && list.clauses.empty();
    const Word count = is_written_out ? std::ssize(list.operands) : std::ssize(list.items);
    if (count > 0 && count <= kLongestUnrolled) {
      const Word i = decisions_.take(count);
      return void(values_[variable] = is_written_out ? linear(*list.operands[i]) : list.items[i]);
    }
  }
  if (varies(source)) close_run();
  const Node* const own =
      algebra_.nodes.variable(variable->type, {.text = variable->name, .offset = variable->offset});
  add_outer({own, opaque(source)});
  values_[variable] = Linear(*own);
}

void Branch::enter_range(const Node& variable, const Node& range) {
  const Linear first = linear(range.left());
  const Linear span = linear(range.right()) - first;
  if (span.is_constant() && span.constant < 0) throw Empty{};
  if (span.is_constant() && span.constant < kLongestUnrolled)
    return void(values_[&variable] = first + decisions_.take(span.constant + 1));
  close_run();
  counter_ = algebra_.nodes.variable(Type::number, {.text = variable.name, .offset = variable.offset});
  const Linear item = values_[&variable] = Linear(*counter_) * stride_ + decisions_.take(stride_);
  add_bound(item, range.left(), false);
  add_bound(item, range.right(), true);
}

void Branch::add_bound(const Linear& item, const Node& bound, bool is_upper) {
  if (bound.op != (is_upper ? Op::min : Op::max))
    return facts_.push_back((item - linear(bound)) * (is_upper ? -1 : 1));
  for (const Node* operand : bound.operands) add_bound(item, *operand, is_upper);
}

/// Makes the run an ordinary loop.
void Branch::close_run() {
  if (counter_ == nullptr) return;
  outer_.push_back({counter_, algebra_.apply(Op::range, {end_of_run(false), end_of_run(true)})});
  counter_ = nullptr;
}

std::vector<Clause> Branch::finish() {
  close_run();
  return outer_;
}

const Node* Branch::end_of_run(bool is_last) {
  std::vector<Linear> ends;
  for (const Linear& fact : facts_) {
    const Word factor = fact.factor_of(counter_);
    if (factor == 0 || (factor < 0) != is_last) continue;
    const Word size = std::abs(factor);
    const Linear rest = is_last ? fact.without(counter_) : Linear(size - 1) - fact.without(counter_);
    const Linear end =
        size == 1 ? rest
                  : Linear(*algebra_.apply(Op::divide, {algebra_.node_of(rest), algebra_.number(size)}));
    const auto is_looser = [&](const Linear& a, const Linear& b) {
      return is_plainly_natural(is_last ? a - b : b - a);
    };
    if (std::ranges::any_of(ends, [&](const Linear& other) { return is_looser(end, other); })) continue;
    std::erase_if(ends, [&](const Linear& other) { return is_looser(other, end); });
    ends.push_back(end);
  }
  Nodes all;
  for (const Linear& end : ends) all.push_back(algebra_.node_of(end));
  return all.size() == 1 ? all[0] : algebra_.apply(is_last ? Op::min : Op::max, all);
}

void Branch::add_outer(Clause clause) {
  test_run_so_far();
  outer_.push_back(clause);
}

/// What the rule computes inside its loop may have a fault wherever that loop is empty.
void Branch::test_run_so_far() {
  if (counter_ == nullptr || std::exchange(facts_tested_, facts_.size()) == facts_.size()) return;
  outer_.push_back({nullptr, algebra_.apply(Op::at_most, {end_of_run(false), end_of_run(true)})});
}

void Branch::require(const Linear& sum) {
  if (counter_ != nullptr && varies(sum.without(counter_))) throw OtherShape{};
  if (implies(sum)) return;
  if (implies(Linear(-1) - sum)) throw Empty{};
  if (!std::ranges::all_of(sum.terms, [](const auto& term) { return term.first->is_leaf(); }))
    test_run_so_far();
  if (sum.factor_of(counter_) == 0)
    outer_.push_back({nullptr, algebra_.apply(Op::at_least, {algebra_.node_of(sum), algebra_.number(0)})});
  facts_.push_back(sum);
}

/// Tries the sums of up to two facts.
bool Branch::implies(const Linear& sum) const {
  if (is_plainly_natural(sum)) return true;
  return std::ranges::any_of(facts_, [&](const Linear& fact) {
    const Linear rest = sum - fact;
    return is_plainly_natural(rest) ||
           std::ranges::any_of(facts_, [&](const Linear& other) { return is_plainly_natural(rest - other); });
  });
}

// ---- Numbers

bool Branch::varies(const Linear& sum) const {
  return std::ranges::any_of(sum.terms, [&](const auto& term) { return term.first->reads(counter_); });
}

bool Branch::varies(const Node& node) const {
  return std::ranges::any_of(node.loop_variables, [&](const Node* own) { return varies(values_.at(own)); });
}

const Node* Branch::opaque(const Node& node) {
  std::map<const Node*, const Node*> values;
  for (const Node* own : node.loop_variables) values[own] = algebra_.node_of(values_.at(own));
  return algebra_.substituted(node, values);
}

Linear Branch::linear(const Node& node) {
  if (values_.contains(&node)) return values_.at(&node);
  if (node.op == Op::add) return linear(node.left()) + linear(node.right());
  if (node.op == Op::subtract) return linear(node.left()) - linear(node.right());
  if (node.op == Op::multiply) {
    const Linear a = linear(node.left());
    const Linear b = linear(node.right());
    if (a.is_constant() || b.is_constant()) return a.is_constant() ? b * a.constant : a * b.constant;
    return Linear(*algebra_.apply(Op::multiply, {algebra_.node_of(a), algebra_.node_of(b)}));
  }
  if (node.op == Op::index) {
    if (Linear place = linear(node.left()); implies(place)) return place;
  }
  if (varies(node)) return linear_of_varying(node);
  const Node& atom = *opaque(node);
  const std::optional<Word> number = atom.is_fixed() ? algebra_.nodes.fixed_number(atom) : std::nullopt;
  return number ? Linear(*number) + 0 : Linear(atom);
}

Linear Branch::linear_of_varying(const Node& node) {
  if (is_condition(node.op)) return holds(node) ? 1 : 0;
  if (node.op == Op::choice) return linear(*node.operands[holds(node.left()) ? 1 : 2]);
  if (node.op == Op::with) {
    for (const Clause& naming : node.clauses) enter(naming);
    return linear(node.left());
  }
  if (node.op == Op::abs) {
    const Linear own = linear(node.left());
    return is_natural(own) ? own : own * -1;
  }
  if (node.op == Op::min || node.op == Op::max) {
    Linear best = linear(node.left());
    for (const Node* operand : std::span(node.operands).subspan(1)) {
      const Linear other = linear(*operand);
      if (!is_natural(node.op == Op::max ? best - other : other - best)) best = other;
    }
    return best;
  }
  if (is_arithmetic(node.op) && node.right().op == Op::constant && node.right().value > 0) {
    const Word by = node.right().value;
    if (node.op == Op::divide || node.op == Op::modulo) return divided(node, by);
    if (node.op == Op::bit_and && by == 1) return divided(node, 2);
  }
  if (node.op < Op::range) throw OtherShape{};
  return Linear(*algebra_.rebuilt(node, [&](const Node& operand) {
    return operand.type == Type::number ? algebra_.node_of(linear(operand)) : opaque(operand);
  }));
}

/// A quotient or a remainder.
Linear Branch::divided(const Node& node, Word divisor) {
  const Linear whole = linear(node.left());
  const Word factor = whole.factor_of(counter_);
  if (factor % divisor != 0) {
    if (divisor > kLongestUnrolled * std::abs(factor)) throw OtherShape{};
    throw NeedsStride{stride_ * (divisor / std::gcd(factor, divisor))};
  }
  const Op op = node.op == Op::divide ? Op::divide : Op::modulo;
  const Node& rest =
      *algebra_.apply(op, {algebra_.node_of(whole.without(counter_)), algebra_.number(divisor)});
  return (rest.op == Op::constant ? Linear(rest.value) : Linear(rest)) +
         Linear(*counter_) * (op == Op::divide ? factor / divisor : 0);
}

// ---- Tests

bool Branch::is_natural(const Linear& sum) {
  if (implies(sum)) return true;
  const bool is_so = !implies(Linear(-1) - sum) && decisions_.take(2) == 0;
  require(is_so ? sum : Linear(-1) - sum);
  return is_so;
}

bool Branch::holds(const Node& condition) {
  if (!varies(condition)) {
    const Node* const own = opaque(condition);
    if (own->op == Op::constant) return own->value != 0;
    const bool is_so = decisions_.take(2) == 0;
    add_outer({nullptr, is_so ? own : algebra_.apply(Op::negation, {own})});
    return is_so;
  }
  if (condition.op == Op::negation) return !holds(condition.left());
  if (condition.op == Op::both) return holds(condition.left()) && holds(condition.right());
  if (condition.op == Op::either) return holds(condition.left()) || holds(condition.right());
  if (!is_condition(condition.op)) return compares(linear(condition), Op::unequal, *algebra_.number(0));
  for (std::size_t i = 1; i < condition.operands.size(); ++i) {
    const Op test = condition.op == Op::chain ? condition.links[i - 1] : condition.op;
    if (!compares(linear(*condition.operands[i - 1]), test, *condition.operands[i])) return false;
  }
  return true;
}

bool Branch::compares(const Linear& left, Op test, const Node& right) {
  if (right.type == Type::range)
    return (compares(left, Op::at_least, right.left()) && compares(left, Op::at_most, right.right())) ==
           (test == Op::in);
  if (right.type != Type::number) throw OtherShape{};
  const Linear excess = left - linear(right);
  if (test == Op::at_least || test == Op::less) return is_natural(excess) == (test == Op::at_least);
  if (test == Op::at_most || test == Op::greater) return is_natural(excess * -1) == (test == Op::at_most);
  return (is_natural(excess) && is_natural(excess * -1)) == (test == Op::equal);
}

}  // namespace nimber::rewrite
