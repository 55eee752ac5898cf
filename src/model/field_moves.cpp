#include "model/field_moves.hpp"

namespace nimber {
namespace {

/// "1, 2 and 3".
std::string listed_in_words(const std::vector<std::string>& items) {
  if (items.size() == 1) return items[0];
  return join_items(items.size() - 1, ", ", Detail::brief, [&](std::size_t i) { return items[i]; }) +
         " and " + items.back();
}

std::string numbers_in_words(NumberSpan numbers) {
  std::vector<std::string> items;
  for (const Integer& number : numbers) items.push_back(show(number));
  return listed_in_words(items);
}

std::string quoted_characters(NumberSpan characters) { return quote(text_of(words_in(characters))); }

/// The stretch in which two lists differ.
struct Stretch {
  Stretch(NumberSpan before, NumberSpan after) : gone(before), come(after) {
    // From the end first, so that taking the first of two equal items is called that.
    while (!gone.empty() && !come.empty() && gone.back() == come.back()) {
      gone = gone.first(gone.size() - 1);
      come = come.first(come.size() - 1);
    }
    for (; !gone.empty() && !come.empty() && gone[0] == come[0]; ++first) {
      gone = gone.subspan(1);
      come = come.subspan(1);
    }
  }

  NumberSpan gone;
  NumberSpan come;
  /// Counted from 1.
  std::size_t first = 1;
};

std::string change_of_number(const Integer& before, const Integer& after, std::string_view name) {
  return after < before ? fmt::format("take {} from {}", before - after, name)
                        : fmt::format("set {} to {}", name, after);
}

std::string change_of_list(NumberSpan before, NumberSpan after) {
  const auto [gone, come, first] = Stretch(before, after);
  if (gone.size() == come.size()) {
    std::vector<std::string> changes;
    for (std::size_t i = 0; i < gone.size(); ++i) {
      if (gone[i] != come[i])
        changes.push_back(change_of_number(gone[i], come[i], fmt::format("item {}", first + i)));
    }
    if (changes.size() <= 3) return listed_in_words(changes);
  }
  if (gone.empty()) return fmt::format("insert {} at place {}", numbers_in_words(come), first);
  const std::string items = gone.size() == 1 ? fmt::format("item {}", first)
                                             : fmt::format("items {} to {}", first, first + gone.size() - 1);
  return come.empty() ? "remove " + items : fmt::format("replace {} with {}", items, numbers_in_words(come));
}

std::string change_of_set(NumberSpan before, NumberSpan after) {
  Numbers gone;
  Numbers come;
  std::ranges::set_difference(before, after, std::back_inserter(gone));
  std::ranges::set_difference(after, before, std::back_inserter(come));
  if (gone.empty()) return "add " + numbers_in_words(come);
  if (come.empty()) return "remove " + numbers_in_words(gone);
  return fmt::format("replace {} with {}", numbers_in_words(gone), numbers_in_words(come));
}

std::string change_of_string(NumberSpan before, NumberSpan after) {
  const auto [gone, come, first] = Stretch(before, after);
  if (gone.empty()) return fmt::format("insert {} at place {}", quoted_characters(come), first);
  if (come.empty()) return fmt::format("remove {} at place {}", quoted_characters(gone), first);
  return fmt::format("change {} at place {} to {}", quoted_characters(gone), first, quoted_characters(come));
}

/// Empty if its shape has changed.
std::string change_of_grid(NumberSpan before, NumberSpan after) {
  const Words old_words = words_in(before);
  const Words new_words = words_in(after);
  const WordStates old_rows = rows_of(old_words);
  const WordStates new_rows = rows_of(new_words);
  if (old_rows.size() != new_rows.size()) return "";
  std::map<Word, std::vector<std::string>> cells;
  for (std::size_t row = 0; row < old_rows.size(); ++row) {
    if (old_rows[row].size() != new_rows[row].size()) return "";
    for (std::size_t column = 0; column < old_rows[row].size(); ++column) {
      if (const Word now = new_rows[row][column]; now != old_rows[row][column])
        cells[now].push_back(fmt::format("({}, {})", row + 1, column + 1));
    }
  }
  std::vector<std::string> changes;
  for (const auto& [character, places] : cells)
    changes.push_back(fmt::format("put {} at {}", quote(text_of({&character, 1})), listed_in_words(places)));
  return fmt::to_string(fmt::join(changes, ", "));
}

}  // namespace

void DistinctMoves::add(States after, Word gain) {
  States key = after;
  std::ranges::sort(key);
  std::size_t numbers = 0;
  for (const State& state : key) numbers += state.size() + 4;
  budget_.spend(16 + numbers);
  const auto [known, is_new] = places_.try_emplace(std::move(key), in_order.size());
  if (is_new) {
    memory_.add(2 * (sizeof(Move) + numbers * sizeof(Integer)));
    in_order.emplace_back(Label(kLeave), std::move(after)).gain = gain;
  }
  in_order[known->second].gain = std::max(in_order[known->second].gain, gain);
}

std::string change_in_words(StateView before, StateView after, const Vocabulary& vocabulary) {
  const auto old_fields = fields_of(before, vocabulary.kinds);
  const auto new_fields = fields_of(after, vocabulary.kinds);
  const bool has_one_list =
      std::ranges::count(vocabulary.kinds, FieldKind::number) + 1 == std::ssize(vocabulary.kinds);
  std::vector<std::string> changes;
  for (std::size_t i = 0; i < old_fields.size(); ++i) {
    const NumberSpan from = old_fields[i];
    const NumberSpan to = new_fields[i];
    const FieldKind kind = vocabulary.kinds[i];
    const std::string& name = vocabulary.coordinates[i];
    if (std::ranges::equal(from, to)) continue;
    const std::string change = kind == FieldKind::number   ? fmt::format("set {} to {}", name, to[0])
                               : kind == FieldKind::list   ? change_of_list(from, to)
                               : kind == FieldKind::string ? change_of_string(from, to)
                               : kind == FieldKind::grid   ? change_of_grid(from, to)
                                                           : change_of_set(from, to);
    if (change.empty()) return "";
    changes.push_back(kind == FieldKind::number || has_one_list ? change
                                                                : fmt::format("{} in {}", change, name));
  }
  return changes.empty() ? "pass" : fmt::to_string(fmt::join(changes, ", "));
}

}  // namespace nimber
