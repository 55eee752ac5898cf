#include "language/rewrite/stretches.hpp"

#include "language/rewrite/branch.hpp"

namespace nimber::rewrite {
namespace {

/// Divides a run's gain into what depends on where a move starts, and what depends on where it arrives.
class GainParts {
 public:
  GainParts(const Program& program, Algebra& algebra, const std::vector<Linear>& targets, const Node* counter)
      : program_(program), algebra_(algebra), targets_(targets), counter_(counter) {}

  void add(const Linear& gain) {
    own = own + gain.constant;
    for (const auto& [atom, factor] : gain.terms) {
      if (atom == counter_) {
        add_counter(factor);
      } else if (atom->reads(counter_)) {
        arrival = arrival + Linear(*at_target(*atom)) * factor;
      } else {
        own = own + Linear(*atom) * factor;
      }
    }
  }

  Linear own;
  Linear arrival;

 private:
  void add_counter(Word factor) {
    for (std::size_t i = 0; i < targets_.size(); ++i) {
      const Word step = targets_[i].factor_of(counter_);
      if (step == 0 || factor % step != 0) continue;
      arrival = arrival + Linear(*program_.coordinates[i]) * (factor / step);
      own = own - targets_[i].without(counter_) * (factor / step);
      return;
    }
    throw OtherShape{};
  }

  /// The same value, from the coordinates of the position after the move.
  const Node* at_target(const Node& node) {
    if (node.is_steady()) return &node;
    if (node.type == Type::number) {
      const Linear sum = terms_of(node);
      for (std::size_t i = 0; i < targets_.size(); ++i) {
        const auto moving = std::ranges::find_if(targets_[i].terms,
                                                 [](const auto& term) { return !term.first->is_steady(); });
        if (moving == targets_[i].terms.end()) continue;
        const Word times = sum.factor_of(moving->first) / moving->second;
        const Linear rest = sum - targets_[i] * times;
        if (std::ranges::all_of(rest.terms, [](const auto& term) { return term.first->is_steady(); }))
          return algebra_.node_of(rest + Linear(*program_.coordinates[i]) * times);
      }
    }
    if (node.op < Op::range) throw OtherShape{};
    return algebra_.rebuilt(node, [&](const Node& operand) { return at_target(operand); });
  }

  static Linear terms_of(const Node& node) {
    if (node.op == Op::constant) return node.value;
    if (node.op == Op::add) return terms_of(node.left()) + terms_of(node.right());
    if (node.op == Op::subtract) return terms_of(node.left()) - terms_of(node.right());
    if (node.op == Op::multiply && node.left().op == Op::constant)
      return terms_of(node.right()) * node.left().value;
    return Linear(node);
  }

  const Program& program_;
  Algebra& algebra_;
  const std::vector<Linear>& targets_;
  const Node* counter_;
};

MoveStretch stretch_of(const Program& program, const MoveRule& rule, Algebra& algebra, Branch branch) {
  for (const Clause& clause : rule.clauses) branch.enter(clause);
  std::vector<Linear> targets;
  for (const Node* coordinate : rule.coordinates) targets.push_back(branch.linear(*coordinate));
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (rule.on_negative[i] == OnNegative::no_move) branch.require(targets[i]);
  }
  const Linear gain = rule.gain == nullptr ? Linear() : branch.linear(*rule.gain);

  const Node* const counter = branch.counter();
  MoveStretch stretch{.moves = rule, .steps = {}};
  for (std::size_t i = 0; i < targets.size(); ++i) {
    for (const auto& [atom, factor] : targets[i].terms) {
      if (atom != counter && atom->reads(counter)) throw OtherShape{};
    }
    stretch.steps.push_back(targets[i].factor_of(counter));
    stretch.moves.coordinates[i] = algebra.node_of(targets[i]);
  }
  GainParts parts(program, algebra, targets, counter);
  parts.add(gain);
  if (rule.gain != nullptr) stretch.moves.gain = algebra.node_of(parts.own);
  if (parts.arrival != Linear()) stretch.arrival = algebra.node_of(parts.arrival);
  stretch.moves.name = nullptr;
  stretch.moves.clauses = branch.finish();
  stretch.moves.ends_in_run = counter != nullptr;
  return stretch;
}

std::vector<MoveStretch> all_branches(const Program& program, const MoveRule& rule, Algebra& algebra,
                                      Word stride) {
  constexpr std::size_t kMostStretches = 32;
  constexpr int kMostBranches = 200;
  std::vector<MoveStretch> stretches;
  Decisions decisions;
  int branches = 0;
  do {
    try {
      stretches.push_back(stretch_of(program, rule, algebra, Branch(algebra, decisions, stride)));
    } catch (const Branch::Empty&) {  // NOLINT(bugprone-empty-catch)
    }
    if (++branches > kMostBranches || stretches.size() > kMostStretches) throw OtherShape{};
  } while (decisions.advance());
  return stretches;
}

}  // namespace

std::vector<MoveStretch> find_stretches(const Program& program, const MoveRule& rule, Algebra& algebra) {
  constexpr Word kLongestStride = 12;
  const auto is_range = [](const Clause& clause) { return clause.source->type == Type::range; };
  if (!rule.part_clauses.empty() ||
      rule.coordinates.size() > std::min(2 * program.arity(), MoveRun::kMostWords) ||
      std::ranges::none_of(rule.clauses, is_range))
    return {};
  algebra.offset = rule.offset;
  for (Word stride = 1; stride <= kLongestStride;) {
    try {
      std::vector<MoveStretch> stretches = all_branches(program, rule, algebra, stride);
      return std::ranges::any_of(stretches, &MoveStretch::is_run) ? stretches : std::vector<MoveStretch>();
    } catch (const Branch::NeedsStride& need) {
      stride = need.stride;
    } catch (const OtherShape&) {
      break;
    }
  }
  return {};
}

}  // namespace nimber::rewrite
