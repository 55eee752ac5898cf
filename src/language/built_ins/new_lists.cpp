// The functions that make a list from another. ListBuilder has the commonest ones again for flat lists.
#include <numeric>

#include "language/built_ins/table.hpp"

namespace nimber {
namespace {

Datum list_indices(const Call& call) {
  const Items items(call);
  for (std::size_t i = 0; i < items.size(); ++i) call.result.words.push(static_cast<Word>(i));
  return call.finish();
}

Datum sliced(const Call& call) {
  const Items items(call);
  items.add_stretch(checked::clamped(call.b.number, std::ssize(items)),
                    checked::clamped(call.c.number, std::ssize(items)));
  return call.finish();
}

Datum stepped(const Call& call) {
  const Items items(call);
  for (std::size_t i = 0; i < items.size(); i += static_cast<std::size_t>(call.b.number)) items.add(items[i]);
  return call.finish();
}

Datum concatenated(const Call& call) {
  const Items items(call);
  items.add_stretch(0, items.size());
  const ListView more(call.b.list, call.type);
  for (std::size_t i = 0; i < more.size(); ++i) items.add(more[i]);
  return call.finish();
}

Datum repeated(const Call& call) {
  const Items items(call);
  const Word times = items.size() == 0 ? 0 : call.b.number;
  if (times > 0) call.budget.require_room(times, call.a.list.size() * sizeof(Word));
  for (Word i = 0; i < times; ++i, call.budget.spend(items.size())) items.add_stretch(0, items.size());
  return call.finish();
}

Datum backwards(const Call& call) {
  const Items items(call);
  for (std::size_t i = items.size(); i-- > 0;) items.add(items[i]);
  return call.finish();
}

/// A move mostly leaves a short list nearly sorted, which suits insertion.
void sort_numbers(std::span<Word> numbers, Budget& budget) {
  constexpr std::size_t kShort = 64;
  if (numbers.size() > kShort)
    return void(std::ranges::sort(numbers, [&](Word a, Word b) { return budget.spend(), a < b; }));
  for (std::size_t i = 1; i < numbers.size(); ++i) {
    const Word number = numbers[i];
    std::size_t to = i;
    for (; to > 0 && numbers[to - 1] > number; --to) numbers[to] = numbers[to - 1];
    numbers[to] = number;
  }
}

Datum in_order(const Call& call, bool drops_equal) {
  const Items items(call);
  Stack<Word>& out = call.result.words;
  if (items.is_flat()) {
    call.result.add(call.a.list);
    sort_numbers(out, call.budget);
    if (drops_equal) out.pop(std::ranges::unique(out).size());
    return call.finish();
  }
  std::pmr::vector<std::size_t> places(items.size(), &call.budget);
  std::iota(places.begin(), places.end(), 0);
  std::ranges::sort(places,
                    [&](std::size_t i, std::size_t j) { return call.budget.spend(), items.order(i, j) < 0; });
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (!drops_equal || i == 0 || items.order(places[i - 1], places[i]) != 0) items.add(items[places[i]]);
  }
  return call.finish();
}

/// The list with the third operand in place of an item, or with nothing there.
Datum with_item(const Call& call, bool is_replaced) {
  const Items items(call);
  const std::size_t at = checked::place_in(items.size(), call.b.number);
  items.add_stretch(0, at);
  if (is_replaced) items.add(call.c.list);
  items.add_stretch(at + 1, items.size());
  return call.finish();
}

Datum list_differences(const Call& call) {
  const Items items(call);
  for (std::size_t i = 0; i < items.size(); ++i)
    call.result.words.push(checked::subtract(call.a.list[i], i == 0 ? 0 : call.a.list[i - 1]));
  return call.finish();
}

Datum list_runs(const Call& call, bool of_all) {
  const Items items(call);
  for (std::size_t first = 0, end = 0; first < items.size(); first = end) {
    while (end < items.size() && items.order(first, end) == 0) ++end;
    if (of_all || items.is_wanted(first)) call.result.words.push(static_cast<Word>(end - first));
  }
  return call.finish();
}

/// In the order of their places, as Python's itertools.combinations gives them.
Datum list_subsets(const Call& call) {
  const Items items(call);
  if (call.b.number < 0 || call.b.number > std::ssize(items)) return call.finish();
  std::vector<std::size_t> places(static_cast<std::size_t>(call.b.number));
  std::iota(places.begin(), places.end(), 0);
  ListBuilder subset(call.budget);
  while (true) {
    subset.clear();
    for (const std::size_t place : places)
      items.is_flat() ? subset.add(items[place]) : subset.add_item(items[place]);
    call.result.add_item(subset.finish());
    call.budget.spend(subset.words.size() + 1);
    std::size_t movable = places.size();
    while (movable > 0 && places[movable - 1] + places.size() - movable + 1 == items.size()) --movable;
    if (movable == 0) return call.finish();
    std::iota(places.begin() + static_cast<std::ptrdiff_t>(movable) - 1, places.end(),
              places[movable - 1] + 1);
  }
}

Bounds of_differences(const OperandBounds& of) {
  const Bounds& a = of.a;
  return {std::min(a.low, a.low - a.high), std::max(a.high, a.high - a.low), a.length};
}

Bounds of_both(const OperandBounds& of) {
  const Bounds both = of.a.with(of.last);
  return {both.low, both.high, of.a.length + of.last.length};
}

}  // namespace

