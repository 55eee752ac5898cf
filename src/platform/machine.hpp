// What the system says of memory and cores: how much this process may have, and how much it has.
#pragma once

#include <cstddef>
#include <string>

namespace nimber {

/// In a container, or under a scheduler such as Slurm, a process may use fewer cores than the machine has.
unsigned usable_cores();

/// The least of the machine's memory, the limits of `ulimit`, and that of the control group.
std::size_t allowed_memory();

/// The lowest memory limit of the process's control group and those above it, or SIZE_MAX.
/// `root` is where /proc and /sys are.
std::size_t control_group_limit(const std::string& root);

/// The lowest CPU quota of the same groups, in cores, or SIZE_MAX.
std::size_t control_group_cores(const std::string& root);

/// Under `ulimit -v`, each thread's stack counts in full. This leaves most of the address space to the job.
unsigned threads_that_fit(unsigned wanted);

/// Memory in use that no file backs, by all threads.
std::size_t resident_memory();

/// Hands freed memory back to the system.
void return_free_memory();
/// Larger blocks get pages of their own, so that they grow without a copy.
void map_blocks_from(std::size_t bytes);

/// For ZeroPages. Null if the system refuses.
void* map_zeros(std::size_t bytes, bool may_be_sparse);
void unmap(void* block, std::size_t bytes);

/// Makes the threads that start later allocate from the main heap. Otherwise each gets a heap of its own,
/// whose free end the others cannot use and `return_free_memory` does not reach.
void share_one_heap();

}  // namespace nimber
