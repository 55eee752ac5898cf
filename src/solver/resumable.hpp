// Ties a game's table to a checkpoint file for the length of one job.
#pragma once

#include <absl/functional/function_ref.h>

#include <optional>

#include "heaps/checkpoint.hpp"
#include "positions/domain.hpp"

namespace nimber {

/// Runs the job, starting from the checkpoint if there is one. It saves as the job goes on,
/// and when it ends in any way.
void run_resumably(const Domain& domain, const std::optional<CheckpointOptions>& options,
                   absl::FunctionRef<void()> job);

}  // namespace nimber
