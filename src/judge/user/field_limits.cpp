#include "judge/user/field_limits.hpp"

#include <unordered_set>

namespace nimber {
namespace {

/// A repeat gives way to the next choice that is free.
void make_distinct(Numbers& items, const Allowed& allowed) {
  std::unordered_set<Word> taken;
  std::vector<Integer*> repeats;
  for (Integer& item : items) {
    if (!taken.insert(allowed.choice_of(number_in(item))).second) repeats.push_back(&item);
  }
  std::ranges::stable_sort(repeats, {}, [](const Integer* item) { return *item; });
  Word next = allowed.first;
  bool has_wrapped = false;
  for (Integer* item : repeats) {
    if (!has_wrapped) next = std::max(next, allowed.choice_of(number_in(*item)));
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
  return {number_in(std::max<Integer>(simplest() - reach, first)),
          number_in(std::min<Integer>(simplest() + reach, last))};
}

std::optional<std::string> conform(Rows& rows, const FieldLimits& limits, Shape shape) {
  if (limits.rows < 0 || limits.longest < 0) return tr("a size is {}", std::min(limits.rows, limits.longest));
  if (limits.shortest > limits.longest)
    return tr("the range {}..{} is empty", limits.shortest, limits.longest);
  rows.resize(limits.rows);
  for (Row& row : rows) {
    const std::size_t given = row.items.size();
    row.items.resize(std::clamp<Word>(std::ssize(row.items), limits.shortest, limits.longest));
    for (std::size_t i = 0; i < row.items.size(); ++i) {
      const Allowed& allowed = limits.column(i);
      if (allowed.empty()) return tr("the range {}..{} is empty", allowed.first, allowed.last);
      row.items[i] = allowed.at(
          i < given ? allowed.choice_of(number_in(std::clamp<Integer>(row.items[i], INT64_MIN, INT64_MAX)))
                    : allowed.simplest());
    }
  }
  if (has_edges(shape)) return conform_edges(rows, limits.columns[0], shape);
  if (shape == Shape::any) return std::nullopt;
  Numbers& items = rows[0].items;
  const Allowed& allowed = limits.columns[0];
  if (shape == Shape::distinct || shape == Shape::increasing) {
    if (std::ssize(items) > std::max<Word>(allowed.count(), 0))
      return tr("{} items cannot all differ, with {} to choose from", items.size(), allowed.count());
    make_distinct(items, allowed);
  }
  if (shape == Shape::sorted || shape == Shape::increasing) std::ranges::sort(items);
  for (Word i = 0; shape == Shape::parents && i < std::ssize(items); ++i)
    items[i] = allowed.at(allowed.first + (allowed.choice_of(number_in(items[i])) - allowed.first) % (i + 1));
  return std::nullopt;
}

}  // namespace nimber
