// The intermediate form: a user's rules as a typed tree, with functions. Nothing changes it after it is
// compiled, so threads may share it. The bytecode, the analyses, the proofs and the exports all read it.
#pragma once

#include <absl/functional/function_ref.h>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "language/form/op.hpp"
#include "language/form/rule_source.hpp"
#include "language/form/type.hpp"
#include "model/cell.hpp"
#include "model/notation.hpp"

namespace nimber {

struct BuiltIn;
struct Function;
struct Node;

/// A loop over a list or a range; a *naming*, which binds one value; or, without a variable, a condition.
struct Clause {
  [[nodiscard]] bool is_naming() const;
  bool operator==(const Clause&) const = default;

  const Node* variable = nullptr;
  const Node* source = nullptr;
};

/// An expression. A named one is shared by all uses of the name.
struct Node {
  [[nodiscard]] const Node& left() const { return *operands[0]; }
  [[nodiscard]] const Node& right() const { return *operands[1]; }
  /// The expression behind any `let` names for it.
  [[nodiscard]] const Node& without_lets() const { return op == Op::let ? left().without_lets() : *this; }
  [[nodiscard]] bool is_constant(std::int64_t number) const { return op == Op::constant && value == number; }
  [[nodiscard]] bool is_leaf() const {
    return op == Op::constant || op == Op::coordinate || op == Op::variable;
  }
  [[nodiscard]] bool is_free_to_reuse() const { return is_leaf() || op == Op::let; }
  /// Whether it is no constant, but stays the same through many cases.
  [[nodiscard]] bool is_shared() const { return uses_position && !changes_by_case; }
  /// Whether it is the same at all positions of a game. It may still read open parameters.
  [[nodiscard]] bool is_steady() const { return !changes_by_case && loop_variables.empty(); }
  /// Whether it has the same value throughout a run.
  [[nodiscard]] bool is_fixed() const {
    return !uses_position && loop_variables.empty() && type != Type::range;
  }
  [[nodiscard]] bool reads(const Node* variable) const {
    return std::ranges::count(loop_variables, variable) > 0;
  }

  Op op;
  Type type;
  std::uint32_t id;    ///< Its place in `Program::nodes`.
  std::size_t offset;  ///< In the source.

  std::vector<const Node*> operands{};
  std::vector<Op> links{};            ///< Of a chain: the test between each two operands.
  std::vector<Clause> clauses{};      ///< Of a comprehension.
  std::int64_t value = 0;             ///< Of a constant number, or the index of a coordinate.
  std::vector<std::int64_t> items{};  ///< Of a constant list.
  std::string_view name{};            ///< Of a coordinate, a variable or a `let`.

  const BuiltIn* built_in = nullptr;
  const Function* function = nullptr;  ///< Of a call.

  bool uses_position = false;
  /// False if it uses only open parameters, or the inputs that come before `cases`.
  bool changes_by_case = false;
  bool is_from_prelude = false;
  bool is_signed = false;                     ///< Of a coordinate.
  std::vector<const Node*> loop_variables{};  ///< Its free variables.
  std::size_t height = 1;
};

inline bool Clause::is_naming() const { return variable != nullptr && variable->type == source->type; }

/// A function for one choice of types. Its body may also read the position.
struct Function {
  std::string_view name;
  Type result;
  /// Its calls of itself count as reading this variable, so that none is taken for a constant.
  const Node* itself;
  std::vector<const Node*> operands{};
  const Node* body = nullptr;
};

/// Visits each node that the roots lead to once, also in the functions that they call.
void each_node(std::span<const Node* const> roots, absl::FunctionRef<void(const Node&)> visit);

/// What it means if a move gives a coordinate a negative number.
enum class OnNegative : std::uint8_t { no_move, allowed, error };

struct MoveStretch;

/// A `move`, `split` or `symmetry` statement.
struct MoveRule {
  /// The coordinates of the positions that it leaves, one position after another.
  std::vector<const Node*> coordinates;
  /// One for each of `coordinates`.
  std::vector<OnNegative> on_negative;
  /// The loops of a `split` over a comprehension. Each of their bindings leaves `coordinates` once.
  std::vector<Clause> part_clauses;
  const Node* gain = nullptr;
  /// What follows "as", if anything.
  const Node* name = nullptr;
  std::vector<Clause> clauses;
  /// The last clause is a range along which every coordinate moves in equal steps, at one gain.
  bool ends_in_run = false;
  bool is_split = false;
  /// If only one player may make it.
  std::optional<Side> side;
  /// In the source.
  std::size_t offset = 0;
  /// In a rewritten program: the same moves once more, in a shape that allows running results.
  std::vector<MoveStretch> stretches;
};

/// Moves that lead to positions on a line. What they have to offer can be kept up to date from one position
/// to the next, in place of a look at each.
struct MoveStretch {
  [[nodiscard]] bool is_run() const { return moves.ends_in_run; }

