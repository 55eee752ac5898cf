#include "judge/number_reader.hpp"

#include "core/number_syntax.hpp"

namespace nimber {
namespace {

constexpr std::size_t kBufferSize = 1 << 16;
constexpr std::size_t kPadding = 32;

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
      buffer_(kBufferSize + kPadding, '\0'),
      at_(buffer_.data()),
      end_(at_) {}

void NumberReader::append(std::size_t count, std::string_view what, Numbers& numbers) {
  while (count > 0) {
    if (numbers.size() == numbers.capacity()) {
      budget_.require_room(2 * numbers.size(), sizeof(Integer));
      numbers.reserve(numbers.size() + std::min(count, 3 * numbers.size() + 1024));
    }
    const char* at = at_;
    for (Integer number; count > 0 && numbers.size() < numbers.capacity() && next_short(at, number);
         --count) {
      numbers.push_back(std::move(number));
    }
    at_ = at;
    if (count == 0 || numbers.size() == numbers.capacity()) continue;
    numbers.push_back(next_slowly(what));
    --count;
  }
}

bool NumberReader::refill() {
  if (is_exhausted_) return false;
  budget_.poll();
  line_of_last_text_ = line();
  const std::string_view used(buffer_.data(), end_);
  const std::size_t last_text = used.find_last_not_of(" \t\n\v\f\r");
  lines_before_buffer_ = last_text == std::string_view::npos
                             ? lines_before_buffer_ + count_line_ends(used)
                             : line_of_last_text_ - 1 + count_line_ends(used.substr(last_text));
  const std::string_view text(buffer_.data(), source_({buffer_.data(), kBufferSize}));
  std::memset(buffer_.data() + text.size(), 0, kPadding);
  at_ = std::exchange(is_at_start_, false) ? without_byte_order_mark(text).data() : text.data();
  end_ = text.data() + text.size();
  is_exhausted_ = text.empty();
  return !is_exhausted_;
}

std::size_t NumberReader::line() const {
  const char* end = at_;
  while (end > buffer_.data() && is_space(end[-1])) --end;
  if (end == buffer_.data()) return line_of_last_text_;
  return lines_before_buffer_ + count_line_ends({buffer_.data(), end}) + 1;
}

void NumberReader::fail(std::string_view message) const {
  throw InputError(fmt::format("line {}: {}", line(), message));
}

bool NumberReader::skip_space() {
  do {
    while (is_space(*at_)) ++at_;
  } while (at_ == end_ && refill());
  return at_ != end_;
}

Integer NumberReader::next_slowly(std::string_view what) {
  if (!skip_space()) fail(fmt::format("expected {}, but the input ends", what));
  std::string token;
  do {
    const char* stop = std::find_if(at_, end_, is_space);
    token.append(std::exchange(at_, stop), stop);
  } while (at_ == end_ && token.size() <= kMaxNumberLength && refill());
  return at_place([&] { return fmt::format("line {}", line()); },
                  [&] {
                    if (token.size() > kMaxNumberLength) throw_too_many_digits(token);
                    return parse_number(token, what);
                  });
}

}  // namespace nimber
