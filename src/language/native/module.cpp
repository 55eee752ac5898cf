#include "language/native/module.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "core/text.hpp"
#include "search/stop.hpp"

namespace nimber {
namespace {

// Beyond these, compiling would cost more than it saves.
constexpr std::size_t kCompilerBytes = 256 << 20;
constexpr std::size_t kLongestSource = 100'000;
constexpr std::uint64_t kStepsBetweenLooks = 100'000;

/// A compiler that is stopped may leave temporary files. This removes them, even after nimber has gone.
constexpr std::string_view kInScratchFolder =
    R"(trap 'trap "" TERM; rm -rf "$folder"' EXIT; trap exit TERM; folder=$(mktemp -d); TMPDIR=$folder "$@")";

std::atomic<std::uint64_t> modules_started = 0;
std::atomic<std::size_t> modules_ever_loaded = 0;

}  // namespace

NativeModule::~NativeModule() {
  if (compiler_.id > 0) {
    kill(-compiler_.id, SIGTERM);
    reap_compiler(true);
  }
  if (library_ != nullptr) dlclose(library_);
}

std::size_t NativeModule::modules_loaded() { return modules_ever_loaded; }

void NativeModule::look() {
  next_look_ = UINT64_MAX;
  if (serial_ == 0) start_compiler();
  if (compiler_.id > 0 && !reap_compiler(budget_.steps_to_interpret() == 0)) {
    next_look_ = interpreted_ + kStepsBetweenLooks;
  } else if (file_) {
    load();
  }
}

void NativeModule::start_compiler() {
  serial_ = ++modules_started;
  const char* const chosen = std::getenv("NIMBER_COMPILER");
  const std::string compiler = chosen == nullptr ? "c++" : chosen;
  if (compiler.empty() || !budget_.has_room(kCompilerBytes, 1)) return;
  const std::string source = source_();
  if (source.size() > kLongestSource) return;
  // Files without names need no folder that allows programs, and leave nothing behind.
  const Descriptor input(memfd_create("rules", MFD_CLOEXEC));
  const Descriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
  Descriptor output(memfd_create("module", MFD_CLOEXEC));
  const std::string text =
      fmt::format("{}{}extern \"C\" [[gnu::visibility(\"default\")]] const unsigned long long serial = {};\n",
                  native_prelude(), source, serial_);
  if (!input || !nowhere || !output || pwrite(input.get(), text.data(), text.size(), 0) != std::ssize(text))
    return;
  // The --param keeps each guard a branch of its own, so that the hint of `skips` holds.
  const std::vector<std::string> command{"/bin/sh",
                                         "-c",
                                         std::string(kInScratchFolder),
                                         "sh",
                                         compiler,
                                         "-std=c++20",
                                         "-O2",
                                         "--param=logical-op-non-short-circuit=0",
                                         "-funswitch-loops",
                                         "-march=native",
                                         "-fno-rtti",
                                         "-fno-stack-protector",
                                         "-fvisibility=hidden",
                                         "-fPIC",
                                         "-shared",
                                         "-nostdlib",
                                         "-pipe",
                                         "-w",
                                         "-x",
                                         "c++",
                                         "-",
                                         "-lgcc",
                                         "-o",
                                         "/proc/self/fd/3"};
  if (compiler_.start(command, {input.get(), nowhere.get(), nowhere.get(), output.get()}, SIGTERM) == 0)
    file_ = std::move(output);
}

bool NativeModule::reap_compiler(bool waits) {
  int status = -1;
  if (TEMP_FAILURE_RETRY(waitpid(compiler_.id, &status, waits ? 0 : WNOHANG)) == 0) return false;
  compiler_ = Child();
  if (status != 0) file_ = Descriptor();
  return true;
}

void NativeModule::load() {
  library_ = dlopen(fmt::format("/proc/self/fd/{}", file_.get()).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library_ == nullptr) return;
  // The loader knows a library by its name, which an earlier one may have had.
  const auto* serial = static_cast<const unsigned long long*>(dlsym(library_, "serial"));
  if (serial == nullptr || *serial != serial_) return;
  *static_cast<decltype(&stop)*>(dlsym(library_, "stop_in_program")) = &stop;
  entry_ = dlsym(library_, "entry");
  ++modules_ever_loaded;
}

}  // namespace nimber