  /// If they are a run, its range leaves out the moves that do not exist.
  MoveRule moves;
  /// What the next move of the run adds to each of their coordinates.
  std::vector<std::int64_t> steps;
  /// The rest of the gain, if any. Its coordinates are those of the position that the move leads to.
  const Node* arrival = nullptr;
};

/// A change that was made to the rules, so that they take less work.
struct Rewrite {
  enum class Kind : std::uint8_t { running_result, prefix_sums, edge_index, sieve, multiset, early_end };

  friend auto operator<=>(const Rewrite&, const Rewrite&) = default;

  std::size_t offset;
  Kind kind;
};

/// A `win if`, `lose if` or `draw if` statement.
struct EndRule {
  const Node* condition;
  /// The first player is the one to move.
  Winner winner;
  std::size_t offset;
};

/// The fields of a position, or one list of positions for their sum.
struct Start {
  std::vector<const Node*> nodes;
  bool is_sum = false;
};

struct RuleParameter {
  std::string name;
  /// A constant, unless it was left open.
  const Node* node;
  /// The user has replaced the file's default.
  bool is_set = false;
  /// The game depends on it, and not just the start.
  bool is_in_rules = false;
};

struct ProblemProgram;

struct Program {
  explicit Program(RuleSource text) : source(std::move(text)) {}
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  [[nodiscard]] std::size_t arity() const { return coordinates.size(); }
  [[nodiscard]] bool is_all_numbers() const { return are_all_numbers(vocabulary.kinds); }
  [[nodiscard]] bool has_names() const { return std::ranges::any_of(move_rules, &MoveRule::name); }
  [[nodiscard]] bool has_scores() const { return std::ranges::any_of(move_rules, &MoveRule::gain); }
  [[nodiscard]] bool has_splits() const { return std::ranges::any_of(move_rules, &MoveRule::is_split); }
  [[nodiscard]] bool is_partizan() const {
    return std::ranges::any_of(move_rules, [](const MoveRule& rule) { return rule.side.has_value(); });
  }
  [[nodiscard]] bool ends_in(Winner winner) const {
    return std::ranges::count(end_rules, winner, &EndRule::winner) > 0;
  }
  /// Whether play can end other than in a loss for the mover, which leaves the game without Grundy values.
  [[nodiscard]] bool has_other_ends() const { return ends_in(Winner::first) || ends_in(Winner::draw); }
  /// Whether a `game` line stands in place of rules.
  [[nodiscard]] bool hands_over() const { return problem != nullptr && coordinates.empty(); }

  /// Null if there is none of that name.
  [[nodiscard]] const RuleParameter* find_parameter(std::string_view name) const {
    const auto found = std::ranges::find(parameters, name, &RuleParameter::name);
    return found == parameters.end() ? nullptr : &*found;
  }

  /// For each coordinate, whether any of the nodes reads it.
  [[nodiscard]] std::vector<bool> coordinates_read(std::span<const Node* const> roots) const;

  /// The rules without their names, start, comments and layout.
  [[nodiscard]] std::string identity() const;

  RuleSource source;
  std::deque<Node> nodes;
  std::deque<Function> functions;
  std::vector<const Node*> coordinates;
  /// The indices of the coordinates that are marked `local`.
  std::vector<std::size_t> local_fields;
  /// The coordinate that is marked `turn`, if any.
  const Node* turn = nullptr;
  std::vector<MoveRule> move_rules;
  std::vector<EndRule> end_rules;
  std::vector<MoveRule> symmetries;
  /// The condition of each `require`, and the place of that word.
  std::vector<std::pair<const Node*, std::size_t>> requirements;
  /// In place of rules: one formula, or the fields of a position.
  std::vector<const Node*> formulas;
  /// All characters in its strings, apart from the names of moves.
  std::set<Word> characters;
  /// Owns the names that are not in the source, since nodes hold only views.
  std::deque<std::string> given_names;
  Vocabulary vocabulary;
  std::optional<StateList> start;
  std::vector<RuleParameter> parameters;
  std::set<Rewrite> rewrites;
  /// If the file has `input` or `output` lines.
  std::shared_ptr<const ProblemProgram> problem;
};

using ProgramPointer = std::shared_ptr<const Program>;

}  // namespace nimber
