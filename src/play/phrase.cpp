#include "play/phrase.hpp"

#include <absl/strings/str_split.h>

#include "syntax/numbers.hpp"

namespace nimber {
namespace {

// TRANSLATORS: typed moves are read by this message and the next three, so word them as the moves do.
constexpr std::string_view kPart = translatable("part {}");
constexpr std::array kHeaps{translatable("heap {}"), translatable("token {}"), translatable("board {}")};

/// The character at the start of the text, if it has three bytes as Chinese ones do. Else 0.
char32_t wide_character(std::string_view text) {
  if (text.size() < 3 || (text[0] & 0xF0) != 0xE0) return 0;
  return (text[0] & 0x0F) << 12 | (text[1] & 0x3F) << 6 | (text[2] & 0x3F);
}

bool is_chinese(char32_t character) { return character >= 0x3400 && character <= 0x9FFF; }

/// Full-width forms become ASCII, other Chinese punctuation a space, and each character stands apart.
std::string spaced_out(std::string_view text) {
  constexpr char32_t kFullWidth = U'！' - U'!';
  std::string plain;
  while (!text.empty()) {
    const char32_t wide = wide_character(text);
    const std::string_view bytes = text.substr(0, wide == 0 ? 1 : 3);
    if (wide >= U'！' && wide <= U'～') {
      plain += static_cast<char>(wide - kFullWidth);
    } else if (std::u32string_view(U"\u3000、。“”").find(wide) != std::u32string_view::npos) {
      plain += ' ';
    } else if (is_chinese(wide)) {
      plain += fmt::format(" {} ", bytes);
    } else {
      plain += bytes;
    }
    text.remove_prefix(bytes.size());
  }
  return plain;
}

bool is_prefix(const Numbers& start, const Numbers& all) {
  return std::ranges::mismatch(start, all).in1 == start.end();
}

}  // namespace

std::vector<Language> Phrase::languages_of(std::string_view text) {
  const Language current = Locale::current().language;
  for (; current != Language::english && !text.empty(); text.remove_prefix(1)) {
    if (is_chinese(wide_character(text))) return {Language::english, current};
  }
  return {Language::english};
}

Phrase Phrase::typed(std::string_view text, Language language) {
  Phrase phrase(language);
  phrase.add_text(text);
  phrase.find_part();
  phrase.find_heap();
  // "heap 2 take 3" is "take 3 from heap 2".
  if (lower_case(trim(text)).starts_with("heap ") && phrase.numbers.size() >= 2)
    std::swap(phrase.numbers[0], phrase.numbers[1]);
  return phrase;
}

Phrase Phrase::of(const Position& position, const PlacedMove& move, Language language) {
  const Locale::Scope locale({language, Locale::current().controls});
  Phrase phrase(language);
  phrase.part = move.place.part + 1;
  const Notation& notation = *position.game(move.place).notation;
  const std::vector<std::string> names = position.words_for(move);
  if (!names.empty() && position.parts[move.place.part].states.size() > 1)
    phrase.add_text(tr("in {} {}, {}", notation.state_noun(), move.place.state + 1, ""));
  if (!names.empty()) phrase.add_name(names[0]);
  const std::string_view pattern = names.empty() ? translated(move.move.label.wording->pattern) : "";
  const Numbers shown = shown_numbers(pattern, move.move.label);
  NumberSpan rest = shown;
  each_piece(pattern, [&](std::string_view piece) {
    if (is_number_mark(piece) || piece == "{...}") {
      const std::size_t count = piece == "{...}" ? rest.size() : 1;
      for (const Integer& number : rest.first(count)) phrase.add_number(number);
      rest = rest.subspan(count);
      if (piece == "{...}") phrase.add_text(translated_in("between items", " and "));
    } else if (piece == "{here}") {
      phrase.add_number(move.place.state + 1);
    } else if (!piece.starts_with("{in ")) {
      phrase.add_text(piece);
    } else if (move.place.state > 0) {
      phrase.add_message(place_message(piece), move.place.state + 1);
    }
  });
  if (position.game(move.place).traits().quantity == Quantity::score)
    phrase.add_message(translatable(", gaining {}"), move.move.gain);
  phrase.find_heap();
  return phrase;
}

Fit Phrase::fit_to(const Phrase& move) const {
  // Words that say in which part the move is need not be the move's own.
  const std::vector<std::string> of_part =
      tokens_of(part ? localized(translatable("in part {}, {}")) : "in part");
  const auto occurs = [&](const std::string& word) {
    return std::ranges::count(of_part, word) > 0 ||
           std::ranges::any_of(move.words, [&](const std::string& own) {
             return own.starts_with(word) || word == own + "s";
           });
  };
  if ((part && part != move.part) || !std::ranges::all_of(words, occurs)) return Fit::none;
  // A bare "3" must not pick "take 3 from both heaps" over "take 3 from heap 1".
  const Fit best = numbers.size() > 1 || (numbers.empty() && !words.empty()) ? Fit::whole : Fit::without_heap;
  if (language != Language::english) {
    if (heap && heap != move.heap) return Fit::none;
    if (numbers_but_heap == move.numbers_but_heap) return heap == move.heap ? best : Fit::without_heap;
    return is_prefix(numbers_but_heap, move.numbers_but_heap) ? Fit::prefix : Fit::none;
  }
  if (numbers == move.numbers) return best;
  if (!heap && numbers == move.numbers_but_heap) return Fit::without_heap;
  return is_prefix(numbers, move.numbers) ? Fit::prefix : Fit::none;
}

std::optional<Phrase::Reading> Phrase::read_as(const Wording& wording, bool names_heap) const {
  const std::string_view pattern = localized(wording.pattern);
  Reading reading{Label(wording), std::nullopt};
  NumberSpan rest = numbers;
  if (names_heap && pattern.find("{in ") != std::string_view::npos && !rest.empty()) {
    reading.state = rest.back();
    rest = rest.first(rest.size() - 1);
  }
  Numbers shown;
  bool lacks_numbers = false;
  each_piece(pattern, [&](std::string_view piece) {
    const bool is_label = is_number_mark(piece) || piece == "{...}";
    if (!is_label && !names_heap) return;
    const std::size_t count = piece == "{...}"                ? rest.size()
                              : is_label || piece == "{here}" ? 1
                                                              : typed(piece, language).numbers.size();
    lacks_numbers = lacks_numbers || count > rest.size();
    if (lacks_numbers) return;
    if (is_label) shown.insert(shown.end(), rest.data(), rest.data() + count);
    if (piece == "{here}") reading.state = rest[0];
    rest = rest.subspan(count);
  });
  if (lacks_numbers) return std::nullopt;
  const std::vector<std::size_t> order = order_of_numbers(pattern, shown.size());
  reading.label.numbers.resize(shown.size());
  for (std::size_t i = 0; i < shown.size(); ++i) reading.label.numbers[order[i]] = std::move(shown[i]);
  return reading;
}

std::vector<std::string> Phrase::tokens_of(std::string_view text) {
  return absl::StrSplit(lower_case(spaced_out(text)), absl::ByAnyChar(" \t,:()\""), absl::SkipEmpty());
}

std::string_view Phrase::localized(std::string_view message) const {
  const Locale::Scope locale({language});
  return translated(message);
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
    } else {
      // A dash joins the ends of an edge, unless it is in a number such as 2^64-1.
      const char joint = token.find_first_of("e^") == std::string::npos ? '-' : ' ';
      const std::vector<std::string> pieces = absl::StrSplit(token, joint);
      for (const std::string& piece : pieces) add_number(parse_number(piece));
    }
  }
}

