// Stands in for language/native/module.cpp. A browser has no C++ compiler, so rules are always interpreted.
#include "language/native/module.hpp"

namespace nimber {

NativeModule::~NativeModule() = default;

void NativeModule::look() { next_look_ = UINT64_MAX; }

}  // namespace nimber
