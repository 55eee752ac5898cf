// Machine code for rules that have run long. The machine's C++ compiler makes it while the interpreter goes
// on, so nothing waits for it, and nothing but time is lost if there is no compiler or it fails. It counts
// exactly the steps that the interpreter does, so no answer depends on when it takes over.
#pragma once

#include <functional>

#include "language/run/interpreter.hpp"
#include "platform/compiler.hpp"

namespace nimber {

/// The portable headers, and runtime.hpp, as one text.
std::string_view native_prelude();

class NativeModule {
 public:
  /// `source` is asked for once, if at all. It defines `entry`.
  NativeModule(std::function<std::string()> source, Budget& budget);

  /// The module's function, or null while the interpreter has to go on.
  template <typename Function>
  Function* entry() {
    if (interpreted_ >= next_poll_) [[unlikely]]
      poll_compiler();
    return reinterpret_cast<Function*>(entry_);
  }

  /// Runs the interpreter's work, and counts its steps.
  auto interpret(auto work) {
    const Steps before = budget_.steps();
    const auto result = work();
    interpreted_ += budget_.steps() - before + 1;
    return result;
  }

  /// How many modules this process has loaded. For tests.
  static std::size_t modules_loaded();

 private:
  void poll_compiler();

  std::function<std::string()> source_;
  Budget& budget_;
  Steps interpreted_ = 0;
  Steps next_poll_;
  std::unique_ptr<CompiledLibrary> library_;
  void* entry_ = nullptr;
};

/// Machine code cannot describe a fault, so the interpreter lists the position's moves again, and throws.
[[noreturn]] void report_native_fault(Interpreter& interpreter, WordRow position, Budget& budget,
                                      Side side = Side::left);

}  // namespace nimber
