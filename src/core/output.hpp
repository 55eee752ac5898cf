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

  /// For a sink that keeps what it gets: throws LimitError unless this many more bytes would fit.
  using RoomCheck = std::function<void(std::size_t)>;

  explicit Output(Sink sink, RoomCheck check = {}) : sink_(std::move(sink)), check_(std::move(check)) {}

  /// Call this before writing an optional part. It also requires room to end the answer.
  void require_room(std::size_t bytes) const {
    if (check_) check_(bytes + 2 * buffer_.size());
  }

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

  [[nodiscard]] std::size_t bytes_passed_on() const { return bytes_passed_on_; }
  [[nodiscard]] std::size_t bytes_written() const { return bytes_passed_on_ + size_; }
  void discard_buffer() { size_ = 0; }

  /// A write can fail, so the owner flushes; no destructor does.
  void flush() {
    if (size_ > 0) pass_on({buffer_.data(), std::exchange(size_, 0)});
  }

 private:
  void pass_on(std::string_view text) {
    bytes_passed_on_ += text.size();
    sink_(text);
  }

  Sink sink_;
  RoomCheck check_;
  std::size_t bytes_passed_on_ = 0;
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
