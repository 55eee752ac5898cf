#include "problems/input/number_reader.hpp"

#include <charconv>
#include <cstring>

#include "syntax/numbers.hpp"

namespace nimber {
namespace {

constexpr std::size_t kBufferSize = 1 << 16;

/// Counts in bytes, a short stretch at a time, which compilers turn into vector code.
std::size_t count_line_ends(std::string_view text) {
  constexpr std::size_t kStretch = 224;
  std::size_t total = 0;
  for (; text.size() >= kStretch; text.remove_prefix(kStretch)) {
    std::uint8_t count = 0;
    for (std::size_t i = 0; i < kStretch; ++i)
      count = static_cast<std::uint8_t>(count + (text[i] == '\n' ? 1 : 0));
    total += count;
  }
  return total + static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

}  // namespace

NumberReader::NumberReader(Source source, Budget& budget)
    : source_(std::move(source)),
      budget_(budget),
      buffer_(kLookBack, ' '),
      ends_(kBufferSize / 2 + kSlack),
      numbers_(kBufferSize / 2 + kSlack, -1),
      next_(numbers_.data()),
      last_(next_),
      end_of_short_(next_) {}

bool NumberReader::refill() {
  while (next_ == last_ && !is_exhausted_) {
    budget_.poll();
    count_lines_before(open_);
    keep_only_from(open_);
    tokenise_from(read_more());
  }
  return next_ != last_;
}

void NumberReader::count_lines_before(std::size_t offset) {
  line_of_last_token_ = line();
  const std::size_t counted = tokens_read() == 0 ? 0 : ends_[tokens_read() - 1];
  lines_before_buffer_ = (counted == 0 ? lines_before_buffer_ : line_of_last_token_ - 1) +
                         count_line_ends({buffer_.data() + counted, offset - counted});
}

void NumberReader::keep_only_from(std::size_t offset) {
  const std::size_t length = end_ - offset;
  if (length > kMaxNumberLength) {
    at_place([&] { return tr("line {}", lines_before_buffer_ + 1); },
             [&] { throw_too_many_digits({buffer_.data() + offset, length}); });
  }
  if (offset > kLookBack) std::memmove(&buffer_[kLookBack], &buffer_[offset], length);
  end_ = kLookBack + length;
}

std::size_t NumberReader::read_more() {
  const std::size_t first = end_;
  buffer_.resize(std::max(buffer_.size(), first + kBufferSize + kSlack));
  const std::string_view text(&buffer_[first], source_({&buffer_[first], kBufferSize}));
  end_ += text.size();
  if (std::exchange(is_at_start_, false))
    std::fill_n(&buffer_[first], text.size() - without_byte_order_mark(text).size(), ' ');
  is_exhausted_ = text.empty();
  if (is_exhausted_) buffer_[end_++] = ' ';
  return first;
}

void NumberReader::tokenise_from(std::size_t first) {
  const auto [count, are_digits] = find_token_ends(buffer_.data(), first, end_, ends_.data());
  tokens_before_buffer_ += tokens_read();
  bool are_all_short = read_short_numbers(buffer_.data(), ends_.data(), count, numbers_.data()) && are_digits;
  // The first token may have begun before this text.
  for (std::size_t i = 0; i < (are_digits ? std::min<std::size_t>(count, 1) : count); ++i) {
    if (std::all_of(&buffer_[start_of_token(ends_[i])], &buffer_[ends_[i]], is_digit)) continue;
    numbers_[i] = -1;
    are_all_short = false;
  }
  open_ = start_of_token(end_, first);
  numbers_[count] = -1;
  next_ = numbers_.data();
  last_ = next_ + count;
  end_of_short_ = are_all_short ? last_ : std::find(next_, last_, -1);
}

std::size_t NumberReader::start_of_token(std::size_t end, std::size_t least) const {
  while (end > least && !is_space(buffer_[end - 1])) --end;
  return end > least ? end : kLookBack;
}

std::size_t NumberReader::line() const {
  if (tokens_read() == 0) return line_of_last_token_;
  return lines_before_buffer_ + count_line_ends({buffer_.data(), ends_[tokens_read() - 1]}) + 1;
}

void NumberReader::fail(std::string_view message) const {
  throw InputError(tr("line {}: {}", line(), message));
}

std::string_view NumberReader::next_word(std::string_view what) {
  if (at_end()) fail(tr("expected {}, but the input ends", translated(what)));
  const std::size_t end = ends_[tokens_read()];
  ++next_;
  return {&buffer_[start_of_token(end)], &buffer_[end]};
}

Integer NumberReader::next_slowly(std::string_view what, bool may_have_sign) {
  if (!at_end() && has_short_number()) return next_short();
  const std::string_view token = next_word(what);
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(token.begin(), token.end(), number);
  if (error == std::errc() && end == token.end() && (may_have_sign || token[0] != '-')) return number;
  const bool has_sign =
      may_have_sign && token.size() > 1 && (token[0] == '-' || token[0] == '+') && is_digit(token[1]);
  const Integer size = at_line([&] { return parse_number(token.substr(has_sign ? 1 : 0), what); });
  return token[0] == '-' ? -size : size;
}

}  // namespace nimber
