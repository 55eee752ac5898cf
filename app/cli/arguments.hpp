// A command line, split into flags and the other words.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/numbers.hpp"

namespace nimber::cli {

/// Its value and help are `translatable`.
struct Flag {
  std::string_view name;
  std::string_view value;  ///< What the help calls its value; empty if it takes none.
  std::string_view help;
};

class Arguments {
 public:
  /// Throws InputError for a flag that is unknown or lacks its value.
  Arguments(std::span<const Flag> flags, std::vector<std::string> command_line);

  [[nodiscard]] bool has(std::string_view flag) const { return flags_.contains(flag); }
  [[nodiscard]] std::vector<std::string> values(std::string_view flag) const;

  // These give the last value of a flag that was repeated.
  [[nodiscard]] std::optional<std::string> text(std::string_view flag) const;
  [[nodiscard]] std::optional<Integer> number(std::string_view flag) const;
  [[nodiscard]] std::optional<double> seconds(std::string_view flag) const;
  [[nodiscard]] std::optional<std::size_t> bytes(std::string_view flag) const;

  /// The position of the flag's value among the choices; 0 without the flag.
  [[nodiscard]] std::size_t choice(std::string_view flag, const std::vector<std::string>& choices) const;

  std::vector<std::string> words;
  /// What follows "--".
  std::vector<std::string> rest;

 private:
  std::map<std::string_view, std::vector<std::string>> flags_;
};

}  // namespace nimber::cli
