#include "routes/body.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

#include "syntax/numbers.hpp"

namespace nimber::routes {
namespace {

using nlohmann::json;

std::string text_of(const std::string& key, const json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (!value.is_number())
    throw InputError(tr("{}: expected a string or a number, found {}", quote(key), value.type_name()));
  if (!value.is_number_float()) return value.dump();
  // The parser has turned any larger integer into a double, and rounded it.
  if (std::abs(value.get<double>()) >= 0x1p53)
    throw InputError(tr("{}: write a number this large as a string", quote(key)));
  return fmt::format("{}", value.get<double>());
}

/// The value as it would be typed. A string in a list is a row of a grid, unless it spells a number.
std::string setting_of(const std::string& name, const json& value, int depth = 0) {
  if (!value.is_array() || depth == 2) {
    const std::string text = text_of(name, value);
    const bool is_row =
        depth == 1 && value.is_string() && (text.empty() || !is_digit(text[text.starts_with('-') ? 1 : 0]));
    return is_row ? in_quotes(text) : text;
  }
  const auto item = [&](std::size_t i) { return setting_of(name, value[i], depth + 1); };
  return "[" + join_items(value.size(), ", ", Detail::full, item) + "]";
}

Settings settings_of(const json& object) {
  if (!object.is_object())
    throw InputError(tr("{}: expected an object, such as {}", quote("set"), R"({"k": 5, "s": [1, 2]})"));
  Settings settings;
  for (const auto& [name, value] : object.items()) settings[name] = setting_of(name, value);
  return settings;
}

}  // namespace

Body::Body(const std::string& text, std::span<const std::string_view> keys) {
  const json object = json::parse(text, nullptr, false);
  if (!object.is_object()) throw InputError(tr("the body must be a JSON object in UTF-8"));
  const auto tag = object.find("lang");
  if (tag != object.end() && !tag->is_null())
    language_ = parse_language(text_of("lang", *tag), quote("lang"));
  const Locale::Scope locale({language_});
  std::vector<std::string> known{"rules",      "moves",        "set",     "misere",
                                 "time_limit", "memory_limit", "threads", "lang"};
  known.insert(known.end(), keys.begin(), keys.end());
  for (const auto& [key, value] : object.items()) {
    if (std::ranges::count(known, key) == 0)
      throw InputError(tr("this route has no key {}{}", quote(key), suggestion(key, known)));
    if (value.is_null()) continue;
    if (key == "set") {
      settings_ = settings_of(value);
    } else if (value.is_boolean()) {
      flags_[key] = value.get<bool>();
    } else {
      texts_[key] = text_of(key, value);
    }
  }
}

std::string Body::name_of(const std::string& key) {
  const std::string flag = "--" + key;
  return control(flag) == flag ? quote(key) : std::string(control(flag));
}

double Body::width(double usual) const {
  const std::optional<Integer> pixels = number("width");
  return pixels ? static_cast<double>(word(std::clamp<Integer>(*pixels, 120, 1600))) : usual;
}

bool Body::flag(const std::string& key) const {
  if (texts_.contains(key)) throw InputError(tr("{}: expected true or false", quote(key)));
  return flags_.contains(key) && flags_.at(key);
}

std::optional<std::string> Body::text(const std::string& key) const {
  if (flags_.contains(key)) throw InputError(tr("{}: expected a string or a number", quote(key)));
  return texts_.contains(key) ? std::optional(texts_.at(key)) : std::nullopt;
}

std::optional<Integer> Body::number(const std::string& key) const {
  const std::optional<std::string> digits = text(key);
  if (!digits) return std::nullopt;
  return at_place([&] { return name_of(key); }, [&] { return parse_number(trim(*digits)); });
}

Environment Body::environment() const {
  const std::optional<std::string> rules = text("rules");
  const std::optional<std::string> moves = text("moves");
  if (rules && moves) throw InputError(tr(R"(give "rules" or "moves", not both)"));
  Environment environment{.settings = settings_};
  if (rules) environment.rules = rule_text(*rules);
  if (moves) environment.rules = rule_text(*moves, "moves", RuleSource::Form::moves);
  return environment;
}

Limits Body::limits(Limits most) const {
  if (const std::optional<std::string> limit = text("time_limit")) {
    const double seconds = parse_seconds(*limit, quote("time_limit"));
    if (seconds > 0 && (most.seconds == 0 || seconds < most.seconds)) most.seconds = seconds;
  }
  if (const std::optional<std::string> limit = text("memory_limit")) {
    const std::size_t bytes = parse_bytes(*limit, quote("memory_limit"));
    most.bytes = std::min(bytes, Budget(most).memory_limit());
  }
  const Integer threads = number("threads").value_or(0);
  if (threads > 0 && threads < Budget(most).threads()) most.threads = static_cast<unsigned>(word(threads));
  return most;
}

}  // namespace nimber::routes
