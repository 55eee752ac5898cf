// Values at run time: a number, or the words of a list as model/fields.hpp lays them out.
#pragma once

#include <optional>
#include <string>

#include "core/text.hpp"
#include "language/form/type.hpp"

namespace nimber {

/// A run-time error on its way up, gathering its place and the values of the loop variables.
struct Fault {
  std::string message;
  /// Larger numbers would have avoided it.
  bool is_overflow = false;
  std::optional<std::size_t> offset{};
  std::string variables{};
};

/// The type of its node says whether `number` or `list` holds it.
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
      : is_flat_(depth_of(type) <= 1),
        rows_(is_flat_ ? WordStates{words.data(), 1, words.size()} : rows_of(words)) {}

  [[nodiscard]] bool is_flat() const { return is_flat_; }
  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  WordRow operator[](std::size_t i) const { return rows_[i]; }
  [[nodiscard]] Datum item(std::size_t i) const {
    return is_flat_ ? Datum{rows_[i][0]} : Datum{.list = rows_[i]};
  }

 private:
  bool is_flat_;
  WordStates rows_;
};

/// A value as the rule language would spell it.
std::string spell(Datum value, Type type, Detail detail);
/// A value as users type it in a position or a setting.
std::string typed_form(Datum value, Type type);

}  // namespace nimber
