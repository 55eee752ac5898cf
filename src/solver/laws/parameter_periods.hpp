// The laws of a game on one heap for all values of its parameters. Each game has a period, which is often a
// short formula of the parameters. The law is then a formula of the heap's remainder by that period.
#pragma once

#include "solver/laws/inductions.hpp"

namespace nimber {

struct ParameterPeriods {
  struct Case {
    /// Empty for all values.
    Formula where;
    /// A period, though not always the least.
    Formula length;
  };
  struct Row {
    Words values;
    Period period;
  };

  /// Of the values, or in misere play of who wins.
  Quantity subject;
  std::vector<std::string> names;
  /// They fit all values up to this one, and are not proved.
  Word checked_to = 0;
  std::vector<Case> cases{};
  /// The least periods that tables show, for small values that no case covers.
  std::vector<Row> table{};
};

struct PeriodLaws {
  /// One that has a `where` holds only for the values that meet it.
  std::vector<Law> laws{};
  std::optional<ParameterPeriods> periods{};
};

/// Without a subject, laws of the values and of who wins are both sought.
PeriodLaws periods_across(Inductions& inductions, const std::vector<std::string>& names,
                          std::optional<Quantity> subject, Budget& budget);

}  // namespace nimber
