// value  = term { ("+" | "-" | "+-") term }
// term   = "+-" (term | "{" list "}" | "(" list ")")
//        | "-" term  |  [number] [ups] [star] [tiny]  |  "(" value ")"  |  braces
// braces = "{" list { bars list } "}", where the longest run of bars is the outermost
#include <absl/cleanup/cleanup.h>

#include <set>

#include "core/text.hpp"
#include "syntax/numbers.hpp"
#include "values/partizan/spelling.hpp"

namespace nimber {
namespace {

// Each sign, and how books print it.
using Spellings = std::array<std::string_view, 2>;
constexpr Spellings kUp{"^", "\u2191"};
constexpr Spellings kDown{"v", "\u2193"};
constexpr Spellings kStar{"*", "\u2217"};
constexpr Spellings kMinus{"-", "\u2212"};
constexpr Spellings kSwitch{"+-", "\u00B1"};

bool opens_with(std::string_view text, const Spellings& sign) {
  return text.starts_with(sign[0]) || text.starts_with(sign[1]);
}

std::optional<Side> tiny_at(std::string_view text) {
  const std::string name = lower_case(text.substr(0, 4));
  return name == "tiny"   ? std::optional(Side::left)
         : name == "miny" ? std::optional(Side::right)
                          : std::nullopt;
}

/// The reader recurses deeply, so functions with many temporaries are noinline, to keep the frames small.
class ValueReader {
 public:
  ValueReader(std::string_view text, Forms& forms) : text_(text), rest_(text), forms_(forms) {}

  TypedValue whole() {
    if (text_.size() > kLongestValue)
      throw LimitError(tr("past the limit of {} characters for a value", kLongestValue));
    TypedValue read = value();
    if (!rest_.empty()) fail(tr("the end of the value"));
    if (!read.options) return read;
    const Plain* const plain = forms_.plain(read.form);
    const auto is_canonical = [&](Side side) {
      return (plain == nullptr || plain->ups != 0 || plain->star <= (*read.options)[side].size()) &&
             std::ranges::is_permutation((*read.options)[side], forms_.options(read.form, side));
    };
    if (std::ranges::all_of(kSides, is_canonical)) read.options.reset();
    return read;
  }

  std::string note;

 private:
  /// The options before a run of bars, and that run.
  struct Stretch {
    FormList games;
    std::size_t bars = 0;
    std::string_view place{};
  };

  TypedValue value() {
    for (TypedValue total = term();;) {
      skip_spaces();
      if (sees(kSwitch) || take("+")) {
        total = {forms_.sum(total.form, term().form)};
      } else if (take(kMinus)) {
        total = {forms_.sum(total.form, forms_.negative(term().form))};
      } else {
        return total;
      }
    }
  }

  TypedValue term() {
    const absl::Cleanup leave = [this] { --depth_; };
    enter();
    skip_spaces();
    if (take(kSwitch)) {
      skip_spaces();
      const FormList choices = rest_.starts_with('{') ? choices_of_switch()
                               : take("(")            ? choices_in_brackets()
                                                      : FormList{term().form};
      BySide<FormList> options{choices};
      for (const Form choice : choices) options.right.push_back(forms_.negative(choice));
      return from_options(std::move(options));
    }
    if (rest_.starts_with('{')) return joined(braces());
    if (take("(")) return closed(value());
    const bool is_negative = take(kMinus);
    if (is_negative && !sees_digit()) return {forms_.negative(term().form)};
    return {side_by_side(is_negative)};
  }

  [[gnu::noinline]] Form side_by_side(bool is_negative) {
    const std::string_view before = rest_;
    const Dyadic size = sees_digit() ? fraction() : Dyadic();
    const std::string_view number = before.substr(0, before.size() - rest_.size());
    const std::string_view after_number = rest_;
    Form total = sees(kUp) ? ups(kUp, Side::left) : sees(kDown) ? ups(kDown, Side::right) : Form::zero;
    const Integer star = !take(kStar) ? 0 : sees_digit() ? whole_number() : 1;
    if (const std::optional<Side> side = tiny_at(rest_)) total = forms_.sum(total, tiny(*side));
    if (!number.empty())
      note_likely_mistake(number, after_number.substr(0, after_number.size() - rest_.size()));
    if (rest_.size() == before.size())
      fail(tr("a value such as {}, {}, {} or {}", "1/2", "*3", "^", "{1|0}"));
    return forms_.sum(total, forms_.of(Plain{is_negative ? -size : size, 0, star}));
  }

