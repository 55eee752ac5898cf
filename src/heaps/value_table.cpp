#include "heaps/value_table.hpp"

#include <cstring>

namespace nimber {

void ValueTable::push_back(std::size_t value) {
  if (value > UINT32_MAX) throw LimitError(tr("a value in the table is past the limit of 2^32-1"));
  if (size_ == capacity_) reserve(size_ + size_ / 16 + 64);
  if (is_narrow() && value > UINT16_MAX) widen();
  if (is_narrow()) {
    data<std::uint16_t>()[size_++] = static_cast<std::uint16_t>(value);
  } else {
    data<std::uint32_t>()[size_++] = static_cast<std::uint32_t>(value);
  }
}

void ValueTable::reserve(std::size_t count) {
  if (count > capacity_) reallocate(count, width_);
}

void ValueTable::widen() {
  reallocate(capacity_, sizeof(std::uint32_t));
  for (std::size_t heap = size_; heap-- > 0;) {
    std::uint16_t value = 0;
    std::memcpy(&value, data<char>() + heap * sizeof value, sizeof value);
    data<std::uint32_t>()[heap] = value;
  }
}

// realloc remaps a large block where std::vector would copy it, so growth never needs it twice.
void ValueTable::reallocate(std::size_t capacity, std::size_t width) {
  budget_.require_room(capacity - capacity_, width);
  const std::size_t bytes = (capacity + kSlack) * width;
  memory_.resize(bytes);
  void* old_block = block_.release();
  void* block = std::realloc(old_block, bytes);
  block_.reset(block != nullptr ? block : old_block);
  if (block == nullptr) throw LimitError(std::string(translated(kOutOfMemory)));
  capacity_ = capacity;
  width_ = width;
}

}  // namespace nimber
