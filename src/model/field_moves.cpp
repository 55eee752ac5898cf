#include "model/field_moves.hpp"

namespace nimber {
namespace {

std::string numbers_in_words(NumberSpan numbers) {
  return join_with_and(numbers.size(), Detail::brief, [&](std::size_t i) { return show(numbers[i]); });
}

std::string listed_in_words(const std::vector<std::string>& items) {
  return join_with_and(items.size(), Detail::brief, [&](std::size_t i) { return items[i]; });
}

std::string quoted_characters(NumberSpan characters) { return quote(text_of(words_in(characters))); }

/// What is left of two lists without their common prefix and suffix.
struct Difference {
  Difference(NumberSpan before, NumberSpan after) : removed(before), added(after) {
    // The suffix goes first, so that [2, 2] to [2] is reported as removing item 1.
    while (!removed.empty() && !added.empty() && removed.back() == added.back()) {
      removed = removed.first(removed.size() - 1);
      added = added.first(added.size() - 1);
    }
    for (; !removed.empty() && !added.empty() && removed[0] == added[0]; ++first) {
      removed = removed.subspan(1);
      added = added.subspan(1);
    }
  }

  NumberSpan removed;
  NumberSpan added;
  /// The place where the difference starts, from 1.
  std::size_t first = 1;
};

std::string joined_changes(std::span<const std::string> changes) {
  return fmt::to_string(fmt::join(changes, translated_in("between clauses", ", ")));
}

std::string change_of_list(NumberSpan before, NumberSpan after) {
  const auto [removed, added, first] = Difference(before, after);
  if (removed.size() == added.size()) {
    std::vector<std::string> changes;
    for (std::size_t i = 0; i < removed.size(); ++i) {
      if (added[i] < removed[i])
        changes.push_back(tr("take {} from item {}", removed[i] - added[i], first + i));
      if (added[i] > removed[i]) changes.push_back(tr("set item {} to {}", first + i, added[i]));
    }
    if (changes.size() == 1) return changes[0];
    if (changes.size() <= 3) {
      return fmt::format("{}{}{}", joined_changes(std::span(changes).first(changes.size() - 1)),
                         translated_in("between clauses", " and "), changes.back());
    }
  }
  if (removed.empty()) return tr("insert {} at place {}", numbers_in_words(added), first);
  if (removed.size() == 1)
    return added.empty() ? tr("remove item {}", first)
                         : tr("replace item {} with {}", first, numbers_in_words(added));
  const std::size_t last = first + removed.size() - 1;
  return added.empty() ? tr("remove items {} to {}", first, last)
                       : tr("replace items {} to {} with {}", first, last, numbers_in_words(added));
}

std::string change_of_set(NumberSpan before, NumberSpan after) {
  Numbers removed;
  Numbers added;
  std::ranges::set_difference(before, after, std::back_inserter(removed));
  std::ranges::set_difference(after, before, std::back_inserter(added));
  if (removed.empty()) return tr("add {}", numbers_in_words(added));
  if (added.empty()) return tr("remove {}", numbers_in_words(removed));
  return tr("replace {} with {}", numbers_in_words(removed), numbers_in_words(added));
}

std::string change_of_string(NumberSpan before, NumberSpan after) {
  const auto [removed, added, first] = Difference(before, after);
  if (removed.empty()) return tr("insert {} at place {}", quoted_characters(added), first);
  if (added.empty()) return tr("remove {} at place {}", quoted_characters(removed), first);
  return tr("change {} at place {} to {}", quoted_characters(removed), first, quoted_characters(added));
}

/// Empty if the grids differ in shape.
std::string change_of_grid(NumberSpan before, NumberSpan after, bool is_text) {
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
    changes.push_back(tr("put {} at {}",
                         is_text ? quote(text_of({&character, 1})) : std::to_string(character),
                         listed_in_words(places)));
  return joined_changes(changes);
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
    const std::string change = kind == FieldKind::number   ? tr("set {} to {}", name, to[0])
                               : kind == FieldKind::list   ? change_of_list(from, to)
                               : kind == FieldKind::string ? change_of_string(from, to)
                               : has_rows(kind)            ? change_of_grid(from, to, is_text(kind))
                                                           : change_of_set(from, to);
    if (change.empty()) return "";
    changes.push_back(
        kind == FieldKind::number || has_one_list
            ? change
            : fmt::format(fmt::runtime(translated_in("a change in a field", "{} in {}")), change, name));
  }
  return changes.empty() ? std::string(translated_in("move", "pass")) : joined_changes(changes);
}

}  // namespace nimber
