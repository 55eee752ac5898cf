// The `cases`, `input`, `start` and `output` lines of a rule file, compiled. They are a program of their own,
// whose coordinates are what is known of a case: how its game comes out, and then its inputs.
#pragma once

#include "language/program.hpp"

namespace nimber {

/// The first coordinates of a problem's program, in this order.
enum class Given : std::uint8_t { win, draw, value, score, length, winning_moves, case_number };

constexpr std::array<std::string_view, 7> kGivenNames{"win",    "draw",          "value", "score",
                                                      "length", "winning_moves", "case"};

/// What the items of an input must be, taken together.
enum class Shape : std::uint8_t {
  any,
  sorted,
  distinct,
  increasing,
  parents,  ///< A tree, as each vertex's parent. Item i is at most the first vertex plus i.
  // The rest are lists of edges, without loops or repeats. The range of the first column is the vertices.
  tree,
  connected,
  graph,
  digraph,
  dag,
};

constexpr std::array<std::string_view, 10> kShapeNames{
    "", "sorted", "distinct", "increasing", "parents", "tree", "connected", "graph", "digraph", "dag"};

inline bool has_edges(Shape shape) { return shape >= Shape::tree; }

struct InputField {
  [[nodiscard]] std::string_view name() const { return variable->name; }
  [[nodiscard]] Type type() const { return variable->type; }
  [[nodiscard]] bool is_number() const { return sizes.empty(); }
  /// A grid, a table or a list of edges.
  [[nodiscard]] bool has_lines() const { return sizes.size() == 2; }
  [[nodiscard]] bool is_text() const { return type() == Type::string || type() == Type::grid; }

  const Node* variable;
  /// The index of `variable` among the coordinates of the program.
  std::size_t slot;
  /// One for each level of lists, the outer first: a number, or a range for the length of a string.
  std::vector<const Node*> sizes{};
  /// What an item may be: a range, a list or a string. One for all, or one for each column.
  std::vector<const Node*> domains{};
  Shape shape = Shape::any;
  std::size_t offset = 0;
  /// The parameter that this input sets, or null.
  const RuleParameter* parameter = nullptr;
  /// The size of another input depends on it.
  bool is_count = false;
  bool ends_line = false;
  /// The `if` of its line, if it ends one.
  const Node* condition = nullptr;
};

/// One branch of a line of output. The first whose condition holds is printed, and the last has none.
struct OutputChoice {
  const Node* condition;
  const Node* text;
};

struct ProblemProgram {
  enum class Cases : std::uint8_t { one, counted, until_end, until_closing };

  /// A limit on a sum over all the cases of one input.
  struct Total {
    const Node* amount;
    Word most;
  };

  [[nodiscard]] bool uses(Given given) const { return is_used[static_cast<std::size_t>(given)]; }
  /// Whether the file says how many cases an input may have.
  [[nodiscard]] bool bounds_cases() const { return cases == Cases::one || cases == Cases::counted; }
  /// The index of the input that the node stands for, if any.
  [[nodiscard]] std::optional<std::size_t> find_input(const Node* node) const {
    const auto found = std::ranges::find(inputs, node, &InputField::variable);
    if (found == inputs.end()) return std::nullopt;
    return found - inputs.begin();
  }

  ProgramPointer program;
  Cases cases = Cases::one;
  std::size_t cases_offset = 0;
  /// Of counted cases.
  std::string_view count_name{};
  Word fewest_cases = 1;
  Word most_cases = 1;
  /// True for the case that closes the input, which has only the first `closing_fields` inputs.
  const Node* closing = nullptr;
  std::size_t closing_fields = 0;
  std::vector<Total> totals{};

  std::vector<InputField> inputs{};
  Start start{};
  std::size_t start_offset = 0;
  std::vector<std::vector<OutputChoice>> outputs{};
  /// For each coordinate, whether the output uses it.
  std::vector<bool> is_used{};
};

}  // namespace nimber
