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

  /// Whether the compiler has ended, well or badly. With `waits`, it always has.
  virtual bool is_finished(bool waits) = 0;
  /// After that: the address of a symbol. Null if compiling or loading has failed.
  [[nodiscard]] virtual void* symbol(const char* name) const = 0;
};

}  // namespace nimber
