#include "model/notation.hpp"

namespace nimber {

std::string shortened_name(std::string_view name, Detail detail) {
  constexpr std::size_t kLongest = 200;
  if (detail == Detail::full || name.size() <= kLongest) return std::string(name);
  return std::string(name.substr(0, utf8_length(name.substr(0, kLongest / 2)))) + "...";
}

std::string join_with_and(std::size_t count, Detail detail,
                          absl::FunctionRef<std::string(std::size_t)> item) {
  const std::string others = join_items(count - 1, translated_in("between items", ", "), detail, item);
  return count == 1 ? item(0)
                    : fmt::format("{}{}{}", others, translated_in("between items", " and "), item(count - 1));
}

std::vector<std::size_t> order_of_numbers(std::string_view pattern, std::size_t count) {
  std::vector<std::size_t> order;
  each_piece(pattern, [&](std::string_view piece) {
    if (is_number_mark(piece) && piece != "{}") order.push_back(piece[1] - '0');
  });
  const std::size_t group = order.size();
  while (order.size() < count) {
    const std::size_t i = order.size();
    // A last group that is cut short keeps its order.
    order.push_back(group == 0 || i >= count - count % group ? i : order[i - group] + group);
  }
  return order;
}

Numbers shown_numbers(std::string_view pattern, const Label& label) {
  Numbers shown;
  for (const std::size_t i : order_of_numbers(pattern, label.numbers.size()))
    shown.push_back(label.numbers[i]);
  return shown;
}

std::string_view place_message(std::string_view mark) {
  return mark == "{in heap}"    ? translatable(" in heap {}")
         : mark == "{in board}" ? translatable(" in board {}")
                                : translatable(" in strip {}");
}

std::string_view Notation::state_noun() const {
  if (!has_lists()) return translated_in("in NOUN 2", "heap");
  if (vocabulary.kinds.size() > 1) return translated_in("in NOUN 2", "position");
  const std::array nouns{translated_in("in NOUN 2", "number"),   translated_in("in NOUN 2", "list"),
                         translated_in("in NOUN 2", "multiset"), translated_in("in NOUN 2", "set"),
                         translated_in("in NOUN 2", "string"),   translated_in("in NOUN 2", "grid")};
  return nouns[static_cast<std::size_t>(vocabulary.kinds[0])];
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
  const std::string_view pattern = translated(label.wording->pattern);
  const Numbers numbers = shown_numbers(pattern, label);
  NumberSpan rest = numbers;
  each_piece(pattern, [&](std::string_view piece) {
    if (is_number_mark(piece)) {
      text += show(rest[0], detail);
      rest = rest.subspan(1);
    } else if (piece == "{...}" && list != lists.end()) {
      text += *list++;
    } else if (piece == "{...}") {
      text += join_with_and(rest.size(), detail, [&](std::size_t i) { return show(rest[i], detail); });
    } else if (piece == "{here}") {
      text += std::to_string(index + 1);
    } else if (piece.starts_with("{in ")) {
      if (index > 0) text += fmt::format(fmt::runtime(translated(place_message(piece))), index + 1);
    } else {
      text += piece;
    }
  });
  return text;
}

Numbers Notation::expect_numbers(const Operands& typed) const {
  if (typed.words.empty()) throw InputError(tr("expected numbers after {}", quote(name(Detail::brief))));
  return typed.numbers(vocabulary.has_signs() ? Signs::allowed : Signs::none);
}

void Notation::expect_count(NumberSpan numbers, std::size_t count, std::string_view what) const {
  if (numbers.size() == count) return;
  throw InputError(tr("{} needs {}, but has {}", name(Detail::brief), what,
                      counted(numbers.size(), "{} number", "{} numbers")));
}

}  // namespace nimber
