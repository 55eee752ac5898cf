// An exact integer of any size.
#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace nimber {

/// An exact signed integer. It takes one machine word, and allocates only from 2^62 on.
class Integer {
 public:
  Integer() = default;

  template <std::integral T>
    requires(sizeof(T) <= sizeof(std::int64_t))
  Integer(T value) {
    if (__builtin_mul_overflow(+value, 2, &bits_)) [[unlikely]] {
      bits_ = box(static_cast<std::uint64_t>(value), std::signed_integral<T>);
    }
  }

  /// Reads a non-negative number as positions spell it: "1000", "1_000", "1e18", "2^64-1".
  /// Throws InputError, or LimitError past 10^7 digits.
  static Integer parse(std::string_view text);

  Integer(const Integer& other) : bits_(other.is_word() ? other.bits_ : clone(other)) {}
  Integer(Integer&& other) noexcept : bits_(std::exchange(other.bits_, 0)) {}
  Integer& operator=(Integer other) noexcept {
    std::swap(bits_, other.bits_);
    return *this;
  }
  ~Integer() {
    if (!is_word()) [[unlikely]] {
      release(bits_);
    }
  }

  /// All of the decimal digits.
  [[nodiscard]] std::string to_string() const;

  /// The number as a built-in integer, if it fits.
  [[nodiscard]] std::optional<std::int64_t> to_int64() const {
    return is_word() ? bits_ >> 1 : boxed_to_int64();
  }

  friend Integer operator+(const Integer& a, const Integer& b) {
    Integer sum;
    if (are_words(a, b) && !__builtin_add_overflow(a.bits_, b.bits_, &sum.bits_)) return sum;
    return compute(Operation::add, a, b);
  }
  friend Integer operator-(const Integer& a, const Integer& b) {
    Integer difference;
    if (are_words(a, b) && !__builtin_sub_overflow(a.bits_, b.bits_, &difference.bits_)) return difference;
    return compute(Operation::subtract, a, b);
  }
  friend Integer operator*(const Integer& a, const Integer& b) {
    Integer product;
    if (are_words(a, b) && !__builtin_mul_overflow(a.bits_ >> 1, b.bits_, &product.bits_)) return product;
    return compute(Operation::multiply, a, b);
  }
  /// Rounds down. Throws InputError if `b` is 0.
  friend Integer operator/(const Integer& a, const Integer& b) {
    if (are_words(a, b) && b.bits_ > 0) return a.bits_ / b.bits_ - (a.bits_ % b.bits_ < 0 ? 1 : 0);
    return compute(Operation::divide, a, b);
  }
  /// Has the sign of `b`. Throws InputError if `b` is 0.
  friend Integer operator%(const Integer& a, const Integer& b) {
    if (are_words(a, b) && b.bits_ > 0)
      return from_bits(a.bits_ % b.bits_ + (a.bits_ % b.bits_ < 0 ? b.bits_ : 0));
    return compute(Operation::remainder, a, b);
  }
  friend Integer operator^(const Integer& a, const Integer& b) {
    return are_words(a, b) ? from_bits(a.bits_ ^ b.bits_) : compute(Operation::bit_xor, a, b);
  }
  friend Integer operator&(const Integer& a, const Integer& b) {
    return are_words(a, b) ? from_bits(a.bits_ & b.bits_) : compute(Operation::bit_and, a, b);
  }
  friend Integer operator-(const Integer& a) { return 0 - a; }

  Integer& operator+=(const Integer& other) { return *this = *this + other; }
  Integer& operator-=(const Integer& other) { return *this = *this - other; }
  Integer& operator*=(const Integer& other) { return *this = *this * other; }
  Integer& operator^=(const Integer& other) { return *this = *this ^ other; }
  Integer& operator++() { return *this += 1; }
  Integer& operator--() { return *this -= 1; }

  friend bool operator==(const Integer& a, const Integer& b) {
    return a.is_word() || b.is_word() ? a.bits_ == b.bits_ : compare(a, b) == 0;
  }
  friend std::strong_ordering operator<=>(const Integer& a, const Integer& b) {
    return are_words(a, b) ? a.bits_ <=> b.bits_ : compare(a, b) <=> 0;
  }
  friend std::ostream& operator<<(std::ostream& out, const Integer& number);

 private:
  friend struct IntegerAccess;
  enum class Operation : std::uint8_t { add, subtract, multiply, divide, remainder, bit_xor, bit_and };

  [[nodiscard]] bool is_word() const { return (bits_ & 1) == 0; }
  static bool are_words(const Integer& a, const Integer& b) { return ((a.bits_ | b.bits_) & 1) == 0; }
  static Integer from_bits(std::int64_t bits) {
    Integer number;
    number.bits_ = bits;
    return number;
  }

  static std::int64_t box(std::uint64_t value, bool is_signed);
  static std::int64_t clone(const Integer& boxed);
  static void release(std::int64_t bits) noexcept;
  [[nodiscard]] std::optional<std::int64_t> boxed_to_int64() const;
  static Integer compute(Operation operation, const Integer& a, const Integer& b);
  static int compare(const Integer& a, const Integer& b);

  // Even: twice the number. Odd: one more than the address of a big number, which no word could hold.
  std::int64_t bits_ = 0;
};

}  // namespace nimber
