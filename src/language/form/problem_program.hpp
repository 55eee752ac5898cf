// The lines of a rule file that state its problem, compiled. They are a program of their own, whose
// coordinates are what is known of a case: how its game comes out, and then its inputs.
#pragma once

#include <array>
#include <map>

#include "language/form/program.hpp"

namespace nimber {

/// The first coordinates of a problem's program, in this order.
enum class Given : std::uint8_t { win, draw, value, score, length, winning_moves, best_moves, case_number };

constexpr std::array<std::string_view, 8> kGivenNames{"win",    "draw",          "value",      "score",
                                                      "length", "winning_moves", "best_moves", "case"};

inline Type type_of(Given given) { return given == Given::best_moves ? Type::grid : Type::number; }

/// What an output wants to know of a position.
class Needs {
 public:
  Needs(std::initializer_list<Given> all = {}) {
    for (const Given given : all) add(given);
  }

  void add(Given given) { bits_ |= 1U << static_cast<unsigned>(given); }
  void add(Needs more) { bits_ |= more.bits_; }
  [[nodiscard]] bool has(Given given) const { return (bits_ >> static_cast<unsigned>(given) & 1) != 0; }
  [[nodiscard]] bool empty() const { return bits_ == 0; }
  [[nodiscard]] bool is_within(Needs others) const { return (bits_ & ~others.bits_) == 0; }
  [[nodiscard]] bool is_winner_only() const { return bits_ < 1U << static_cast<unsigned>(Given::value); }

 private:
  unsigned bits_ = 0;
};

/// The start, or another position that an output asks about.
struct Query : Start {
  std::size_t offset = 0;
  Needs needs{};
};

/// What the items of an input must be, taken together.
enum class Shape : std::uint8_t {
  any,
  sorted,
  distinct,
  increasing,
  parents,  ///< A tree, as each vertex's parent. Item i is at most the first vertex plus i.
  acyclic,  ///< A graph without cycles, as a line of successors for each vertex.
  // The rest are lists of edges, without loops or repeats. The range of the first column is the vertices.
  tree,
  connected,
  graph,
  digraph,
  dag,
};

constexpr std::array<std::string_view, 11> kShapeNames{"",        "sorted",  "distinct", "increasing",
                                                       "parents", "acyclic", "tree",     "connected",
                                                       "graph",   "digraph", "dag"};

inline bool has_edges(Shape shape) { return shape >= Shape::tree; }

struct InputField {
  [[nodiscard]] std::string_view name() const { return variable->name; }
  [[nodiscard]] Type type() const { return variable->type; }
  [[nodiscard]] bool is_number() const { return sizes.empty(); }
  /// A grid, a table or a list of edges.
  [[nodiscard]] bool has_lines() const { return sizes.size() == 2; }
  [[nodiscard]] bool is_text() const { return type().base == Type::Base::character; }
  [[nodiscard]] bool has_open_length() const { return !is_number() && sizes.back()->type == Type::range; }
  /// Each of its lines opens with its length.
  [[nodiscard]] bool has_line_lengths() const { return has_open_length() && !is_text(); }
  /// A line of length 0 follows its last.
  [[nodiscard]] bool ends_at_zero() const { return has_lines() && sizes[0]->type == Type::range; }

  const Node* variable;
  /// The index of `variable` among the coordinates of the program.
  std::size_t slot;
  /// One for each level of lists, the outer first: a number, or a range if it is left open.
  std::vector<const Node*> sizes{};
  /// What an item may be: a range, a list or a string. One for all, or one for each column.
  std::vector<const Node*> domains{};
  Shape shape = Shape::any;
  std::size_t offset = 0;
  /// What the file calls one of its numbers, if anything.
  std::string_view noun{};
  /// The parameter that this input sets, or null.
  const RuleParameter* parameter = nullptr;
  /// The game depends on it, and not just the start.
  bool sets_rules = false;
  /// The size of another input depends on it.
  bool is_count = false;
  bool ends_line = false;
  /// The `if` of its line, if it ends one.
  const Node* condition = nullptr;
};

/// An `output` statement, which prints a line for each binding of its clauses.
struct OutputLine {
  enum class Manner : std::uint8_t {
    plain,
    one_of,     ///< Each text is a list, of which any item is right.
    any_order,  ///< Its lines may come in any order.
  };

  /// The first whose condition holds is printed, and the last has none.
  struct Choice {
    const Node* condition;
    const Node* text;
  };

  Manner manner;
  std::size_t offset;
  std::vector<Clause> clauses{};
  std::vector<Choice> choices{};
};

/// A `try` statement: a case for each binding of its clauses.
struct AimedCases {
  std::vector<Clause> clauses{};
  /// By the index of the input.
  std::map<std::size_t, const Node*> values{};
};

/// A `game` statement.
struct Handover {
  std::string_view game;
  /// Null if there is none.
  const Node* parameter;
  bool misere;
  std::size_t offset;
};

struct ProblemProgram {
  /// With `given`, an input before the cases is their number.
  enum class Cases : std::uint8_t { one, counted, given, until_end, until_closing };

  /// A limit on a sum over all the cases of one input.
  struct Total {
    const Node* amount;
    Word most;
  };

  /// Whether the output uses this, of any position.
  [[nodiscard]] bool uses(Given given) const { return needs.has(given); }
  [[nodiscard]] bool has_start() const { return !start.nodes.empty(); }
  /// Whether the file says how many cases an input may have.
  [[nodiscard]] bool bounds_cases() const { return cases < Cases::until_end; }
  /// The index of the input that the node stands for, if any.
  [[nodiscard]] std::optional<std::size_t> find_input(const Node* node) const {
    const auto found = std::ranges::find(inputs, node, &InputField::variable);
    if (found == inputs.end()) return std::nullopt;
    return found - inputs.begin();
  }
  /// The start if the output uses it, and the other positions that it asks about.
  [[nodiscard]] std::vector<const Query*> all_asked() const {
    std::vector<const Query*> all(start.needs.empty() ? 0 : 1, &start);
    for (const auto& [id, query] : queries) all.push_back(&query);
    return all;
  }

  ProgramPointer program;
  std::optional<Handover> handover{};

  Cases cases = Cases::one;
  std::size_t cases_offset = 0;
  /// Of counted cases.
  std::string_view count_name{};
  /// The range of the count, or the count itself if it is given.
  const Node* case_count = nullptr;
  /// True for the case that closes the input, which ends before the input at index `closing_fields`.
  const Node* closing = nullptr;
  std::size_t closing_fields = 0;
  std::vector<Total> totals{};

  std::vector<InputField> inputs{};
  /// So many of them come before `cases`, and are read once. The cases are then *queries* on those.
  std::size_t shared_inputs = 0;

  Query start{};
  /// By the id of the node that asks.
  std::map<std::uint32_t, Query> queries{};
  Needs needs{};
  std::vector<OutputLine> outputs{};
  /// The output depends on nothing but who wins the start.
  bool prints_only_winner = false;
  std::vector<AimedCases> aims{};
};

}  // namespace nimber