// clang-format off
std::vector<BuiltIn> built_ins_making_lists() {
  return {
{.name = "indices", .signature = "L>l", .op = Op::indices, .run = list_indices, .bounds = up_to_length,
 .cpp = {"indices($0)", R"(
template <typename T>
List indices(const T& items) {
  List all(items.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
})"},
 .python = {"tuple(range(len($0)))"}},

{.name = "[:]", .signature = "Lnn>L", .op = Op::slice, .run = sliced, .bounds = like_first,
 .cpp = {"slice($0, $1, $2)", R"(
// A negative end counts from the back.
template <typename T>
T slice(const T& items, Number from, Number to = LLONG_MAX) {
  from = std::clamp<Number>(from < 0 ? from + len(items) : from, 0, len(items));
  to = std::clamp<Number>(to < 0 ? to + len(items) : to, from, len(items));
  return T(items.begin() + from, items.begin() + to);
})"},
 .python = {"@0[$1:$2]"}},

{.name = "[::]", .signature = "Ln>L", .op = Op::every, .run = stepped, .bounds = like_first,
 .cpp = {"every($1, $0)", R"(
template <typename T>
T every(Number step, const T& items) {
  T some;
  for (Number i = 0; i < len(items); i += step) some.push_back(items[i]);
  return some;
})"},
 .python = {"@0[::$1]"}},

{.name = "+", .signature = "LL>L", .op = Op::join, .run = concatenated, .bounds = of_both,
 .cpp = {"joined($0, $1)", R"(
template <typename T>
T joined(T items, const T& more) {
  items.insert(items.end(), more.begin(), more.end());
  return items;
})"},
 .python = {"@0 + @1"}},

{.name = "*", .signature = "Ln>L", .op = Op::repeat, .run = repeated,
 .bounds = [](const auto& of) { return Bounds{of.a.low, of.a.high, of.a.length * std::max<Integer>(of.b.high, 1)}; },
 .cpp = {"repeated($0, $1)", R"(
template <typename T>
T repeated(const T& items, Number times) {
  T all;
  for (; times > 0; --times) all.insert(all.end(), items.begin(), items.end());
  return all;
})"},
 .python = {"@0 * @1"}, .may_fail = true},

// The compiler swaps the operands.
{.name = "*", .signature = "nL>L", .op = Op::repeat},

{.name = "reversed", .signature = "L>L", .op = Op::reversed, .run = backwards, .bounds = like_first,
 .cpp = {"reversed($0)", R"(
template <typename T>
T reversed(const T& items) { return T(items.rbegin(), items.rend()); })"},
 .python = {"@0[::-1]"}},

{.name = "sorted", .signature = "L>L", .op = Op::sorted,
 .run = [](const Call& call) { return in_order(call, false); }, .bounds = like_first,
 .cpp = {"sorted($0)", R"(
template <typename T>
T sorted(T items) {
  std::sort(items.begin(), items.end());
  return items;
})"},
 .python = {"~(sorted($0))"}},

{.name = "set", .signature = "L>L", .op = Op::distinct,
 .run = [](const Call& call) { return in_order(call, true); }, .bounds = like_first,
 .cpp = {"distinct($0)", R"(
template <typename T>
T distinct(T items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
  return items;
})"},
 .python = {"~(sorted(set($0)))"}},

{.name = "replace", .signature = "Lne>L", .op = Op::replace,
 .run = [](const Call& call) { return with_item(call, true); },
 .bounds = [](const auto& of) { return of.a.with(of.last); },
 .cpp = {"replaced($0, $1, $2)", R"(
template <typename T>
T replaced(T items, Number place, const typename T::value_type& item) {
  items[place < 0 ? len(items) + place : place] = item;
  return items;
})"},
 .python = {"replaced($0, $1, $2)", R"(
def replaced(items, place, item):
    changed = list(items)
    changed[place] = item
    return "".join(changed) if isinstance(items, str) else tuple(changed))"}, .may_fail = true},

{.name = "replace", .signature = "sns>s",
 .run = [](const Call& call) { return with_item(call, true); }, .bounds = of_both,
 .cpp = {"replaced_text($0, $1, $2)", R"(
std::string replaced_text(std::string text, Number place, const std::string& part) {
  return text.replace(place < 0 ? len(text) + place : place, 1, part);
})"},
 .python = {"replaced($0, $1, $2)"}, .may_fail = true},

{.name = "remove", .signature = "Ln>L", .op = Op::remove,
 .run = [](const Call& call) { return with_item(call, false); }, .bounds = like_first,
 .cpp = {"removed($0, $1)", R"(
template <typename T>
T removed(T items, Number place) {
  items.erase(items.begin() + (place < 0 ? len(items) + place : place));
  return items;
})"},
 .python = {"removed($0, $1)", R"(
def removed(items, place):
    return items[:place] + items[place:][1:])"}, .may_fail = true},

{.name = "differences", .signature = "l>l", .op = Op::differences, .run = list_differences, .bounds = of_differences,
 .cpp = {"differences($0)", R"(
// The first item, and then each less the one before.
List differences(List items) {
  std::adjacent_difference(items.begin(), items.end(), items.begin());
  return items;
})"},
 .python = {"differences($0)", R"(
def differences(items):
    return tuple(b - a for a, b in zip((0,) + items, items)))"}},

{.name = "runs", .signature = "L>l", .run = [](const Call& call) { return list_runs(call, true); }, .bounds = up_to_length,
 .cpp = {"runs($0)", R"(
// The length of each run of equal items.
template <typename T>
List runs(const T& items) {
  List lengths;
  for (Number i = 0; i < len(items); ++i) {
    if (i == 0 || items[i] != items[i - 1]) lengths.push_back(0);
    ++lengths.back();
  }
  return lengths;
})"},
 .python = {"runs($0)", R"(
def runs(items):
    return tuple(len(list(run)) for _, run in itertools.groupby(items)))"}},

{.name = "runs", .signature = "Le>l", .run = [](const Call& call) { return list_runs(call, false); }, .bounds = up_to_length,
 .cpp = {"runs_of($0, $1)", R"(
// The length of each run of this item.
template <typename T>
List runs_of(const T& items, const typename T::value_type& item) {
  List lengths;
  for (Number i = 0; i < len(items); ++i) {
    if (items[i] != item) continue;
    if (i == 0 || items[i - 1] != item) lengths.push_back(0);
    ++lengths.back();
  }
  return lengths;
})"},
 .python = {"runs_of($0, $1)", R"(
def runs_of(items, item):
    return tuple(len(list(run)) for own, run in itertools.groupby(items) if own == item))"}},

{.name = "subsets", .signature = "Ln>P", .op = Op::subsets, .run = list_subsets,
 .bounds = [](const auto& of) { return Bounds{of.a.low, of.a.high, std::max(of.a.length, large_power(2, of.a.length))}; },
 .cpp = {"subsets($0, $1)", R"(
template <typename T>
std::vector<T> subsets(const T& items, Number size) {
  std::vector<T> all;
  if (size < 0 || size > len(items)) return all;
  std::vector<bool> is_chosen(items.size());
  std::fill(is_chosen.begin(), is_chosen.begin() + size, true);
  do {
    T& subset = all.emplace_back();
    for (Number i = 0; i < len(items); ++i) {
      if (is_chosen[i]) subset.push_back(items[i]);
    }
  } while (std::prev_permutation(is_chosen.begin(), is_chosen.end()));
  return all;
})"},
 .python = {"subsets($0, $1, ~)", R"(
def subsets(items, size, collect):
    return tuple(map(collect, itertools.combinations(items, size))) if size >= 0 else ())"}, .may_fail = true},
  };
}
// clang-format on

}  // namespace nimber
