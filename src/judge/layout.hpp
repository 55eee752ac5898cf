// The shape and limits of a judge problem's input. Reading, writing, generating and shrinking follow from it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/integer_math.hpp"

namespace nimber {

/// The limits bind only the inputs that nimber makes; it answers larger ones too.
struct Field {
  std::string_view name;
  std::int64_t least = 0;
  std::int64_t most = 0;
};

enum class Repeat : std::uint8_t {
  once,
  counted,     ///< Their number comes first.
  until_zero,  ///< A row of zeros, or with an empty list, ends them.
  until_end,
};

/// A count, and that many items.
struct List {
  Field count;
  Field item;
  bool on_own_line = false;
  bool count_after_fields = false;
};

/// Rows of one shape. Each has some fixed fields, and perhaps a list.
struct Block {
  std::vector<Field> fields{};
  std::optional<List> list{};
  Repeat repeat = Repeat::once;
  Field rows{"", 1, 1};
};

struct Layout {
  /// Whether the statement limits the number of cases. If not, `cases.most` is only a guess.
  [[nodiscard]] bool bounds_cases() const { return repeat == Repeat::once || repeat == Repeat::counted; }

  Repeat repeat = Repeat::once;
  Field cases{"", 1, 1};
  std::vector<Block> blocks{};
  /// The most list items in one input.
  std::int64_t total_items = 2'000'000;
};

struct Row {
  /// Such a row ends a list that runs until zero.
  [[nodiscard]] bool is_zero() const {
    return items.empty() && std::ranges::count(fields, 0) == std::ssize(fields);
  }

  Numbers fields;
  Numbers items;
  friend bool operator==(const Row&, const Row&) = default;
};

struct Case {
  /// Most problems have just one row.
  [[nodiscard]] const Integer& field(std::size_t i) const { return blocks[0][0].fields[i]; }
  [[nodiscard]] const Numbers& items() const { return blocks[0][0].items; }
  friend bool operator==(const Case&, const Case&) = default;

  std::vector<std::vector<Row>> blocks;
};

/// Orders cases by how many numbers they have, and then by the sum of their sizes.
inline std::pair<std::size_t, Integer> weight(std::span<const Case> cases) {
  std::pair<std::size_t, Integer> total;
  for (const Case& one : cases) {
    for (const std::vector<Row>& block : one.blocks) {
      for (const Row& row : block) {
        total.first += 1 + row.fields.size() + row.items.size();
        for (const Numbers* numbers : {&row.fields, &row.items}) {
          for (const Integer& number : *numbers) total.second += magnitude(number);
        }
      }
    }
  }
  return total;
}

inline std::pair<std::size_t, Integer> weight(const Case& one) { return weight(std::span(&one, 1)); }

}  // namespace nimber
