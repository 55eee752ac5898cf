// A user's rules, checked and ready to list the moves of a position.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>

#include "language/node.hpp"
#include "language/rule_source.hpp"
#include "syntax/lists.hpp"

namespace nimber {

/// A `move` or `split` statement.
struct MoveRule {
  /// The coordinates of the positions that it leaves, one position after another.
  std::vector<Node*> coordinates;
  /// In their place, a list of them whose length varies.
  Node* list = nullptr;
  Node* gain = nullptr;
  std::vector<Clause> clauses;
  /// The last clause, if it is a range along which every coordinate moves in equal steps.
  /// It is then not in `clauses`, and its moves are listed as one run.
  std::optional<Clause> run;
  bool is_split = false;
};

/// A `lose if` or `win if` statement.
struct EndRule {
  Node* condition;
  bool wins;
};

class Program {
 public:
  /// Adds the names of the file's parameters to `parameters`.
  Program(RuleSource source, const Settings& settings, std::set<std::string>& parameters, ListReader& lists,
          Budget& budget);

  /// A program that is one formula.
  Program(RuleSource source, const Vocabulary& vocabulary, Budget& budget);

  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  [[nodiscard]] std::size_t arity() const { return coordinates_.size(); }
  [[nodiscard]] std::span<Node* const> coordinates() const { return coordinates_; }
  [[nodiscard]] const std::vector<MoveRule>& move_rules() const { return move_rules_; }
  [[nodiscard]] const std::vector<EndRule>& end_rules() const { return end_rules_; }
  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] const std::optional<Numbers>& start() const { return start_; }
  [[nodiscard]] const RuleSource& source() const { return source_; }

  [[nodiscard]] bool has_scores() const { return std::ranges::any_of(move_rules_, &MoveRule::gain); }
  [[nodiscard]] bool has_splits() const { return std::ranges::any_of(move_rules_, &MoveRule::is_split); }
  [[nodiscard]] bool has_wins() const { return std::ranges::any_of(end_rules_, &EndRule::wins); }

  std::int64_t formula_at(WordSpan position);

  /// Lists the moves of a position, perhaps some of them twice, and says whether it is a `win if`.
  /// The sink gets `move(coordinates, gain)`, and `run(first coordinates, steps, count, gain)`.
  template <typename Sink>
  bool list_moves(WordSpan position, Sink& sink) {
    enter(position);
    try {
      for (const EndRule& end : end_rules_) {
        if (end.condition->number() != 0) return end.wins;
      }
      for (const MoveRule& rule : move_rules_) {
        auto emit = [&]() __attribute__((always_inline)) {
          rule.run ? emit_run(rule, sink) : emit_move(rule, sink);
        };
        run_clauses(rule.clauses, emit);
      }
    } catch (const Fault& fault) {
      report(fault, true);
    }
    return false;
  }

  /// Turns a Fault into an InputError that shows the place, the position and the loop variables.
  [[noreturn]] void report(const Fault& fault, bool has_position) const;

 private:
  friend class Compiler;

  void enter(WordSpan position) {
    ++runtime_.position_number;
    for (std::size_t i = 0; i < position.size(); ++i) coordinates_[i]->stored = position[i];
  }

  static std::int64_t gain_of(const MoveRule& rule) { return rule.gain == nullptr ? 0 : rule.gain->number(); }

  template <typename Sink>
  [[gnu::always_inline]] void emit_move(const MoveRule& rule, Sink& sink) {
    if (rule.list != nullptr) {
      const WordSpan all = rule.list->list();
      if (std::ranges::all_of(all, [](std::int64_t coordinate) { return coordinate >= 0; }))
        sink.move(all, 0);
      return;
    }
    std::int64_t* target = target_.data();
    std::int64_t signs = 0;
    for (Node* coordinate : rule.coordinates) signs |= * target++ = coordinate->number();
    if (signs >= 0) sink.move(WordSpan(target_.data(), target), gain_of(rule));
  }

  template <typename Sink>
  [[gnu::noinline]] void emit_run(const MoveRule& rule, Sink& sink) {
    const std::size_t size = rule.coordinates.size();
    if (const std::uint64_t count = prepare_run(rule); count > 0) {
      sink.run(WordSpan(target_).first(size), WordSpan(steps_).first(size), count, gain_of(rule));
    }
  }

  /// Fills `target_` and `steps_` with the part of the run where no coordinate is negative; gives its length.
  std::uint64_t prepare_run(const MoveRule& rule);

  RuleSource source_;
  Runtime runtime_;
  std::deque<Node> nodes_;
  std::vector<Node*> coordinates_;
  std::vector<MoveRule> move_rules_;
  std::vector<EndRule> end_rules_;
  Node* formula_ = nullptr;
  Vocabulary vocabulary_;
  std::optional<Numbers> start_;
  std::vector<std::int64_t> target_;
  std::vector<std::int64_t> steps_;
};

inline bool reads(const Node& node, const Node* variable) {
  return std::ranges::count(node.loop_variables, variable) > 0;
}

}  // namespace nimber
