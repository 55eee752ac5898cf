// What the functions of the language compute, apart from those in checked.hpp.
// A value is a number, or the words of a list as model/fields.hpp lays them out.
#pragma once

#include <memory_resource>
#include <optional>
#include <string>
#include <vector>

#include "core/budget.hpp"
#include "core/text.hpp"
#include "language/list_builder.hpp"
#include "language/operations.hpp"

namespace nimber {

/// A run-time error on its way up, gathering its place and the values of the loop variables.
struct Fault {
  std::string message;
  std::optional<std::size_t> offset{};
  std::string variables{};
};

/// A value at run time. The type of its node says whether `number` or `list` holds it.
struct Datum {
  /// As a field of a state. The view points into this Datum.
  [[nodiscard]] WordRow as_field(FieldKind kind) const {
    return kind == FieldKind::number ? WordRow(&number, 1) : list;
  }

  Word number = 0;
  WordRow list{};
};

/// A list of either layout, with its items as rows: a number is a row of one.
class ListView {
 public:
  ListView(WordRow words, Type type)
      : rows_(depth_of(type) > 1 ? rows_of(words) : WordStates{words.data(), 1, words.size()}) {}

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  WordRow operator[](std::size_t i) const { return rows_[i]; }

 private:
  WordStates rows_;
};

/// A value as the rule language would spell it.
std::string spell(Datum value, Type type, Detail detail);

/// A value as users type it in a position or a setting.
std::string typed_form(Datum value, Type type);

/// Factors by a sieve that grows with the numbers asked for, and past its end by trial division.
class Factoriser {
 public:
  explicit Factoriser(Budget& budget) : budget_(budget), least_factors_(&budget) {}

  bool is_prime(Word number);
  void list_factors(Word number, Stack<Word>& factors);
  void list_divisors(Word number, Stack<Word>& divisors);

 private:
  bool is_sieved(Word number);
  Word least_factor(Word number, Word at_least);

  Budget& budget_;
  std::pmr::vector<std::uint16_t> least_factors_;
  Word misses_ = 0;
};

/// One use of a function. A list that it makes goes into `result`.
struct Call {
  Op op;
  /// Of the first operand.
  Type type;
  Datum a;
  Datum b;
  Datum c;
  Datum d;
  ListBuilder& result;
  Budget& budget;
};

Datum call_on_numbers(const Call& call, Factoriser& factoriser);
Datum call_on_list(const Call& call);
Datum call_on_board(const Call& call);

}  // namespace nimber
