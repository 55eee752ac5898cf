#include "core/files.hpp"

#include "core/text.hpp"

namespace nimber {

Source text_source(std::string_view text) {
  return [text](std::span<char> buffer) mutable {
    const std::size_t count = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(count);
    return count;
  };
}

Generator<std::string_view> read_chunks(Source source) {
  std::string buffer(1 << 16, '\0');
  bool at_start = true;
  bool follows_carriage_return = false;
  while (const std::size_t count = source(buffer)) {
    const std::string_view bytes(buffer.data(), count);
    std::size_t kept = follows_carriage_return ? 0 : std::min(bytes.find('\r'), count);
    for (const char c : bytes.substr(kept)) {
      if (c != '\n' || !follows_carriage_return) buffer[kept++] = c == '\r' ? '\n' : c;
      follows_carriage_return = c == '\r';
    }
    std::string_view chunk(buffer.data(), kept);
    if (std::exchange(at_start, false)) chunk = without_byte_order_mark(chunk);
    co_yield std::string_view(chunk);
  }
}

Generator<std::string> read_lines(Source source, std::size_t longest) {
  std::string line;
  bool is_yielded = false;
  for (std::string_view chunk : read_chunks(std::move(source))) {
    while (!chunk.empty()) {
      const std::size_t end = chunk.find('\n');
      if (!is_yielded) line += chunk.substr(0, end);
      if (!is_yielded && (end != std::string_view::npos || line.size() > longest)) {
        std::string whole = std::exchange(line, {});
        co_yield std::move(whole);
        is_yielded = true;
      }
      if (end == std::string_view::npos) break;
      is_yielded = false;
      chunk.remove_prefix(end + 1);
    }
  }
  if (!line.empty()) co_yield std::move(line);
}

std::string read_text(Source source, std::size_t most) {
  std::string text;
  for (const std::string_view chunk : read_chunks(std::move(source))) {
    text += chunk;
    if (text.size() > most) break;
  }
  return text;
}

}  // namespace nimber
