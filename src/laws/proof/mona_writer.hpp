// Claims in the language of MONA (WS1S). A number is a finite set of places for each bit of its digits.
#pragma once

#include "laws/automata/arithmetic.hpp"

namespace nimber::automata {

class MonaWriter {
 public:
  using Names = std::vector<std::string>;

  /// The text begins with the predicates `proper`, `less`, `plus` and `plus_adds`.
  MonaWriter(Arithmetic& arithmetic, std::function<std::string(Track)> name_of);

  void comment(std::string_view lines);
  void define(std::string_view name, const Names& numbers, std::string_view body);
  /// The body of a predicate. Other predicates that the body calls are defined at once.
  std::string body_of(const Claim& claim);
  [[nodiscard]] std::string body_of(const Automaton& set, const Names& numbers) const;

  [[nodiscard]] Names names_of(const Tracks& tracks) const;
  [[nodiscard]] std::string call(std::string_view predicate, const Names& numbers) const;
  [[nodiscard]] std::string for_some(const Names& numbers, std::string_view body) const;
  [[nodiscard]] std::string for_all(const Names& numbers, std::string_view body) const;

  std::string text;

 private:
  void define_numbers();
  [[nodiscard]] std::string sets_of(const Names& numbers, std::string_view prefix = "") const;
  [[nodiscard]] std::string has_digit(const std::string& number, std::string_view place, int digit) const;
  [[nodiscard]] std::string is_constant(const std::string& number, const Integer& value) const;
  std::string spell(const Claim& claim);
  std::string spell_atom(const Claim& claim);
  /// Says that `test` holds for a variable that equals the sum. No coefficient may be negative.
  std::string with_sum(const Linear& sum, const std::string& name,
                       absl::FunctionRef<std::string(const std::string&)> test);
  std::string times(const Integer& factor);

  Arithmetic& arithmetic_;
  std::function<std::string(Track)> name_of_;
  int bits_;
  std::set<Integer> factors_;
  /// The text of each claim so far, so that a long claim is defined only once.
  std::map<Claim, std::string> spellings_;
};

}  // namespace nimber::automata
