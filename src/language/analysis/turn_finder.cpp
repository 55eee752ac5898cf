#include "language/analysis/turn_finder.hpp"

#include <algorithm>

namespace nimber {
namespace {

class TurnCandidate {
 public:
  TurnCandidate(Interpreter& interpreter, std::size_t index)
      : interpreter_(interpreter),
        program_(interpreter.program()),
        index_(index),
        turn_(*program_.coordinates[index]) {}

  bool is_turn() {
    const auto is_flipped = [&](Word value) {
      const std::optional<Word> other = after(value);
      return other && other != value && after(*other) == value;
    };
    return (std::ranges::any_of(std::array{0, 1, 2}, is_flipped) || counts_moves()) && matters();
  }

 private:
  /// The node's value when the candidate is `turn`. Empty if the node needs anything else.
  std::optional<Word> value_of(const Node& node, Word turn) try {
    std::vector<bool> is_read = program_.coordinates_read(std::array{&node});
    is_read[index_] = false;
    if (!node.loop_variables.empty() || std::ranges::count(is_read, true) > 0) return std::nullopt;
    std::vector<Datum> values(program_.arity());
    values[index_].number = turn;
    interpreter_.enter_values(values);
    return interpreter_.number(node);
  } catch (const Fault&) {
    return std::nullopt;
  }

  bool is_false(const Node& condition, Word turn) {
    if (condition.op != Op::both) return value_of(condition, turn) == 0;
    return is_false(condition.left(), turn) || is_false(condition.right(), turn);
  }

  /// The candidate's next value after `turn`, if all moves agree on it.
  std::optional<Word> after(Word turn) {
    std::optional<Word> next;
    for (const MoveRule& rule : program_.move_rules) {
      const auto rules_out = [&](const Clause& clause) {
        return clause.variable == nullptr && is_false(*clause.source, turn);
      };
      // A move to the same position is how a file says that the game is drawn.
      if (rule.coordinates == program_.coordinates || std::ranges::any_of(rule.clauses, rules_out)) continue;
      for (std::size_t i = index_; i < rule.coordinates.size(); i += program_.arity()) {
        const std::optional<Word> own = value_of(*rule.coordinates[i], turn);
        if (!own || next.value_or(*own) != own) return std::nullopt;
        next = own;
      }
    }
    return next;
  }

  bool counts_moves() {
    const auto is_parity = [&](const Node& node) {
      return (node.op == Op::modulo || node.op == Op::bit_and) && &node.left() == &turn_ &&
             node.right().is_constant(node.op == Op::modulo ? 2 : 1);
    };
    return after(0) == 1 && after(1) == 2 && after(2) == 3 && std::ranges::any_of(program_.nodes, is_parity);
  }

  /// Whether anything reads the candidate, apart from its own update.
  [[nodiscard]] bool matters() const {
    std::vector<const Node*> readers;
    for (const EndRule& end : program_.end_rules) readers.push_back(end.condition);
    for (const auto& [condition, offset] : program_.requirements) readers.push_back(condition);
    for (const MoveRule& rule : program_.move_rules) {
      for (std::size_t i = 0; i < rule.coordinates.size(); ++i) {
        if (i % program_.arity() != index_) readers.push_back(rule.coordinates[i]);
      }
      for (const Clause& clause : rule.clauses) readers.push_back(clause.source);
      for (const Clause& clause : rule.part_clauses) readers.push_back(clause.source);
    }
    return program_.coordinates_read(readers)[index_];
  }

  Interpreter& interpreter_;
  const Program& program_;
  std::size_t index_;
  const Node& turn_;
};

}  // namespace

const Node* find_turn(Interpreter& interpreter) {
  const Program& program = interpreter.program();
  if (program.turn != nullptr) return program.turn;
  for (std::size_t i = 0; program.arity() > 1 && i < program.arity(); ++i) {
    if (program.coordinates[i]->type == Type::number && std::ranges::count(program.local_fields, i) == 0 &&
        TurnCandidate(interpreter, i).is_turn())
      return program.coordinates[i];
  }
  return nullptr;
}

}  // namespace nimber
