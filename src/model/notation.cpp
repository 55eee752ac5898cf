#include "model/notation.hpp"

namespace nimber {

std::string shortened_name(std::string_view name, Detail detail) {
  constexpr std::size_t kLongest = 200;
  if (detail == Detail::full || name.size() <= kLongest) return std::string(name);
  return std::string(name.substr(0, utf8_length(name.substr(0, kLongest / 2)))) + "...";
}

std::string_view Notation::state_noun() const {
  if (!has_lists()) return "heap";
  return vocabulary.kinds.size() > 1 ? "position"
                                     : kFieldKindNames[static_cast<std::size_t>(vocabulary.kinds[0])];
}

StateList Notation::read(const Operands& typed) const { return StateList::of_one(expect_numbers(typed)); }

std::string Notation::write(const StateRange& states, Detail detail) const {
  const std::size_t length = states.size() == 0 ? 0 : states[0].size();
  if (length == 0) return name(detail) + " []";
  return name(detail) + " " + join_items(states.size() * length, " ", detail, [&](std::size_t i) {
           return show(states[i / length][i % length], detail);
         });
}

std::string Notation::worded(const Label& label, std::size_t index, Detail detail,
                             std::initializer_list<std::string_view> lists) {
  std::string text;
  const std::string_view* list = lists.begin();
  NumberSpan rest = label.numbers;
  each_piece(label.wording->pattern, [&](std::string_view piece) {
    if (piece == "{}") {
      text += show(rest[0], detail);
      rest = rest.subspan(1);
    } else if (piece == "{...}" && list != lists.end()) {
      text += *list++;
    } else if (piece == "{...}") {
      if (rest.size() > 1) text += join(rest.first(rest.size() - 1), ", ", detail) + " and ";
      text += show(rest.back(), detail);
    } else if (piece == "{here}") {
      text += std::to_string(index + 1);
    } else if (piece.starts_with("{in ")) {
      if (index > 0) text += fmt::format(" {} {}", piece.substr(1, piece.size() - 2), index + 1);
    } else {
      text += piece;
    }
  });
  return text;
}

Numbers Notation::expect_numbers(const Operands& typed) const {
  if (typed.words.empty())
    throw InputError(fmt::format("expected numbers after {}", quote(name(Detail::brief))));
  return typed.numbers();
}

void Notation::expect_count(NumberSpan numbers, std::size_t count, std::string_view what) const {
  if (numbers.size() == count) return;
  throw InputError(fmt::format("{} needs {}, but has {}", name(Detail::brief), what,
                               counted(numbers.size(), "{} number", "{} numbers")));
}

}  // namespace nimber