  /// Warns where a number and the `rest` after it look like a power or a product, as 2^10 does.
  void note_likely_mistake(std::string_view number, std::string_view rest) {
    if (rest.size() < 2) return;
    const std::string typed = quote({number.begin(), rest.end()});
    const std::string_view base = number.substr(number.find('/') + 1);
    if ((base == "2" || base == "10") && rest[0] == '^' && is_digit(rest[1])) {
      note = tr("{} was read as a number plus ups; in a value, a power is written out, as in 5/64 or 1e18",
                typed);
    } else if (rest[0] == '*' && tiny_at(rest.substr(1))) {
      note = tr("{} was read as a number plus a star plus the rest; a multiple is written as a sum", typed);
    }
  }

  [[gnu::noinline]] Dyadic fraction() {
    Integer numerator = whole_number();
    if (rest_.starts_with('.'))
      fail_at(rest_, tr("a value has no decimal point; a fraction is written as in 1/2"));
    if (!take("/")) return numerator;
    const std::string_view place = rest_;
    const Integer denominator = whole_number();
    if (denominator == 0) fail_at(place, tr("a denominator cannot be 0"));
    const std::size_t exponent = bit_length(denominator ^ (denominator - 1)) - 1;
    const Integer odd_part = denominator / power(2, exponent);
    if (numerator % odd_part != 0)
      fail_at(place, tr("the denominator of a game that ends is a power of two"));
    return {numerator / odd_part, exponent};
  }

  Integer whole_number() {
    if (!sees_digit()) fail(tr("a number"));
    const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789_eE"));
    Integer number = at_place([&] { return place_of(rest_); }, [&] { return parse_number(digits); });
    rest_.remove_prefix(digits.size());
    return number;
  }

  [[gnu::noinline]] Form ups(const Spellings& arrow, Side side) {
    Integer count;
    while (take(arrow)) ++count;
    const bool is_sum = rest_.starts_with('[');
    if (count == 1 && (take("[") || take("<"))) return power_of_up(is_sum, side);
    if (count == 1 && sees_digit()) count = whole_number();
    return forms_.of(Plain{.ups = in_favour_of(side, count)});
  }

  /// ^[n] is {^[n-1] | *}, from 0 on, and ^<n> is what it adds.
  Form power_of_up(bool is_sum, Side side) {
    const std::string_view place = rest_;
    const Integer order = whole_number();
    if (order == 0) fail_at(place, tr("the powers of up start at 1"));
    if (!take(is_sum ? "]" : ">")) fail(is_sum ? "\"]\"" : "\">\"");
    if (order > Forms::kMostLevels) throw_too_deep();
    const Form star = forms_.of(Plain{.star = 1});
    Form shorter = Form::zero;
    for (Integer i = 1; i < order; ++i) shorter = forms_.of({{shorter}, {star}});
    const Form up = is_sum ? forms_.of({{shorter}, {star}})
                           : forms_.of({{Form::zero}, {forms_.sum(star, forms_.negative(shorter))}});
    return side == Side::left ? up : forms_.negative(up);
  }

  Form tiny(Side side) {
    rest_.remove_prefix(4);
    if (!take("(")) fail("\"(\"");
    const Form threat = forms_.of({{Form::zero}, {forms_.negative(closed(value()).form)}});
    const Form game = forms_.of({{Form::zero}, {threat}});
    return side == Side::left ? game : forms_.negative(game);
  }

  TypedValue closed(TypedValue inner) {
    if (!take(")")) fail("\")\"");
    return inner;
  }

  std::vector<Stretch> braces() {
    take("{");
    for (std::vector<Stretch> stretches;;) {
      skip_spaces();
      FormList games;
      for (bool more = !rest_.starts_with('|') && !rest_.starts_with('}'); more; more = take(","))
        games.push_back(value().form);
      const std::size_t bars = std::min(rest_.find_first_not_of('|'), rest_.size());
      stretches.push_back({std::move(games), bars, rest_});
      rest_.remove_prefix(bars);
      if (bars > 0) continue;
      if (!take("}")) fail(tr("\",\", \"|\" or \"}}\""));
      return stretches;
    }
  }

  FormList choices_in_brackets() {
    FormList choices{value().form};
    while (take(",")) choices.push_back(value().form);
    if (!take(")")) fail("\")\"");
    return choices;
  }

  FormList choices_of_switch() {
    const std::vector<Stretch> stretches = braces();
    return stretches.size() == 1 ? stretches[0].games : FormList{joined(stretches).form};
  }

