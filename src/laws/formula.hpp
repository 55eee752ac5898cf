// An expression of the rule language as a tree. Laws are built as such trees, and their text and their
// values are both read from the tree.
#pragma once

#include <absl/functional/function_ref.h>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/integer_math.hpp"

namespace nimber {

namespace syntax {
struct Expression;
}

/// Immutable, and cheap to copy. A default Formula is empty, and so is any that has an empty part.
class Formula {
 public:
  /// A function that the rule language cannot define, because it is a recursion or an automaton.
  using Function = std::function<std::optional<Integer>(NumberSpan)>;

  Formula() = default;
  template <std::integral Number>
  Formula(Number number) : Formula(of_number(static_cast<std::int64_t>(number))) {}

  static Formula name(std::string_view text);
  static Formula list(std::span<const std::int64_t> numbers);
  static Formula parse(std::string_view text);
  /// `source` is the text that the tree was read from.
  static Formula from_syntax(const syntax::Expression& written, std::string_view source);
  /// A name that stands for the body, which a `let` line then defines.
  static Formula let(std::string_view name, const Formula& body);
  /// A call of a function that a `def` line defines. The body calls itself as `applied` does.
  static Formula def(std::string_view name, std::vector<std::string> names, const Formula& body,
                     std::vector<Formula> operands);
  /// A call of a function by its name.
  static Formula applied(std::string_view name, std::vector<Formula> operands);

  /// Fills in each {} or {0} of the pattern, as in `of("{} % {} == 0", n, 3)`. Brackets are added as needed.
  template <typename... Parts>
  static Formula of(std::string_view pattern, const Parts&... parts) {
    return filled(pattern, {Formula(parts)...});
  }

  /// A call of a Function, which without operands gets the whole position. The call's text is that of
  /// `closed_form`, which need be right only within 64 bits, and may be empty.
  static Formula call(Function function, std::vector<Formula> operands, const Formula& closed_form = {});
  /// The same call with another closed form.
  [[nodiscard]] Formula written_as(const Formula& closed_form) const;

  /// The formula with `replacement` in place of the variable.
  [[nodiscard]] Formula with(std::string_view variable, const Formula& replacement) const {
    return with({{std::string(variable), replacement}});
  }
  /// The same for several at once.
  using Replacements = std::map<std::string, Formula>;
  [[nodiscard]] Formula with(const Replacements& replacements) const;
  /// The same node over changed operands. Empty if a changed operand is.
  [[nodiscard]] Formula rebuilt(absl::FunctionRef<Formula(const Formula&)> change) const;
  /// For a comprehension: the same with another item, and with a further condition if that is not empty. Its
  /// clauses may be those of a move, which need not open with a loop.
  [[nodiscard]] Formula listing(const Formula& item, const Formula& condition = {}) const;

  explicit operator bool() const { return node_ != nullptr; }
  [[nodiscard]] bool is(std::int64_t number) const;
  [[nodiscard]] bool has_call() const;
  /// Whether the name occurs, other than as a loop's own variable.
  [[nodiscard]] bool reads(std::string_view variable) const;
  /// Whether it calls a function by this name.
  [[nodiscard]] bool calls(std::string_view function) const;
  /// The names that a comprehension or a fold gives values to.
  [[nodiscard]] std::vector<std::string> own_variables() const;
  /// The operands, if its outermost operator is this one.
  [[nodiscard]] std::span<const Formula> operands_of(std::string_view operation) const;

  /// As a person would write it, after a line for each definition. Empty if a call has no closed form.
  [[nodiscard]] std::string text() const;
  /// The two parts of that text.
  [[nodiscard]] std::vector<std::string> definitions() const;
  [[nodiscard]] std::string last_line() const;

  /// Whether `at` can compute the formula: arithmetic, tests and choices, but no loops or lists that vary.
  [[nodiscard]] bool is_arithmetic(bool has_only_numbers) const;
  /// For numbers of any size. Empty where it has no value, as after a division by 0.
  [[nodiscard]] std::optional<Integer> at(std::span<const std::string> names, NumberSpan position) const;

  struct Node;
  explicit Formula(Node node);
  const Node* operator->() const { return node_.get(); }

 private:
  static Formula of_number(std::int64_t number);
  static Formula filled(std::string_view pattern, const std::vector<Formula>& parts);

  std::shared_ptr<const Node> node_;
};

struct Formula::Node {
  enum class Kind : std::uint8_t {
    number,
    numbers,  ///< A list of constants.
    name,
    string,
    operation,   ///< The word is an operator: "if" for a choice, "[" for an index, ":" for a slice.
    comparison,  ///< `links` has the operator between each two operands.
    built_in,    ///< A call of a function of the language.
    list,        ///< Its items, and then any clauses. Without a word, it has no brackets of its own.
    clause,      ///< Some variables and their source, or else a condition.
    call,
    fold,  ///< Or a scan, as the word says: its running name, its start, its step, and then its clauses.
    let,   ///< A name, whose body is the `closed_form`.
    def,   ///< A call of a function whose body is the `closed_form`. `links` has the names of its operands.
  };

  Kind kind;
  std::string word{};
  std::vector<Formula> operands{};
  std::vector<std::string> links{};
  std::vector<std::int64_t> numbers{};
  /// A product that is written without spaces, as 2*n is.
  bool is_tight = false;
  Function function{};
  Formula closed_form{};
};

}  // namespace nimber
