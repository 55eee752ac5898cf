// The operations that are common and quick enough to be inlined. All arithmetic is checked. Portable.
#pragma once

#include "model/word_states.hpp"

namespace nimber::checked {

// These throw a Fault, or in machine code stop the search.
[[noreturn, gnu::cold]] void overflow();
[[noreturn, gnu::cold]] void refuse_zero();
[[noreturn, gnu::cold]] void refuse_negative(const char* operation, Word value);
[[noreturn, gnu::cold]] void refuse_index(Word index, std::size_t size);
[[noreturn, gnu::cold]] void refuse_computed_index(Word index);
[[noreturn, gnu::cold]] void refuse_count(std::size_t size, Word wanted);
[[noreturn, gnu::cold]] void refuse_base(Word base);

inline Word non_negative(const char* operation, Word value) {
  if (value < 0) refuse_negative(operation, value);
  return value;
}

inline Word add(Word a, Word b) {
  if (__builtin_add_overflow(a, b, &a)) overflow();
  return a;
}

inline Word subtract(Word a, Word b) {
  if (__builtin_sub_overflow(a, b, &a)) overflow();
  return a;
}

inline Word multiply(Word a, Word b) {
  if (__builtin_mul_overflow(a, b, &a)) overflow();
  return a;
}

inline Word divide(Word a, Word b) {
  if (a >= 0 && b > 0) [[likely]]
    return static_cast<Word>(static_cast<std::uint64_t>(a) / static_cast<std::uint64_t>(b));
  if (b == 0) refuse_zero();
  if (b == -1) return subtract(0, a);
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

inline Word modulo(Word a, Word b) {
  if (a >= 0 && b > 0) [[likely]]
    return static_cast<Word>(static_cast<std::uint64_t>(a) % static_cast<std::uint64_t>(b));
  if (b == 0) refuse_zero();
  const Word remainder = b == -1 ? 0 : a % b;
  return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

inline Word power(Word base, Word exponent) {
  Word result = 1;
  for (non_negative("**", exponent); exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result = multiply(result, base);
    if (exponent > 1) base = multiply(base, base);
  }
  return result;
}

inline Word shift_right(Word a, Word bits) { return a >> (non_negative(">>", bits) < 63 ? bits : 63); }

inline Word shift_left(Word a, Word bits) {
  if (non_negative("<<", bits) > 63 ? a != 0 : (a << bits) >> bits != a) overflow();
  return a << (bits & 63);
}

inline Word bit_and(Word a, Word b) { return a & b; }
inline Word bit_or(Word a, Word b) { return a | b; }
inline Word bit_xor(Word a, Word b) { return a ^ b; }
inline Word min(Word a, Word b) { return a < b ? a : b; }
inline Word max(Word a, Word b) { return a < b ? b : a; }
inline Word abs(Word a) { return a < 0 ? subtract(0, a) : a; }
inline Word popcount(Word a) { return __builtin_popcountll(non_negative("popcount", a)); }

/// Stein's binary method. Zeros are counted on the signed difference, so the count does not wait for `max`.
inline Word gcd(Word a, Word b) {
  a = abs(a);
  b = abs(b);
  if (a == 0 || b == 0) return a | b;
  const int twos = __builtin_ctzll(a | b);
  b >>= __builtin_ctzll(b);
  for (int zeros = __builtin_ctzll(a);;) {
    a >>= zeros;
    const Word difference = a - b;
    if (difference == 0) return b << twos;
    zeros = __builtin_ctzll(difference);
    b = min(a, b);
    a = max(difference, -difference);
  }
}

inline Word item(WordRow items, Word index) {
  if (static_cast<std::size_t>(index) >= items.size()) refuse_index(index, items.size());
  return items[static_cast<std::size_t>(index)];
}

/// A negative index counts from the end.
inline std::size_t place_in(std::size_t size, Word index) {
  const std::size_t place = static_cast<std::size_t>(index) + (index < 0 ? size : 0);
  if (place >= size) refuse_index(index, size);
  return place;
}

inline Word member(WordRow items, Word wanted) {
  for (const Word number : items) {
    if (number == wanted) return 1;
  }
  return 0;
}

inline Word length(WordRow items) { return static_cast<Word>(items.size()); }
inline Word row_count(WordRow lists) { return static_cast<Word>(rows_of(lists).size()); }

inline WordRow row(WordRow lists, Word index) {
  const WordStates rows = rows_of(lists);
  if (static_cast<std::size_t>(index) >= rows.size()) refuse_index(index, rows.size());
  return rows[static_cast<std::size_t>(index)];
}

inline Word index(Word place) {
  if (place < 0) refuse_computed_index(place);
  return place;
}

inline WordRow unpack(WordRow items, Word count) {
  if (length(items) != count) refuse_count(items.size(), count);
  return items;
}

/// An end of a slice, as in Python.
inline Word clamped(Word index, Word size) { return index < 0 ? max(index + size, 0) : min(index, size); }

inline WordRow slice(WordRow items, Word from, Word to) {
  from = clamped(from, length(items));
  return {items.data() + from, static_cast<std::size_t>(max(clamped(to, length(items)) - from, 0))};
}

inline Word compare(WordRow a, WordRow b) {
  for (std::size_t i = 0; i < a.size() && i < b.size(); ++i) {
    if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
  }
  return a.size() == b.size() ? 0 : a.size() < b.size() ? -1 : 1;
}

inline bool has_negative(WordRow items) {
  Word all = 0;
  for (const Word number : items) all |= number;
  return all < 0;
}

/// The moves of a loop along which each number moves in equal steps.
class RunOfMoves {
 public:
  /// `ends` has the numbers after the loop's first move, after its second, and after its last.
  /// Keeps the stretch in which none is negative, and says whether there is one.
  [[gnu::always_inline]] bool trim(const Word* ends, std::size_t words, Word first, Word last) {
    words_ = words;
    count_ = static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first) + 1;
    Word signs = 0;
    bool stands_still = true;
    for (std::size_t i = 0; i < words; ++i) {
      start_[i] = ends[i];
      steps_[i] = static_cast<Word>(static_cast<std::uint64_t>(ends[words + i]) -
                                    static_cast<std::uint64_t>(ends[i]));
      signs |= ends[i] | ends[2 * words + i];
      stands_still = stands_still && steps_[i] == 0;
    }
    if (signs < 0 && !drop_negative_ends(ends, static_cast<__int128_t>(last) - first + 1)) return false;
    if (stands_still) count_ = 1;
    return true;
  }

  template <typename Sink>
  [[gnu::always_inline]] bool emit(Sink& sink, std::size_t arity, std::size_t parts, Word gain) const {
    const WordStates states{start_, arity, parts};
    if (count_ > 1) return sink.run(MoveRun{states, steps_, count_, gain});
    return parts == 1 ? sink.move(states[0], gain) : sink.split(states);
  }

 private:
  [[gnu::noinline]] bool drop_negative_ends(const Word* ends, __int128_t end) {
    __int128_t skipped = 0;
    for (std::size_t i = 0; i < words_; ++i) {
      const __int128_t start = ends[i];
      const __int128_t step = ends[words_ + i] - start;
      const bool ends_negative = ends[2 * words_ + i] < 0;
      if (start < 0 && ends_negative) return false;
      if (start < 0 && (step - 1 - start) / step > skipped) skipped = (step - 1 - start) / step;
      if (ends_negative && start / -step + 1 < end) end = start / -step + 1;
    }
    const MoveRun whole{{ends, words_, 1}, steps_, 0, 0};
    for (std::size_t i = 0; i < words_; ++i)
      start_[i] = whole.word_after(static_cast<std::uint64_t>(skipped), i);
    count_ = static_cast<std::uint64_t>(end - skipped);
    return skipped < end;
  }

  Word start_[MoveRun::kMostWords];  // NOLINT(modernize-avoid-c-arrays)
  Word steps_[MoveRun::kMostWords];  // NOLINT(modernize-avoid-c-arrays)
  std::size_t words_;
  std::uint64_t count_;
};

}  // namespace nimber::checked
