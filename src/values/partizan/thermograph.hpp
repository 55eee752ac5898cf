// The stops of a game as each move is taxed more and more (Winning Ways, chapter 6). The two stops meet when
// the tax reaches the temperature, and their value there is the mean.
#pragma once

#include <map>

#include "values/partizan/forms.hpp"

namespace nimber {

struct Thermograph {
  /// From this tax on, the wall has this value, and then loses `fall` for each further unit of tax.
  struct Corner {
    Dyadic tax;
    Dyadic value;
    int fall;
  };
  /// Corners from a tax of 0 up, with values in favour of the wall's own side. The last corner is at the
  /// temperature, if that is positive.
  using Wall = std::vector<Corner>;

  BySide<Wall> walls;
  /// For a number with the denominator d, this is -1/d.
  Dyadic temperature;
  Dyadic mean;
};

class Thermographs {
 public:
  explicit Thermographs(Forms& forms) : forms_(forms), known_(&forms.budget()), memory_(forms.budget()) {}

  const Thermograph& of(Form game);

 private:
  Thermograph from_options(Form game);

  Forms& forms_;
  std::pmr::map<Form, Thermograph> known_;
  Reservation memory_;
};

}  // namespace nimber
