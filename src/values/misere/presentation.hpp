// A quotient as the literature writes it: by letters, and the equations between their products.
#pragma once

#include <string>

#include "values/misere/monoid.hpp"

namespace nimber {

class Presentation {
 public:
  /// The monoid must outlive it.
  explicit Presentation(const Monoid& monoid);

  /// For each letter from a on, the first game that it stands for.
  [[nodiscard]] const std::vector<GameId>& generators() const { return generators_; }

  /// The least product that is the element, as in "ab^2", or "1".
  [[nodiscard]] std::string name(Element element) const { return word(monoid_.least_sum(element)); }

  /// As in "b^3 = b". Applied from left to right, they take any product to the name of its element.
  [[nodiscard]] std::vector<std::string> relations(Budget& budget) const;
  [[nodiscard]] std::vector<std::string> losing_names() const;

 private:
  [[nodiscard]] std::string word(const GameSum& sum) const;

  const Monoid& monoid_;
  std::vector<GameId> generators_;
};

}  // namespace nimber
