// Computes arithmetic for many cases at once, one operation at a time. That costs a nanosecond or two for
// each number, where the interpreter takes longer than that just to start.
#pragma once

#include <deque>
#include <span>

#include "language/form/program.hpp"

namespace nimber {

/// One number for each case.
struct Column {
  /// The same number for all. It must outlive the column.
  static Column of(const Word& number) { return {&number, 0}; }

  Word operator[](std::size_t i) const { return first[i * stride]; }

  const Word* first = nullptr;
  std::size_t stride = 1;
};

class Columns {
 public:
  static constexpr std::size_t kMostCases = 512;

  explicit Columns(const Program& program) : known_(program.nodes.size()) {}

  /// Whether the node is arithmetic on numbers, and on lists that are written out.
  static bool can_compute(const Node& node);

  /// Begins new cases. Columns that were computed for the earlier ones become invalid.
  void begin(std::size_t count) {
    count_ = count;
    used_ = 0;
  }
  [[nodiscard]] std::size_t size() const { return count_; }
  void set(const Node& coordinate, Column column) { known_[coordinate.id] = column; }
  /// Throws a Fault, without a place, if any of the cases has one.
  Column value(const Node& node) {
    return node.op == Op::coordinate ? known_[node.id] : compute(node, nullptr);
  }

 private:
  /// With `wanted`, only the cases for which that is not 0 matter.
  Column compute(const Node& node, const Word* wanted);
  Column of_two(Op op, Column a, Column b, const Word* wanted);
  Column choose(Column condition, const Node& yes, const Node& no, const Word* wanted);
  Column is_among(Column number, const Node& list, const Word* wanted);
  const Words& items_of(const Node& list);
  Column each(auto number_at);

  std::size_t count_ = 0;
  /// By node.
  std::vector<Column> known_;
  std::map<const Node*, Words> lists_;
  std::deque<std::array<Word, kMostCases>> storage_;
  std::size_t used_ = 0;
};

}  // namespace nimber
