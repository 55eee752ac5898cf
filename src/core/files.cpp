#include "core/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <map>
#include <memory>
#include <system_error>

#include "core/text.hpp"

namespace nimber {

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

void throw_file_error(FileUse use, std::string_view path) {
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

Source file_source(const std::string& path) {
  auto file = std::make_shared<Descriptor>(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!*file) throw_file_error(FileUse::read, path);
  return [file, source = descriptor_source(file->get(), path)](std::span<char> buffer) {
    return source(buffer);
  };
}

Source text_source(std::string_view text) {
  return [text](std::span<char> buffer) mutable {
    const std::size_t count = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(count);
    return count;
  };
}

Generator<std::string_view> read_chunks(Source source) {
  std::string buffer(1 << 16, '\0');
  bool at_start = true;
  bool after_return = false;
  while (const std::size_t count = source(buffer)) {
    const std::string_view bytes(buffer.data(), count);
    std::size_t kept = after_return ? 0 : std::min(bytes.find('\r'), count);
    for (const char c : bytes.substr(kept)) {
      if (c != '\n' || !after_return) buffer[kept++] = c == '\r' ? '\n' : c;
      after_return = c == '\r';
    }
    std::string_view chunk(buffer.data(), kept);
    if (std::exchange(at_start, false)) chunk = without_byte_order_mark(chunk);
    co_yield std::string_view(chunk);
  }
}

Generator<std::string> read_lines(Source source, std::size_t longest) {
  std::string line;
  bool is_given = false;
  for (std::string_view chunk : read_chunks(std::move(source))) {
    while (!chunk.empty()) {
      const std::size_t end = chunk.find('\n');
      if (!is_given) line += chunk.substr(0, end);
      if (!is_given && (end != std::string_view::npos || line.size() > longest)) {
        std::string whole = std::exchange(line, {});
        co_yield std::move(whole);
        is_given = true;
      }
      if (end == std::string_view::npos) break;
      is_given = false;
      chunk.remove_prefix(end + 1);
    }
  }
  if (!line.empty()) co_yield std::move(line);
}

std::string read_text(Source source, std::size_t most) {
  std::string text;
  for (const std::string_view chunk : read_chunks(std::move(source))) {
    text += chunk;
    if (text.size() > most) break;
  }
  return text;
}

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

}  // namespace nimber
