// Hash tables that give numbers to states and nodes. Their memory is the Budget's.
#pragma once

#include <absl/hash/hash.h>
#include <absl/types/span.h>

#include <span>

#include "core/hash_index.hpp"

namespace nimber::automata {

/// Gives keys the numbers from 0 on, as they are first seen.
template <typename Key>
class Numbering {
 public:
  explicit Numbering(Budget& budget) : index_(budget), keys_(&budget) {}

  std::int32_t operator()(const Key& key) {
    return static_cast<std::int32_t>(index_.find_or_add(
        absl::HashOf(key), [&](std::size_t number) { return keys_[number] == key; },
        [&] {
          keys_.push_back(key);
          return keys_.size() - 1;
        }));
  }

  [[nodiscard]] std::size_t size() const { return keys_.size(); }
  const Key& operator[](std::size_t number) const { return keys_[number]; }

 private:
  HashIndex index_;
  std::pmr::vector<Key> keys_;
};

/// The same for short lists of numbers, which are kept in one array.
class ListNumbering {
 public:
  using List = std::span<const std::int32_t>;

  explicit ListNumbering(Budget& budget) : index_(budget), items_(&budget), starts_(1, 0, &budget) {}

  std::int32_t operator()(List list) {
    return static_cast<std::int32_t>(index_.find_or_add(
        absl::HashOf(absl::MakeConstSpan(list.data(), list.size())),
        [&](std::size_t number) { return std::ranges::equal((*this)[number], list); },
        [&] {
          if (items_.size() > INT32_MAX / 2)
            throw LimitError(tr("an automaton is past the limit of 2^30 links"));
          items_.insert(items_.end(), list.begin(), list.end());
          starts_.push_back(items_.size());
          return size() - 1;
        }));
  }

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  /// The view lasts until the next list is added.
  List operator[](std::size_t number) const {
    return List(items_).subspan(starts_[number], starts_[number + 1] - starts_[number]);
  }
  /// All lists in a row.
  [[nodiscard]] List items() const { return items_; }

 private:
  HashIndex index_;
  std::pmr::vector<std::int32_t> items_;
  std::pmr::vector<std::size_t> starts_;
};

template <typename Key, typename Value>
class BudgetMap {
 public:
  explicit BudgetMap(Budget& budget) : index_(budget), entries_(&budget) {}

  /// Null if the key is new. The pointer lasts until the next key is set.
  [[nodiscard]] const Value* find(const Key& key) const {
    const std::optional<HashIndex::Id> id = index_.find(absl::HashOf(key), matches(key));
    return id ? &entries_[*id].second : nullptr;
  }

  void set(const Key& key, Value value) {
    const std::size_t id = index_.find_or_add(absl::HashOf(key), matches(key), [&] {
      entries_.emplace_back(key, Value());
      return entries_.size() - 1;
    });
    entries_[id].second = std::move(value);
  }

 private:
  [[nodiscard]] auto matches(const Key& key) const {
    return [this, &key](std::size_t id) { return entries_[id].first == key; };
  }

  HashIndex index_;
  std::pmr::vector<std::pair<Key, Value>> entries_;
};

}  // namespace nimber::automata
