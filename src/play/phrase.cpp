#include "play/phrase.hpp"

#include <absl/strings/str_split.h>

#include "syntax/numbers.hpp"

namespace nimber {

Phrase Phrase::typed(std::string_view text) {
  Phrase phrase;
  phrase.add_text(text);
  // "heap 2 take 3" is "take 3 from heap 2".
  if (lower_case(trim(text)).starts_with("heap ") && phrase.numbers.size() >= 2)
    std::swap(phrase.numbers[0], phrase.numbers[1]);
  return phrase;
}

Phrase Phrase::of(const Position& position, const PlacedMove& move) {
  Phrase phrase;
  phrase.part = move.place.part + 1;
  const Notation& notation = *position.game(move.place).notation;
  const std::vector<std::string> names = position.words_for(move);
  if (!names.empty() && position.parts[move.place.part].states.size() > 1)
    phrase.add_text(fmt::format("{} {}", notation.state_noun(), move.place.state + 1));
  if (!names.empty()) phrase.add_name(names[0]);
  NumberSpan rest = move.move.label.numbers;
  each_piece(names.empty() ? move.move.label.wording->pattern : "", [&](std::string_view piece) {
    if (piece == "{}" || piece == "{...}") {
      const std::size_t count = piece == "{}" ? 1 : rest.size();
      for (const Integer& number : rest.first(count)) phrase.add_number(number);
      rest = rest.subspan(count);
      if (piece == "{...}") phrase.add_text("and");
    } else if (piece == "{here}" || (piece.starts_with("{in ") && move.place.state > 0)) {
      if (piece != "{here}") phrase.add_text(piece.substr(1, piece.size() - 2));
      phrase.add_number(move.place.state + 1);
    } else if (!piece.starts_with("{in ")) {
      phrase.add_text(piece);
    }
  });
  if (position.game(move.place).traits().quantity == Quantity::score) {
    phrase.add_text(kGaining);
    phrase.add_number(move.move.gain);
  }
  return phrase;
}

Fit Phrase::fit_to(const Phrase& move) const {
  const auto occurs = [&](const std::string& word) {
    return word == "in" || word == "part" || std::ranges::any_of(move.words, [&](const std::string& own) {
             return own.starts_with(word) || word == own + "s";
           });
  };
  if ((part && part != move.part) || !std::ranges::all_of(words, occurs)) return Fit::none;
  // A bare "3" must not pick "take 3 from both heaps" over "take 3 from heap 1".
  if (numbers == move.numbers)
    return numbers.size() > 1 || (numbers.empty() && !words.empty()) ? Fit::whole : Fit::without_heap;
  if (!heap && numbers == move.numbers_but_heap) return Fit::without_heap;
  return std::ranges::mismatch(numbers, move.numbers).in1 == numbers.end() ? Fit::start : Fit::none;
}

std::optional<Phrase::Reading> Phrase::read_as(const Wording& wording, bool names_heap) const {
  Reading reading{Label(wording), std::nullopt};
  NumberSpan rest = numbers;
  if (names_heap && wording.pattern.find("{in ") != std::string_view::npos && !rest.empty()) {
    reading.state = rest.back();
    rest = rest.first(rest.size() - 1);
  }
  bool is_short = false;
  each_piece(wording.pattern, [&](std::string_view piece) {
    const bool is_label = piece == "{}" || piece == "{...}";
    if (!is_label && !names_heap) return;
    const std::size_t count = piece == "{...}"                     ? rest.size()
                              : piece == "{}" || piece == "{here}" ? 1
                                                                   : typed(piece).numbers.size();
    is_short = is_short || count > rest.size();
    if (is_short) return;
    if (is_label) reading.label.numbers.insert(reading.label.numbers.end(), rest.data(), rest.data() + count);
    if (piece == "{here}") reading.state = rest[0];
    rest = rest.subspan(count);
  });
  return is_short ? std::nullopt : std::optional(std::move(reading));
}

std::vector<std::string> Phrase::tokens_of(std::string_view text) {
  return absl::StrSplit(lower_case(text), absl::ByAnyChar(" \t,:()\""), absl::SkipEmpty());
}

void Phrase::add_name(std::string_view name) {
  for (std::string& token : tokens_of(name)) {
    std::ranges::all_of(token, is_digit) ? add_number(parse_number(token))
                                         : words.push_back(std::move(token));
  }
}

void Phrase::add_text(std::string_view text) {
  for (const std::string& token : tokens_of(text)) {
    if (token.size() > 1 && token[0] == '-' && is_digit(token[1])) {
      add_number(-parse_number(token.substr(1)));
    } else if (!is_digit(token[0])) {
      words.push_back(token);
    } else if (!words.empty() && words.back() == "part" && !part) {
      part = parse_number(token);
    } else {
      // A dash joins the ends of an edge, unless it is in a number such as 2^64-1.
      const char joint = token.find_first_of("e^") == std::string::npos ? '-' : ' ';
      const std::vector<std::string> pieces = absl::StrSplit(token, joint);
      for (const std::string& piece : pieces) add_number(parse_number(piece));
    }
  }
}

void Phrase::add_number(Integer number) {
  numbers.push_back(number);
  if (!heap && !words.empty() &&
      (words.back() == "heap" || words.back() == "token" || words.back() == "board")) {
    heap = std::move(number);
  } else {
    numbers_but_heap.push_back(std::move(number));
  }
}

}  // namespace nimber
