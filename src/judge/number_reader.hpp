// Numbers between white space, as fast as they can be read: that is most of a judge's work.
// A whole buffer is cut up and converted at once, so that no number waits for the end of the one before.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/budget.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "judge/tokens.hpp"

namespace nimber {

class NumberReader {
 public:
  NumberReader(Source source, Budget& budget);

  /// `what` names the number in an error.
  Integer next(const std::string_view& what) {
    if (*next_ < 0) [[unlikely]]
      return next_slowly(what);
    return IntegerAccess::from_bits(2 * *next_++);
  }

  /// Appends `count` numbers. Memory grows with what is read, not with what the count claims.
  void append(std::size_t count, std::string_view what, Numbers& numbers) {
    append(count, what, numbers, &NumberReader::next_slowly);
  }

  /// The same for numbers of 64 bits, with any sign.
  void append_words(std::size_t count, std::string_view what, Numbers& numbers) {
    append(count, what, numbers, &NumberReader::next_signed);
  }

  /// Any text up to white space. It lasts until the next call.
  std::string_view next_word(std::string_view what);

  /// Whether only white space is left.
  bool at_end() { return next_ == last_ && !refill(); }

  /// The line of the last number that was read.
  [[nodiscard]] std::size_t line() const;
  [[noreturn]] void fail(std::string_view message) const;

 private:
  Integer next_slowly(std::string_view what);
  Integer next_signed(std::string_view what);
  void append(std::size_t count, std::string_view what, Numbers& numbers,
              Integer (NumberReader::*read_other)(std::string_view));

  /// Reads on until a whole token is there. False at the end of the input.
  bool refill();
  void count_lines_before(std::size_t offset);
  /// Moves the open token, if there is one, to the start of the buffer.
  void keep_only_from(std::size_t offset);
  /// Returns where the new text starts.
  std::size_t read_more();
  void tokenise_from(std::size_t first);

  [[nodiscard]] std::size_t tokens_read() const { return static_cast<std::size_t>(next_ - numbers_.data()); }

  Source source_;
  Budget& budget_;
  /// The text starts after kShortDigits spaces.
  std::string buffer_;
  std::size_t end_ = kShortDigits;
  /// Where each token begins and ends. One that the buffer cuts off is open: it has only begun.
  std::vector<std::uint32_t> edges_;
  bool has_open_token_ = false;
  /// For each whole token its value or -1, and one more -1 at `last_`.
  std::vector<std::int64_t> numbers_;
  const std::int64_t* next_;
  const std::int64_t* last_;
  std::size_t lines_before_buffer_ = 0;
  std::size_t line_of_last_token_ = 1;
  bool is_at_start_ = true;
  bool is_exhausted_ = false;
};

}  // namespace nimber
