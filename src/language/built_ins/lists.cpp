// The functions that say something of a list.
#include <numeric>

#include "language/built_ins/table.hpp"

namespace nimber {
namespace {

Datum item_from_end(const Call& call) {
  const ListView items(call.a.list, call.type);
  return items.item(checked::place_in(items.size(), call.b.number));
}

Datum unpacked(const Call& call) {
  const std::size_t size = ListView(call.a.list, call.type).size();
  if (std::cmp_not_equal(size, call.b.number)) checked::refuse_count(size, call.b.number);
  return call.a;
}

/// The numbers of a flat list, with a charge for one pass over them.
WordRow numbers_of(const Call& call) { return Items(call), call.a.list; }

Datum extreme(const Call& call, Word sign) {
  const Items items(call);
  if (items.size() == 0) throw Fault{tr("{} of an empty list", quote(sign < 0 ? "min" : "max"))};
  if (items.is_flat()) return {sign < 0 ? std::ranges::min(call.a.list) : std::ranges::max(call.a.list)};
  std::size_t best = 0;
  for (std::size_t i = 1; i < items.size(); ++i) best = items.order(i, best) == sign ? i : best;
  return items.item(best);
}

Datum count_items(const Call& call) {
  const Items items(call);
  if (items.is_flat()) return {std::ranges::count(call.a.list, call.b.number)};
  Word count = 0;
  for (std::size_t i = 0; i < items.size(); ++i) count += items.is_wanted(i) ? 1 : 0;
  return {count};
}

Datum count_leading(const Call& call) {
  const Items items(call);
  std::size_t count = 0;
  while (count < items.size() && items.is_wanted(count)) ++count;
  return {static_cast<Word>(count)};
}

bool is_true(Word number) { return number != 0; }

}  // namespace

// clang-format off
std::vector<BuiltIn> built_ins_of_lists() {
  return {
{.name = "[", .signature = "Ln>e", .op = Op::item, .bounds = like_first,
 .cpp = {"@0[$1]"}, .python = {"@0[$1]"}, .may_fail = true},

{.name = "(from the end)", .signature = "Ln>e", .op = Op::item_from_end, .run = item_from_end, .bounds = like_first,
 .cpp = {"from_end($0, $1)", R"(
template <typename T>
typename T::value_type from_end(const T& items, Number place) { return items[place < 0 ? len(items) + place : place]; })"},
 .python = {"@0[$1]"}, .may_fail = true},

{.name = "(unpack)", .signature = "Ln>L", .op = Op::unpack, .run = unpacked, .bounds = like_first,
 .cpp = {"@0"}, .python = {"@0"}, .may_fail = true},

{.name = "(compare)", .signature = "LL>n", .op = Op::compare,
 .run = [](const Call& call) { return Datum{compare_values(numbers_of(call), call.b.list, call.type)}; },
 .bounds = [](const auto& /*of*/) { return Bounds{-1, 1}; }},

{.name = "len", .signature = "L>n", .op = Op::length, .bounds = up_to_length,
 .cpp = {"len($0)", R"(
template <typename T>
Number len(const T& items) { return static_cast<Number>(items.size()); })"},
 .python = {"len($0)"}},

{.name = "sum", .signature = "l>n", .op = Op::sum,
 .run = [](const Call& call) { return Datum{std::accumulate(numbers_of(call).begin(), call.a.list.end(), Word{0}, checked::add)}; },
 .bounds = [](const auto& of) { return of.a.times({0, of.a.length}); },
 .cpp = {"sum_of($0)", R"(
Number sum_of(const List& items) { return std::accumulate(items.begin(), items.end(), Number{0}); })"},
 .python = {"sum($0)"}},

{.name = "xor", .signature = "l>n", .op = Op::xor_of_items,
 .run = [](const Call& call) { return Datum{std::accumulate(numbers_of(call).begin(), call.a.list.end(), Word{0}, std::bit_xor{})}; },
 .bounds = with_same_bits,
 .cpp = {"xor_of($0)", R"(
Number xor_of(const List& items) {
  Number total = 0;
  for (Number item : items) total ^= item;
  return total;
})"},
 .python = {"xor_of($0)", R"(
def xor_of(items):
    return functools.reduce(operator.xor, items, 0))"}},

{.name = "any", .signature = "l>b", .op = Op::any,
 .run = [](const Call& call) { return Datum{std::ranges::any_of(numbers_of(call), is_true) ? 1 : 0}; },
 .cpp = {"count_of($0, 0) < len($0)"}, .python = {"any($0)"}},

{.name = "all", .signature = "l>b", .op = Op::all,
 .run = [](const Call& call) { return Datum{std::ranges::all_of(numbers_of(call), is_true) ? 1 : 0}; },
 .cpp = {"count_of($0, 0) == 0"}, .python = {"all($0)"}},

{.name = "min", .signature = "L>e", .op = Op::least_item,
 .run = [](const Call& call) { return extreme(call, -1); }, .bounds = like_first,
 .cpp = {"smallest($0)", R"(
template <typename T>
typename T::value_type smallest(const T& items) { return *std::min_element(items.begin(), items.end()); })"},
 .python = {"min($0)"}, .may_fail = true},

{.name = "max", .signature = "L>e", .op = Op::greatest_item,
 .run = [](const Call& call) { return extreme(call, 1); }, .bounds = like_first,
 .cpp = {"largest($0)", R"(
template <typename T>
typename T::value_type largest(const T& items) { return *std::max_element(items.begin(), items.end()); })"},
 .python = {"max($0)"}, .may_fail = true},

{.name = "count", .signature = "Le>n", .op = Op::count, .run = count_items, .bounds = up_to_length,
 .cpp = {"count_of($0, $1)", R"(
template <typename T>
Number count_of(const T& items, const typename T::value_type& item) {
  return std::count(items.begin(), items.end(), item);
})"},
 .python = {"@0.count($1)"}},

{.name = "leading", .signature = "Le>n", .op = Op::leading, .run = count_leading, .bounds = up_to_length,
 .cpp = {"leading($0, $1)", R"(
// How many items at the start are this one.
template <typename T>
Number leading(const T& items, const typename T::value_type& item) {
  Number count = 0;
  while (count < len(items) && items[count] == item) ++count;
  return count;
})"},
 .python = {"leading($0, $1)", R"(
def leading(items, item):
    return next((i for i, own in enumerate(items) if own != item), len(items)))"}},
  };
}
// clang-format on

}  // namespace nimber
