// A checked expression, ready to run. Each node holds the function that computes it and its own storage,
// and a variable is just a node that is written to.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/budget.hpp"

namespace nimber {

using WordSpan = std::span<const std::int64_t>;

/// What all nodes of one program share.
struct Runtime {
  explicit Runtime(Budget& program_budget) : budget(program_budget), least_factors(&program_budget) {}

  Budget& budget;
  /// Counts positions, so that a `let` knows when its value is stale.
  std::uint64_t position_number = 1;
  std::pmr::vector<std::uint16_t> least_factors;
};

struct Node;

/// An operator on many operands at once. Its results replace the right ones.
using RowFunction = void (*)(Node&, const std::int64_t* lefts, std::span<std::int64_t> rights);

/// A loop over a list or a range, or, without a variable, a condition.
struct Clause {
  Node* variable = nullptr;
  Node* source = nullptr;
};

struct Node {
  Node(Runtime& shared, std::string_view operation, std::size_t place)
      : runtime(shared), op(operation), offset(place), items(&shared.budget) {}

  std::int64_t number() { return compute == nullptr ? stored : compute(*this); }
  WordSpan list() { return compute_list == nullptr ? WordSpan(items) : compute_list(*this); }

  std::int64_t (*compute)(Node&) = nullptr;
  std::int64_t stored = 0;
  Node* left = nullptr;  ///< The first two operands, one step nearer.
  Node* right = nullptr;
  WordSpan (*compute_list)(Node&) = nullptr;
  RowFunction compute_row = nullptr;

  Runtime& runtime;
  std::string_view op;  ///< An operator, a function, "let", a variable's name, or "" for a constant.
  std::size_t offset;
  std::vector<Node*> operands;
  std::vector<Node*> tests;  ///< Of a chain: one for each link.
  std::vector<Clause> clauses;
  std::pmr::vector<std::int64_t> items;
  std::uint64_t cached_for = 0;

  // What the checker found out.
  bool is_list = false;
  bool is_range = false;
  bool uses_position = false;
  std::vector<const Node*> loop_variables;  ///< Those that it reads and does not bind itself.
  std::size_t height = 1;
};

/// A run-time error on its way up, gathering the values of the loop variables.
struct Fault {
  const Node* node;
  std::string message;
  std::string variables{};
};

void note_variable(Fault& fault, const Node& variable);

/// Calls `body` for each combination of the loop variables that passes the conditions.
template <typename Body>
void run_clauses(std::span<const Clause> clauses, Body& body);

template <typename Body>
void run_loop(std::span<const Clause> clauses, Body& body) {
  Node& variable = *clauses[0].variable;
  Node& source = *clauses[0].source;
  const WordSpan items = source.is_range ? WordSpan() : source.list();
  const std::int64_t first = source.is_range ? source.left->number() : 0;
  const std::int64_t last = source.is_range ? source.right->number() : std::ssize(items) - 1;
  try {
    for (std::int64_t i = first; i <= last; ++i) {
      variable.runtime.budget.spend();
      variable.stored = source.is_range ? i : items[static_cast<std::size_t>(i)];
      run_clauses(clauses.subspan(1), body);
      if (i == INT64_MAX) break;
    }
  } catch (Fault& fault) {
    note_variable(fault, variable);
    throw;
  }
}

template <typename Body>
[[gnu::always_inline]] inline void run_clauses(std::span<const Clause> clauses, Body& body) {
  for (std::size_t i = 0; i < clauses.size(); ++i) {
    if (clauses[i].variable != nullptr) return run_loop(clauses.subspan(i), body);
    if (clauses[i].source->number() == 0) return;
  }
  body();
}

/// An operator or function of the language.
struct Operation {
  std::string_view name;
  /// A letter for each operand: n for a number, l for a list, r for a range. A final + repeats the last.
  std::string_view signature;
  std::int64_t (*compute)(Node&) = nullptr;
  WordSpan (*compute_list)(Node&) = nullptr;
  RowFunction compute_row = nullptr;
};

std::span<const Operation> operations();

}  // namespace nimber
