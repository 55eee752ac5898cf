// Stands in for machine.cpp in WebAssembly. The module's memory is one block, which grows and never
// shrinks.
#include "platform/machine.hpp"

#include <emscripten/heap.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace nimber {

unsigned usable_cores() { return 1; }

std::size_t allowed_memory() { return emscripten_get_heap_max(); }

unsigned threads_that_fit(unsigned wanted) { return wanted; }

std::size_t resident_memory() { return emscripten_get_heap_size(); }

// transport.js does this, by ending the worker.
void return_free_memory() {}
void map_blocks_from(std::size_t /*bytes*/) {}

void* map_zeros(std::size_t bytes, bool /*may_be_sparse*/) {
  constexpr std::size_t kPageBytes = 4096;
  // What the heap grows by is zero already, and takes no real memory until it is touched.
  const char* const fresh = static_cast<char*>(sbrk(0));
  void* block = nullptr;
  if (posix_memalign(&block, kPageBytes, bytes) != 0) return nullptr;
  std::memset(block, 0, std::clamp<std::ptrdiff_t>(fresh - static_cast<char*>(block), 0, bytes));
  return block;
}

void unmap(void* block, std::size_t /*bytes*/) { std::free(block); }

}  // namespace nimber

// The linker puts this in place of sbrk. Emscripten's own takes a size past 2^53 for NaN, and grants it.
extern "C" void* __real_sbrk(std::intptr_t bytes);
extern "C" void* __wrap_sbrk(std::intptr_t bytes) {
  const bool may_fit = static_cast<std::size_t>(bytes) <= nimber::allowed_memory();
  return may_fit ? __real_sbrk(bytes) : reinterpret_cast<void*>(-1);
}
