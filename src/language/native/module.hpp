// Machine code for rules that have run long. The machine's C++ compiler makes it while the interpreter goes
// on, so nothing waits for it, and nothing but time is lost if there is no compiler or it fails.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>

#include "core/budget.hpp"
#include "core/process.hpp"

namespace nimber {

/// The portable headers, and runtime.hpp, as one text.
std::string_view native_prelude();

class NativeModule {
 public:
  /// `source` is asked for once, if at all. It defines `entry`.
  NativeModule(std::function<std::string()> source, Budget& budget)
      : source_(std::move(source)), budget_(budget), next_look_(budget.steps_to_interpret()) {}
  NativeModule(const NativeModule&) = delete;
  NativeModule& operator=(const NativeModule&) = delete;
  ~NativeModule();

  /// The module's function, or null while the interpreter has to go on.
  template <typename Function>
  Function* entry() {
    if (interpreted_ >= next_look_) [[unlikely]]
      look();
    return reinterpret_cast<Function*>(interpreted_ < paused_until_ ? nullptr : entry_);
  }

  /// Runs the interpreter's work, and counts its steps.
  auto interpret(auto work) {
    const std::uint64_t before = budget_.steps();
    const auto result = work();
    interpreted_ += budget_.steps() - before + 1;
    return result;
  }

  /// After a fault: leaves the work to the interpreter for a while, and each time for longer.
  void pause() { paused_until_ = interpreted_ + (pause_ *= 4); }

  /// In this process, for tests.
  static std::size_t modules_loaded();

 private:
  void look();
  void start_compiler();
  /// False while it is still running.
  bool reap_compiler(bool waits);
  void load();

  std::function<std::string()> source_;
  Budget& budget_;
  std::uint64_t interpreted_ = 0;
  std::uint64_t next_look_;
  std::uint64_t paused_until_ = 0;
  std::uint64_t pause_ = 1;
  Child compiler_;
  Descriptor file_;
  std::uint64_t serial_ = 0;
  void* library_ = nullptr;
  void* entry_ = nullptr;
};

}  // namespace nimber
