#include "judge/number_reader.hpp"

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
      buffer_(kShortDigits, ' '),
      edges_(kBufferSize + kSlack),
      numbers_(kBufferSize / 2 + kSlack, -1),
      next_(numbers_.data()),
      last_(next_) {}

void NumberReader::append(std::size_t count, std::string_view what, Numbers& numbers,
                          Integer (NumberReader::*read_other)(std::string_view)) {
  while (count > 0) {
    if (numbers.size() == numbers.capacity()) {
      budget_.require_room(2 * numbers.size(), sizeof(Integer));
      numbers.reserve(numbers.size() + std::min(count, 3 * numbers.size() + 1024));
    }
    const std::size_t most =
        std::min({count, numbers.capacity() - numbers.size(), static_cast<std::size_t>(last_ - next_)});
    const std::int64_t* stop = std::find(next_, next_ + most, -1);
    count -= std::max<std::size_t>(stop - next_, 1);
    if (stop == next_) {
      numbers.push_back((this->*read_other)(what));
    } else {
      numbers.insert(numbers.end(), std::exchange(next_, stop), stop);
    }
  }
}

bool NumberReader::refill() {
  while (next_ == last_ && !is_exhausted_) {
    budget_.poll();
    const std::size_t used = has_open_token_ ? edges_[2 * tokens_read()] : end_;
    count_lines_before(used);
    keep_only_from(used);
    tokenise_from(read_more());
  }
  return next_ != last_;
}

void NumberReader::count_lines_before(std::size_t offset) {
  line_of_last_token_ = line();
  const std::size_t counted = tokens_read() == 0 ? 0 : edges_[2 * tokens_read() - 1];
  lines_before_buffer_ = (counted == 0 ? lines_before_buffer_ : line_of_last_token_ - 1) +
                         count_line_ends({buffer_.data() + counted, offset - counted});
}

void NumberReader::keep_only_from(std::size_t offset) {
  const std::size_t length = end_ - offset;
  if (length > kMaxNumberLength) {
    at_place([&] { return fmt::format("line {}", lines_before_buffer_ + 1); },
             [&] { throw_too_many_digits({buffer_.data() + offset, length}); });
  }
  if (offset > kShortDigits) std::memmove(&buffer_[kShortDigits], &buffer_[offset], length);
  end_ = kShortDigits + length;
}

std::size_t NumberReader::read_more() {
  std::size_t first = end_;
  buffer_.resize(std::max(buffer_.size(), first + kBufferSize + kSlack));
  const std::string_view text(&buffer_[first], source_({&buffer_[first], kBufferSize}));
  end_ += text.size();
  if (std::exchange(is_at_start_, false)) first = end_ - without_byte_order_mark(text).size();
  is_exhausted_ = text.empty();
  if (is_exhausted_) buffer_[end_++] = ' ';
  return first;
}

void NumberReader::tokenise_from(std::size_t first) {
  edges_[0] = kShortDigits;
  const std::uint32_t* found =
      find_token_edges(buffer_.data(), first, end_, has_open_token_, &edges_[has_open_token_ ? 1 : 0]);
  const auto edge_count = static_cast<std::size_t>(found - edges_.data());
  has_open_token_ = edge_count % 2 == 1;
  read_short_numbers(buffer_.data(), edges_.data(), edge_count / 2, numbers_.data());
  numbers_[edge_count / 2] = -1;
  next_ = numbers_.data();
  last_ = next_ + edge_count / 2;
}

std::size_t NumberReader::line() const {
  if (tokens_read() == 0) return line_of_last_token_;
  return lines_before_buffer_ + count_line_ends({buffer_.data(), edges_[2 * tokens_read() - 1]}) + 1;
}

void NumberReader::fail(std::string_view message) const {
  throw InputError(fmt::format("line {}: {}", line(), message));
}

std::string_view NumberReader::next_word(std::string_view what) {
  if (at_end()) fail(fmt::format("expected {}, but the input ends", what));
  const std::string_view token(&buffer_[edges_[2 * tokens_read()]], &buffer_[edges_[2 * tokens_read() + 1]]);
  ++next_;
  return token;
}

Integer NumberReader::next_slowly(std::string_view what) {
  const std::string_view token = next_word(what);
  return at_place([&] { return fmt::format("line {}", line()); }, [&] { return parse_number(token, what); });
}

Integer NumberReader::next_signed(std::string_view what) {
  const std::string_view token = next_word(what);
  const bool has_sign = token.size() > 1 && (token[0] == '-' || token[0] == '+') && is_digit(token[1]);
  return at_place([&] { return fmt::format("line {}", line()); },
                  [&] {
                    const Integer size = parse_number(token.substr(has_sign ? 1 : 0), what);
                    Integer number = token[0] == '-' ? -size : size;
                    if (!number.to_int64())
                      throw LimitError(
                          fmt::format("{} is past the limit of 64 bits for a number in a rule file", number));
                    return number;
                  });
}

}  // namespace nimber
