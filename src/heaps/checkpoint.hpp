// A table of values in a file, so that a long run can stop and go on. docs/long-runs.md has the format.
#pragma once

#include <cstddef>
#include <string>

#include "core/files.hpp"
#include "heaps/heap_rule.hpp"
#include "heaps/value_table.hpp"

namespace nimber {

struct CheckpointOptions {
  std::string path;
  double every_seconds = 300;
};

class Checkpoint {
 public:
  /// Locks the file, and fills the empty table from it if it exists.
  /// Throws InputError, and leaves the file as it is, if it is damaged, another game's or in use.
  Checkpoint(CheckpointOptions options, const HeapRule& rule, ValueTable& table);
  Checkpoint(const Checkpoint&) = delete;
  Checkpoint& operator=(const Checkpoint&) = delete;

  /// Replaces the file in one step, unless it already holds the whole table.
  void save();
  void save_if_due();

 private:
  void load(const HeapRule& rule);

  std::string name_;  ///< The path as the user gave it.
  std::string path_;  ///< With links followed, so that two names share one lock.
  Interval between_saves_;
  std::string identity_;
  /// Versions 1 and 2 have one layout. 2 is written only for rules whose version 1 tables may be wrong.
  std::uint32_t version_;
  ValueTable& table_;
  /// The lock is on a file of its own, since saving replaces the checkpoint file.
  LockFile lock_;
  std::size_t saved_count_ = 0;
};

}  // namespace nimber
