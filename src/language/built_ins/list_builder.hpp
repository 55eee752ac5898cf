// The storage of a list that is being computed, and the inlined functions of flat lists. Portable.
#pragma once

#include "core/stack.hpp"
#include "language/built_ins/checked.hpp"

namespace nimber {

class ListBuilder {
 public:
  explicit ListBuilder(Meter& meter) : words(meter), ends_(meter) {}

  void clear() {
    words.clear();
    ends_.clear();
  }
  void swap(ListBuilder& other) noexcept {
    words.swap(other.words);
    ends_.swap(other.ends_);
  }

  void add(WordRow more) { copy(more, words.extend(more.size())); }

  // For a list of lists, call `end_item` after the words of each item.
  void end_item() { ends_.push(checked::length(words)); }
  void add_item(WordRow item) {
    add(item);
    end_item();
  }

  WordRow finish() {
    if (ends_.empty()) return words;
    add(ends_);
    words.push(checked::length(ends_));
    return words;
  }

  // Each of these makes the whole list. A negative index counts from the end.

  /// The items may be a part of this list itself.
  WordRow keep(WordRow items) {
    if (Word* const first = start(items.size()); !items.empty())
      __builtin_memmove(first, items.data(), items.size() * sizeof(Word));
    return words;
  }

  WordRow join(WordRow a, WordRow b) {
    copy(b, copy(a, start(a.size() + b.size())));
    return words;
  }

  WordRow replace(WordRow items, Word index, Word item) {
    const std::size_t place = checked::place_in(items.size(), index);
    copy(items, start(items.size()));
    words[place] = item;
    return words;
  }

  WordRow remove(WordRow items, Word index) {
    const std::size_t place = checked::place_in(items.size(), index);
    return join({items.data(), place}, {items.data() + place + 1, items.size() - place - 1});
  }

  WordRow reversed(WordRow items) {
    Word* to = start(items.size()) + items.size();
    for (const Word item : items) *--to = item;
    return words;
  }

  WordRow digits(Word number, Word base) {
    constexpr std::size_t kMostDigits = 63;
    checked::non_negative("digits", number);
    if (base < 2) checked::refuse_base(base);
    Word* const end = start(kMostDigits) + kMostDigits;
    Word* first = end;
    const auto radix = static_cast<std::uint64_t>(base);
    auto rest = static_cast<std::uint64_t>(number);
    do {
      *--first = static_cast<Word>(rest % radix);
      rest /= radix;
    } while (rest > 0);
    return {first, static_cast<std::size_t>(end - first)};
  }

  Stack<Word> words;

 private:
  Word* start(std::size_t count) {
    words.clear();
    return words.extend(count);
  }

  static Word* copy(WordRow from, Word* to) {
    if (!from.empty()) __builtin_memcpy(to, from.data(), from.size() * sizeof(Word));
    return to + from.size();
  }

  Stack<Word> ends_;
};

}  // namespace nimber
