#include "laws/proof/mona_writer.hpp"

#include "core/text.hpp"

namespace nimber::automata {
namespace {

std::string joined_by(const std::vector<std::string>& parts, std::string_view link, std::string_view none) {
  if (parts.size() <= 1) return std::string(parts.empty() ? none : parts[0]);
  return fmt::format("({})", fmt::join(parts, link));
}

std::string all_hold(const std::vector<std::string>& parts) { return joined_by(parts, " & ", "true"); }
std::string any_holds(const std::vector<std::string>& parts) { return joined_by(parts, " | ", "false"); }

/// Says that the sets spell the number at this place: set i has the place just if bit i is 1.
std::string spells(std::string_view place, int bits, std::size_t number, auto set_for) {
  std::vector<std::string> parts;
  for (int bit = 0; bit < bits; ++bit)
    parts.push_back(fmt::format("{} {} {}", place, number >> bit & 1 ? "in" : "notin", set_for(bit)));
  return all_hold(parts);
}

std::string set_of(const std::string& number, int bit) {
  return bit == 0 ? number : fmt::format("{}_{}", number, bit);
}

}  // namespace

MonaWriter::MonaWriter(Arithmetic& arithmetic, std::function<std::string(Track)> name_of)
    : arithmetic_(arithmetic),
      name_of_(std::move(name_of)),
      bits_(static_cast<int>(std::bit_width<unsigned>(arithmetic.numeration.radix() - 1))) {
  define_numbers();
}

void MonaWriter::define_numbers() {
  const Numeration numeration = arithmetic_.numeration;
  std::vector<std::string> pairs;
  std::vector<std::string> rises;
  std::vector<std::string> agree;
  std::vector<std::string> equal_sets;
  for (int digit = 0; digit < numeration.radix(); ++digit) {
    std::vector<std::string> next;
    for (int other = 0; other < numeration.radix(); ++other) {
      if (numeration.may_follow(digit, other)) next.push_back(has_digit("X", "i", other));
      if (digit < other) rises.push_back(all_hold({has_digit("X", "i", digit), has_digit("Y", "i", other)}));
    }
    pairs.push_back(all_hold({has_digit("X", "i+1", digit), any_holds(next)}));
  }
  for (int bit = 0; bit < bits_; ++bit) {
    agree.push_back(fmt::format("(j in {} <=> j in {})", set_of("X", bit), set_of("Y", bit)));
    equal_sets.push_back(fmt::format("{} = {}", set_of("X", bit), set_of("Y", bit)));
  }
  comment(tr("Numbers are written in {}. A set holds the places at which one bit of the digit is 1.",
             numeration.in_words()));
  define("proper", {"X"}, "all1 i: " + any_holds(pairs));
  define("same", {"X", "Y"}, all_hold(equal_sets));
  define("less", {"X", "Y"},
         fmt::format("ex1 i: {} & all1 j: j > i => {}", any_holds(rises), all_hold(agree)));
  define("next", {"X", "Y"},
         all_hold({call("less", {"X", "Y"}),
                   "~" + for_some({"Z"}, all_hold({call("less", {"X", "Z"}), call("less", {"Z", "Y"})}))}));
  comment(tr("The adder is an automaton. It is checked too: X + 0 = X, and X + (Y + 1) = (X + Y) + 1."));
  define("plus", {"X", "Y", "Z"},
         body_of(arithmetic_.of(equal(Linear::of(0) + Linear::of(1), Linear::of(2))), {"X", "Y", "Z"}));
  const auto only = [&](const Names& sum, const std::string& test) {
    return for_all({"W"}, fmt::format("{} <=> {}", call("plus", {sum[0], sum[1], "W"}), test));
  };
  define(
      "plus_adds", {},
      all_hold(
          {for_all({"X", "Y"}, is_constant("Y", 0) + " => " + only({"X", "Y"}, call("same", {"X", "W"}))),
           for_all({"X", "Y", "Z", "V"}, all_hold({call("plus", {"X", "Y", "Z"}), call("next", {"Y", "V"})}) +
                                             " => " + only({"X", "V"}, call("next", {"Z", "W"})))}));
}

void MonaWriter::comment(std::string_view lines) { text += fmt::format("\n# {}\n", printable(lines)); }

void MonaWriter::define(std::string_view name, const Names& numbers, std::string_view body) {
  arithmetic_.budget.require_room(text.size() + body.size(), 4);
  text += fmt::format("pred {}({}) =\n  {};\n", name, sets_of(numbers, "var2 "), body);
}

MonaWriter::Names MonaWriter::names_of(const Tracks& tracks) const {
  Names names;
  std::ranges::transform(tracks, std::back_inserter(names), name_of_);
  return names;
}

std::string MonaWriter::sets_of(const Names& numbers, std::string_view prefix) const {
  std::vector<std::string> sets;
  for (const std::string& number : numbers) {
    for (int bit = 0; bit < bits_; ++bit) sets.push_back(std::string(prefix) + set_of(number, bit));
  }
  return fmt::format("{}", fmt::join(sets, ", "));
}

std::string MonaWriter::call(std::string_view predicate, const Names& numbers) const {
  return fmt::format("{}({})", predicate, sets_of(numbers));
}

std::string MonaWriter::for_some(const Names& numbers, std::string_view body) const {
  std::string proper;
  for (const std::string& number : arithmetic_.numeration == Numeration::binary() ? Names() : numbers)
    proper += call("proper", {number}) + " & ";
  return fmt::format("(ex2 {}: {}({}))", sets_of(numbers), proper, body);
}

std::string MonaWriter::for_all(const Names& numbers, std::string_view body) const {
  return "~" + for_some(numbers, fmt::format("~({})", body));
}

std::string MonaWriter::has_digit(const std::string& number, std::string_view place, int digit) const {
  return spells(place, bits_, digit, [&](int bit) { return set_of(number, bit); });
}

std::string MonaWriter::is_constant(const std::string& number, const Integer& value) const {
  Digits digits = arithmetic_.numeration.digits_of(value, arithmetic_.budget);
  std::ranges::reverse(digits);
  std::vector<std::string> sets;
  for (int bit = 0; bit < bits_; ++bit) {
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < digits.size(); ++place) {
      if (digits[place] >> bit & 1) places.push_back(place);
    }
    sets.push_back(places.empty() ? set_of(number, bit) + " = empty"
                                  : fmt::format("{} = {{{}}}", set_of(number, bit), fmt::join(places, ", ")));
  }
  return all_hold(sets);
}

