#include "search/parts/part_table.hpp"

#include <absl/cleanup/cleanup.h>

#include <vector>

namespace nimber {

PartTable::PartTable(std::size_t key_words, Budget& budget, std::size_t buckets)
    : budget_(&budget),
      key_words_(key_words),
      bucket_bytes_(sizeof(Bucket) + kSlots * key_words * sizeof(KeyWord)),
      buckets_(buckets),
      pages_(std::make_unique<ZeroPages>(buckets * bucket_bytes_, budget)),
      memory_(static_cast<char*>(pages_->data())) {}

bool PartTable::store(const KeyWord* key, std::uint64_t hash, Knowledge knowledge, std::uint64_t nodes) {
  return store_entry(key, hash, knowledge.bits + kEffort * static_cast<std::uint32_t>(std::bit_width(nodes)));
}

bool PartTable::store_entry(const KeyWord* key, std::uint64_t hash, std::uint32_t entry) {
  Bucket& own = bucket_at(hash);
  // Another writer may have lost its core, and an entry is not worth the wait.
  const std::uint32_t version = own.version.fetch_or(1, std::memory_order_acquire);
  if (version % 2 == 1) return false;

  const auto entry_in = [&](std::size_t slot) { return own.entries[slot].load(std::memory_order_relaxed); };
  std::size_t slot = 0;
  while (slot < kSlots && (entry_in(slot) == 0 || !holds(own, slot, key))) ++slot;
  if (slot < kSlots) {
    const Knowledge before{entry_in(slot) % kEffort};
    const Knowledge now{entry % kEffort};
    const std::uint32_t bits =
        before.is_exact() ? before.bits : now.bits | (now.is_exact() ? 0 : before.bits);
    entry = std::max(entry, entry_in(slot)) / kEffort * kEffort + bits;
  } else {
    slot = std::min({0UL, 1UL, 2UL}, [&](std::size_t a, std::size_t b) { return entry_in(a) < entry_in(b); });
    for (std::size_t i = 0; i < key_words_; ++i)
      key_in(own, slot)[i].store(key[i], std::memory_order_release);
  }
  const bool was_free = entry_in(slot) == 0;
  own.entries[slot].store(entry, std::memory_order_release);
  own.version.store(version + 2, std::memory_order_release);
  return was_free;
}

void PartTable::copy_buckets(std::size_t first, std::size_t count, PartTable& other) const {
  std::vector<KeyWord> key(key_words_);
  for (std::size_t index = first; index < first + count; ++index) {
    for (std::size_t slot = 0; slot < kSlots; ++slot) {
      const std::uint32_t entry = bucket(index).entries[slot];
      if (entry == 0) continue;
      std::copy_n(key_in(bucket(index), slot), key_words_, key.begin());
      other.store_entry(key.data(), hash_of(key.data()), entry);
    }
  }
}

bool PartTable::grow(Crew& crew, unsigned threads) {
  std::size_t buckets = std::min<std::size_t>(4 * buckets_, UINT32_MAX);
  // A third of the room is left to the rest of the request.
  while (buckets > buckets_ && !budget_->has_room(buckets + buckets / 2, bucket_bytes_))
    buckets -= buckets / 8;
  if (2 * buckets < 3 * buckets_) return false;

  PartTable larger(key_words_, *budget_, buckets);
  // Entries keep their order, so each thread fills stretches of its own, and is the first to touch their
  // pages.
  constexpr std::size_t kStretch = 1 << 15;
  std::atomic<std::size_t> next = 0;
  crew.run(buckets_ > kStretch ? threads : 1, [&](unsigned worker) {
    const absl::Cleanup end = [&] { next = buckets_; };
    for (std::size_t first = 0; (first = next.fetch_add(kStretch)) < buckets_;) {
      const std::size_t count = std::min(kStretch, buckets_ - first);
      if (worker == 0) budget_->spend(count * key_words_);
      copy_buckets(first, count, larger);
    }
  });
  *this = std::move(larger);
  return true;
}

}  // namespace nimber
