// What each operator and function computes. All arithmetic is checked.
#include <bit>
#include <functional>
#include <numeric>

#include "core/primes.hpp"
#include "core/text.hpp"
#include "language/node.hpp"

namespace nimber {
namespace {

using Word = std::int64_t;

[[noreturn, gnu::cold]] void fail(const Node& node, std::string_view message) {
  throw Fault{&node, std::string(message)};
}
[[noreturn, gnu::cold]] void overflow(const Node& node) {
  fail(node, "overflow: the result does not fit in 64 bits");
}

[[noreturn, gnu::cold]] void refuse_negative(const Node& node, Word value) {
  fail(node, fmt::format("{} needs a number of 0 or more, but got {}", quote(node.op), value));
}

Word non_negative(const Node& node, Word value) {
  if (value < 0) refuse_negative(node, value);
  return value;
}

Word add(const Node& node, Word a, Word b) {
  if (__builtin_add_overflow(a, b, &a)) overflow(node);
  return a;
}

Word subtract(const Node& node, Word a, Word b) {
  if (__builtin_sub_overflow(a, b, &a)) overflow(node);
  return a;
}

Word multiply(const Node& node, Word a, Word b) {
  if (__builtin_mul_overflow(a, b, &a)) overflow(node);
  return a;
}

Word divide(const Node& node, Word a, Word b) {
  if (b == 0) fail(node, "division by zero");
  if (b == -1) return subtract(node, 0, a);
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

Word modulo(const Node& node, Word a, Word b) {
  if (b == 0) fail(node, "division by zero");
  const Word remainder = b == -1 ? 0 : a % b;
  return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

Word raise(const Node& node, Word base, Word exponent) {
  Word result = 1;
  for (non_negative(node, exponent); exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result = multiply(node, result, base);
    if (exponent > 1) base = multiply(node, base, base);
  }
  return result;
}

Word shift_right(const Node& node, Word a, Word bits) {
  return a >> std::min<Word>(non_negative(node, bits), 63);
}

Word shift_left(const Node& node, Word a, Word bits) {
  if (non_negative(node, bits) == 0 || a == 0) return a;
  if (bits > 63 || (a << bits) >> bits != a) overflow(node);
  return a << bits;
}

Word absolute(const Node& node, Word a) { return a < 0 ? subtract(node, 0, a) : a; }
Word common_divisor(const Node& node, Word a, Word b) {
  return std::gcd(absolute(node, a), absolute(node, b));
}
Word smaller(const Node& /*node*/, Word a, Word b) { return std::min(a, b); }
Word larger(const Node& /*node*/, Word a, Word b) { return std::max(a, b); }

template <typename Function>
Word unchecked(const Node& /*node*/, Word a, Word b) {
  return Function{}(a, b);
}

using Binary = Word (*)(const Node&, Word, Word);

[[gnu::noinline]] Word apply_to_computed(Node& node, Binary function) {
  const Word left = node.left->number();
  return function(node, left, node.right->number());
}

/// Most operands are variables or constants, and then this calls nothing.
template <Binary Function>
Word binary(Node& node) {
  if (node.left->compute != nullptr || node.right->compute != nullptr)
    return apply_to_computed(node, Function);
  return Function(node, node.left->stored, node.right->stored);
}

template <Binary Function>
Operation on_two_numbers(std::string_view name) {
  return {name, "nn", binary<Function>, nullptr, [](Node& node, const Word* lefts, std::span<Word> rights) {
            for (Word& right : rights) right = Function(node, *lefts++, right);
          }};
}

template <Binary Function>
Word of_operands(Node& node) {
  Word result = node.left->number();
  for (Node* operand : std::span(node.operands).subspan(1))
    result = Function(node, result, operand->number());
  return result;
}

WordSpan counted_list(Node& node) {
  const WordSpan items = node.list();
  node.runtime.budget.spend(items.size());
  return items;
}

template <Binary Function>
Word of_items(Node& node) {
  const WordSpan items = counted_list(*node.left);
  if (items.empty() && node.op != "sum") fail(node, fmt::format("{} of an empty list", quote(node.op)));
  Word result = items.empty() ? 0 : items[0];
  for (std::size_t i = 1; i < items.size(); ++i) result = Function(node, result, items[i]);
  return result;
}

[[noreturn, gnu::cold]] void refuse_index(const Node& node, Word index, std::size_t size) {
  fail(node, fmt::format("index {} is outside a list of {}", index, counted(size, "item")));
}

Word item_of(const Node& node, WordSpan items, Word index) {
  if (static_cast<std::size_t>(index) >= items.size()) refuse_index(node, index, items.size());
  return items[static_cast<std::size_t>(index)];
}

Word item_at(Node& node) {
  const WordSpan items = node.left->list();
  return item_of(node, items, node.right->number());
}

void items_at(Node& node, const Word* /*lefts*/, std::span<Word> indices) {
  const WordSpan items = node.left->list();
  for (Word& index : indices) index = item_of(node, items, index);
}

Word is_member(Node& node) {
  const Word value = node.left->number();
  if (node.right->is_range)
    return Word{node.right->left->number() <= value && value <= node.right->right->number()};
  const WordSpan items = counted_list(*node.right);
  return Word{std::ranges::find(items, value) != items.end()};
}

/// Each link's test reads two variables, so that an operand in the middle is computed only once.
Word chain(Node& node) {
  Word value = node.left->number();
  for (std::size_t i = 0; i < node.tests.size(); ++i) {
    Node& test = *node.tests[i];
    test.left->stored = value;
    if (!test.right->is_list && !test.right->is_range)
      value = test.right->stored = node.operands[i + 1]->number();
    if (test.number() == 0) return 0;
  }
  return 1;
}

/// A constant is computed once, and anything else once for each position.
bool is_stale(const Node& node) {
  return node.uses_position ? node.cached_for != node.runtime.position_number : node.cached_for == 0;
}

Word cached_number(Node& node) {
  if (is_stale(node)) node.stored = node.left->number();
  node.cached_for = node.runtime.position_number;
  return node.stored;
}

WordSpan cached_list(Node& node) {
  if (is_stale(node)) {
    const WordSpan items = counted_list(*node.left);
    node.items.assign(items.begin(), items.end());
  }
  node.cached_for = node.runtime.position_number;
  return node.items;
}

WordSpan listed(Node& node) {
  node.items.clear();
  auto add_items = [&] {
    for (Node* operand : node.operands) node.items.push_back(operand->number());
  };
  run_clauses(node.clauses, add_items);
  return node.items;
}

/// By a sieve that grows with the numbers asked for, and past its end by trial division.
Word least_factor(Runtime& runtime, Word number, Word at_least) {
  constexpr Word kLargestSieved = 1 << 24;
  auto& factors = runtime.least_factors;
  if (number >= std::ssize(factors) && number < kLargestSieved) {
    factors.assign(std::bit_ceil(static_cast<std::size_t>(number) + 1), 0);
    for (std::size_t prime = 2; prime * prime < factors.size(); ++prime) {
      for (std::size_t i = prime * prime; factors[prime] == 0 && i < factors.size(); i += prime) {
        if (factors[i] == 0) factors[i] = static_cast<std::uint16_t>(prime);
      }
    }
  }
  if (number < std::ssize(factors)) {
    const Word factor = factors[static_cast<std::size_t>(number)];
    return factor == 0 ? number : factor;
  }
  if (is_prime(number)) return number;
  for (; number % at_least != 0; ++at_least) runtime.budget.spend();
  return at_least;
}

WordSpan divisors(Node& node) {
  Word rest = non_negative(node, node.left->number());
  auto& found = node.items;
  found.assign(rest == 0 ? 0 : 1, 1);
  for (Word prime = 2; rest > 1;) {
    prime = least_factor(node.runtime, rest, prime);
    const std::size_t coprime = found.size();
    for (; rest % prime == 0; rest /= prime) {
      for (std::size_t i = 0; i < coprime; ++i) found.push_back(found[found.size() - coprime] * prime);
    }
  }
  node.runtime.budget.spend(found.size());
  std::ranges::sort(found);
  return found;
}

WordSpan digits(Node& node) {
  Word rest = non_negative(node, node.left->number());
  const Word base = node.right == nullptr ? 10 : node.right->number();
  if (base < 2) fail(node, fmt::format("the base of \"digits\" must be 2 or more, but is {}", base));
  node.items.clear();
  for (; rest > 0 || node.items.empty(); rest /= base) node.items.push_back(rest % base);
  std::ranges::reverse(node.items);
  return node.items;
}

Node& chosen(Node& node) { return *node.operands[node.left->number() != 0 ? 1 : 2]; }

}  // namespace

void note_variable(Fault& fault, const Node& variable) {
  fault.variables.insert(0, fmt::format(", {} = {}", variable.op, variable.stored));
}

std::span<const Operation> operations() {
  static const std::vector<Operation> kOperations{
      on_two_numbers<add>("+"),
      on_two_numbers<subtract>("-"),
      on_two_numbers<multiply>("*"),
      on_two_numbers<divide>("/"),
      on_two_numbers<modulo>("%"),
      on_two_numbers<raise>("**"),
      on_two_numbers<shift_left>("<<"),
      on_two_numbers<shift_right>(">>"),
      on_two_numbers<unchecked<std::bit_and<>>>("&"),
      on_two_numbers<unchecked<std::bit_or<>>>("|"),
      on_two_numbers<unchecked<std::bit_xor<>>>("xor"),
      on_two_numbers<unchecked<std::equal_to<>>>("=="),
      on_two_numbers<unchecked<std::not_equal_to<>>>("!="),
      on_two_numbers<unchecked<std::less<>>>("<"),
      on_two_numbers<unchecked<std::less_equal<>>>("<="),
      on_two_numbers<unchecked<std::greater<>>>(">"),
      on_two_numbers<unchecked<std::greater_equal<>>>(">="),
      {"in", "nl", is_member},
      {"in", "nr", is_member},
      {"not in", "nl", [](Node& node) { return 1 - is_member(node); }},
      {"not in", "nr", [](Node& node) { return 1 - is_member(node); }},
      {"and", "nn", [](Node& node) { return Word{node.left->number() != 0 && node.right->number() != 0}; }},
      {"or", "nn", [](Node& node) { return Word{node.left->number() != 0 || node.right->number() != 0}; }},
      {"not", "n", [](Node& node) { return Word{node.left->number() == 0}; }},
      {"if", "nnn", [](Node& node) { return chosen(node).number(); }},
      {"if", "nll", nullptr, [](Node& node) { return chosen(node).list(); }},
      {"[", "ln", item_at, nullptr, items_at},
      {"..", "nn"},
      {"[]", "", nullptr, listed},
      {"<chain>", "", chain},
      {"<let>", "n", cached_number},
      {"<let>", "l", nullptr, cached_list},
      {"len", "l", [](Node& node) { return Word{std::ssize(node.left->list())}; }},
      {"sum", "l", of_items<add>},
      {"min", "l", of_items<smaller>},
      {"min", "nn+", of_operands<smaller>},
      {"max", "l", of_items<larger>},
      {"max", "nn+", of_operands<larger>},
      {"gcd", "nn+", of_operands<common_divisor>},
      {"abs", "n", [](Node& node) { return absolute(node, node.left->number()); }},
      {"isqrt", "n", [](Node& node) { return word(isqrt(non_negative(node, node.left->number()))); }},
      {"popcount", "n",
       [](Node& node) {
         return Word{std::popcount(static_cast<std::uint64_t>(non_negative(node, node.left->number())))};
       }},
      {"is_prime", "n", [](Node& node) { return Word{is_prime(node.left->number())}; }},
      {"divisors", "n", nullptr, divisors},
      {"digits", "n", nullptr, digits},
      {"digits", "nn", nullptr, digits},
  };
  return kOperations;
}

}  // namespace nimber
