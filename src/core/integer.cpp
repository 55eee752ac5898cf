// The slow half of Integer. This is the only file that knows GMP.
// GMP cannot be stopped, and aborts if memory is refused. So the Budget is asked before each large call.
#include <gmpxx.h>

#include <array>
#include <bit>
#include <functional>
#include <ostream>

#include "core/budget.hpp"
#include "core/integer_math.hpp"
#include "nimber/errors.hpp"

namespace nimber {
namespace {

static_assert(sizeof(long) == 8 && sizeof(mp_limb_t) == 8, "nimber needs a 64-bit machine");

/// A big number, with its share of the Budget under which it was made.
struct Box {
  explicit Box(mpz_class number) : value(std::move(number)) {
    Budget* budget = Budget::in_scope();
    if (budget == nullptr) return;
    budget->acquire(bytes());
    budget_serial = budget->serial();
  }
  Box(const Box&) = delete;
  Box& operator=(const Box&) = delete;
  ~Box() {
    if (Budget* budget = Budget::in_scope(); budget != nullptr && budget->serial() == budget_serial)
      budget->release(bytes());
  }

  [[nodiscard]] std::size_t bytes() const { return 64 + mpz_size(value.get_mpz_t()) * sizeof(mp_limb_t); }

  mpz_class value;
  std::uint64_t budget_serial = 0;
};

Box* unbox(std::int64_t bits) { return std::bit_cast<Box*>(bits - 1); }
std::int64_t boxed_bits(mpz_class value) {
  return std::bit_cast<std::int64_t>(new Box(std::move(value))) + 1;
}

/// What a call takes for each limb of its largest number: GMP 6.2's figures at 10^7 digits, rounded up.
struct Cost {
  std::size_t limbs;
  double seconds;
};
constexpr Cost kLinear{2, 0};
constexpr Cost kProduct{5, 400e-9};
constexpr Cost kRoot{4, 600e-9};
constexpr Cost kQuotient{9, 900e-9};
constexpr Cost kConversion{10, 1800e-9};
constexpr std::size_t kFewLimbs = 256;

// WebAssembly has no wide product, and no carry.
#ifdef __wasm__
constexpr double kSlowdown = 5;
#else
constexpr double kSlowdown = 1;
#endif

void charge(Cost cost, std::size_t limbs) {
  if (limbs < kFewLimbs) return;
  Budget* budget = Budget::in_scope();
  if (budget == nullptr) return;
  budget->require_room(limbs, cost.limbs * sizeof(mp_limb_t));
  budget->require_time(kSlowdown * cost.seconds * static_cast<double>(limbs));
  budget->spend(limbs * cost.limbs);
}

std::size_t limbs_of(const Integer& number) {
  return is_word(number) ? 1 : mpz_size(unbox(IntegerAccess::bits(number))->value.get_mpz_t());
}

/// Shows any Integer to GMP without a copy.
class Operand {
 public:
  explicit Operand(const Integer& number) {
    if (!is_word(number)) {
      pointer_ = unbox(IntegerAccess::bits(number))->value.get_mpz_t();
      return;
    }
    const std::int64_t value = word(number);
    limb_ = static_cast<mp_limb_t>(value < 0 ? -value : value);
    pointer_ = mpz_roinit_n(&view_, &limb_, value < 0 ? -1 : 1);
  }
  Operand(const Operand&) = delete;
  Operand& operator=(const Operand&) = delete;

  [[nodiscard]] mpz_srcptr get() const { return pointer_; }

