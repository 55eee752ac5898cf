// What a search or a table says of one state: a Grundy value, a winner or a score.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/text.hpp"
#include "nimber/nimber.hpp"

namespace nimber {

/// A cell of a form, outcome or genus indexes a text that its table keeps, and does not tell who wins.
enum class Quantity : std::uint8_t { value, score, winner, form, outcome, genus };

inline bool has_words(Quantity quantity) { return quantity >= Quantity::form; }

/// As JSON spells it.
inline std::string_view name_of(Quantity quantity) {
  constexpr std::array<std::string_view, 6> kNames{"value", "score", "winner", "value", "outcome", "genus"};
  return kNames[static_cast<std::size_t>(quantity)];
}

inline std::string plural_of(Quantity quantity) {
  return quantity == Quantity::genus ? "genera" : std::string(name_of(quantity)) + "s";
}

/// Translated, for sentences.
inline std::string_view noun_of(Quantity quantity) {
  const std::array nouns{translated_in("Grundy value", "value"), translated_in("quantity", "score"),
                         translated_in("quantity", "winner"),    translated_in("canonical form", "value"),
                         translated_in("quantity", "outcome"),   translated_in("quantity", "genus")};
  return nouns[static_cast<std::size_t>(quantity)];
}

inline std::string plural_noun_of(Quantity quantity) {
  return Locale::current().language == Language::english ? plural_of(quantity)
                                                         : std::string(noun_of(quantity));
}

/// As JSON spells it.
inline std::string_view name_of(Winner winner) {
  return winner == Winner::first ? "first" : winner == Winner::second ? "second" : "draw";
}

inline Winner first_if(bool mover_wins) { return mover_wins ? Winner::first : Winner::second; }

struct Cell {
  static constexpr Cell of(Winner winner) { return {Quantity::winner, static_cast<std::int64_t>(winner)}; }

  /// The code in a table where no position exists. Nothing else may be asked of such a cell.
  static constexpr std::int64_t kGap = INT64_MIN;
  [[nodiscard]] bool is_gap() const { return code == kGap; }

  /// Every quantity without words tells who wins.
  [[nodiscard]] Winner winner() const {
    if (quantity == Quantity::winner) return static_cast<Winner>(code);
    return quantity == Quantity::score && code == 0 ? Winner::draw : first_if(code > 0);
  }
  [[nodiscard]] bool is_losing() const { return !is_gap() && winner() == Winner::second; }

  /// For formats that hold only numbers: a winner is 1 for a win, 0 for a loss and 2 for a draw.
  [[nodiscard]] std::int64_t number() const {
    return quantity == Quantity::winner && code < 2 ? 1 - code : code;
  }

  friend auto operator<=>(const Cell&, const Cell&) = default;

  Quantity quantity;
  /// The value, the score, or a Winner's own number.
  std::int64_t code;
};

/// Cells of one quantity, stored as their codes.
struct CellRun {
  struct Iterator {
    Cell operator*() const { return {quantity, *code}; }
    void operator++() { ++code; }
    bool operator==(const Iterator&) const = default;

    Quantity quantity;
    const std::int64_t* code;
  };

  [[nodiscard]] Iterator begin() const { return {quantity, codes.data()}; }
  [[nodiscard]] Iterator end() const { return {quantity, codes.data() + codes.size()}; }
  Cell operator[](std::size_t i) const { return {quantity, codes[i]}; }

  Quantity quantity;
  std::span<const std::int64_t> codes;
};

[[gnu::cold]] inline std::int64_t large_cell_code(const Integer& number) {
  if (const auto code = number.to_int64()) return *code;
  throw LimitError(tr("{} is past the limit of 64 bits for a number in a table", number));
}

/// Throws LimitError if no cell can hold the number.
inline std::int64_t cell_code(const Integer& number) {
  return is_word(number) ? word(number) : large_cell_code(number);
}

}  // namespace nimber