  [[gnu::noinline]] TypedValue joined(std::span<const Stretch> stretches) {
    if (stretches.size() == 1)
      fail_at(stretches[0].place, tr("expected \"|\" between the options of Left and of Right"));
    const absl::Cleanup leave = [this] { --depth_; };
    enter();
    forms_.budget().spend(stretches.size());
    const std::span<const Stretch> cuts = stretches.first(stretches.size() - 1);
    const auto cut = std::ranges::max_element(cuts, {}, &Stretch::bars);
    if (const auto twin = std::ranges::find(cut + 1, cuts.end(), cut->bars, &Stretch::bars);
        twin != cuts.end())
      fail_at(twin->place, tr("these bars are as long as others, so neither is the outer; write {} or {}",
                              "{3||2|1}", "{3|2||1}"));
    const auto side_of = [&](std::span<const Stretch> part) {
      return part.size() == 1 ? part[0].games : FormList{joined(part).form};
    };
    const auto count = static_cast<std::size_t>(cut - cuts.begin()) + 1;
    return from_options({side_of(stretches.first(count)), side_of(stretches.subspan(count))});
  }

  TypedValue from_options(BySide<FormList> options) {
    for (const Side side : kSides) {
      std::pmr::set<Form> seen(&forms_.budget());
      FormList& games = options[side];
      games.erase(std::ranges::remove_if(games, [&](Form game) { return !seen.insert(game).second; }).begin(),
                  games.end());
    }
    return {forms_.of(options), std::move(options)};
  }

  /// One level of a form takes at most three levels of syntax.
  void enter() {
    if (++depth_ > 3 * Forms::kMostLevels) throw_too_deep();
  }

  void skip_spaces() {
    while (!rest_.empty() && is_space(rest_[0])) rest_.remove_prefix(1);
  }
  [[nodiscard]] bool sees_digit() const { return !rest_.empty() && is_digit(rest_[0]); }
  [[nodiscard]] bool sees(const Spellings& sign) const { return opens_with(rest_, sign); }
  bool take(const Spellings& sign) { return take(sign[0]) || take(sign[1]); }
  bool take(std::string_view sign) {
    forms_.budget().spend();
    if (!rest_.starts_with(sign)) return false;
    rest_.remove_prefix(sign.size());
    return true;
  }

  [[nodiscard]] std::string place_of(std::string_view rest) const {
    const auto opens_character = [](char c) { return (c & 0xC0) != 0x80; };
    return tr("in {}, column {}", quote(text_),
              1 + std::ranges::count_if(text_.substr(0, text_.size() - rest.size()), opens_character));
  }
  [[noreturn, gnu::noinline]] void fail_at(std::string_view rest, std::string_view message) const {
    throw InputError(tr("{}: {}", place_of(rest), message));
  }
  [[noreturn, gnu::noinline]] void fail(std::string_view expected) const {
    fail_at(rest_, tr("expected {}, found {}", expected,
                      rest_.empty() ? translated_in("of a text", "the end") : quote(rest_)));
  }

  std::string_view text_;
  std::string_view rest_;
  Forms& forms_;
  std::size_t depth_ = 0;
};

}  // namespace

TypedValue read_value(std::string_view text, Forms& forms) { return ValueReader(text, forms).whole(); }

TypedValue read_value(std::string_view text, Forms& forms, std::string& note) {
  ValueReader reader(text, forms);
  TypedValue value = reader.whole();
  note = std::move(reader.note);
  return value;
}

bool starts_value(std::string_view text) {
  if (text.empty()) return false;
  if (is_digit(text[0]) || text[0] == 'v') {
    const std::string_view after =
        text.substr(std::min(text.find_first_not_of(text[0] == 'v' ? "v" : "0123456789"), text.size()));
    const bool is_code = after.starts_with('.') || after.starts_with('!');
    return !is_code && (text[0] != 'v' || after.empty() || !is_letter(after[0]) || tiny_at(after));
  }
  if (opens_with(text, kMinus)) return starts_value(text.substr(text[0] == '-' ? 1 : kMinus[1].size(), 16));
  return text[0] == '{' || text[0] == '(' || opens_with(text, kUp) || opens_with(text, kDown) ||
         opens_with(text, kStar) || opens_with(text, kSwitch) ||
         (tiny_at(text) && (text.size() == 4 || !is_letter(text[4])));
}

}  // namespace nimber
