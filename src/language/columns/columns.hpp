// Computes a program's expressions for many cases at once, one operation at a time. That costs a fraction of
// a nanosecond for each number, and needs no compiler.
#pragma once

#include <deque>

#include "language/columns/lanes.hpp"
#include "language/run/interpreter.hpp"

namespace nimber {

/// Finds out what some expressions need besides columns, and keeps the values of their constants. Threads
/// may share it once all are added.
class ColumnProgram {
 public:
  struct Constant {
    Word number = 0;
    Word length = 0;
    Words words{};
    /// Of a list of lists: where each row starts, and where the last one ends.
    Words starts{};
    Word low = 0;
    Word high = 0;
  };

  /// The interpreter computes the constants, and later whatever has no form for columns, lane by lane.
  explicit ColumnProgram(const Program& own, Interpreter* helper = nullptr)
      : program(own), interpreter(helper) {}

  /// False if it cannot be computed. Throws a Fault if a constant has one.
  bool add(const Node& node);
  bool add(std::span<const Clause> clauses);
  /// Null unless the node is a constant list, or a constant number that had to be computed.
  [[nodiscard]] const Constant* constant(const Node& node) const {
    return node.id < constants_.size() ? constants_[node.id].get() : nullptr;
  }

  const Program& program;
  Interpreter* const interpreter;
  bool needs_interpreter = false;

 private:
  bool add_walked(const Node& list);
  bool add_parts(const Node& node);
  bool add_constant(const Node& node);

  std::vector<std::unique_ptr<Constant>> constants_;
  /// A `let` is computed again at each use, so a large tree is refused.
  int operations_left_ = 4000;
};

/// Whether columns have code of their own for this node's operation.
bool has_column_form(const Node& node);
/// Whether they go through this list item by item, and never make it.
bool is_walked_by_columns(const Node& list);

class Columns : public Lanes {
 public:
  /// `own` has the lanes of the bindings: see `each_binding`.
  using Body = absl::FunctionRef<void(Columns& own, const Column& wanted)>;

  explicit Columns(const ColumnProgram& code)
      : code_(code), numbers_(code.program.nodes.size()), lists_(numbers_.size()) {}

  void begin(std::size_t count) {
    Lanes::begin(count);
    lists_used_ = 0;
  }
  void set(const Node& leaf, const Column& column) { numbers_[leaf.id] = column; }
  /// Throws a Fault, without a place, if any of the cases has one.
  Column value(const Node& node);
  Column number(const Node& node, const Column& wanted);

  /// Runs the body for each binding of the clauses, in some order. A short loop takes a round for each of
  /// its items. If `may_turn`, a long one is *turned*: its items become the lanes of other Columns, for one
  /// of these lanes at a time.
  void each_binding(std::span<const Clause> clauses, const Column& wanted, bool may_turn, Body body);
  /// Of Columns that have a turned loop: the outer lane that it belongs to.
  [[nodiscard]] std::size_t owner() const { return owner_; }

 private:
  /// A flat list in each lane. Without `words`, it is the range from `start`.
  struct Lists {
    const Word* words = nullptr;
    Column start{};
    Column length{};
    Word low = 0;
    Word high = 0;
  };
  using ItemBody = absl::FunctionRef<void(const Column& item, const Column& wanted)>;

  // columns.cpp
  Column compute(const Node& node, const Column& wanted);
  Column test(const Node& node, const Column& wanted);
  Column total(Op op, const Node& list, const Column& sought, const Column& wanted);
  Lists list(const Node& node, const Column& wanted);
  Lists interpreted_list(const Node& node, const Column& wanted);
  Lists row(const ColumnProgram::Constant& rows, const Column& index);
  Column within(const Column& index, const Column& length, const Column& wanted);
  void interpret(const Node& node, const Column& wanted, absl::FunctionRef<void(std::size_t, Datum)> take);
  // loops.cpp
  void name(const Clause& naming, const Column& wanted);
  void each_item(const Node& node, const Column& wanted, ItemBody body);
  void each_item(const Lists& items, const Column& wanted, ItemBody body);
  void each_digit(const Node& node, const Column& wanted, ItemBody body);
  void turn(std::span<const Clause> clauses, const Lists& items, Body body);

  const ColumnProgram& code_;
  // By node.
  std::vector<Column> numbers_;
  std::vector<Lists> lists_;
  /// The variables of the loops that are running.
  std::vector<const Node*> bound_;
  /// The lists that the interpreter has made.
  std::deque<Words> listed_;
  std::size_t lists_used_ = 0;
  std::unique_ptr<Columns> turned_;
  std::size_t owner_ = 0;
};

}  // namespace nimber
