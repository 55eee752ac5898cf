// Numbers between white space, as fast as they can be read: that is most of a judge's work.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "core/budget.hpp"
#include "core/files.hpp"
#include "core/text.hpp"

namespace nimber {

class NumberReader {
 public:
  NumberReader(Source source, Budget& budget);

  /// `what` names the number in an error.
  Integer next(std::string_view what) {
    Integer number;
    return next_short(at_, number) ? std::move(number) : next_slowly(what);
  }

  /// Appends `count` numbers. Memory grows with what is read, not with what the count claims.
  void append(std::size_t count, std::string_view what, Numbers& numbers);

  /// Whether only white space is left.
  bool at_end() { return (at_ == end_ || is_space(*at_)) && !skip_space(); }

  /// The line of the last number that was read.
  [[nodiscard]] std::size_t line() const;
  [[noreturn]] void fail(std::string_view message) const;

 private:
  static constexpr std::uint64_t kEachByte = 0x0101010101010101;

  /// Eight characters less '0', and how many of them in a row are digits.
  struct Digits {
    explicit Digits(const char* text) {
      std::memcpy(&bytes, text, sizeof bytes);
      bytes ^= '0' * kEachByte;
      count =
          static_cast<unsigned>(std::countr_zero(((bytes + 0x76 * kEachByte) | bytes) & (0x80 * kEachByte))) /
          8;
    }

    /// Moves the digits to the top, then adds up neighbours: pairs, fours, and all eight.
    [[nodiscard]] std::uint64_t value() const {
      std::uint64_t x = bytes << (32 - 4 * count) << (32 - 4 * count);
      x = (x * (10 * 0x100 + 1) >> 8) & 0x00FF00FF00FF00FF;
      x = (x * (100 * 0x10000 + 1) >> 16) & 0x0000FFFF0000FFFF;
      return x * (10000 * 0x100000000 + 1) >> 32;
    }

    std::uint64_t bytes = 0;
    unsigned count = 0;
  };

  /// Reads up to 16 digits and the white space after them, without a branch on their number.
  /// The buffer ends in zero bytes, so a number that the buffer cuts off is left to the slow way.
  static bool next_short(const char*& at, Integer& number) {
    static constexpr std::array<std::uint64_t, 9> kPowers{1,      10,      100,      1000,     10000,
                                                          100000, 1000000, 10000000, 100000000};
    while (is_space(*at)) ++at;
    const Digits high(at);
    Digits low(at + 8);
    low.count &= 0 - high.count / 8;
    const char* end = at + high.count + low.count;
    if (high.count == 0 || !is_space(*end)) [[unlikely]]
      return false;
    number = static_cast<std::int64_t>(high.value() * kPowers[low.count] + low.value());
    at = end + 1;
    return true;
  }

  Integer next_slowly(std::string_view what);
  bool skip_space();
  bool refill();

  Source source_;
  Budget& budget_;
  std::string buffer_;
  const char* at_;
  const char* end_;
  std::size_t lines_before_buffer_ = 0;
  std::size_t line_of_last_text_ = 1;
  bool is_at_start_ = true;
  bool is_exhausted_ = false;
};

}  // namespace nimber
