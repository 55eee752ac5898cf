// What is known of the values of parts, in a table that threads share. It replaces entries when it is full.
// An entry has its whole key, so a lookup may miss but never gives a false hit.
#pragma once

#include <atomic>
#include <bit>
#include <cstdint>
#include <memory>

#include "core/parallel.hpp"
#include "core/zero_pages.hpp"

namespace nimber {

using KeyWord = std::uint64_t;

/// A part's value, or some small values that it does not have.
struct Knowledge {
  static constexpr unsigned kValues = 25;
  static constexpr std::uint32_t kExact = 1U << kValues;

  static Knowledge exactly(unsigned value) { return {kExact | value}; }
  static Knowledge none_of(std::uint64_t values) { return {static_cast<std::uint32_t>(values % kExact)}; }

  [[nodiscard]] bool is_exact() const { return bits >= kExact; }
  [[nodiscard]] unsigned value() const { return bits - kExact; }
  [[nodiscard]] bool is(unsigned wanted) const { return bits == kExact + wanted; }
  [[nodiscard]] bool settles(unsigned wanted) const {
    return is_exact() || (wanted < kValues && (bits >> wanted & 1) != 0);
  }

  std::uint32_t bits = 0;
};

class PartTable {
 public:
  PartTable(std::size_t key_words, Budget& budget, std::size_t buckets = 256);

  [[nodiscard]] std::uint64_t hash_of(const KeyWord* key) const {
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < key_words_; ++i) hash = std::rotl((hash ^ key[i]) * 0x9E3779B97F4A7C15, 32);
    return hash * 0xD6E8FEB86659FD93;
  }

  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&bucket_at(hash)); }

  [[nodiscard]] Knowledge find(const KeyWord* key, std::uint64_t hash) const {
    const Bucket& bucket = bucket_at(hash);
    const std::uint32_t version = bucket.version.load(std::memory_order_acquire);
    std::uint32_t entry = 0;
    for (std::size_t slot = 0; slot < kSlots; ++slot) {
      // Which slot it is cannot be foreseen, so a branch would be slow.
      entry |=
          bucket.entries[slot].load(std::memory_order_acquire) & -std::uint32_t{holds(bucket, slot, key)};
    }
    const bool is_whole = version % 2 == 0 && bucket.version.load(std::memory_order_relaxed) == version;
    return {is_whole ? entry % kEffort : 0};
  }

  /// `nodes` is the cost to find it again: cheap entries are replaced first. True if a free slot was taken.
  bool store(const KeyWord* key, std::uint64_t hash, Knowledge knowledge, std::uint64_t nodes);

  [[nodiscard]] std::size_t slots() const { return kSlots * buckets_; }

  /// Does nothing, and says so, if the memory limit leaves no room. No other thread may be using the table.
  bool grow(Crew& crew, unsigned threads);

 private:
  static constexpr std::size_t kSlots = 3;
  /// An entry is a Knowledge, plus this times the bit length of its cost. So 0 marks a free slot.
  static constexpr std::uint32_t kEffort = 2 * Knowledge::kExact;

  /// A bucket's keys follow it in memory. With keys of two words, the two make one cache line.
  struct Bucket {
    /// Odd while a thread writes. A reader that sees it change has found nothing.
    std::atomic<std::uint32_t> version;
    std::array<std::atomic<std::uint32_t>, kSlots> entries;
  };

  [[nodiscard]] Bucket& bucket(std::size_t index) const {
    return *reinterpret_cast<Bucket*>(memory_ + index * bucket_bytes_);
  }
  [[nodiscard]] Bucket& bucket_at(std::uint64_t hash) const { return bucket((hash >> 32) * buckets_ >> 32); }

  [[nodiscard]] std::atomic<KeyWord>* key_in(const Bucket& bucket, std::size_t slot) const {
    return reinterpret_cast<std::atomic<KeyWord>*>(const_cast<Bucket*>(&bucket) + 1) + slot * key_words_;
  }

  [[nodiscard]] bool holds(const Bucket& bucket, std::size_t slot, const KeyWord* key) const {
    const std::atomic<KeyWord>* own = key_in(bucket, slot);
    const auto differences = [&](std::size_t i) { return own[i].load(std::memory_order_acquire) ^ key[i]; };
    if (key_words_ == 2) return (differences(0) | differences(1)) == 0;
    for (std::size_t i = 0; i < key_words_; ++i) {
      if (differences(i) != 0) return false;
    }
    return true;
  }

  bool store_entry(const KeyWord* key, std::uint64_t hash, std::uint32_t entry);
  void copy_buckets(std::size_t first, std::size_t count, PartTable& other) const;

  Budget* budget_;
  std::size_t key_words_;
  std::size_t bucket_bytes_;
  std::size_t buckets_;
  std::unique_ptr<ZeroPages> pages_;
  char* memory_;
};

}  // namespace nimber
