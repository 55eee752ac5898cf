// A large block of zeros that costs time and real memory only where it is touched.
#pragma once

#include <sys/mman.h>

#include <string>

#include "core/budget.hpp"

namespace nimber {

class ZeroPages {
 public:
  /// Huge pages are quicker, but a few scattered writes would then take all of the memory.
  ZeroPages(std::size_t bytes, Budget& budget, bool may_be_sparse = false) : memory_(budget), bytes_(bytes) {
    memory_.add(bytes);
    data_ = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (data_ == MAP_FAILED) throw LimitError(std::string(translated(kOutOfMemory)));
    if (!may_be_sparse) madvise(data_, bytes, MADV_HUGEPAGE);
  }
  ZeroPages(const ZeroPages&) = delete;
  ZeroPages& operator=(const ZeroPages&) = delete;
  ~ZeroPages() { munmap(data_, bytes_); }

  [[nodiscard]] void* data() const { return data_; }

 private:
  Reservation memory_;
  std::size_t bytes_;
  void* data_;
};

}  // namespace nimber
