// Which names each statement of a rule file depends on. That tells the game's lines from the problem's.
#pragma once

#include <map>
#include <set>
#include <string>

#include "language/front/syntax.hpp"

namespace nimber {

class NameUse {
 public:
  /// A function's name ends in "()".
  using Names = std::set<std::string, std::less<>>;

  explicit NameUse(Budget& budget) : budget_(budget) {}

  /// Records a `param`, `let` or `def`, for the statements after it.
  void define(const syntax::Statement& definition);

  /// The statement's free names, and transitively the free names of their definitions.
  [[nodiscard]] Names of(const syntax::Statement& statement) const;

 private:
  Budget& budget_;
  std::map<std::string, Names, std::less<>> definitions_;
};

}  // namespace nimber
