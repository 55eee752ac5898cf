// A game on one heap for all small values of its parameters, and short formulas of those parameters.
#pragma once

#include <bitset>

#include "solver/laws/inductions.hpp"

namespace nimber {

/// The game for some values of the parameters.
struct Member {
  [[nodiscard]] Word at(Word heap) const {
    const auto first = static_cast<Word>(period.preperiod);
    return cells[heap < first ? heap : first + (heap - first) % static_cast<Word>(period.length)];
  }

  Words values;
  Period period;
  /// What a formula must give, up to the end of the first period.
  Words cells{};
};

/// For each kind of cell, with all values from 1 up to where a game first shows no period. None if that is
/// soon.
std::map<Quantity, std::vector<Member>> members_of(const LawSetting& setting,
                                                   const std::vector<std::string>& names, Budget& budget);

class Family {
 public:
  /// Some of the members.
  using Games = std::bitset<400>;
  struct Case {
    /// Empty for all.
    Formula where;
    Games games;
  };
  /// Gets a formula's number for each member, and a way to write it.
  using Visit = absl::FunctionRef<void(const Words&, absl::FunctionRef<Formula()>)>;

  Family(std::vector<Member> own_members, std::vector<std::string> own_names, Budget& own_budget);

  /// Sums of small multiples of the parameters, a constant and a remainder, the simplest first. Then, with
  /// `has_products`, those times a parameter.
  void each_sum(bool has_products, Visit visit);
  /// The case within `allowed` that has the most of `wanted`.
  Case widest_case(const Games& allowed, const Games& wanted);

  /// Where the order of two parameters does not matter, the members have them in order. This is then the
  /// formula for any order, in which the smaller and the larger may get names.
  [[nodiscard]] Formula in_full(const Formula& formula, bool has_names = false) const;

  std::vector<Member> members;
  Games all;
  const std::vector<std::string> names;
  Budget& budget;

 private:
  struct Column {
    Formula formula;
    Words numbers;
  };

  Column column_of(const Formula& formula);
  void list_terms();

  bool is_in_order_ = false;
  std::vector<Column> remainders_;
  std::vector<Case> cases_;
};

/// A formula of the heap for who loses, if the losses come in runs that a second gap keeps shifting. It is
/// sought for the games that are `wanted`. Empty if there is none.
Formula formula_of_runs(Family& family, const Family::Games& wanted, const Formula& heap);

}  // namespace nimber
