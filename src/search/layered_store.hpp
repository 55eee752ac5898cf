// A small store of one thread, over a PackedStore that all threads read and none changes: see
// depth_first.hpp.
#pragma once

#include "search/folds.hpp"
#include "search/packed_store.hpp"

namespace nimber {

template <typename Entry>
class LayeredStore {
 public:
  using Key = WordRow;
  using Handle = LayeredStore&;
  static constexpr bool kIsArray = false;

  LayeredStore(PackedStore<Entry>& base, Budget& budget) : base_(base), own_(budget), added_(budget) {}

  /// A state that the base has solved gets an id that no StateId could hold.
  std::size_t id_of(Key state) {
    std::size_t found = 0;
    drop_queue();
    enqueue(state, 0);
    serve_queue([&](std::size_t id, Word /*gain*/) { return found = id, true; });
    return found;
  }

  void enqueue(Key state, Word gain) {
    own_.enqueue(state, gain);
    base_.prefetch_slot(own_.queue_.top().hash);
  }

  bool serve_queue(auto visit) {
    for (const Lookup& lookup : own_.queue_) base_.prefetch_record(lookup.hash);
    const bool goes_on = std::ranges::all_of(
        own_.queue_, [&](const Lookup& lookup) { return visit(find_or_add(lookup), lookup.gain); });
    drop_queue();
    return goes_on;
  }

  [[nodiscard]] bool has_long_queue() const { return own_.has_long_queue(); }
  void drop_queue() { own_.drop_queue(); }
  Key state(StateId id) { return own_.state(id); }
  Entry& operator[](std::size_t id) { return id >= kInBase ? base_[id - kInBase] : own_[id]; }
  void expect(std::size_t count) const { own_.expect(count); }

  /// Calls `keep(id, entry)` with the base's id of each result that it lacks. No other thread may be at work.
  void hand_down(auto keep) {
    constexpr std::size_t kAhead = 16;
    for (std::size_t i = 0; i < added_.size(); ++i) {
      if (i + kAhead < added_.size()) base_.prefetch_slot(added_[i + kAhead].hash);
      const auto [id, hash, bytes] = added_[i];
      if (own_[id] < kLeastResult) continue;
      const StateId place = base_.find_or_add(own_.key_of(id), bytes, hash);
      if (base_[place] < kLeastResult) keep(place, own_[id]);
    }
  }

  void clear() {
    std::fill_n(own_.slots_, own_.mask_ + 1, typename PackedStore<Entry>::Slot{});
    own_.records_.pop(own_.records_.size() - 1);
    own_.count_ = 0;
    added_.clear();
  }

 private:
  using Lookup = PackedStore<Entry>::Lookup;
  /// Where an id has only 32 bits, memory ends long before the store does.
  static constexpr std::size_t kInBase = SIZE_MAX / 2 + 1;

  struct Added {
    StateId id;
    std::uint32_t hash;
    std::size_t bytes;
  };

  std::size_t find_or_add(const Lookup& lookup) {
    const StateId shared = base_.slot_for(&own_.keys_[lookup.start], lookup.bytes, lookup.hash).id;
    if (shared != 0 && base_[shared] >= kLeastResult) return kInBase + shared;
    const StateId id = own_.find_or_add(lookup);
    if (added_.size() < own_.count_) added_.push({id, lookup.hash, lookup.bytes});
    return id;
  }

  PackedStore<Entry>& base_;
  PackedStore<Entry> own_;
  Stack<Added> added_;
};

}  // namespace nimber