 private:
  mp_limb_t limb_ = 0;
  __mpz_struct view_{};
  mpz_srcptr pointer_ = nullptr;
};

/// The Integer that a GMP function writes to its first argument.
template <typename Function, typename... Arguments>
Integer result_of(Function function, Arguments... arguments) {
  mpz_class result;
  function(result.get_mpz_t(), arguments...);
  if (result.fits_slong_p()) return result.get_si();
  // A difference may be far shorter than the room that was made for it.
  mpz_realloc2(result.get_mpz_t(), mpz_size(result.get_mpz_t()) * GMP_NUMB_BITS);
  return IntegerAccess::from_bits(boxed_bits(std::move(result)));
}

}  // namespace

std::int64_t Integer::box(std::uint64_t value, bool is_signed) {
  return boxed_bits(is_signed ? mpz_class(static_cast<std::int64_t>(value)) : mpz_class(value));
}

std::int64_t Integer::clone(const Integer& boxed) {
  charge({1, 0}, limbs_of(boxed));
  return boxed_bits(unbox(boxed.bits_)->value);
}

void Integer::release(std::int64_t bits) noexcept { delete unbox(bits); }

std::optional<std::int64_t> Integer::boxed_to_int64() const {
  const mpz_class& value = unbox(bits_)->value;
  return value.fits_slong_p() ? std::optional(value.get_si()) : std::nullopt;
}

Integer Integer::compute(Operation operation, const Integer& a, const Integer& b) {
  static constexpr std::array kFunctions{mpz_add, mpz_sub, mpz_mul, mpz_fdiv_q, mpz_fdiv_r, mpz_xor, mpz_and};
  const std::size_t left = limbs_of(a);
  const std::size_t right = limbs_of(b);
  if (operation == Operation::divide || operation == Operation::remainder) {
    if (b == 0) throw InputError(tr("division by zero"));
    charge(right < kFewLimbs || left < right + kFewLimbs ? Cost{3, 0} : kQuotient, left);
  } else if (operation == Operation::multiply && std::min(left, right) >= kFewLimbs) {
    charge(kProduct, left + right);
  } else {
    charge(kLinear, std::max(left, right));
  }
  return result_of(kFunctions[static_cast<std::size_t>(operation)], Operand(a).get(), Operand(b).get());
}

int Integer::compare(const Integer& a, const Integer& b) {
  return mpz_cmp(Operand(a).get(), Operand(b).get());
}

std::string Integer::to_string() const {
  return is_word() ? std::to_string(bits_ >> 1) : to_digits(*this, 10);
}

std::ostream& operator<<(std::ostream& out, const Integer& number) { return out << number.to_string(); }

Integer isqrt(const Integer& number) {
  charge(kRoot, limbs_of(number));
  if (!is_word(number)) return result_of(mpz_sqrt, Operand(number).get());
  // Newton's method, descending from a power of two above the root.
  const std::int64_t square = word(number);
  std::int64_t root = std::int64_t{1} << ((bit_length(number) + 1) / 2);
  while (root * root > square) root = (root + square / root) / 2;
  return root;
}

Integer power(const Integer& base, std::size_t exponent) {
  if (bit_length(base) > 62 || exponent > 62 || bit_length(base) * exponent > 80) {
    charge(kProduct, (base <= 2 ? 1 : bit_length(base)) * exponent / GMP_NUMB_BITS);
    return result_of(mpz_pow_ui, Operand(base).get(), exponent);
  }
  Integer result = 1;
  for (std::size_t i = 0; i < exponent; ++i) result *= base;
  return result;
}

std::size_t bit_length(const Integer& number) {
  if (is_word(number)) return std::bit_width(static_cast<std::uint64_t>(word(number)));
  return mpz_sizeinbase(Operand(number).get(), 2);
}

bool test_bit(const Integer& number, std::size_t bit) {
  if (is_word(number)) return bit < 63 && ((word(number) >> bit) & 1) != 0;
  return mpz_tstbit(Operand(number).get(), bit) != 0;
}

std::size_t count_bits(const Integer& number) { return mpz_popcount(Operand(number).get()); }

Integer with_bits(const std::vector<bool>& bits) {
  return result_of([&](mpz_ptr result) {
    for (std::size_t bit = bits.size(); bit-- > 0;) {
      if (bits[bit]) mpz_setbit(result, bit);
    }
  });
}

Integer binomial(std::size_t n, std::size_t k) { return result_of(mpz_bin_uiui, n, k); }

Integer from_digits(std::string_view digits, int base) {
  charge(kConversion, digits.size() / 19);
  return result_of(mpz_set_str, std::string(digits).c_str(), base);
}

std::string to_digits(const Integer& number, int base) {
  constexpr std::size_t kMostLimbsAtOnce = 1 << 16;
  const Operand operand(number);
  const std::size_t length = mpz_sizeinbase(operand.get(), base);
  // One call would take seconds and could not be stopped. GMP would begin with the same split.
  if (limbs_of(number) > kMostLimbsAtOnce && base == 10 && number > 0) {
    const Integer unit = power(base, length / 2);
    const Integer high = number / unit;
    const std::string low = to_digits(number - high * unit, base);
    return to_digits(high, base).append(length / 2 - low.size(), '0').append(low);
  }
  charge(kConversion, limbs_of(number));
  std::string digits(length + 2, '\0');
  mpz_get_str(digits.data(), base, operand.get());
  digits.resize(digits.find('\0'));
  return digits;
}

std::size_t digit_count_bound(const Integer& number) { return mpz_sizeinbase(Operand(number).get(), 10); }

std::uint64_t boxed_hash(const Integer& number) {
  const Operand operand(number);
  return std::hash<std::string_view>{}({reinterpret_cast<const char*>(mpz_limbs_read(operand.get())),
                                        mpz_size(operand.get()) * sizeof(mp_limb_t)});
}

}  // namespace nimber
