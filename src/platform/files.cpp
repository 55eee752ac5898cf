#include "platform/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <map>

#include "core/text.hpp"

namespace nimber {
namespace {

/// Marks a lock file as nimber's own. Another program's file must not be removed.
constexpr std::string_view kLockText = "nimber\n";

enum class FileUse : std::uint8_t { read, write, lock };

/// The cause is in errno.
[[noreturn]] void throw_file_error(FileUse use, std::string_view path) {
  const std::string reason = system_reason(errno);
  const std::string name = printable(path);
  if (use == FileUse::read) throw InputError(tr("cannot read {}: {}", name, reason));
  if (use == FileUse::write) throw InputError(tr("cannot write {}: {}", name, reason));
  throw InputError(tr("cannot lock {}: {}", name, reason));
}

Source descriptor_source(int descriptor, std::string name) {
  return [descriptor, name = std::move(name)](std::span<char> buffer) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(descriptor, buffer.data(), buffer.size()));
    if (count < 0) throw_file_error(FileUse::read, name);
    return static_cast<std::size_t>(count);
  };
}

}  // namespace

Descriptor::~Descriptor() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::string system_reason(int error) {
  // The system's own words are English, so the usual ones are here to be translated.
  static const std::map<int, std::string_view> kUsual{
      {ENOENT, translatable("No such file or directory")},
      {EACCES, translatable("Permission denied")},
      {EPERM, translatable("Operation not permitted")},
      {EISDIR, translatable("Is a directory")},
      {ENOTDIR, translatable("Not a directory")},
      {ENAMETOOLONG, translatable("File name too long")},
      {ELOOP, translatable("Too many levels of symbolic links")},
      {EROFS, translatable("Read-only file system")},
      {ENOSPC, translatable("No space left on device")},
      {EFBIG, translatable("File too large")},
      {EPIPE, translatable("Broken pipe")},
      {EBADF, translatable("Bad file descriptor")},
      {ENOEXEC, translatable("Exec format error")}};
  const auto found = kUsual.find(error);
  return found == kUsual.end() ? std::generic_category().message(error)
                               : std::string(translated(found->second));
}

Source file_source(const std::string& path) {
  auto file = std::make_shared<Descriptor>(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!*file) throw_file_error(FileUse::read, path);
  return [file, source = descriptor_source(file->get(), path)](std::span<char> buffer) {
    return source(buffer);
  };
}

Source standard_input() { return descriptor_source(STDIN_FILENO, tr("standard input")); }

void write_all(int descriptor, std::string_view bytes, std::string_view name) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(write(descriptor, bytes.data(), bytes.size()));
    if (count < 0) throw_file_error(FileUse::write, name);
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

void write_file(const std::string& path, std::string_view bytes) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file) throw_file_error(FileUse::write, path);
  write_all(file.get(), bytes, path);
}

void replace_file(const std::string& path, const std::string& partial,
                  std::span<const std::string_view> pieces, std::string_view name) {
  try {
    const Descriptor file(open(partial.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (!file) throw_file_error(FileUse::write, partial);
    for (const std::string_view piece : pieces) write_all(file.get(), piece, name);
    if (fsync(file.get()) != 0 || rename(partial.c_str(), path.c_str()) != 0)
      throw_file_error(FileUse::write, name);
  } catch (const InputError&) {
    unlink(partial.c_str());
    throw;
  }
  const Descriptor folder(open(std::filesystem::path(path).parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  if (folder) fsync(folder.get());
}

LockFile::LockFile(std::string path, std::string_view guarded) : path_(std::move(path)) {
  // A run that ends removes its lock file, so make sure that the one locked is still the one there.
  struct stat locked{};
  struct stat named{};
  do {
    file_ = Descriptor(open(path_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (file_) write_all(file_.get(), kLockText, path_);
    if (!file_) file_ = Descriptor(open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (!file_) throw_file_error(FileUse::write, path_);
    if (flock(file_.get(), LOCK_EX | LOCK_NB) != 0) {
      if (errno != EWOULDBLOCK) throw_file_error(FileUse::lock, path_);
      throw InputError(tr("{} is in use by another run", printable(guarded)));
    }
    fstat(file_.get(), &locked);
  } while (stat(path_.c_str(), &named) != 0 || named.st_ino != locked.st_ino);
}

LockFile::~LockFile() {
  std::string text(kLockText.size() + 1, '\0');
  text.resize(std::max<ssize_t>(pread(file_.get(), text.data(), text.size(), 0), 0));
  if (text == kLockText) unlink(path_.c_str());
}

}  // namespace nimber
