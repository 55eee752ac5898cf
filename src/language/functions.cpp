#include "language/functions.hpp"

#include <bit>
#include <stdexcept>

#include "core/primes.hpp"
#include "model/field_reader.hpp"

namespace nimber {
namespace {

std::string list_of_size(const Integer& size) {
  return counted(size, "a list of {} item", "a list of {} items");
}

}  // namespace

void checked::overflow() { throw Fault{tr("overflow: the result does not fit in 64 bits")}; }

void checked::refuse_zero() { throw Fault{tr("division by zero")}; }

void checked::refuse_negative(const char* operation, Word value) {
  throw Fault{tr("{} needs a number of 0 or more, but got {}", quote(operation), value)};
}

void checked::refuse_index(Word index, std::size_t size) {
  throw Fault{tr("index {} is outside {}", index, list_of_size(size))};
}

void checked::refuse_computed_index(Word index) {
  throw Fault{tr("index {} is negative; only one that is written so counts from the end", index)};
}

void checked::refuse_count(std::size_t size, Word wanted) {
  throw Fault{tr("expected {}, found one of {}", list_of_size(wanted), size)};
}

void checked::refuse_base(Word base) {
  throw Fault{tr("the base of \"digits\" must be 2 or more, but is {}", base)};
}

namespace {

/// Conway's product on `bits` bits. With F = 2^(bits/2), it is plain below F, and F * F = F + F/2.
std::uint64_t nim_product(std::uint64_t a, std::uint64_t b, int bits) {
  if (a < 2 || b < 2) return a * b;
  const int half = bits / 2;
  const std::uint64_t mask = (std::uint64_t{1} << half) - 1;
  const std::uint64_t low = nim_product(a & mask, b & mask, half);
  const std::uint64_t mixed = nim_product((a ^ a >> half) & mask, (b ^ b >> half) & mask, half);
  const std::uint64_t high = nim_product(a >> half, b >> half, half);
  return (mixed ^ low) << half ^ low ^ nim_product(high, std::uint64_t{1} << (half - 1), half);
}

Word checked_nim_product(Word a, Word b, Budget& budget) {
  const auto both =
      static_cast<std::uint64_t>(checked::non_negative("nimmul", a) | checked::non_negative("nimmul", b));
  const auto bits = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::bit_width(both))));
  budget.spend(bits * bits);
  const auto product = static_cast<Word>(nim_product(a, b, bits));
  if (product < 0) checked::overflow();
  return product;
}

Word character_with_code(Word code) {
  const bool is_control = code < ' ' || (code >= 0x7F && code < 0xA0);
  if (is_control || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000))
    throw Fault{tr("no printable character has the code {}", code)};
  return code;
}

}  // namespace

std::string spell(Datum value, Type type, Detail detail) {
  if (type == Type::number) return std::to_string(value.number);
  if (type == Type::character || type == Type::string) {
    const std::string text = text_of(type == Type::string ? value.list : WordRow(&value.number, 1));
    return detail == Detail::brief ? quote(text) : in_quotes(text);
  }
  const ListView items(value.list, type);
  const auto item = [&](std::size_t i) {
    return spell({depth_of(type) == 1 ? items[i][0] : 0, items[i]}, item_of(type), detail);
  };
  return "[" + join_items(items.size(), ", ", detail, item) + "]";
}

std::string typed_form(Datum value, Type type) {
  if (type == Type::character) return write_string({&value.number, 1});
  if (type == Type::string) return write_string(value.list);
  if (type == Type::grid) return write_grid(value.list);
  std::string text = spell(value, type, Detail::full);
  std::erase(text, ' ');
  return text;
}

Datum call_on_numbers(const Call& call, Factoriser& factoriser) {
  const Word a = call.a.number;
  switch (call.op) {
    case Op::isqrt:
      return {word(isqrt(checked::non_negative("isqrt", a)))};
    case Op::is_prime:
      return {factoriser.is_prime(a) ? 1 : 0};
    case Op::nimmul:
      return {checked_nim_product(a, call.b.number, call.budget)};
    case Op::chr:
      return {character_with_code(a)};
    case Op::divisors:
      factoriser.list_divisors(checked::non_negative("divisors", a), call.result.words);
      break;
    case Op::factors:
      factoriser.list_factors(checked::non_negative("factors", a), call.result.words);
      break;
    case Op::as_string:
      call.result.words.push(a);
      break;
    case Op::text:
      call.result.add(characters_of(spell(call.a, call.type, Detail::full)));
      break;
    default:
      throw std::logic_error("not a function of numbers");
  }
  return {.list = call.result.finish()};
}

bool Factoriser::is_prime(Word number) {
  if (number < 2) return false;
  return is_sieved(number) ? least_factors_[static_cast<std::size_t>(number)] == 0 : nimber::is_prime(number);
}

void Factoriser::list_factors(Word number, Stack<Word>& factors) {
  for (Word prime = 2; number > 1; number /= prime) factors.push(prime = least_factor(number, prime));
}

void Factoriser::list_divisors(Word number, Stack<Word>& divisors) {
  if (number > 0) divisors.push(1);
  for (Word prime = 2; number > 1;) {
    prime = least_factor(number, prime);
    const std::size_t coprime = divisors.size();
    for (; number % prime == 0; number /= prime) {
      for (std::size_t i = 0; i < coprime; ++i) divisors.push(divisors[divisors.size() - coprime] * prime);
    }
  }
  budget_.spend(divisors.size());
  std::ranges::sort(divisors);
}

bool Factoriser::is_sieved(Word number) {
  constexpr Word kLargestSieved = 1 << 24;
  auto& factors = least_factors_;
  if (number < std::ssize(factors)) return true;
  // A few questions are not worth a sieve.
  if (number >= kLargestSieved || ++misses_ < number / 256) return false;
  const std::size_t size = std::bit_ceil(static_cast<std::size_t>(number) + 1);
  if (!budget_.has_room(size, 4 * sizeof factors[0])) return false;
  factors.assign(size, 0);
  for (std::size_t prime = 2; prime * prime < factors.size(); ++prime) {
    for (std::size_t i = prime * prime; factors[prime] == 0 && i < factors.size(); i += prime) {
      if (factors[i] == 0) factors[i] = static_cast<std::uint16_t>(prime);
    }
  }
  return true;
}

Word Factoriser::least_factor(Word number, Word at_least) {
  if (is_sieved(number)) {
    const Word factor = least_factors_[static_cast<std::size_t>(number)];
    return factor == 0 ? number : factor;
  }
  if (nimber::is_prime(number)) return number;
  for (; number % at_least != 0; ++at_least) budget_.spend();
  return at_least;
}

}  // namespace nimber
