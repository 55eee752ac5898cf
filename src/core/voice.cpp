#include "core/voice.hpp"

#include <nlohmann/json.hpp>

#include <map>
#include <utility>

#include "core/text.hpp"

namespace nimber {
namespace {

thread_local Voice current_voice;

std::string_view look_up(std::string_view key, std::string_view english) {
  if (current_voice.language == Language::english) return english;
  static const auto kChinese =
      nlohmann::json::parse(chinese_catalogue()).get<std::map<std::string, std::string, std::less<>>>();
  const auto found = kChinese.find(key);
  return found == kChinese.end() || found->second.empty() ? english : found->second;
}

}  // namespace

Language parse_language(std::string_view tag, std::string_view place) {
  const std::string name = lower_case(tag.substr(0, tag.find_first_of("-_")));
  if (name == "en") return Language::english;
  if (name == "zh") return Language::chinese;
  throw InputError(tr("{}: expected en or zh, found {}", place, quote(tag)));
}

const Voice& Voice::current() { return current_voice; }
Voice::Scope::Scope(Voice voice) : outer_(std::exchange(current_voice, voice)) {}
Voice::Scope::~Scope() { current_voice = outer_; }

std::string_view control(std::string_view flag) {
  const auto found = std::ranges::find(current_voice.controls, flag, &Control::flag);
  return found == current_voice.controls.end() ? flag : translated(found->name);
}

std::string_view translated(std::string_view message) { return look_up(message, message); }

std::string_view translated_in(std::string_view context, std::string_view message) {
  return look_up(fmt::format("{}\4{}", context, message), message);
}

std::string format_translated(fmt::string_view message, fmt::format_args arguments) {
  return fmt::vformat(translated({message.data(), message.size()}), arguments);
}

}  // namespace nimber
