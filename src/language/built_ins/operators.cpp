// The operators. Every back end has its own way to run or write them, so here they have only types and
// bounds.
#include "language/built_ins/table.hpp"

namespace nimber {
namespace {

bool are_natural(const OperandBounds& of) { return of.a.low >= 0 && of.b.low >= 0; }

Bounds of_quotient(const OperandBounds& of) {
  return are_natural(of) ? Bounds{0, of.a.high / std::max<Integer>(of.b.low, 1)}
                         : Bounds{-of.a.size(), of.a.size()};
}

Bounds of_remainder(const OperandBounds& of) {
  return are_natural(of) ? Bounds{0, std::min(of.a.high, of.b.high)}
                         : Bounds{std::min<Integer>(of.b.low, 0), std::max<Integer>(of.b.high, 0)};
}

Bounds of_power(const OperandBounds& of) {
  const Integer most = std::max<Integer>(large_power(of.a.size(), of.b.high), 1);
  return {of.a.low < 0 ? -most : std::min<Integer>(of.a.low, 1), most};
}

Bounds of_and(const OperandBounds& of) {
  const Bounds& a = of.a;
  const Bounds& b = of.b;
  if (a.low < 0 && b.low < 0) return with_same_bits(of);
  return {0, std::min(a.low >= 0 ? a.high : b.high, b.low >= 0 ? b.high : a.high)};
}

Bounds of_range(const OperandBounds& of) {
  return {of.a.low, std::max(of.a.low, of.b.high), of.b.high - of.a.low + 1};
}

}  // namespace

// clang-format off
std::vector<BuiltIn> built_in_operators() {
  return {
{"+", "nn>n", Op::add, nullptr, [](const auto& of) { return Bounds{of.a.low + of.b.low, of.a.high + of.b.high}; }},
{"-", "nn>n", Op::subtract, nullptr, [](const auto& of) { return Bounds{of.a.low - of.b.high, of.a.high - of.b.low}; }},
{"*", "nn>n", Op::multiply, nullptr, [](const auto& of) { return of.a.times(of.b); }},
{"/", "nn>n", Op::divide, nullptr, of_quotient},
{"%", "nn>n", Op::modulo, nullptr, of_remainder},
{"**", "nn>n", Op::power, nullptr, of_power, {}, {}, true},
{"<<", "nn>n", Op::shift_left, nullptr, [](const auto& of) { return of.a.times({1, large_power(2, of.b.high)}); }, {}, {}, true},
{">>", "nn>n", Op::shift_right, nullptr, [](const auto& of) { return of.a.times({0, 1}); }},
{"&", "nn>n", Op::bit_and, nullptr, of_and},
{"|", "nn>n", Op::bit_or, nullptr, with_same_bits},
{"xor", "nn>n", Op::bit_xor, nullptr, with_same_bits},
{"==", "TT>b", Op::equal},   {"!=", "TT>b", Op::unequal},
{"<", "TT>b", Op::less},     {"<=", "TT>b", Op::at_most},
{">", "TT>b", Op::greater},  {">=", "TT>b", Op::at_least},
{"in", "eL>b", Op::in},          {"in", "nr>b", Op::in},          {"in", "ss>b", Op::in},
{"not in", "eL>b", Op::not_in},  {"not in", "nr>b", Op::not_in},  {"not in", "ss>b", Op::not_in},
{"and", "nn>b", Op::both},   {"or", "nn>b", Op::either},   {"not", "n>b", Op::negation},
{"if", "nTT>T", Op::choice, nullptr, [](const auto& of) { return of.b.with(of.last); }},
{"..", "nn>r", Op::range, nullptr, of_range},
{"(index)", "n>n", Op::index, nullptr,
 [](const auto& of) { return Bounds{std::max<Integer>(of.a.low, 0), std::max<Integer>(of.a.high, 0)}; }, {"@0"}, {"@0"}},
  };
}
// clang-format on

}  // namespace nimber
