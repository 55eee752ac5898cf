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

/// For a number below 10^15, which needs no test of whether it fits a word.
inline Integer short_number(std::int64_t number) { return IntegerAccess::from_bits(2 * number); }

class NumberReader {
 public:
  NumberReader(Source source, Budget& budget);

  /// `what` names the number in an error, and is `translatable`.
  Integer next(const std::string_view& what) {
    if (*next_ < 0) [[unlikely]]
      return next_slowly(what);
    return short_number(*next_++);
  }

  /// Reads `count` numbers into a list that only this reader has filled. Memory grows with what is read, not
  /// with what the count claims.
  void replace(std::size_t count, std::string_view what, Numbers& numbers);

  /// Appends numbers of 64 bits, with any sign.
  void append_words(std::size_t count, std::string_view what, Numbers& numbers) {
    read_list(count, what, numbers, numbers.size(), &NumberReader::next_signed);
  }

  /// As many whole rows of short numbers as are at hand, which may be none.
  WordSpan next_rows(std::size_t width) {
    const std::size_t count = are_all_short_ ? static_cast<std::size_t>(last_ - next_) / width * width : 0;
    return {std::exchange(next_, next_ + count), count};
  }

  /// Any text up to white space. It lasts until the next call.
  std::string_view next_word(std::string_view what);

  /// Whether only white space is left.
  bool at_end() { return next_ == last_ && !refill(); }

  /// The line of the last number that was read.
  [[nodiscard]] std::size_t line() const;
  [[noreturn]] void fail(std::string_view message) const;
  /// Runs the work, and puts the line in front of any error that it throws.
  auto at_line(auto work) const {
    return at_place([&] { return tr("line {}", line()); }, work);
  }

 private:
  Integer next_slowly(std::string_view what);
  Integer next_signed(std::string_view what);
  /// Overwrites the numbers from `first` on, which must be words.
  void read_list(std::size_t count, std::string_view what, Numbers& numbers, std::size_t first,
                 Integer (NumberReader::*read_other)(std::string_view));

  /// Reads on until a whole token is there. False at the end of the input.
  bool refill();
  void count_lines_before(std::size_t offset);
  /// Moves the open token, if there is one, to the start of the buffer.
  void keep_only_from(std::size_t offset);
  /// Returns where the new text starts.
  std::size_t read_more();
  void tokenise_from(std::size_t first);
  /// No token reaches back past `least`, unless it begins the text.
  [[nodiscard]] std::size_t start_of_token(std::size_t end, std::size_t least = kLookBack) const;

  [[nodiscard]] std::size_t tokens_read() const { return static_cast<std::size_t>(next_ - numbers_.data()); }

  Source source_;
  Budget& budget_;
  /// The text starts after kLookBack spaces.
  std::string buffer_;
  std::size_t end_ = kLookBack;
  /// Where each token ends. One that the buffer cuts off is open, and has no end yet.
  std::vector<std::uint32_t> ends_;
  /// Where the open token begins, or else `end_`.
  std::size_t open_ = kLookBack;
  /// Every whole token in the buffer is a short number.
  bool are_all_short_ = false;
  bool has_given_big_number_ = false;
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
