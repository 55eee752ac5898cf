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
#include "problems/input/tokens.hpp"

namespace nimber {

class NumberReader {
 public:
  NumberReader(Source source, Budget& budget);

  // A short number has no sign, and at most 15 digits.
  [[nodiscard]] bool has_short_number() const { return *next_ >= 0; }
  std::int64_t next_short() { return *next_++; }
  /// The short numbers that come next, as far as they are in the buffer. They last until more is read.
  [[nodiscard]] WordSpan at_hand() const {
    if (next_ > end_of_short_) end_of_short_ = std::find(next_, last_, -1);
    return {next_, end_of_short_};
  }
  void skip(std::size_t count) { next_ += count; }

  /// Any number. `what` names it in an error, and is `translatable`.
  Integer next_slowly(std::string_view what, bool may_have_sign);

  /// Any text up to white space. It lasts until the next call.
  std::string_view next_word(std::string_view what);

  /// Whether only white space is left.
  bool at_end() { return next_ == last_ && !refill(); }

  [[nodiscard]] std::size_t words_read() const { return tokens_before_buffer_ + tokens_read(); }
  /// The line of the last number that was read.
  [[nodiscard]] std::size_t line() const;
  [[noreturn]] void fail(std::string_view message) const;
  /// Runs the work, and puts the line in front of any error that it throws.
  auto at_line(auto work) const {
    return at_place([&] { return tr("line {}", line()); }, work);
  }

 private:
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
  /// For each whole token its value or -1, and one more -1 at `last_`.
  std::vector<std::int64_t> numbers_;
  const std::int64_t* next_;
  const std::int64_t* last_;
  /// The first token from `next_` on that is no short number, unless `next_` has passed it.
  mutable const std::int64_t* end_of_short_;
  std::size_t tokens_before_buffer_ = 0;
  std::size_t lines_before_buffer_ = 0;
  std::size_t line_of_last_token_ = 1;
  bool is_at_start_ = true;
  bool is_exhausted_ = false;
};

}  // namespace nimber
