// Stands in for parallel.cpp in WebAssembly. Threads would need headers that a static host does not send.
#include "core/parallel.hpp"

namespace nimber {

Crew::~Crew() = default;

void Crew::run(unsigned /*threads*/, absl::FunctionRef<void(unsigned)> work) { work(0); }

void Wavefront::run(Crew& /*crew*/, std::size_t first, unsigned /*threads*/,
                    absl::FunctionRef<void(unsigned)> work) {
  next_ = finished_ = first;
  work(0);
}

void Wavefront::wait_for_turn(std::size_t /*job*/) const {}

}  // namespace nimber