/// The sets S0, S1, ... spell at place i the state after that place's digits. Above all digits it is 0.
std::string MonaWriter::body_of(const Automaton& set, const Names& numbers) const {
  constexpr std::size_t kMostEdges = 100'000;
  const int bits = std::max(static_cast<int>(std::bit_width(set.size() - 1)), 1);
  const auto state_set = [](int bit) { return fmt::format("S{}", bit); };
  std::vector<std::string> steps;
  std::vector<std::string> ends;
  std::size_t count = 0;
  for (Automaton::StateId state = 0; std::cmp_less(state, set.size()); ++state) {
    if (set.accepts(state)) ends.push_back(spells("0", bits, state, state_set));
    std::vector<std::string> edges;
    set.each_edge(state, [&](const Column& column, Automaton::StateId to) {
      if (++count > kMostEdges)
        throw LimitError(tr("the automaton is past the limit of 100,000 edges for a certificate"));
      std::vector<std::string> parts{spells("i", bits, to, state_set)};
      for (std::size_t i = 0; i < numbers.size(); ++i) parts.push_back(has_digit(numbers[i], "i", column[i]));
      edges.push_back(all_hold(parts));
    });
    if (!edges.empty())
      steps.push_back(
          all_hold({spells("i+1", bits, state, state_set), joined_by(edges, "\n      | ", "false")}));
  }
  return fmt::format(
      "ex2 {}: {} & all1 i:\n    {}",
      join_items(bits, ", ", Detail::full, [&](std::size_t bit) { return state_set(static_cast<int>(bit)); }),
      any_holds(ends), joined_by(steps, "\n    | ", "false"));
}

