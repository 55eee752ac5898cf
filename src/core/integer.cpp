// The slow half of Integer. This is the only file that knows GMP.
#include <gmpxx.h>

#include <array>
#include <bit>
#include <functional>
#include <ostream>

#include "core/integer_math.hpp"
#include "nimber/errors.hpp"

namespace nimber {
namespace {

static_assert(sizeof(long) == 8 && sizeof(mp_limb_t) == 8, "nimber needs a 64-bit machine");

mpz_class* unbox(std::int64_t bits) { return std::bit_cast<mpz_class*>(bits - 1); }
std::int64_t boxed_bits(mpz_class value) {
  return std::bit_cast<std::int64_t>(new mpz_class(std::move(value))) + 1;
}

/// Shows any Integer to GMP without a copy.
class Operand {
 public:
  explicit Operand(const Integer& number) {
    if (!is_word(number)) {
      pointer_ = unbox(IntegerAccess::bits(number))->get_mpz_t();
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
  return IntegerAccess::from_bits(boxed_bits(std::move(result)));
}

}  // namespace

std::int64_t Integer::box(std::uint64_t value, bool is_signed) {
  return boxed_bits(is_signed ? mpz_class(static_cast<std::int64_t>(value)) : mpz_class(value));
}

std::int64_t Integer::clone(const Integer& boxed) { return boxed_bits(*unbox(boxed.bits_)); }

void Integer::release(std::int64_t bits) noexcept { delete unbox(bits); }

std::optional<std::int64_t> Integer::boxed_to_int64() const {
  const mpz_class& value = *unbox(bits_);
  return value.fits_slong_p() ? std::optional(value.get_si()) : std::nullopt;
}

Integer Integer::compute(Operation operation, const Integer& a, const Integer& b) {
  static constexpr std::array kFunctions{mpz_add, mpz_sub, mpz_mul, mpz_fdiv_q, mpz_fdiv_r, mpz_xor, mpz_and};
  if ((operation == Operation::divide || operation == Operation::remainder) && b == 0) {
    throw InputError("division by zero");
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
  if (!is_word(number)) return result_of(mpz_sqrt, Operand(number).get());
  // Newton's method, descending from a power of two above the root.
  const std::int64_t square = word(number);
  std::int64_t root = std::int64_t{1} << ((bit_length(number) + 1) / 2);
  while (root * root > square) root = (root + square / root) / 2;
  return root;
}

Integer power(const Integer& base, std::size_t exponent) {
  if (bit_length(base) > 62 || exponent > 62 || bit_length(base) * exponent > 80) {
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
  return result_of(mpz_set_str, std::string(digits).c_str(), base);
}

std::string to_digits(const Integer& number, int base) {
  const Operand operand(number);
  std::string digits(mpz_sizeinbase(operand.get(), base) + 2, '\0');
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
