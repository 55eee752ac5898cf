// Text and lines from a file, standard input or a string.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "core/generator.hpp"
#include "platform/files.hpp"

namespace nimber {

/// The text must outlive the source.
Source text_source(std::string_view text);

/// The input in pieces, without its byte-order mark, and with every kind of line end as '\n'.
Generator<std::string_view> read_chunks(Source source);

/// Each line without its end. A line of over `longest` bytes is cut short, but stays longer than `longest`.
Generator<std::string> read_lines(Source source, std::size_t longest);

/// The whole input. It stops early once it has more than `most` bytes, so the caller can tell by the size.
std::string read_text(Source source, std::size_t most);

}  // namespace nimber
