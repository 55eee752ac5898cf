// Buffered text on its way to a front end, so that long answers stream.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace nimber {

class Output {
 public:
  using Sink = std::function<void(std::string_view)>;

  explicit Output(Sink sink) : sink_(std::move(sink)) {}

  Output& operator<<(std::string_view text) {
    if (text.size() > buffer_.size() - size_) {
      flush();
      if (text.size() > buffer_.size()) {
        pass_on(text);
        return *this;
      }
    }
    // Judges print millions of short words, and a call to memcpy costs more than they do.
    char* end = buffer_.data() + size_;
    size_ += text.size();
    if (text.size() > 16) {
      std::memcpy(end, text.data(), text.size());
    } else {
      for (const char c : text) *end++ = c;
    }
    return *this;
  }

  Output& operator<<(char c) { return *this << std::string_view(&c, 1); }

  void line(std::string_view text) { *this << text << '\n'; }

  Output& number(std::int64_t value) {
    constexpr std::size_t kLongest = 20;
    if (buffer_.size() - size_ < kLongest) flush();
    size_ = static_cast<std::size_t>(std::to_chars(buffer_.data() + size_, buffer_.end(), value).ptr -
                                     buffer_.data());
    return *this;
  }

  /// Ends a line that an error has cut short.
  Output& at_line_start() {
    return (size_ > 0 ? buffer_[size_ - 1] : last_written_) == '\n' ? *this : *this << '\n';
  }

  /// Drops what is still in the buffer if `write` throws: half of a JSON text helps nobody.
  template <typename Write>
  void unless_thrown(Write write) {
    flush();
    try {
      write();
    } catch (...) {
      size_ = 0;
      throw;
    }
  }

  /// A write can fail, so the owner flushes; no destructor does.
  void flush() {
    if (size_ > 0) pass_on({buffer_.data(), std::exchange(size_, 0)});
  }

 private:
  void pass_on(std::string_view text) {
    last_written_ = text.back();
    sink_(text);
  }

  Sink sink_;
  char last_written_ = '\n';
  std::array<char, 1 << 16> buffer_;
  std::size_t size_ = 0;
};

/// What `write` writes, as a string.
template <typename Write>
std::string written_by(Write write) {
  std::string text;
  Output out([&](std::string_view piece) { text += piece; });
  write(out);
  out.flush();
  return text;
}

}  // namespace nimber
