// Bytes and lines from a file, standard input or a string, and bytes back to a file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "core/generator.hpp"

namespace nimber {

/// Fills a buffer with some of the next bytes and says how many; 0 is the end.
using Source = std::function<std::size_t(std::span<char>)>;

Source file_source(const std::string& path);
Source descriptor_source(int descriptor, std::string name);
/// The text must outlive the source.
Source text_source(std::string_view text);

/// The input in pieces, without its byte-order mark, and with every kind of line end as '\n'.
Generator<std::string_view> read_chunks(Source source);

/// Each line without its end. One that is past `longest` bytes is cut short, but is still past that.
Generator<std::string> read_lines(Source source, std::size_t longest);

/// The whole input, or, if it is longer than `most` bytes, a start of it that is longer too.
std::string read_text(Source source, std::size_t most);

/// What a value of errno means.
std::string system_reason(int error);

enum class FileUse : std::uint8_t { read, write, lock };

/// Says what could not be done with the file, and why, from errno.
[[noreturn]] void throw_file_error(FileUse use, std::string_view path);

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

}  // namespace nimber
