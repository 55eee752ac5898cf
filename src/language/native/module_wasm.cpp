// Stands in for module.cpp in WebAssembly. A browser has no C++ compiler, so rules are always interpreted.
#include "language/native/module.hpp"

namespace nimber {

NativeModule::~NativeModule() = default;

void NativeModule::look() { next_look_ = UINT64_MAX; }

}  // namespace nimber
