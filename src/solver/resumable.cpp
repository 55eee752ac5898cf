#include "solver/resumable.hpp"

#include <absl/cleanup/cleanup.h>

#include "heaps/heap_sequence.hpp"

namespace nimber {

void run_resumably(const Domain& domain, const std::optional<CheckpointOptions>& options,
                   absl::FunctionRef<void()> job) {
  if (!options) return job();
  HeapSequence* sequence = domain.line ? nullptr : domain.game->sequence.get();
  if (sequence == nullptr) {
    throw InputError(
        tr("--checkpoint saves the table of a subtraction or take-and-break game that has no "
           "formula; {} needs or has none",
           domain.name(Detail::brief)));
  }
  Checkpoint checkpoint(*options, sequence->rule(), sequence->table());
  sequence->on_advance = [&] { checkpoint.save_if_due(); };
  const absl::Cleanup detach = [&] { sequence->on_advance = nullptr; };
  try {
    job();
  } catch (...) {
    checkpoint.save();
    throw;
  }
  checkpoint.save();
}

}  // namespace nimber
