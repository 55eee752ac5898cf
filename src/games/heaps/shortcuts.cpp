#include "games/heaps/shortcuts.hpp"

#include "games/heaps/bash.hpp"
#include "games/heaps/lasker.hpp"
#include "games/heaps/nim.hpp"
#include "games/heaps/purchase.hpp"
#include "games/heaps/staircase.hpp"
#include "games/heaps/wythoff.hpp"

namespace nimber {
namespace {

Winner by_values(WordRow heaps, auto value_of) {
  Word total = 0;
  for (const Word heap : heaps) total ^= value_of(heap);
  return first_if(total != 0);
}

Winner of_nim(WordRow /*parameter*/, WordRow heaps) { return by_values(heaps, std::identity()); }

Winner of_misere_nim(WordRow /*parameter*/, WordRow heaps) {
  return first_if(misere_nim_mover_wins(WordSpan(heaps)));
}

Winner of_lasker(WordRow /*parameter*/, WordRow heaps) { return by_values(heaps, lasker_value<Word>); }

Winner of_staircase(WordRow /*parameter*/, WordRow steps) {
  return first_if(staircase_value(WordSpan(steps)) != 0);
}

Winner of_bash(WordRow most, WordRow heaps) {
  if (most.size() != 1 || most[0] == 0) return Winner::draw;
  return by_values(heaps, [&](Word heap) { return bash_value<Word>(heap, 1, most[0]); });
}

Winner of_wythoff(WordRow /*parameter*/, WordRow heaps) {
  return first_if(!wythoff_mover_loses(heaps[0], heaps[1]));
}

Winner of_purchase(WordRow prices, WordRow purses) {
  return first_if(purses[0] >= PurchaseWalk<Word, Word>(prices, purses[0] + purses[1]).finish());
}

/// The first move may take all but one, so the mover loses where the heap has a single term in Zeckendorf's
/// sum.
Winner of_fibonacci(WordRow /*parameter*/, WordRow heap) {
  static const Words kLosses = [] {
    Words numbers{0, 1};
    while (numbers.back() <= Shortcut::kLargest)
      numbers.push_back(numbers.back() + numbers[numbers.size() - 2]);
    return numbers;
  }();
  return first_if(!std::ranges::binary_search(kLosses, heap[0]));
}

template <Winner (*kWinner)(WordRow, WordRow), std::size_t kNumbers>
[[gnu::flatten]] void of_each(Column parameter, Column first, Column second, std::span<Winner> found) {
  for (std::size_t i = 0; i < found.size(); ++i) {
    const std::array numbers{parameter[i], first[i], second[i]};
    found[i] = kWinner({numbers.data(), 1}, {numbers.data() + 1, kNumbers});
  }
}

template <Winner (*kWinner)(WordRow, WordRow)>
constexpr Shortcut shortcut(std::string_view game, bool has_parameter, std::size_t numbers,
                            bool misere = false) {
  const auto winners = [](Column parameter, std::span<const Column> position, std::span<Winner> found) {
    (position.size() == 1 ? of_each<kWinner, 1> : of_each<kWinner, 2>)(parameter, position[0],
                                                                       position.back(), found);
  };
  return {game, misere, has_parameter, numbers, kWinner, winners};
}

}  // namespace

const Shortcut* find_shortcut(std::string_view game, bool misere, bool has_parameter) {
  static constexpr std::array kShortcuts{
      shortcut<of_nim>("nim", false, 0),          shortcut<of_misere_nim>("nim", false, 0, true),
      shortcut<of_lasker>("lasker", false, 0),    shortcut<of_staircase>("staircase", false, 0),
      shortcut<of_bash>("bash", true, 0),         shortcut<of_wythoff>("wythoff", false, 2),
      shortcut<of_purchase>("purchase", true, 2), shortcut<of_fibonacci>("fibonacci", false, 1)};
  const auto* const found = std::ranges::find_if(kShortcuts, [&](const Shortcut& own) {
    return own.game == game && own.misere == misere && own.has_parameter == has_parameter;
  });
  return found == kShortcuts.end() ? nullptr : found;
}

}  // namespace nimber
