// Each game can describe its moves, so a typed move is matched against those descriptions:
// its words must occur in one, and its numbers must be that one's, in order.
#include <absl/strings/str_split.h>

#include "play/match.hpp"
#include "solver/catalogue.hpp"
#include "syntax/numbers.hpp"

namespace nimber {
namespace {

constexpr std::size_t kMostListed = 20'000;

struct Phrase {
  explicit Phrase(std::string_view text) {
    const std::vector<std::string> tokens =
        absl::StrSplit(lower_case(text), absl::ByAnyChar(" \t,:()"), absl::SkipEmpty());
    for (const std::string& token : tokens) {
      if (!is_digit(token[0])) {
        words.push_back(token);
      } else if (!words.empty() && words.back() == "part" && !part) {
        part = parse_number(token);
      } else {
        read_numbers(token);
      }
    }
    // "heap 2 take 3" is "take 3 from heap 2".
    if (!tokens.empty() && tokens[0] == "heap" && numbers.size() >= 2) std::swap(numbers[0], numbers[1]);
  }

  std::vector<std::string> words;
  std::optional<Integer> part;
  Numbers numbers;
  Numbers numbers_but_heap;
  std::optional<Integer> heap;

 private:
  void read_numbers(const std::string& token) {
    const bool is_edge =
        token.find('-') != std::string::npos && token.find_first_of("e^") == std::string::npos;
    const bool names_heap = !heap && !words.empty() && (words.back() == "heap" || words.back() == "token");
    const std::vector<std::string> pieces = absl::StrSplit(token, is_edge ? '-' : ' ');
    for (const std::string& piece : pieces) {
      numbers.push_back(parse_number(piece));
      if (names_heap) heap = numbers.back();
      if (!names_heap) numbers_but_heap.push_back(numbers.back());
    }
  }
};

enum class Fit : std::uint8_t { none, start, without_heap, whole };

Fit fit_of(const Phrase& typed, const Phrase& move) {
  const auto occurs = [&](const std::string& word) {
    return word == "in" || word == "part" || std::ranges::any_of(move.words, [&](const std::string& own) {
             return own.starts_with(word) || word == own + "s";
           });
  };
  if ((typed.part && typed.part != move.part.value_or(1)) || !std::ranges::all_of(typed.words, occurs))
    return Fit::none;
  // A bare "3" must not pick "take 3 from both heaps" over "take 3 from heap 1".
  if (typed.numbers == move.numbers && (typed.numbers.size() > 1 || !typed.words.empty())) {
    return typed.numbers.size() == 1 ? Fit::without_heap : Fit::whole;
  }
  if (!typed.heap && typed.numbers == move.numbers_but_heap) return Fit::without_heap;
  const bool is_start = std::ranges::mismatch(typed.numbers, move.numbers).in1 == typed.numbers.end();
  return !is_start ? Fit::none : typed.numbers == move.numbers ? Fit::without_heap : Fit::start;
}

/// For positions with too many moves to list: the typed amount taken from one number, or from two.
void add_takes(const Position& position, const Integer& amount, std::vector<PlacedMove>& moves) {
  position.each_component([&](Place place, Game& game, NumberSpan component) {
    for (std::size_t which = 1; which < (component.size() == 2 ? 4 : 2); ++which) {
      PlacedMove take{place, Move(component)};
      for (std::size_t i = 0; i < 2; ++i) {
        if ((which >> i & 1) != 0) take.move.after[i] -= amount;
      }
      const bool is_legal = std::ranges::min(take.move.after) >= 0 && game.allows(component, take.move);
      if (is_legal && std::ranges::count(moves, take) == 0) moves.push_back(std::move(take));
    }
  });
}

std::string why_illegal(const Position& position, const Phrase& typed) {
  if (typed.part && (*typed.part < 1 || *typed.part > position.parts.size()))
    return fmt::format("There is no part {}.", *typed.part);
  const auto& [game, numbers] = position.parts[saturated_size(typed.part.value_or(1)) - 1];
  const Board board = game->board(numbers);
  const bool has_heaps = board.shape == Board::Shape::heaps || board.shape == Board::Shape::queen;
  if (has_heaps && !typed.numbers.empty() && (typed.part || position.parts.size() == 1)) {
    const Integer heap =
        typed.numbers.size() > 1 && board.numbers.size() > 1 ? typed.numbers[1] : typed.heap.value_or(1);
    if (heap < 1 || heap > board.numbers.size()) return fmt::format("There is no heap {}.", heap);
    const Integer& size = board.numbers[saturated_size(heap) - 1];
    if (typed.numbers[0] > size) return fmt::format("Heap {} has only {}.", heap, size);
  }
  std::string text = "That is not a legal move.";
  for (const Part& part : position.parts) {
    const std::string_view rules = rules_in_words(*part.game);
    if (text.find(rules) == std::string::npos)
      text += fmt::format(" In {}: {}", printable(part.game->name(Detail::brief)), rules);
  }
  return text;
}

}  // namespace

PlacedMove read_move(const Position& position, std::string_view typed, Budget& budget) {
  std::vector<PlacedMove> moves = first_moves(position, kMostListed, budget);
  for (const PlacedMove& move : moves) {
    budget.spend(position.parts[0].numbers.size());
    if (position.text_after(move, Detail::brief) == typed) return move;
  }
  const Phrase phrase(typed);
  if (moves.size() == kMostListed && !phrase.numbers.empty()) add_takes(position, phrase.numbers[0], moves);

  Fit best = Fit::start;
  std::vector<PlacedMove> matches;
  for (PlacedMove& move : moves) {
    const Fit fit = fit_of(phrase, Phrase(position.describe(move, Detail::full)));
    if (fit > best) matches.clear();
    best = std::max(best, fit);
    if (fit == best) matches.push_back(std::move(move));
  }
  if (matches.size() == 1) return matches[0];
  if (matches.empty()) throw InputError(why_illegal(position, phrase));
  throw InputError(
      fmt::format(R"(That could be "{}" or "{}"{}. Say which.)", position.describe(matches[0], Detail::brief),
                  position.describe(matches[1], Detail::brief), matches.size() > 2 ? ", among others" : ""));
}

}  // namespace nimber
