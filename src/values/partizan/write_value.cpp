#include <map>

#include "core/text.hpp"
#include "values/partizan/spelling.hpp"
#include "values/partizan/thermograph.hpp"

namespace nimber {
namespace {

/// A plain game whose one up or down stands for its power `order`, or for the sum of all powers up to that.
struct Uptimal {
  Plain base;
  std::size_t order = 1;
  bool is_sum = true;
};

class ValueWriter {
 public:
  explicit ValueWriter(Forms& forms) : forms_(forms), thermographs_(forms) {}

  /// Gives the number of bars that stand outside any braces.
  std::size_t write(Form game, bool needs_braces) {
    if (const std::optional<Uptimal>& value = uptimal(game)) {
      write_uptimal(*value);
    } else if (forms_.negative(game) == game) {
      write_switch(options(game, Side::left));
    } else if (const std::optional<Side> side = side_of_tiny(game)) {
      write_tiny(game, *side);
    } else {
      return write_options({options(game, Side::left), options(game, Side::right)}, needs_braces);
    }
    return 0;
  }

  std::size_t write_options(const BySide<FormList>& options, bool needs_braces) {
    constexpr std::size_t kMostBars = 4;
    const std::size_t start = text.size();
    std::size_t bars = write_list(options.left, false);
    const std::size_t middle = text.size();
    bars = 1 + std::max(bars, write_list(options.right, false));
    text.insert(middle, bars, '|');
    if (!needs_braces && bars < kMostBars) return bars;
    text.insert(start, "{");
    add("}");
    return 0;
  }

  void sort(FormList& games) {
    std::ranges::sort(games, [this](Form a, Form b) { return is_before(a, b); });
  }

  std::string text;

 private:
  void add(std::string_view piece) {
    forms_.budget().spend(4 + piece.size());
    text += piece;
    if (text.size() > kLongestValue)
      throw LimitError(tr("past the limit of {} characters for a value", kLongestValue));
  }

  std::size_t write_list(const FormList& games, bool needs_braces) {
    std::size_t bars = 0;
    for (std::size_t i = 0; i < games.size(); ++i) {
      if (i > 0) add(",");
      bars = std::max(bars, write(games[i], needs_braces || games.size() > 1));
    }
    return bars;
  }

  void write_uptimal(const Uptimal& value) {
    const auto& [number, ups, star] = value.base;
    if (number != Dyadic() || value.base.is_number()) add(number.text());
    const Integer count = magnitude(ups);
    if (count > 0)
      add(std::string(count == 2 ? 2 : 1, ups > 0 ? '^' : 'v') + (count > 2 ? count.to_string() : ""));
    if (value.order > 1) add(fmt::format(fmt::runtime(value.is_sum ? "[{}]" : "<{}>"), value.order));
    if (star > 0) add(star == 1 ? "*" : "*" + star.to_string());
  }

  void write_switch(const FormList& choices) {
    const std::optional<Uptimal>& value = uptimal(choices[0]);
    const auto term_count = [](const Plain& plain) {
      return int{plain.number != Dyadic()} + int{plain.ups != 0} + int{plain.star != 0};
    };
    const bool is_compound = value ? term_count(value->base) > 1 : side_of_tiny(choices[0]).has_value();
    add(choices.size() > 1 ? "+-{" : is_compound ? "+-(" : "+-");
    write_list(choices, true);
    add(choices.size() > 1 ? "}" : is_compound ? ")" : "");
  }

  /// x + Tiny(G) is {x || x | x - G}, and is in Left's favour.
  std::optional<Side> side_of_tiny(Form game) {
    for (const Side side : kSides) {
      const std::optional<Form> number = only_option(game, side);
      const std::optional<Form> threat = only_option(game, opponent_of(side));
      if (!number || !threat || forms_.plain(*number) == nullptr || !forms_.plain(*number)->is_number() ||
          only_option(*threat, side) != number)
        continue;
      const std::optional<Form> end = only_option(*threat, opponent_of(side));
      if (end && in_favour_of(side, forms_.plain(*number)->number - thermographs_.of(*end).mean) > Dyadic())
        return side;
    }
    return std::nullopt;
  }

  void write_tiny(Form game, Side side) {
    const Side other = opponent_of(side);
    const Form number = only_option(game, side).value();
    const Form threat =
        forms_.sum(only_option(only_option(game, other).value(), other).value(), forms_.negative(number));
    if (number != Form::zero) write(number, false);
    add(side == Side::left ? "Tiny(" : "Miny(");
    write(side == Side::left ? forms_.negative(threat) : threat, true);
    add(")");
  }

