// The two players.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace nimber {

/// Whose move it is. In an impartial game it makes no difference.
enum class Side : std::uint8_t { left, right };

inline constexpr std::array kSides{Side::left, Side::right};

constexpr Side opponent_of(Side side) { return side == Side::left ? Side::right : Side::left; }

inline std::string_view name_of(Side side) { return side == Side::left ? "Left" : "Right"; }

/// Amounts are counted for Left. This converts an amount to that side's view, or back.
template <typename Number>
Number in_favour_of(Side side, Number amount) {
  return side == Side::left ? amount : -amount;
}

/// Something for Left, and the same for Right.
template <typename T>
struct BySide {
  T& operator[](Side side) { return side == Side::left ? left : right; }
  const T& operator[](Side side) const { return side == Side::left ? left : right; }

  T left{};
  T right{};
};

/// The outcome class: L or R if that side always wins, N if the first player does, and P if the second.
inline char outcome_letter(BySide<bool> wins_first) {
  return "PRLN"[2 * int{wins_first.left} + int{wins_first.right}];
}

}  // namespace nimber
