// How users spell a time or a size. An error starts with `name`, the flag or key that held it.
#pragma once

#include <cstddef>
#include <string_view>

namespace nimber {

double parse_seconds(std::string_view text, std::string_view name);
std::size_t parse_bytes(std::string_view text, std::string_view name);

}  // namespace nimber
