// One way in which the facts so far could all hold: a number for each call that matters to that.
#pragma once

#include <optional>

#include "laws/logic/plain.hpp"

namespace nimber::logic {

class Model {
 public:
  /// A call, with the numbers of its operands and its own.
  struct Entry {
    const Vertex* call;
    Numbers operands;
    Integer value;
  };

  /// Gives an earlier call on the same numbers, if that has another value.
  const Vertex* add(Entry entry);

  // Empty where it needs a call that has no number.
  std::optional<Integer> value_of(const Term& term);
  std::optional<bool> truth_of(Fact fact);

  /// In the order in which they were added.
  [[nodiscard]] const std::deque<Entry>& entries() const { return entries_; }
  [[nodiscard]] std::span<const Entry* const> calls_of(const Symbol& symbol) const;

 private:
  std::optional<Integer> compute(const Vertex& vertex);
  std::optional<Integer> value_of(const Vertex* vertex);

  std::deque<Entry> entries_;
  Lookup<const Symbol*, std::vector<const Entry*>> by_symbol_;
  Lookup<std::pair<const Symbol*, Numbers>, const Entry*> by_operands_;
  Lookup<const Vertex*, std::optional<Integer>> values_;
};

// The arithmetic that is not linear is added only where a model goes against it. These give such facts.

/// Two products with a common factor grow apart as their other factors do.
std::vector<Instance> facts_of_products(Model& model, const Store& store);
/// Those that hold of each bit alone: xor commutes, associates, and undoes itself.
std::vector<Instance> facts_of_xors(const Model& model, const Store& store,
                                    absl::FunctionRef<bool(Fact)> is_stated);

}  // namespace nimber::logic
