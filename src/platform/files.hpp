// Reading, writing and locking files. A failure is an InputError that names the file and the cause.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace nimber {

/// Fills a buffer with some of the next bytes and says how many; 0 is the end.
using Source = std::function<std::size_t(std::span<char>)>;

Source file_source(const std::string& path);
Source standard_input();
/// What a value of errno means.
std::string system_reason(int error);

/// Closes a file descriptor at the end of its scope.
class Descriptor {
 public:
  explicit Descriptor(int descriptor = -1) : descriptor_(descriptor) {}
  Descriptor(Descriptor&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return descriptor_; }
  explicit operator bool() const { return descriptor_ >= 0; }

 private:
  int descriptor_;
};

/// Writes all of the bytes, or throws InputError that names the file.
void write_all(int descriptor, std::string_view bytes, std::string_view name);
void write_file(const std::string& path, std::string_view bytes);

/// Writes the pieces to `partial`, and renames that once they are on the disk. So a crash or a full disk
/// leaves the old file whole. An error calls the file `name`.
void replace_file(const std::string& path, const std::string& partial,
                  std::span<const std::string_view> pieces, std::string_view name);

/// An exclusive lock on a file. The file is made if need be, and removed at the end if nimber made it.
class LockFile {
 public:
  /// If another process has the lock, the error says that `guarded` is in use.
  LockFile(std::string path, std::string_view guarded);
  LockFile(const LockFile&) = delete;
  LockFile& operator=(const LockFile&) = delete;
  ~LockFile();

 private:
  std::string path_;
  Descriptor file_;
};

}  // namespace nimber
