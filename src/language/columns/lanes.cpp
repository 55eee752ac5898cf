#include "language/columns/lanes.hpp"

#include <algorithm>
#include <bit>
#include <optional>

#include "core/integer_math.hpp"
#include "language/built_ins/checked.hpp"
#include "language/form/datum.hpp"

namespace nimber {
namespace {

/// A pass over this many lanes is one step.
constexpr std::size_t kLanesPerStep = 64;

/// Calls `use` with the checked function of an operation.
auto with_function(Op op, auto use) {
  // clang-format off
  switch (op) {
    case Op::add:         return use([](Word x, Word y) { return checked::add(x, y); });
    case Op::subtract:    return use([](Word x, Word y) { return checked::subtract(x, y); });
    case Op::multiply:    return use([](Word x, Word y) { return checked::multiply(x, y); });
    case Op::divide:      return use([](Word x, Word y) { return checked::divide(x, y); });
    case Op::power:       return use([](Word x, Word y) { return checked::power(x, y); });
    case Op::shift_left:  return use([](Word x, Word y) { return checked::shift_left(x, y); });
    case Op::shift_right: return use([](Word x, Word y) { return checked::shift_right(x, y); });
    case Op::gcd:         return use([](Word x, Word y) { return checked::gcd(x, y); });
    case Op::popcount:    return use([](Word x, Word /*y*/) { return checked::popcount(x); });
    case Op::isqrt:       return use([](Word x, Word /*y*/) { return word(isqrt(checked::non_negative("isqrt", x))); });
    default:
      return use([](Word x, Word y) -> Word {
        if ((x | y) >> 32 != 0 || y == 0) [[unlikely]] return checked::modulo(x, y);
        return static_cast<std::uint32_t>(x) % static_cast<std::uint32_t>(y);
      });
  }
  // clang-format on
}

using Interval64 = std::optional<std::pair<Word, Word>>;

Interval64 fitting_interval(__int128_t low, __int128_t high) {
  if (low < INT64_MIN || high > INT64_MAX) return std::nullopt;
  return std::pair(static_cast<Word>(low), static_cast<Word>(high));
}

Interval64 products(const Column& a, __int128_t low, __int128_t high) {
  const auto [least, most] = std::minmax({a.low * low, a.low * high, a.high * low, a.high * high});
  return fitting_interval(least, most);
}

/// Ones for the bits that may differ between the numbers.
Word varying_bits(const Column& a) {
  return a.is_uniform() ? 0
                        : static_cast<Word>(UINT64_MAX >> std::countl_zero<std::uint64_t>(a.low ^ a.high));
}

Interval64 bounds_of_bits(Op op, const Column& a, const Column& b) {
  const auto combined = [&](Word x, Word y) {
    return op == Op::bit_and ? x & y : op == Op::bit_or ? x | y : x ^ y;
  };
  const Word varying = op == Op::bit_and ? (varying_bits(a) & (b.low | varying_bits(b))) |
                                               (varying_bits(b) & (a.low | varying_bits(a)))
                                         : varying_bits(a) | varying_bits(b);
  if (varying < 0) return std::pair(INT64_MIN, INT64_MAX);
  const Word fixed = combined(a.low, b.low) & ~varying;
  return std::pair(fixed, fixed | varying);
}

/// Empty if the operation may fail, or has no kernel.
Interval64 bounds_of_result(Op op, const Column& a, const Column& b) {
  const auto test = [](bool always, bool sometimes) { return std::pair<Word, Word>(always, sometimes); };
  const bool are_same = a.is_uniform() && b.is(a.low);
  const bool overlap = a.low <= b.high && b.low <= a.high;
  const bool is_shift = b.low >= 0 && b.high < 63;
  // clang-format off
  switch (op) {
    case Op::add:        return fitting_interval(__int128_t{a.low} + b.low, __int128_t{a.high} + b.high);
    case Op::subtract:   return fitting_interval(__int128_t{a.low} - b.high, __int128_t{a.high} - b.low);
    case Op::multiply:   return products(a, b.low, b.high);
    case Op::shift_left: return is_shift ? products(a, Word{1} << b.low, Word{1} << b.high) : std::nullopt;
    case Op::shift_right:
      if (!is_shift) return std::nullopt;
      return std::pair(std::min(a.low >> b.low, a.low >> b.high), std::max(a.high >> b.low, a.high >> b.high));
    case Op::bit_and: case Op::bit_or: case Op::bit_xor: return bounds_of_bits(op, a, b);
    case Op::min:        return std::pair(std::min(a.low, b.low), std::min(a.high, b.high));
    case Op::max:        return std::pair(std::max(a.low, b.low), std::max(a.high, b.high));
    case Op::equal:      return test(are_same, overlap);
    case Op::unequal:    return test(!overlap, !are_same);
    case Op::less:       return test(a.high < b.low, a.low < b.high);
    case Op::at_most:    return test(a.high <= b.low, a.low <= b.high);
    case Op::greater:    return test(a.low > b.high, a.high > b.low);
    case Op::at_least:   return test(a.low >= b.high, a.high >= b.low);
    default:             return std::nullopt;
  }
  // clang-format on
}

/// Whether its numbers are natural, and count up or down by 1.
bool is_row(const Column& a) { return a.items == nullptr && std::abs(a.stride) == 1 && a.low >= 0; }

/// The operation with its operands exchanged, if there is one.
std::optional<Op> exchanged(Op op) {
  if (op == Op::less || op == Op::greater) return op == Op::less ? Op::greater : Op::less;
  if (op == Op::at_most || op == Op::at_least) return op == Op::at_most ? Op::at_least : Op::at_most;
  const bool has_order = op == Op::subtract || op == Op::shift_left || op == Op::shift_right;
  return has_order ? std::nullopt : std::optional(op);
}

}  // namespace

Column Lanes::Scope::keep(const Column& column) {
  for (std::size_t i = used_; column.items != nullptr && i < lanes_.used_; ++i) {
    if (lanes_.buffers_[i]->data() != column.items) continue;
    std::swap(lanes_.buffers_[i], lanes_.buffers_[used_++]);
    break;
  }
  return column;
}

void Lanes::begin(std::size_t count) {
  if (std::exchange(has_faults_, false)) faults_.fill(0);
  count_ = count;
  used_ = 0;
}

void Lanes::charge(std::size_t steps) {
  if ((work += steps) > most_work) throw Fault{};
}

Word* Lanes::allocate() {
  charge(2 + count_ / kLanesPerStep);
  if (used_ == buffers_.size()) buffers_.push_back(std::make_unique<AlignedBuffer>());
  return buffers_[used_++]->data();
}

void Lanes::copy(const Column& column, Word* to) {
  if (column.items == nullptr) return kernels_.count_up(column.first, column.stride, to, count_);
  if (column.stride == 1) return void(std::copy_n(column.items, count_, to));
  for (std::size_t i = 0, count = count_, stride = column.stride; i < count; ++i)
    to[i] = column.items[i * stride];
}

const Word* Lanes::items_of(const Column& column) {
  if (column.items != nullptr && column.stride == 1) return column.items;
  Word* const items = allocate();
  copy(column, items);
  return items;
}

Column Lanes::count_up(Word first, Word step) const {
  const Word last = first + step * static_cast<Word>(count_ - 1);
  return {nullptr, first == last ? 0 : step, std::min(first, last), std::max(first, last), first};
}

Column Lanes::measured(const Column& column) {
  if (column.items == nullptr) return column;
  const Word* const items = items_of(column);
  const auto [low, high] = kernels_.extremes(items, count_);
  return low == high ? Column::of(low) : Column{items, 1, low, high};
}

Column Lanes::apply(Op op, const Column& a, const Column& b, const Column& wanted) {
  if (op == Op::multiply ? b.is(1) : (op == Op::add || op == Op::subtract) && b.is(0)) return a;
  if (op == Op::add && a.is(0)) return b;
  charge(1);
  if (op == Op::gcd && (is_row(a) ? b : a).is_uniform() && (is_row(a) || is_row(b))) {
    const Word same = is_row(a) ? b.low : a.low;
    if (same > 0 && same < Word{1} << 24) return sieved_gcds(same, is_row(a) ? a : b);
  }
  if (op == Op::abs) return apply(Op::max, a, apply(Op::subtract, Column::of(0), a, wanted));
  const bool is_narrow = a.low > -(Word{1} << 62) && a.high < Word{1} << 62 && a.high - a.low < Word{1} << 30;
  if ((op == Op::divide || op == Op::modulo) && b.is_uniform() && b.low > 0 && b.low < Word{1} << 30) {
    if (op == Op::modulo && std::has_single_bit<std::uint64_t>(b.low))
      return apply(Op::bit_and, a, b.low - 1);
    if (is_narrow && op == Op::divide) return quotient(a, b.low);
    if (is_narrow) {
      Column rest = apply(Op::subtract, a, apply(Op::multiply, quotient(a, b.low), b));
      rest.low = std::max<Word>(rest.low, 0);
      rest.high = std::min(rest.high, b.low - 1);
      return rest.is_uniform() ? Column::of(rest.low) : rest;
    }
  }
  const Interval64 bounds = bounds_of_result(op, a, b);
  if (!bounds) return one_by_one(op, a, b, wanted);
  const auto [low, high] = *bounds;
  if (low == high) return Column::of(low);
  const std::optional<Op> other = a.is_uniform() ? exchanged(op) : std::nullopt;
  return other ? by_vectors(*other, b, a, low, high) : by_vectors(op, a, b, low, high);
}

Column Lanes::quotient(const Column& a, Word divisor) {
  const Word low = checked::divide(a.low, divisor);
  const Word high = checked::divide(a.high, divisor);
  if (low == high) return Column::of(low);
  const Word base = a.low >= 0 && a.high < Word{1} << 31 ? 0 : low;
  const Column rest = apply(Op::subtract, a, base * divisor);
  return apply(Op::add, by_vectors(Op::divide, rest, Column::of(divisor), low - base, high - base), base);
}

/// Each power of a prime in `same` multiplies the results at its multiples by that prime.
Column Lanes::sieved_gcds(Word same, const Column& row) {
  Word* const results = allocate();
  std::fill_n(results, count_, 1);
  const auto count = static_cast<Word>(count_);
  auto rest = static_cast<std::uint32_t>(same);
  for (std::uint32_t prime = 2; rest > 1; prime += prime == 2 ? 1 : 2) {
    charge(1);
    if (prime * prime > rest) prime = rest;
    for (Word power = prime; rest % prime == 0; rest /= prime, power *= prime) {
      for (Word i = checked::modulo(-row.first * row.stride, power); i < count; i += power)
        results[i] *= prime;
    }
  }
  return {results, 1, 1, same};
}

Column Lanes::by_vectors(Op op, const Column& a, const Column& b, Word low, Word high) {
  // 1. Some results need no pass over the lanes.
  const bool is_sum = op == Op::add || op == Op::subtract;
  if ((op == Op::multiply || op == Op::divide) && b.is(1)) return a;
  if (op == Op::bit_and && b.is(1) && a.low == 0 && a.high == 1) return a;
  if ((op == Op::min || op == Op::max) && (a.high <= b.low || b.high <= a.low))
    return (a.high <= b.low) == (op == Op::min) ? a : b;
  const bool adds_bits = (op == Op::bit_or || op == Op::bit_xor) && (b.low & varying_bits(a)) == 0;
  if (a.items == nullptr && b.items == nullptr && __int128_t{high} - low < INT64_MAX &&
      (is_sum || (b.is_uniform() && (op == Op::multiply || adds_bits)))) {
    std::array<Word, 2> first{};
    kernels_.combine(op, std::array{a[0], a[1]}.data(), std::array{b[0], b[1]}.data(), 0, first.data(), 2);
    return count_up(first[0], first[1] - first[0]);
  }
  // 2. The kernel.
  Scope scope(*this);
  const Word* const left = items_of(a);
  const Word* const right = b.is_uniform() ? nullptr : items_of(b);
  Word* const results = allocate();
  kernels_.combine(op, left, right, b.low, results, count_);
  return scope.keep({results, 1, low, high});
}

Column Lanes::one_by_one(Op op, const Column& a, const Column& b, const Column& wanted) {
  const bool is_uniform = a.is_uniform() && b.is_uniform();
  const std::size_t count = is_uniform ? 1 : count_;
  charge(op == Op::gcd || op == Op::isqrt ? 4 * count : count / 2);
  Scope scope(*this);
  const Column own_a = is_uniform ? a : select(wanted, a, Column::of(1));
  const Column own_b = is_uniform ? b : select(wanted, b, Column::of(1));
  const Word* const left = is_uniform ? &a.low : items_of(own_a);
  const Word* const right = is_uniform ? &b.low : items_of(own_b);
  Word* const results = allocate();
  for (std::size_t i = 0; i < count; ++i) {
    try {
      with_function(op, [&](auto function) {
        for (; i < count; ++i) results[i] = function(left[i], right[i]);
      });
    } catch (const Fault&) {
      charge(kStepsForFault);
      results[i] = 0;
      is_uniform ? fail(wanted) : fail(i);
    }
  }
  return is_uniform ? Column::of(results[0]) : scope.keep(measured({results}));
}

Column Lanes::select(const Column& mask, const Column& yes, const Column& no) {
  if (mask.is_uniform()) return mask.is(0) ? no : yes;
  if (yes.is_uniform() && no.is(yes.low)) return yes;
  Scope scope(*this);
  const std::array operands{items_of(mask), items_of(yes), no.is(0) ? nullptr : items_of(no)};
  Word* const results = allocate();
  kernels_.select(operands[0], operands[1], operands[2], results, count_);
  return scope.keep({results, 1, std::min(yes.low, no.low), std::max(yes.high, no.high)});
}

Column Lanes::where(const Column& wanted, const Column& condition, bool truth) {
  if (wanted.is(0)) return wanted;
  Scope scope(*this);
  const bool is_mask = truth && condition.low >= 0 && condition.high <= 1;
  const Column holds = is_mask ? condition : apply(truth ? Op::unequal : Op::equal, condition, 0);
  return holds.is(1) ? wanted : scope.keep(measured(apply(Op::bit_and, holds, wanted)));
}

Column Lanes::gather(const Word* items, const Column& places, Word low, Word high) {
  if (places.is_uniform()) return Column::of(items[places.low]);
  if (low == high) return Column::of(low);
  if (places.items == nullptr && places.stride == 1) return {items + places.first, 1, low, high};
  Scope scope(*this);
  const Word* const own = items_of(places);
  Word* const results = allocate();
  charge(count_ / 8);
  for (std::size_t i = 0, count = count_; i < count; ++i) results[i] = items[own[i]];
  return scope.keep({results, 1, low, high});
}

void Lanes::fail(const Column& mask) {
  if (mask.is(0)) return;
  for (std::size_t i = 0; i < count_; ++i) {
    if (mask[i] != 0) fail(i);
  }
}

void Lanes::fail(std::size_t lane) {
  faults_[lane] = 1;
  has_faults_ = true;
}

}  // namespace nimber
