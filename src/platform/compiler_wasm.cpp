// Stands in for compiler.cpp in WebAssembly, which has no compiler.
#include "platform/compiler.hpp"

std::unique_ptr<nimber::CompiledLibrary> nimber::CompiledLibrary::start(std::string /*source*/) {
  return nullptr;
}
