// The HTTP library brings OpenSSL with it, and to load those takes longer than most commands do. So the code
// that calls it is a module. The program carries that as data, since it must stay one file, and loads it to
// serve.
#include "server/server.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <sys/mman.h>

#include "core/files.hpp"

// From listener_bytes.cpp.in.
extern "C" const char nimber_listener_begin[],
    nimber_listener_end[];  // NOLINT(modernize-avoid-c-arrays, readability-identifier-naming)

namespace nimber::server {

void serve(int port, routes::Allowance allowance,
           const std::function<void(const std::string&)>& on_listening) {
  const int file = memfd_create("nimber-listener", MFD_CLOEXEC);
  write_all(file, {nimber_listener_begin, nimber_listener_end}, translated("the server's module"));
  void* module = dlopen(fmt::format("/proc/self/fd/{}", file).c_str(), RTLD_NOW);
  if (module == nullptr) throw InputError(tr("cannot load the server: {}", dlerror()));
  reinterpret_cast<decltype(&serve)>(dlsym(module, "nimber_listen"))(port, allowance, on_listening);
}

}  // namespace nimber::server
