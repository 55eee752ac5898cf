#include "language/front/name_use.hpp"

#include <absl/functional/function_ref.h>

namespace nimber {
namespace {

struct FreeNames {
  void add(const syntax::Expression& expression) {
    const std::string_view name = expression.token.text;
    if (expression.kind == syntax::Expression::Kind::call) found.insert(std::string(name) + "()");
    if (expression.kind == syntax::Expression::Kind::name && std::ranges::count(bound, name) == 0)
      found.emplace(name);
    const bool is_fold = expression.kind == syntax::Expression::Kind::fold;
    if (is_fold) add(expression.operands[0]);
    within(expression.clauses, [&] {
      if (is_fold) bound.push_back(expression.operators[0].text);
      for (const syntax::Expression& operand : std::span(expression.operands).subspan(is_fold ? 1 : 0))
        add(operand);
    });
  }

  void within(const std::vector<syntax::Clause>& clauses, absl::FunctionRef<void()> inside) {
    const std::size_t outer = bound.size();
    for (const syntax::Clause& clause : clauses) {
      add(clause.expression[0]);
      for (const syntax::Token& variable : clause.variables) bound.push_back(variable.text);
    }
    inside();
    bound.resize(outer);
  }

  std::vector<std::string_view> bound;
  NameUse::Names found;
};

NameUse::Names names_written_in(const syntax::Statement& statement) {
  FreeNames names;
  for (std::size_t i = 1; i < statement.names.size(); ++i) names.bound.push_back(statement.names[i].text);
  names.within(statement.clauses, [&] {
    for (const auto* part : {&statement.expression, &statement.gain, &statement.label}) {
      if (*part) names.add(**part);
    }
  });
  return std::move(names.found);
}

}  // namespace

void NameUse::define(const syntax::Statement& definition) {
  definitions_.emplace(std::string(definition.names[0].text) + (definition.keyword.text == "def" ? "()" : ""),
                       names_written_in(definition));
}

NameUse::Names NameUse::of(const syntax::Statement& statement) const {
  Names names = names_written_in(statement);
  for (std::vector<std::string> open(names.begin(), names.end()); !open.empty();) {
    const auto definition = definitions_.find(open.back());
    open.pop_back();
    if (definition == definitions_.end()) continue;
    budget_.spend(definition->second.size());
    for (const std::string& name : definition->second) {
      if (names.insert(name).second) open.push_back(name);
    }
  }
  return names;
}

}  // namespace nimber
