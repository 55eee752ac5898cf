// A set of cells, as the bits of a few words.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace nimber {

template <std::size_t kWords>
struct Bits {
  static constexpr unsigned kSize = 64 * kWords;

  static Bits only(unsigned bit) {
    Bits one;
    one.words[kWords == 1 ? 0 : bit / 64] = std::uint64_t{1} << (bit % 64);
    return one;
  }

  /// `takes_first ? first : second`, without a branch.
  static Bits either(bool takes_first, const Bits& first, const Bits& second) {
    return made([&](std::size_t i) {
      return second.words[i] ^ ((first.words[i] ^ second.words[i]) & -std::uint64_t{takes_first});
    });
  }

  static Bits load(const std::uint64_t* from, std::size_t count) {
    return made([&](std::size_t i) { return kWords <= 2 || i < count ? from[i] : 0; });
  }
  void store(std::uint64_t* to, std::size_t count) const {
    for (std::size_t i = 0; i < (kWords <= 2 ? kWords : count); ++i) to[i] = words[i];
  }

  explicit operator bool() const { return *this != Bits(); }
  friend bool operator==(const Bits& a, const Bits& b) {
    std::uint64_t differences = 0;
    for (std::size_t i = 0; i < kWords; ++i) differences |= a.words[i] ^ b.words[i];
    return differences == 0;
  }
  friend bool operator<(const Bits& a, const Bits& b) {
    std::size_t i = 0;
    while (i + 1 < kWords && a.words[i] == b.words[i]) ++i;
    return a.words[i] < b.words[i];
  }

  Bits operator~() const {
    return made([&](std::size_t i) { return ~words[i]; });
  }
  friend Bits operator&(const Bits& a, const Bits& b) {
    return made([&](std::size_t i) { return a.words[i] & b.words[i]; });
  }
  friend Bits operator|(const Bits& a, const Bits& b) {
    return made([&](std::size_t i) { return a.words[i] | b.words[i]; });
  }
  friend Bits operator^(const Bits& a, const Bits& b) {
    return made([&](std::size_t i) { return a.words[i] ^ b.words[i]; });
  }
  Bits& operator&=(const Bits& other) { return *this = *this & other; }
  Bits& operator|=(const Bits& other) { return *this = *this | other; }
  Bits& operator^=(const Bits& other) { return *this = *this ^ other; }

  // The count must be below the size.
  Bits operator<<(unsigned count) const {
    if constexpr (kWords == 1) return {{words[0] << count}};
    return made([&](std::size_t i) {
      return word(i - count / 64) << count % 64 | word(i - count / 64 - 1) >> 1 >> (63 - count % 64);
    });
  }
  Bits operator>>(unsigned count) const {
    if constexpr (kWords == 1) return {{words[0] >> count}};
    return made([&](std::size_t i) {
      return word(i + count / 64) >> count % 64 | word(i + count / 64 + 1) << 1 << (63 - count % 64);
    });
  }

  /// The bits in reverse order.
  [[nodiscard]] Bits reversed() const {
    return made([&](std::size_t i) {
      std::uint64_t x = __builtin_bswap64(words[kWords - 1 - i]);
      x = (x >> 4 & 0x0F0F0F0F0F0F0F0F) | (x & 0x0F0F0F0F0F0F0F0F) << 4;
      x = (x >> 2 & 0x3333333333333333) | (x & 0x3333333333333333) << 2;
      return (x >> 1 & 0x5555555555555555) | (x & 0x5555555555555555) << 1;
    });
  }

  /// Not std::popcount, which is a call where the build may not assume the instruction.
  [[nodiscard]] int count() const {
    std::uint64_t total = 0;
    for (std::uint64_t x : words) {
      x -= x >> 1 & 0x5555555555555555;
      x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
      total += ((x + (x >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56;
    }
    return static_cast<int>(total);
  }

  [[nodiscard]] unsigned parity() const {
    std::uint64_t all = 0;
    for (const std::uint64_t x : words) all ^= x;
    return static_cast<unsigned>(__builtin_parityll(all));
  }

  // The set must not be empty.
  [[nodiscard]] unsigned first() const {
    unsigned i = 0;
    while (i + 1 < kWords && words[i] == 0) ++i;
    return 64 * i + static_cast<unsigned>(__builtin_ctzll(words[i]));
  }
  [[nodiscard]] unsigned last() const {
    unsigned i = kWords - 1;
    while (i > 0 && words[i] == 0) --i;
    return 64 * i + 63 - static_cast<unsigned>(__builtin_clzll(words[i]));
  }

  /// Visits the bits in order until `visit` returns false, and says whether it never did.
  bool each(auto visit) const {
    for (unsigned i = 0; i < kWords; ++i) {
      for (std::uint64_t rest = words[i]; rest != 0; rest &= rest - 1) {
        if (!visit(64 * i + static_cast<unsigned>(__builtin_ctzll(rest)))) return false;
      }
    }
    return true;
  }

  std::array<std::uint64_t, kWords> words{};

 private:
  static Bits made(auto word_at) {
    Bits bits;
    for (std::size_t i = 0; i < kWords; ++i) bits.words[i] = word_at(i);
    return bits;
  }

  [[nodiscard]] std::uint64_t word(std::size_t i) const { return i < kWords ? words[i] : 0; }
};

/// The most cells that a search can hold.
constexpr std::size_t kMostBits = 2048;

/// Calls `use` with an empty set of the smallest type that has so many cells.
auto with_bits_for(std::size_t cells, auto use) {
  if (cells <= 64) return use(Bits<1>());
  if (cells <= 128) return use(Bits<2>());
  return use(Bits<kMostBits / 64>());
}

}  // namespace nimber
