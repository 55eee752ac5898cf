// Arguments in the language SMT-LIB. Each axiom is stated for all values, and is used only where a hint asks
// for it. A hint is a predicate that means nothing, so it cannot make anything false hold.
#pragma once

#include "laws/logic/argument.hpp"

namespace nimber::logic {

class SmtWriter {
 public:
  /// The text begins with what products, division and xor are.
  explicit SmtWriter(Store& store);

  void comment(std::string_view lines);
  /// Declares each symbol that they call, with its axioms. Those of a recursion wait for `admit_recursions`.
  void declare(const Terms& terms, const Facts& facts);
  void admit_recursions();
  /// Gives the function's name.
  std::string define(std::string_view name, const Terms& variables, std::string_view sort,
                     const std::string& body);

  /// Checks it, and assumes it from there on.
  void prove(const Step& step);
  /// `bodies` has other words for some of its assumptions.
  void prove(const Argument& argument, const Lookup<const Axiom*, std::string>& bodies);

  std::string text_of(const Term& term);
  std::string text_of(Fact fact);
  std::string call(const std::string& name, const Terms& operands);

  std::string text;

 private:
  using Names = Lookup<const Vertex*, std::string>;

  void declare(const Step& step);
  void assume(const Axiom& axiom, const std::string& body);
  void add_linear_hints(const Axiom& axiom, const Terms& values, std::vector<std::string>& facts);
  void check(std::span<const std::string> facts);
  std::string with_lets(const Terms& terms, const Facts& facts);
  std::string spell(const Term& term, const Names& names);
  std::string spell(const Vertex& vertex, const Names& names);
  std::string variables_text(const Terms& variables);

  Store& store_;
  Seen<const Symbol*> declared_;
  Lookup<const Axiom*, std::string> hints_;
  std::vector<const Axiom*> waiting_;
  std::size_t names_ = 0;
};

}  // namespace nimber::logic
