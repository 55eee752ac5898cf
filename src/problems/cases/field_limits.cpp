#include "problems/cases/field_limits.hpp"

#include <unordered_set>

namespace nimber {
namespace {

/// A repeat gives way to the next choice that is free.
void make_distinct(Words& items, const Allowed& allowed) {
  std::unordered_set<Word> taken;
  std::vector<Word*> repeats;
  for (Word& item : items) {
    if (!taken.insert(allowed.choice_of(item)).second) repeats.push_back(&item);
  }
  std::ranges::stable_sort(repeats, {}, [](const Word* item) { return *item; });
  Word next = allowed.first;
  bool has_wrapped = false;
  for (Word* item : repeats) {
    if (!has_wrapped) next = std::max(next, allowed.choice_of(*item));
    while (!taken.insert(next).second) {
      has_wrapped = has_wrapped || next == allowed.last;
      next = next == allowed.last ? allowed.first : next + 1;
    }
    *item = allowed.at(next);
  }
}

}  // namespace

Word Allowed::choice_of(Word item) const {
  return std::clamp<Word>(items.empty() ? item : std::ranges::upper_bound(items, item) - items.begin() - 1,
                          first, last);
}

Word Allowed::count() const { return (Integer(last) - first + 1).to_int64().value_or(INT64_MAX); }

std::pair<Word, Word> Allowed::within(Word size) const {
  // Letters have no size.
  if (!items.empty()) return {first, std::min(last, std::max<Word>(size, 2))};
  const Integer reach = std::max<Word>(size - (simplest() == 0 ? 0 : 1), 1);
  return {word_in(std::max<Integer>(simplest() - reach, first)),
          word_in(std::min<Integer>(simplest() + reach, last))};
}

std::optional<std::string> conform(Rows& rows, const FieldLimits& limits, Shape shape) {
  if (limits.rows < 0 || limits.longest < 0) return tr("a size is {}", std::min(limits.rows, limits.longest));
  if (limits.shortest > limits.longest)
    return tr("the range {}..{} is empty", limits.shortest, limits.longest);
  rows.resize(
      std::clamp<Word>(std::ssize(rows), std::clamp<Word>(limits.fewest_rows, 0, limits.rows), limits.rows));
  for (Words& row : rows) {
    const std::size_t given = row.size();
    row.resize(std::clamp<Word>(std::ssize(row), limits.shortest, limits.longest));
    for (std::size_t i = 0; i < row.size(); ++i) {
      const Allowed& allowed = limits.column(i);
      if (allowed.empty()) return tr("the range {}..{} is empty", allowed.first, allowed.last);
      row[i] = allowed.at(i < given ? allowed.choice_of(row[i]) : allowed.simplest());
    }
  }
  if (has_edges(shape)) return conform_edges(rows, limits.columns[0], shape);
  if (shape == Shape::acyclic) {
    conform_targets(rows, limits.columns[0].first);
    if (std::ranges::any_of(rows, [&](const Words& row) { return std::ssize(row) < limits.shortest; }))
      return tr("without a cycle, some vertex has fewer than {} successors", limits.shortest);
  }
  if (shape == Shape::any || shape == Shape::acyclic) return std::nullopt;
  Words& items = rows[0];
  const Allowed& allowed = limits.columns[0];
  if (shape == Shape::distinct || shape == Shape::increasing) {
    if (std::ssize(items) > std::max<Word>(allowed.count(), 0))
      return tr("{} items cannot all differ, with {} to choose from", items.size(), allowed.count());
    make_distinct(items, allowed);
  }
  if (shape == Shape::sorted || shape == Shape::increasing) std::ranges::sort(items);
  for (Word i = 0; shape == Shape::parents && i < std::ssize(items); ++i)
    items[i] = allowed.at(allowed.first + (allowed.choice_of(items[i]) - allowed.first) % (i + 1));
  return std::nullopt;
}

}  // namespace nimber
