// The JSON object in a request. Its keys are named as the flags are.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "engine/session.hpp"

namespace nimber::routes {

class Body {
 public:
  /// Throws InputError unless the text is an object with only the given and the shared keys.
  Body(const std::string& text, std::span<const std::string_view> keys);

  /// For a message: the key, or the page's control for it.
  static std::string name_of(const std::string& key);

  // A value of the wrong type is an InputError. Null counts as absent.
  [[nodiscard]] bool flag(const std::string& key) const;
  [[nodiscard]] std::optional<std::string> text(const std::string& key) const;
  [[nodiscard]] std::string text_or_empty(const std::string& key) const { return text(key).value_or(""); }
  [[nodiscard]] std::optional<Integer> number(const std::string& key) const;

  [[nodiscard]] Language language() const { return language_; }

  /// The width of a picture, kept within what can be drawn.
  [[nodiscard]] double width(double usual) const;

  /// The rules and their settings. A request may not open files.
  [[nodiscard]] Environment environment() const;

  /// A request may lower the server's limits, but not raise them.
  [[nodiscard]] Limits limits(Limits most) const;

 private:
  /// Strings and numbers, as text.
  std::map<std::string, std::string> texts_;
  std::map<std::string, bool> flags_;
  Settings settings_;
  Language language_ = Locale::current().language;
};

}  // namespace nimber::routes
