// The store for states of machine words, none negative, of any length: see depth_first.hpp.
//
// A state's record is its entry, and its numbers as packing.hpp has them.
// So a short string or a few small heaps take 16 bytes, and 12 to 23 more in the hash table.
#pragma once

#include <absl/hash/hash.h>

#include <cstring>
#include <memory>

#include "core/stack.hpp"
#include "core/zero_pages.hpp"
#include "search/array_store.hpp"
#include "search/packing.hpp"

namespace nimber {

template <typename Entry>
class LayeredStore;

template <typename Entry>
class PackedStore {
 public:
  using Key = WordRow;
  using Handle = PackedStore&;
  static constexpr bool kIsArray = false;

  explicit PackedStore(Budget& budget)
      : budget_(budget), records_(budget), unpacked_(budget), keys_(budget), queue_(budget) {
    // No record has the id 0, which marks an empty slot.
    records_.push(0);
    grow();
  }

  StateId id_of(Key state) {
    drop_queue();
    enqueue(state, 0);
    const StateId id = find_or_add(queue_[0]);
    drop_queue();
    return id;
  }

  // A lookup has two cache misses. Lookups in a queue are prefetched together, so their misses overlap.

  void enqueue(Key state, Word gain) {
    budget_.spend(state.size() / 4 + 2);
    const std::size_t start = keys_.size();
    const std::size_t most = packing::most_bytes(state);
    std::uint8_t* const key = keys_.extend(most);
    const std::size_t bytes = packing::pack(state, key);
    keys_.pop(most - bytes);
    const auto hash =
        static_cast<std::uint32_t>(absl::HashOf(absl::string_view(reinterpret_cast<char*>(key), bytes)));
    prefetch_slot(hash);
    queue_.push({start, bytes, gain, hash});
  }

  [[nodiscard]] bool has_long_queue() const { return queue_.size() >= 32; }

  /// Calls `visit(id, gain)` for each queued state until it returns false, and says whether it never did.
  bool serve_queue(auto visit) {
    for (const Lookup& lookup : queue_) prefetch_record(lookup.hash);
    const bool goes_on = std::ranges::all_of(
        queue_, [&](const Lookup& lookup) { return visit(find_or_add(lookup), lookup.gain); });
    drop_queue();
    return goes_on;
  }

  void drop_queue() {
    keys_.clear();
    queue_.clear();
  }

  /// The view lasts until the next call.
  Key state(StateId id) { return packing::unpack(key_of(id), unpacked_); }

  Entry& operator[](std::size_t id) { return *reinterpret_cast<Entry*>(&records_[id]); }

  /// Throws at once if this many states could not fit.
  void expect(std::size_t count) const { budget_.require_room(count - std::min(count, count_), 24); }

 private:
  friend class LayeredStore<Entry>;

  struct Slot {
    std::uint32_t hash;
    StateId id;
  };

  struct Lookup {
    // In `keys_`.
    std::size_t start;
    std::size_t bytes;
    Word gain;
    std::uint32_t hash;
  };

  void prefetch_slot(std::uint32_t hash) const { __builtin_prefetch(&slots_[hash & mask_]); }

  void prefetch_record(std::uint32_t hash) const {
    std::size_t i = hash & mask_;
    while (slots_[i].id != 0 && slots_[i].hash != hash) i = (i + 1) & mask_;
    __builtin_prefetch(records_.data() + slots_[i].id);
  }

  static std::size_t words_for(std::size_t bytes) { return (sizeof(Entry) + bytes + 7) / 8; }

  /// The slot that has the key, or else the empty one where it belongs.
  Slot& slot_for(const std::uint8_t* key, std::size_t bytes, std::uint32_t hash) const {
    for (std::size_t i = hash & mask_;; i = (i + 1) & mask_) {
      Slot& slot = slots_[i];
      if (slot.id == 0 || (slot.hash == hash && slot.id + words_for(bytes) <= records_.size() &&
                           std::memcmp(key_of(slot.id), key, bytes) == 0))
        return slot;
    }
  }

  StateId find_or_add(const Lookup& lookup) {
    return find_or_add(&keys_[lookup.start], lookup.bytes, lookup.hash);
  }

  StateId find_or_add(const std::uint8_t* key, std::size_t bytes, std::uint32_t hash) {
    Slot& slot = slot_for(key, bytes, hash);
    if (slot.id != 0) return slot.id;
    if (records_.size() + words_for(bytes) > UINT32_MAX)
      throw LimitError(tr("past the limit of 32 GiB for the positions of one search"));
    if (10 * (count_ + 1) > 7 * mask_) {
      grow();
      return find_or_add(key, bytes, hash);
    }
    const auto id = static_cast<StateId>(records_.size());
    std::memcpy(reinterpret_cast<std::uint8_t*>(records_.extend(words_for(bytes))) + sizeof(Entry), key,
                bytes);
    (*this)[id] = 0;
    slot = {hash, id};
    ++count_;
    return id;
  }

  [[nodiscard]] const std::uint8_t* key_of(StateId id) const {
    return reinterpret_cast<const std::uint8_t*>(&records_[id]) + sizeof(Entry);
  }

  void grow() {
    const std::size_t mask = std::max<std::size_t>(2 * mask_ + 1, 511);
    budget_.require_time(static_cast<double>(mask) * 5e-9);
    auto pages = std::make_unique<ZeroPages>((mask + 1) * sizeof(Slot), budget_);
    auto* const slots = static_cast<Slot*>(pages->data());
    for (const Slot& slot : std::span(slots_, slots_ == nullptr ? 0 : mask_ + 1)) {
      if (slot.id == 0) continue;
      std::size_t i = slot.hash & mask;
      while (slots[i].id != 0) i = (i + 1) & mask;
      slots[i] = slot;
    }
    pages_ = std::move(pages);
    slots_ = slots;
    mask_ = mask;
  }

  Budget& budget_;
  Stack<std::uint64_t> records_;
  Stack<Word> unpacked_;
  Stack<std::uint8_t> keys_;
  Stack<Lookup> queue_;
  std::unique_ptr<ZeroPages> pages_;
  Slot* slots_ = nullptr;
  std::size_t mask_ = 0;
  std::size_t count_ = 0;
};

/// Gives a sink the ids of moves, by way of the store's queue. The sink has `move_to(id, gain)` and `split`.
template <typename Store, typename Sink>
class QueueingSink final : public MoveSink {
 public:
  QueueingSink(Store& store, Sink& sink) : store_(store), sink_(sink) { store.drop_queue(); }

  bool move(WordRow state, Word gain) override {
    store_.enqueue(state, gain);
    return !store_.has_long_queue() || finish();
  }
  bool split(const WordStates& states) override {
    return states.size() == 1 ? move(states[0], 0) : finish() && sink_.split(states);
  }
  bool run(const MoveRun& moves) override {
    store_.expect(moves.count / moves.first.size());
    return MoveSink::run(moves);
  }

  /// Must follow the last move.
  bool finish() {
    return store_.serve_queue([&](std::size_t id, Word gain) { return sink_.move_to(id, gain); });
  }

 private:
  Store& store_;
  Sink& sink_;
};

}  // namespace nimber
