// The genus of an impartial game (Winning Ways, chapter 13): its Grundy value, and the misere nim-values of
// it plus 0, 1, 2, ... heaps of 2. Those end up alternating between some x and x xor 2.
#pragma once

#include <span>
#include <string>

#include "core/integer_math.hpp"

namespace nimber {

struct Genus {
  /// The genus of a game with these options.
  static Genus of(std::span<const Genus* const> options);

  [[nodiscard]] Integer misere_value(std::size_t twos = 0) const;

  /// Drops the last digits, as far as they only alternate.
  void shorten();

  /// As in 4^146: the last two digits repeat. Digits past 9 are in brackets, with commas.
  [[nodiscard]] std::string text() const;

  friend auto operator<=>(const Genus&, const Genus&) = default;

  Integer value;
  /// The misere nim-values. After the last, each is the previous one xor 2.
  Numbers digits;
};

/// A game is tame if it and all of its followers play like positions of Nim. Sums of tame games are tame.
struct Tame {
  friend Tame operator+(const Tame& a, const Tame& b) {
    return {a.value ^ b.value, a.is_fickle && b.is_fickle};
  }

  [[nodiscard]] Integer misere_value() const { return is_fickle ? value ^ 1 : value; }
  [[nodiscard]] Genus genus() const {
    return {value, is_fickle ? Numbers{value ^ 1, value ^ 2} : Numbers{value}};
  }

  Integer value;
  /// The game plays like Nim heaps of at most 1, where misere play reverses the winner.
  bool is_fickle = true;
};

/// The mex of `number_of(item)` over the items.
template <typename Items, typename Number>
std::size_t least_missing(const Items& items, Number number_of) {
  std::vector<bool> is_there(std::size(items) + 1);
  for (const auto& item : items) {
    if (const std::size_t number = saturated_size(number_of(item)); number < is_there.size())
      is_there[number] = true;
  }
  return static_cast<std::size_t>(std::find(is_there.begin(), is_there.end(), false) - is_there.begin());
}

}  // namespace nimber