std::string MonaWriter::body_of(const Claim& claim) {
  constexpr std::size_t kLongest = 400;
  if (const auto known = spellings_.find(claim); known != spellings_.end()) return known->second;
  std::string body = spell(claim);
  if (body.size() > kLongest) {
    const std::string name = fmt::format("part{}", spellings_.size());
    define(name, names_of(claim->free), body);
    body = call(name, names_of(claim->free));
  }
  return spellings_[claim] = body;
}

std::string MonaWriter::spell(const Claim& claim) {
  using Kind = Claim::Kind;
  std::vector<std::string> parts;
  for (const Claim& part : claim->parts) parts.push_back(body_of(part));
  if (claim->kind == Kind::all) return all_hold(parts);
  if (claim->kind == Kind::any) return any_holds(parts);
  if (claim->kind == Kind::negation) return fmt::format("~({})", parts[0]);
  return claim->kind == Kind::exists ? for_some(names_of(claim->tracks), parts[0]) : spell_atom(claim);
}

std::string MonaWriter::spell_atom(const Claim& claim) {
  using Kind = Claim::Kind;
  const Names numbers = names_of(claim->tracks);
  if (claim->kind == Kind::bitwise) {
    std::vector<std::string> ones;
    for (int bits = 0; bits < 4; ++bits) {
      if (test_bit(claim->number, bits))
        ones.push_back(
            all_hold({has_digit(numbers[0], "i", bits / 2), has_digit(numbers[1], "i", bits % 2)}));
    }
    return fmt::format("(all1 i: i in {} <=> {})", numbers[2], any_holds(ones));
  }
  if (claim->kind == Kind::digit) {
    std::vector<std::string> digits;
    for (int digit = 0; digit < claim->number; ++digit)
      digits.push_back(all_hold({is_constant(numbers[1], digit), has_digit(numbers[0], "i", digit)}));
    return fmt::format("(ex1 i: {} & (i = 0 | ex1 j: j >= i & ~({})))", any_holds(digits),
                       has_digit(numbers[0], "j", 0));
  }
  // MONA can say counts of bits and roots only by their automata.
  if (!numbers.empty()) return fmt::format("({})", body_of(arithmetic_.of(claim), names_of(claim->free)));
  Linear right = std::max<Integer>(-claim->sum.constant, 0);
  for (const auto& [track, factor] : claim->sum.factors)
    right = right + Linear::of(track) * std::max<Integer>(-factor, 0);
  return with_sum(claim->sum + right, "L", [&](const std::string& left) {
    if (claim->kind == Kind::multiple) return for_some({"Q"}, call(times(claim->number), {"Q", left}));
    return with_sum(right, "R", [&](const std::string& own) {
      return claim->kind == Kind::zero ? call("same", {left, own}) : "~" + call("less", {own, left});
    });
  });
}

std::string MonaWriter::with_sum(const Linear& sum, const std::string& name,
                                 absl::FunctionRef<std::string(const std::string&)> test) {
  const auto defined = [&](const std::string& definition) {
    return for_some({name}, definition + " & " + test(name));
  };
  if (sum.is_constant()) return defined(is_constant(name, sum.constant));
  const auto& [track, factor] = *sum.factors.begin();
  const Linear first = Linear::of(track) * factor;
  if (sum == first)
    return factor == 1 ? test(name_of_(track)) : defined(call(times(factor), {name_of_(track), name}));
  return defined(with_sum(first, name + "a", [&](const std::string& a) {
    return with_sum(sum - first, name + "b",
                    [&](const std::string& b) { return call("plus", {a, b, name}); });
  }));
}

/// Defines the predicate Y = factor X, by doubling and adding, and returns its name.
std::string MonaWriter::times(const Integer& factor) {
  if (factor == 1) return "same";
  const std::string name = fmt::format("times{}", factor);
  if (factors_.insert(factor).second) {
    const std::string part = call(times(is_odd(factor) ? factor - 1 : factor / 2), {"X", "Z"});
    define(name, {"X", "Y"},
           for_some({"Z"}, part + " & " + call("plus", {"Z", is_odd(factor) ? "X" : "Z", "Y"})));
  }
  return name;
}

}  // namespace nimber::automata
