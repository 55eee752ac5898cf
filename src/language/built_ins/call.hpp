// One use of a built-in function, and what functions keep between uses.
#pragma once

#include <memory>

#include "language/built_ins/factoriser.hpp"
#include "language/built_ins/graph.hpp"
#include "language/built_ins/list_builder.hpp"
#include "language/form/datum.hpp"

namespace nimber {

struct Call {
  /// The list that was built in `result`.
  [[nodiscard]] Datum finish() const { return {.list = result.finish()}; }

  /// Of the first operand.
  Type type;
  Datum a;
  Datum b;
  Datum c;
  Datum d;
  /// Where a list or a graph that it makes is kept.
  ListBuilder& result;
  std::unique_ptr<Graph>& graph;
  Factoriser& factoriser;
  Budget& budget;
};

/// The first operand as a list of any type. It charges for one pass over that.
class Items : public ListView {
 public:
  explicit Items(const Call& call) : ListView(call.a.list, call.type), call_(call) {
    call.budget.spend(call.a.list.size() / 4);
  }

  /// -1, 0 or 1.
  [[nodiscard]] Word order(std::size_t i, std::size_t j) const;
  /// Whether an item equals the second operand.
  [[nodiscard]] bool is_wanted(std::size_t i) const {
    return is_flat() ? call_.a.list[i] == call_.b.number : std::ranges::equal((*this)[i], call_.b.list);
  }

  // These add to a result of the same type.
  void add(WordRow item) const { is_flat() ? call_.result.add(item) : call_.result.add_item(item); }
  void add_stretch(std::size_t from, std::size_t to) const;

 private:
  const Call& call_;
};

/// Lexicographic order, as in Python. A number is a row of one.
Word compare_values(WordRow a, WordRow b, Type type);

}  // namespace nimber
