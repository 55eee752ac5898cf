// A large block of zeros that costs time and real memory only where it is touched.
#pragma once

#include <string>

#include "core/budget.hpp"
#include "platform/machine.hpp"

namespace nimber {

class ZeroPages {
 public:
  /// Huge pages are quicker, but a few scattered writes would then take all of the memory.
  ZeroPages(std::size_t bytes, Budget& budget, bool may_be_sparse = false) : memory_(budget), bytes_(bytes) {
    memory_.add(bytes);
    data_ = map_zeros(bytes, may_be_sparse);
    if (data_ == nullptr) throw LimitError(std::string(translated(kOutOfMemory)));
  }
  ZeroPages(const ZeroPages&) = delete;
  ZeroPages& operator=(const ZeroPages&) = delete;
  ~ZeroPages() { unmap(data_, bytes_); }

  [[nodiscard]] void* data() const { return data_; }

 private:
  Reservation memory_;
  std::size_t bytes_;
  void* data_;
};

}  // namespace nimber
