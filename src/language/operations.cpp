#include "language/operations.hpp"

#include <algorithm>
#include <vector>

namespace nimber {

std::span<const Operation> operations() {
  // clang-format off
  static const std::vector<Operation> kOperations{
      {"+", "nn", Op::add},              {"-", "nn", Op::subtract},         {"*", "nn", Op::multiply},
      {"/", "nn", Op::divide},           {"%", "nn", Op::modulo},           {"**", "nn", Op::power},
      {"<<", "nn", Op::shift_left},      {">>", "nn", Op::shift_right},
      {"&", "nn", Op::bit_and},          {"|", "nn", Op::bit_or},           {"xor", "nn", Op::bit_xor},
      {"==", "nn", Op::equal},           {"!=", "nn", Op::unequal},
      {"<", "nn", Op::less},             {"<=", "nn", Op::at_most},
      {">", "nn", Op::greater},          {">=", "nn", Op::at_least},
      {"in", "nl", Op::in},              {"in", "nr", Op::in},
      {"not in", "nl", Op::not_in},      {"not in", "nr", Op::not_in},
      {"and", "nn", Op::both},           {"or", "nn", Op::either},          {"not", "n", Op::negation},
      {"if", "nnn", Op::choice},         {"if", "nll", Op::choice, Type::list},
      {"[", "ln", Op::item},             {"..", "nn", Op::range, Type::range},
      {"len", "l", Op::length},          {"sum", "l", Op::sum},
      {"min", "l", Op::least_item},      {"min", "nn+", Op::min},
      {"max", "l", Op::greatest_item},   {"max", "nn+", Op::max},
      {"gcd", "nn+", Op::gcd},           {"abs", "n", Op::abs},             {"isqrt", "n", Op::isqrt},
      {"popcount", "n", Op::popcount},   {"is_prime", "n", Op::is_prime},
      {"divisors", "n", Op::divisors, Type::list},
      {"digits", "n", Op::digits, Type::list},
      {"digits", "nn", Op::digits, Type::list},
  };
  // clang-format on
  return kOperations;
}

std::string_view name_of(Op op) { return std::ranges::find(operations(), op, &Operation::op)->name; }

}  // namespace nimber