void Phrase::add_number(Integer number) {
  numbers.push_back(std::move(number));
  words_before_.push_back(words.size());
}

void Phrase::add_message(std::string_view message, Integer number) {
  const std::string_view text = localized(message);
  const std::size_t mark = text.find("{}");
  add_text(text.substr(0, mark));
  add_number(std::move(number));
  add_text(text.substr(mark + 2));
}

std::size_t Phrase::index_of_number_beside(std::string_view message) const {
  // The noun is what follows the mark, as in "第 {} 堆", or else what comes before it.
  const std::string_view text = localized(message);
  const std::size_t mark = text.find("{}");
  const bool follows = !text.ends_with("{}");
  const std::vector<std::string> noun = tokens_of(follows ? text.substr(mark + 2) : text.substr(0, mark));
  const auto is_beside = [&](std::size_t before) {
    const std::size_t end = follows ? before + noun.size() : before;
    return end >= noun.size() && end <= words.size() &&
           std::ranges::equal(std::span(words).first(end).last(noun.size()), noun);
  };
  return std::ranges::find_if(words_before_, is_beside) - words_before_.begin();
}

void Phrase::find_part() {
  const auto i = static_cast<std::ptrdiff_t>(index_of_number_beside(kPart));
  if (i == std::ssize(numbers)) return;
  part = numbers[i];
  numbers.erase(numbers.begin() + i);
  words_before_.erase(words_before_.begin() + i);
}

void Phrase::find_heap() {
  std::size_t first = numbers.size();
  for (const std::string_view message : kHeaps) first = std::min(first, index_of_number_beside(message));
  for (std::size_t i = 0; i < numbers.size(); ++i)
    i == first ? void(heap = numbers[i]) : numbers_but_heap.push_back(numbers[i]);
}

}  // namespace nimber
