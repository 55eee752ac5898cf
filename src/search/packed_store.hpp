// The store for states of machine words, none negative, of any length: see stores.hpp.
//
// A state's record is its entry, its length and its numbers, with seven bits of a number in each byte.
// So a short string or a few small heaps take 16 bytes, and 12 to 23 more in the hash table.
#pragma once

#include <absl/hash/hash.h>

#include <cstring>
#include <memory>

#include "core/stack.hpp"
#include "core/zero_pages.hpp"
#include "search/array_store.hpp"

namespace nimber {

template <typename Entry>
class PackedStore {
 public:
  using Key = WordRow;
  static constexpr bool kIsArray = false;

  explicit PackedStore(Budget& budget) : budget_(budget), records_(budget), unpacked_(budget) {
    // No record has the id 0, which marks an empty slot.
    records_.push(0);
    grow();
  }

  StateId id_of(Key state) {
    // 1. Write the record where it would stay.
    budget_.spend(state.size() / 4 + 2);
    const std::size_t start = records_.size();
    const std::size_t most = 3 + state.size() + state.size() / 4;
    auto* const key = reinterpret_cast<std::uint8_t*>(records_.extend(most)) + sizeof(Entry);
    std::uint8_t* end = pack(std::ssize(state), key);
    for (const Word number : state) end = pack(number, end);
    const auto bytes = static_cast<std::size_t>(end - key);
    records_.pop(most);

    // 2. Look for an equal one.
    const auto hash = static_cast<std::uint32_t>(absl::HashOf(absl::string_view(reinterpret_cast<char*>(key), bytes)));
    std::size_t i = hash & mask_;
    for (; slots_[i].id != 0; i = (i + 1) & mask_) {
      if (slots_[i].hash == hash && std::memcmp(key_of(slots_[i].id), key, bytes) == 0) return slots_[i].id;
    }

    // 3. Keep it.
    if (start + most > UINT32_MAX) throw LimitError("past the limit of 32 GiB for the positions of one search");
    records_.extend((sizeof(Entry) + bytes + 7) / 8);
    const auto id = static_cast<StateId>(start);
    (*this)[id] = 0;
    slots_[i] = {hash, id};
    if (10 * ++count_ > 7 * mask_) grow();
    return id;
  }

  /// The view lasts until the next call.
  Key state(StateId id) {
    const std::uint8_t* next = key_of(id);
    unpacked_.clear();
    unpacked_.extend(static_cast<std::size_t>(unpack(next)));
    for (Word& number : unpacked_) number = unpack(next);
    return unpacked_;
  }

  Entry& operator[](StateId id) { return *reinterpret_cast<Entry*>(&records_[id]); }

  /// Throws at once if this many states could not fit.
  void expect(std::size_t count) const { budget_.require_room(count - std::min(count, count_), 24); }

 private:
  struct Slot {
    std::uint32_t hash;
    StateId id;
  };

  static std::uint8_t* pack(Word number, std::uint8_t* at) {
    for (; number >= 0x80; number >>= 7) *at++ = static_cast<std::uint8_t>(number | 0x80);
    *at = static_cast<std::uint8_t>(number);
    return at + 1;
  }

  static Word unpack(const std::uint8_t*& at) {
    Word number = 0;
    int shift = 0;
    for (; *at >= 0x80; shift += 7) number |= Word{*at++ & 0x7F} << shift;
    return number | Word{*at++} << shift;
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
  std::unique_ptr<ZeroPages> pages_;
  Slot* slots_ = nullptr;
  std::size_t mask_ = 0;
  std::size_t count_ = 0;
};

}  // namespace nimber
