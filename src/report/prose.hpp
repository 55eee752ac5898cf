// Laying out prose in any language.
#pragma once

#include <absl/strings/ascii.h>

#include <string>
#include <string_view>

#include "core/locale.hpp"

namespace nimber {

/// How wide UTF-8 text is, where a character from U+3000 on counts as two letters.
inline std::size_t columns_of(std::string_view text) {
  std::size_t columns = 0;
  for (const unsigned char byte : text) columns += byte >= 0xE3 ? 2 : (byte & 0xC0) == 0x80 ? 0 : 1;
  return columns;
}

/// A clause with a full stop, and a capital if it starts with a letter.
inline std::string as_sentence(std::string clause) {
  clause[0] = absl::ascii_toupper(clause[0]);
  return tr("{}.", clause);
}

}  // namespace nimber
