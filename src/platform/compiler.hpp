// C++ that the machine's own compiler turns into a library, in the background, and that is then loaded.
#pragma once

#include <memory>
#include <string>

namespace nimber {

class CompiledLibrary {
 public:
  /// Null if there is no compiler, or it cannot be started. NIMBER_COMPILER names it, and the default is c++.
  static std::unique_ptr<CompiledLibrary> start(std::string source);

  /// Stops the compiler, or unloads the library.
  virtual ~CompiledLibrary() = default;

  /// Whether the compiler has ended, with success or not. With `waits`, it blocks until then.
  virtual bool is_finished(bool waits) = 0;
  /// The address of a symbol, once the compiler has ended. Null if compiling or loading has failed.
  [[nodiscard]] virtual void* symbol(const char* name) const = 0;
};

}  // namespace nimber
