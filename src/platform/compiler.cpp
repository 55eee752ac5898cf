#include "platform/compiler.hpp"

#include <absl/strings/str_split.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include "platform/process.hpp"

namespace nimber {
namespace {

/// A compiler that is stopped may leave temporary files. This removes them, even after nimber has gone.
constexpr std::string_view kInScratchFolder =
    R"(trap 'trap "" TERM; rm -rf "$folder"' EXIT; trap exit TERM; folder=$(mktemp -d); TMPDIR=$folder "$@")";

/// The --param keeps each guard of a rule a branch of its own, so that the hint of `skips` holds.
/// Loops are made of labels, and without their alignment the speed of a short one varies by a third.
constexpr const char* kCompilerFlags =
    "-std=c++20 -O2 --param=logical-op-non-short-circuit=0 -funswitch-loops -falign-labels=16 -march=native "
    "-fno-rtti -fno-stack-protector -fvisibility=hidden -fPIC -shared -nostdlib -pipe -w -x c++ - -lgcc -o "
    "/proc/self/fd/3";

std::atomic<std::uint64_t> libraries_started = 0;

class LibraryInMemory final : public CompiledLibrary {
 public:
  ~LibraryInMemory() override {
    if (compiler_.id > 0) {
      kill(-compiler_.id, SIGTERM);
      TEMP_FAILURE_RETRY(waitpid(compiler_.id, nullptr, 0));
    }
    if (library_ != nullptr) dlclose(library_);
  }

  bool compile(const std::string& compiler, std::string source) {
    // Files without names need no folder that allows programs, and leave nothing behind.
    const Descriptor input(memfd_create("rules", MFD_CLOEXEC));
    const Descriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
    source += fmt::format(
        "extern \"C\" [[gnu::visibility(\"default\")]] const unsigned long long serial = {};\n", serial_);
    if (!input || !nowhere || !file_ ||
        pwrite(input.get(), source.data(), source.size(), 0) != std::ssize(source))
      return false;
    std::vector<std::string> command = absl::StrSplit(kCompilerFlags, ' ');
    command.insert(command.begin(), {"/bin/sh", "-c", std::string(kInScratchFolder), "sh", compiler});
    return compiler_.start(command, {input.get(), nowhere.get(), nowhere.get(), file_.get()}, SIGTERM) == 0;
  }

  bool is_finished(bool waits) override {
    int status = -1;
    if (TEMP_FAILURE_RETRY(waitpid(compiler_.id, &status, waits ? 0 : WNOHANG)) == 0) return false;
    compiler_ = Child();
    if (status == 0)
      library_ = dlopen(fmt::format("/proc/self/fd/{}", file_.get()).c_str(), RTLD_NOW | RTLD_LOCAL);
    return true;
  }

  [[nodiscard]] void* symbol(const char* name) const override {
    // The loader caches libraries by path, and an earlier library may have had this path.
    const auto* serial =
        library_ == nullptr ? nullptr : static_cast<const unsigned long long*>(dlsym(library_, "serial"));
    return serial != nullptr && *serial == serial_ ? dlsym(library_, name) : nullptr;
  }

 private:
  const std::uint64_t serial_ = ++libraries_started;
  const Descriptor file_{memfd_create("module", MFD_CLOEXEC)};
  Child compiler_;
  void* library_ = nullptr;
};

}  // namespace

std::unique_ptr<CompiledLibrary> CompiledLibrary::start(std::string source) {
  const char* const chosen = std::getenv("NIMBER_COMPILER");
  if (chosen != nullptr && *chosen == '\0') return nullptr;
  auto library = std::make_unique<LibraryInMemory>();
  return library->compile(chosen == nullptr ? "c++" : chosen, std::move(source)) ? std::move(library)
                                                                                 : nullptr;
}

}  // namespace nimber
