// The functions of characters and strings.
#include <fmt/format.h>

#include "language/built_ins/table.hpp"

namespace nimber {
namespace {

constexpr Word kLastCharacter = 0x10FFFF;

Datum character_with_code(const Call& call) {
  const Word code = call.a.number;
  const bool is_control = code < ' ' || (code >= 0x7F && code < 0xA0);
  if (is_control || code > kLastCharacter || (code >= 0xD800 && code < 0xE000))
    throw Fault{tr("no printable character has the code {}", code)};
  return {code};
}

Datum as_text(const Call& call) {
  if (call.type == Type::number) {
    const fmt::format_int digits(call.a.number);
    std::copy_n(digits.data(), digits.size(), call.result.words.extend(digits.size()));
  } else {
    call.result.add(characters_of(spell(call.a, call.type, Detail::full)));
  }
  return call.finish();
}

Datum only_character(const Call& call) {
  if (call.a.list.size() == 1) return {call.a.list[0]};
  throw Fault{tr("expected one character, found {}", spell(call.a, call.type, Detail::brief))};
}

Datum count_text(const Call& call) {
  const Items text(call);
  const WordRow part = call.b.list;
  if (part.empty()) return {std::ssize(text) + 1};
  Word count = 0;
  for (std::size_t i = 0; i + part.size() <= text.size();) {
    call.budget.spend(part.size() / 8);
    const bool is_here = std::equal(part.begin(), part.end(), call.a.list.begin() + i);
    count += is_here ? 1 : 0;
    i += is_here ? part.size() : 1;
  }
  return {count};
}

Bounds one_character(const OperandBounds& /*of*/) { return {0, kLastCharacter, 1}; }

}  // namespace

// clang-format off
std::vector<BuiltIn> built_ins_of_text() {
  return {
{.name = "ord", .signature = "c>n", .op = Op::ord, .bounds = one_character,
 .cpp = {"Number{$0}"}, .python = {"ord($0)"}},

{.name = "chr", .signature = "n>c", .run = character_with_code, .bounds = one_character,
 .cpp = {"static_cast<char>($0)"}, .python = {"chr($0)"}},

{.name = "str", .signature = "n>s", .op = Op::text, .run = as_text,
 .bounds = [](const auto& /*of*/) { return Bounds{0, kLastCharacter, 40}; },
 .cpp = {"decimal(#0)", R"(
std::string decimal(Number n) {
  if (n >= LLONG_MIN && n <= LLONG_MAX) return std::to_string(static_cast<long long>(n));
  return decimal(n / 10) + static_cast<char>('0' + absolute(n % 10));
})"},
 .python = {"str(#0)"}},

{.name = "str", .signature = "T>s", .op = Op::text, .run = as_text,
 .bounds = [](const auto& /*of*/) { return Bounds{0, kLastCharacter, Bounds::kLongest}; },
 .cpp = {"spelled($0)", R"(
template <typename T>
std::string spelled(const T& thing) {
  std::string text;
  if constexpr (std::is_same_v<T, Number>) {
    return decimal(thing);
  } else if constexpr (std::is_same_v<T, std::string>) {
    for (char letter : thing) text.append(letter == '"' ? 2 : 1, letter);
    return '"' + text + '"';
  } else {
    for (const auto& item : thing) text += (text.empty() ? "" : ", ") + spelled(item);
    return '[' + text + ']';
  }
})"},
 .python = {"spelled($0)", R"(
def spelled(thing):
    if isinstance(thing, tuple):
        return "[" + ", ".join(map(spelled, thing)) + "]"
    return '"' + thing.replace('"', '""') + '"' if isinstance(thing, str) else str(int(thing)))"}},

{.name = "(string)", .signature = "c>s", .op = Op::as_string,
 .run = [](const Call& call) { return call.result.words.push(call.a.number), call.finish(); }, .bounds = one_character,
 .cpp = {"std::string(1, $0)"}, .python = {"@0"}},

{.name = "(character)", .signature = "s>c", .op = Op::as_character, .run = only_character, .bounds = one_character,
 .cpp = {"@0[0]"}, .python = {"@0"}, .may_fail = true},

{.name = "count", .signature = "ss>n", .run = count_text,
 .bounds = [](const auto& of) { return Bounds{0, of.a.length + 1}; },
 .cpp = {"occurrences($0, $1)", R"(
Number occurrences(const std::string& text, const std::string& part) {
  Number count = 0;
  const std::size_t step = std::max<std::size_t>(part.size(), 1);
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + step)) ++count;
  return count;
})"},
 .python = {"@0.count($1)"}},
  };
}
// clang-format on

}  // namespace nimber
