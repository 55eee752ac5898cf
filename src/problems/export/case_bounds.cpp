#include "problems/export/case_bounds.hpp"

namespace nimber::source {
namespace {

/// No line of play fits in memory if it is longer.
constexpr Word kLongestPlay = Word{1} << 32;

struct AfterMove {
  std::vector<Bounds> fields;
  Bounds gain{};
};

/// Bounds that cover the fields both before and after any move.
AfterMove after_move(const Program& rules, const std::vector<Bounds>& fields,
                     const std::map<const Node*, Bounds>& parameters, Width& width) {
  Ranges facts(width);
  for (const auto& [node, bounds] : parameters) facts.assume(*node, bounds);
  for (std::size_t i = 0; i < fields.size(); ++i) facts.assume(*rules.coordinates[i], fields[i]);
  for (const EndRule& end : rules.end_rules) facts.bounds_of(*end.condition);
  for (const auto& [condition, offset] : rules.requirements) facts.bounds_of(*condition);
  AfterMove after{fields};
  for (const MoveRule& rule : rules.move_rules) {
    facts.enter(rule.clauses);
    facts.enter(rule.part_clauses);
    if (rule.gain != nullptr) after.gain = after.gain.with(facts.bounds_of(*rule.gain));
    for (std::size_t i = 0; i < rule.coordinates.size(); ++i) {
      Bounds& field = after.fields[i % fields.size()];
      field = field.with(facts.bounds_of(*rule.coordinates[i]));
      if (!rules.vocabulary.is_signed(i % fields.size())) field.low = 0;
    }
  }
  return after;
}

/// Bounds that hold for all of play. One that keeps growing is widened to `ceiling`, so that the loop ends.
std::vector<Bounds> fixed_point(const Program& rules, std::vector<Bounds> fields,
                                const std::map<const Node*, Bounds>& parameters, const Bounds& ceiling,
                                Width scratch) {
  constexpr int kRoundsBeforeWidening = 3;
  for (int round = 0;; ++round) {
    std::vector<Bounds> next = after_move(rules, fields, parameters, scratch).fields;
    for (std::size_t i = 0; i < next.size(); ++i) {
      const Bounds& was = fields[i];
      const Bounds& far = round < kRoundsBeforeWidening ? next[i] : ceiling;
      next[i] = was.with({next[i].low < was.low ? std::max(far.low, ceiling.low) : was.low,
                          next[i].high > was.high ? std::min(far.high, ceiling.high) : was.high,
                          next[i].length > was.length ? std::min(far.length, ceiling.length) : was.length});
    }
    if (next == fields) return fields;
    fields = std::move(next);
  }
}

}  // namespace

CaseBounds::CaseBounds(const ProblemProgram& layout, const Program& rules, Width& width) {
  Ranges facts(width);
  for (const InputField& field : layout.inputs) {
    // The solution never computes a limit, so an overflow in one needs no wider numbers.
    const bool was_exceeded = width.is_exceeded;
    Bounds own = facts.bounds_of(*field.domains[0]);
    for (const Node* domain : field.domains) own = own.with(facts.bounds_of(*domain));
    own.length = 0;
    for (const Node* size : field.sizes)
      own.length = std::clamp<Integer>(facts.bounds_of(*size).high, own.length, Bounds::kLongest);
    facts.assume(*field.variable, inputs.emplace_back(own));
    width.is_exceeded = was_exceeded;
  }
  // The outputs give their loop variables bounds. Whether they overflow shows when they are written.
  const bool was_exceeded = width.is_exceeded;
  for (const OutputLine& line : layout.outputs) {
    facts.enter(line.clauses);
    for (const auto& [condition, text] : line.choices) {
      if (condition != nullptr) facts.bounds_of(*condition);
      facts.bounds_of(*text);
    }
  }
  width.is_exceeded = was_exceeded;
  for (std::size_t i = 0; i < rules.arity(); ++i) {
    std::optional<Bounds> all;
    for (const Query* query : layout.all_asked()) {
      const Bounds own = facts.bounds_of(*query->nodes[query->is_sum ? 0 : i]);
      all = all ? all->with(own) : own;
    }
    Bounds& field = asked.emplace_back(all.value_or(Bounds()));
    if (!rules.vocabulary.is_signed(i)) field.low = 0;
    if (rules.coordinates[i]->type == Type::number) field.length = 0;
  }
}

PlayBounds::PlayBounds(const Program& rules, std::vector<Bounds> start,
                       const std::map<const Node*, Bounds>& parameters, Width& width) {
  // Play seldom goes past the largest number in sight, or the sum of a list. That decides the width.
  Bounds named;
  for (const Bounds& field : start)
    named = named.with({0, field.size() * std::max<Integer>(field.length, 1), 2 * field.length});
  for (const auto& [node, bounds] : parameters) named = named.with(bounds);
  for (const Node& node : rules.nodes) {
    if (node.op == Op::constant && node.type == Type::number) named = named.with({node.value, node.value});
  }
  const Integer likely = std::min(named.size(), width.most());
  const AfterMove usual =
      after_move(rules, fixed_point(rules, start, parameters, {-likely, likely, named.length}, width),
                 parameters, width);
  width.is_exceeded = width.is_exceeded || usual.gain.size() * kLongestPlay > width.most();
  fields = fixed_point(rules, std::move(start), parameters, {-width.most(), width.most(), Bounds::kLongest},
                       width);
  Width scratch = width;
  const Integer lead = after_move(rules, fields, parameters, scratch).gain.size() * kLongestPlay;
  score = {-std::min(lead, width.most()), std::min(lead, width.most())};
}

}  // namespace nimber::source
