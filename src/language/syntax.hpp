// A rule file as it was written: tokens, and the tree that they form. Names mean nothing yet.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/budget.hpp"
#include "language/rule_source.hpp"

namespace nimber::syntax {

struct Token {
  enum class Kind : std::uint8_t { name, number, symbol, line_end, file_end };

  Kind kind = Kind::file_end;
  std::string_view text{};
  std::size_t offset = 0;
  std::int64_t number = 0;
};

/// Keywords are symbols. Line ends inside brackets are dropped.
std::vector<Token> tokenize(const RuleSource& source, Budget& budget);

struct Expression;

/// "for variable in expression", or, without a variable, "if expression".
struct Clause {
  std::optional<Token> variable;
  std::vector<Expression> expression;
};

struct Expression {
  enum class Kind : std::uint8_t {
    number,
    name,
    operation,   ///< The token is an operator: "if" for a choice, "[" for an index.
    comparison,  ///< A chain; `operators` stand between the operands.
    call,
    range,
    tuple,
    list,  ///< With clauses, a comprehension of its one operand.
  };

  Kind kind = Kind::number;
  Token token;
  std::vector<Expression> operands{};
  std::vector<Token> operators{};
  std::vector<Clause> clauses{};
  std::size_t height = 1;
};

struct Statement {
  Token keyword;
  std::vector<Token> names{};
  std::optional<Expression> expression{};
  std::optional<Expression> gain{};
  std::vector<Clause> clauses{};
};

/// Trees are walked by recursion, so their height has a limit, also through chains such as a + b + c.
constexpr std::size_t kMaxHeight = 1000;

/// The trees point into the source.
std::vector<Statement> parse_statements(const RuleSource& source, Budget& budget);
Expression parse_formula(const RuleSource& source, Budget& budget);

}  // namespace nimber::syntax