  std::optional<Form> only_option(Form game, Side side) {
    if (forms_.plain(game) != nullptr) return std::nullopt;
    const FormList all = forms_.options(game, side);
    return all.size() == 1 ? std::optional(all[0]) : std::nullopt;
  }

  const std::optional<Uptimal>& uptimal(Form game) {
    if (const auto known = uptimals_.find(game); known != uptimals_.end()) return known->second;
    std::optional<Uptimal> found;
    if (const Plain* const value = forms_.plain(game)) found = {*value};
    for (const Side side : kSides) {
      if (!found && forms_.stop(game, Side::left) == forms_.stop(game, Side::right))
        found = power_of_up(game, side);
    }
    return uptimals_[game] = std::move(found);
  }

  /// With m' for m xor 1:  ^<n>*m = {0, *, ..., *m | v[n-1]*m'}  and  ^[n]*m = {^[n-1]*m | *m'},
  /// where Left may also move to 0 if m is 1.
  std::optional<Uptimal> power_of_up(Form game, Side side) {
    const std::optional<Form> answer = only_option(game, opponent_of(side));
    if (!answer) return std::nullopt;
    const std::optional<Uptimal>& reply = uptimal(*answer);
    if (!reply || !reply->is_sum) return std::nullopt;
    const Plain base{reply->base.number, in_favour_of(side, 1), reply->base.star ^ 1};
    const FormList own = options(game, side);
    const auto opens_with_nimbers = [&](std::size_t count) {
      for (std::size_t star = 0; star < count; ++star) {
        if (own[star] != forms_.of(Plain{base.number, 0, star})) return false;
      }
      return true;
    };
    if (reply->base.ups == -base.ups && base.star + 1 == own.size() && opens_with_nimbers(own.size()))
      return {{base, reply->order + 1, false}};
    const std::optional<Uptimal>& shorter = uptimal(own.back());
    if (reply->base.ups == 0 && shorter && shorter->is_sum && shorter->base == base &&
        own.size() == (base.star == 1 ? 2 : 1) && opens_with_nimbers(own.size() - 1))
      return {{base, shorter->order + 1}};
    return std::nullopt;
  }

  FormList options(Form game, Side side) {
    if (const auto known = sorted_.find({game, side}); known != sorted_.end()) return known->second;
    FormList all = forms_.options(game, side);
    sort(all);
    return sorted_[{game, side}] = std::move(all);
  }

  /// The written order: numbers, nimbers, ups, and then other games by their options.
  bool is_before(Form a, Form b) {
    forms_.budget().spend(4);
    if (a == b) return false;
    const auto key = [](const Uptimal& value) {
      const auto& [number, ups, star] = value.base;
      const int kind = value.base.is_number() ? 0 : ups == 0 && number == Dyadic() ? 1 : 2;
      // The first ups, and then those of the second order.
      return std::tuple(kind, number, ups != 0, value.is_sum ? ups : 0, value.order, ups, star);
    };
    const std::optional<Uptimal>& first = uptimal(a);
    const std::optional<Uptimal>& second = uptimal(b);
    if (first || second) return first && (!second || key(*first) < key(*second));
    const Side side = options(a, Side::left) == options(b, Side::left) ? Side::right : Side::left;
    const FormList own = options(a, side);
    const FormList other = options(b, side);
    const auto [x, y] = std::ranges::mismatch(own, other);
    return y != other.end() && (x == own.end() || is_before(*x, *y));
  }

  Forms& forms_;
  Thermographs thermographs_;
  std::pmr::map<Form, std::optional<Uptimal>> uptimals_{&forms_.budget()};
  std::pmr::map<std::pair<Form, Side>, FormList> sorted_{&forms_.budget()};
};

}  // namespace

std::string write_form(Form game, Forms& forms) {
  ValueWriter writer(forms);
  writer.write(game, true);
  return std::move(writer.text);
}

std::string write_options(const BySide<FormList>& options, Forms& forms) {
  ValueWriter writer(forms);
  writer.write_options(options, true);
  return std::move(writer.text);
}

void sort_as_written(FormList& games, Forms& forms) { ValueWriter(forms).sort(games); }

}  // namespace nimber
