// Digits that have been read, with i places still to come, are worth  u U(i) + q w U(i-1).  A machine keeps u
// and w for a whole sum. The next column makes them  p u + q w + (its own sum)  and  u.
#include "laws/automata/atoms.hpp"

#include "core/text.hpp"

namespace nimber::automata {
namespace {

using Memory = Automaton::Memory;
using Kind = Claim::Kind;

/// A factor or a modulus needs about as many states as it is large.
constexpr std::int64_t kLargestFactor = 1 << 20;
/// The first of a few tracks that no claim uses.
constexpr Track kSpare = INT32_MAX - 8;

constexpr std::string_view kNoOneBase =
    translatable("no one base serves all of the bit operations, digits and square roots");

std::int64_t small_factor(const Integer& number) {
  if (magnitude(number) > kLargestFactor)
    throw Unprovable(tr("the factor {} is past the limit of 2^20 for an automaton", magnitude(number)));
  return word(number);
}

/// The u and w of a sum, as the first two numbers of a memory.
struct RunningSum {
  RunningSum(const Linear& sum, Numeration digits) : numeration(digits) {
    for (const auto& [variable, factor] : sum.factors) factors.push_back(small_factor(factor));
  }

  /// Adds one track's digit, and says whether that was the last of its column.
  bool read(Memory& memory, std::size_t index, int digit) const {
    if (index == 0 && numeration.is_plain()) memory[0] *= numeration.p;
    if (index == 0 && !numeration.is_plain())
      memory[1] = std::exchange(memory[0], numeration.p * memory[0] + numeration.q * memory[1]);
    memory[0] += factors[index] * digit;
    return index + 1 == factors.size();
  }

  static std::int64_t total(const Memory& memory) { return memory[0] + memory[1]; }

  /// Whether the sum, times the sign, ends above `limit` whatever follows. With i places to come, each number
  /// can still add up to U(i) - 1. What is left after the worst of that obeys the places' own recurrence, so
  /// it is enough to look at i = 0 and i = 1.
  [[nodiscard]] bool stays_above(const Memory& memory, std::int64_t sign, std::int64_t limit) const {
    std::int64_t against = 0;
    for (const std::int64_t factor : factors) against += std::max<std::int64_t>(-sign * factor, 0);
    const std::int64_t now = sign * total(memory) - against;
    const std::int64_t next =
        sign * (numeration.radix() * memory[0] + numeration.q * memory[1]) - against * numeration.radix();
    return std::min(now, next) >= std::max<std::int64_t>(limit + 1 - against, 0);
  }

  Numeration numeration;
  std::vector<std::int64_t> factors;
};

Automaton number_automaton(Track track, const Integer& number, Arithmetic& arithmetic) {
  const Digits digits = arithmetic.numeration.digits_of(number, arithmetic.budget);
  const auto step = [&](Memory& matched, std::size_t /*index*/, int digit) {
    if (matched[0] < 0 || (matched[0] == 0 && digit == 0)) return;
    matched[0] =
        matched[0] < std::ssize(digits) && std::cmp_equal(digits[matched[0]], digit) ? matched[0] + 1 : -1;
  };
  return arithmetic.of_machine({track}, {0}, step,
                               [&](const Memory& matched) { return matched[0] == std::ssize(digits); });
}

Automaton comparison_automaton(const Linear& sum, bool is_equation, Arithmetic& arithmetic) {
  // A machine would count up to a large constant, where a track for it needs a state for each digit.
  constexpr int kLargestConstant = 64;
  if (magnitude(sum.constant) > kLargestConstant) {
    const Track spare = sum.variables().back() + 1;
    const Linear open = sum - sum.constant + Linear::of(spare) * (sum.constant < 0 ? -1 : 1);
    return Arithmetic::both(arithmetic.of(is_equation ? equal(open, 0) : at_most(open, 0)),
                            number_automaton(spare, magnitude(sum.constant), arithmetic))
        .projected({spare});
  }
  const RunningSum running(sum, arithmetic.numeration);
  const std::int64_t limit = -word(sum.constant);
  // Once the answer is settled, the memory shrinks to that one number.
  const auto step = [&](Memory& memory, std::size_t index, int digit) {
    if (memory.size() == 1 || !running.read(memory, index, digit)) return;
    if (running.stays_above(memory, 1, limit)) {
      memory = {0};
    } else if (running.stays_above(memory, -1, -limit)) {
      memory = {is_equation ? 0 : 1};
    }
  };
  return arithmetic.of_machine(sum.variables(), {0, 0}, step, [&](const Memory& memory) {
    if (memory.size() == 1) return memory[0] == 1;
    return is_equation ? RunningSum::total(memory) == limit : RunningSum::total(memory) <= limit;
  });
}

Automaton multiple_automaton(const Linear& sum, std::int64_t modulus, Arithmetic& arithmetic) {
  const RunningSum running(sum, arithmetic.numeration);
  const auto step = [&](Memory& memory, std::size_t index, int digit) {
    running.read(memory, index, digit);
    memory[0] %= modulus;
  };
  return arithmetic.of_machine(sum.variables(), {0, 0}, step, [&](const Memory& memory) {
    return (RunningSum::total(memory) + sum.constant) % modulus == 0;
  });
}

/// For a machine that reads whole columns, with the digits in the order of the atom's own tracks.
Automaton by_columns(const Claim& atom, Arithmetic& arithmetic, Memory start,
                     absl::FunctionRef<void(Memory&, const Column&)> read,
                     absl::FunctionRef<bool(const Memory&)> accepts) {
  const Tracks& tracks = atom->free;
  const auto step = [&](Memory& memory, std::size_t index, int digit) {
    memory.push_back(digit);
    if (index + 1 < tracks.size()) return;
    Column column;
    for (const Track track : atom->tracks)
      column.push_back(static_cast<Digit>(memory[start.size() + index_among(tracks, track)]));
    memory.resize(start.size());
    read(memory, column);
  };
  return arithmetic.of_machine(tracks, start, step, accepts);
}

Automaton bitwise_automaton(const Claim& atom, Arithmetic& arithmetic) {
  const auto read = [&](Memory& agrees, const Column& bits) {
    if ((word(atom->number) >> (2 * bits[0] + bits[1]) & 1) != bits[2]) agrees[0] = 0;
  };
  return by_columns(atom, arithmetic, {1}, read, [](const Memory& agrees) { return agrees[0] == 1; });
}

Automaton ones_automaton(const Claim& atom, Arithmetic& arithmetic) {
  const std::int64_t wanted = small_factor(atom->sum.constant);
  const std::int64_t modulus = small_factor(atom->number);
  const auto read = [&](Memory& ones, const Column& bit) {
    ones[0] = modulus == 0 ? std::min(ones[0] + bit[0], wanted + 1) : (ones[0] + bit[0]) % modulus;
  };
  return by_columns(atom, arithmetic, {0}, read, [&](const Memory& ones) { return ones[0] == wanted; });
}

Automaton digit_automaton(const Claim& atom, Arithmetic& arithmetic) {
  Automaton any = Automaton::constant(false, arithmetic.numeration.radix(), arithmetic.budget);
  for (int wanted = 0; wanted < arithmetic.numeration.radix(); ++wanted) {
    enum : std::uint8_t { kOnlyZeros, kBegun, kSeen };
    const auto step = [&](Memory& stage, std::size_t /*index*/, int digit) {
      if (stage[0] == kBegun || (stage[0] == kOnlyZeros && digit != 0))
        stage[0] = digit == wanted ? kSeen : kBegun;
    };
    const Automaton has_digit = arithmetic.of_machine(
        {atom->tracks[0]}, {kOnlyZeros}, step,
        [&](const Memory& stage) { return stage[0] == kSeen || (stage[0] == kOnlyZeros && wanted == 0); });
    any = arithmetic.either(
        any, Arithmetic::both(has_digit, number_automaton(atom->tracks[1], wanted, arithmetic)));
  }
  return any;
}

/// With q = 1 the places grow by b = (p + sqrt(p^2 + 4)) / 2, and U(i+1) - b U(i) shrinks and alternates in
/// sign. So a zero after the digits of p t makes p times t b, rounded up if the last digit other than 0 is at
/// an even place, and down if not. The result has t on `kSpare`, and floor(t b) on the next track.
Automaton growth_automaton(Arithmetic& arithmetic) {
  const int p = arithmetic.numeration.p;
  const auto variable = [](int i) { return Linear::of(kSpare + i); };
  // The memory has the digit that the first track must have next, and which way to round.
  const auto step = [](Memory& memory, std::size_t index, int digit) {
    if (memory[0] < 0) return;
    if (index == 1) {
      memory[0] = digit;
    } else if (digit != memory[0]) {
      memory = {-1};
    } else {
      memory[1] = digit != 0 ? 1 : -memory[1];
    }
  };
  const auto shifted = [&](bool is_rounded_up) {
    const Automaton pair = arithmetic.of_machine(
        {kSpare + 2, kSpare + 3}, {0, 0}, step,
        [&](const Memory& memory) { return memory[0] == 0 && (memory[1] == 1) == is_rounded_up; });
    const Claim sums =
        equal(variable(0) * p, variable(2)) & equal((variable(1) + is_rounded_up) * p, variable(3));
    return Arithmetic::both(pair, arithmetic.of(sums)).projected(pair.tracks());
  };
  return arithmetic.either(shifted(false), shifted(true));
}

/// With D = p^2 + 4 and r^2 = n D:  x sqrt(n) = x r (2 b - p) / D.
Automaton root_automaton(const Claim& atom, Arithmetic& arithmetic) {
  const int p = arithmetic.numeration.p;
  const Integer whole_r = isqrt(atom->number * (p * p + 4));
  const Integer common = common_divisor(whole_r, p * p + 4);
  const Integer r = whole_r / common;
  const Integer d = (p * p + 4) / common;
  const Linear x = Linear::of(atom->tracks[0]);
  const Linear y = Linear::of(atom->tracks[1]);
  const Automaton grown =
      Arithmetic::both(growth_automaton(arithmetic), arithmetic.of(equal(Linear::of(kSpare), x * (2 * r))))
          .projected({kSpare});
  const Linear rest = Linear::of(kSpare + 1) - x * (r * p) - y * d;
  return Arithmetic::both(grown, arithmetic.of(d == 1 ? equal(rest, 0) : at_most(0, rest) & below(rest, d)))
      .projected({kSpare + 1});
}

constexpr int kLargestBase = 36;
constexpr int kLargestGrowth = 10;

/// The likeliest first.
std::vector<Numeration> all_numerations() {
  std::vector<Numeration> all{Numeration::binary(), {1, 1}, {3, 0}, {2, 1}, {10, 0}};
  const auto add = [&](Numeration one) {
    if (std::ranges::count(all, one) == 0) all.push_back(one);
  };
  for (int base = 4; base <= kLargestBase; ++base) add({base, 0});
  for (int p = 2; p <= kLargestGrowth; ++p) {
    for (int q = 1; q <= p; ++q) add({p, q});
  }
  return all;
}

}  // namespace

bool suits(Numeration numeration, const Claim& claim) {
  return std::ranges::all_of(claim->needs, [&](const auto& need) {
    const auto& [kind, number] = need;
    if (kind == Kind::digit) return numeration.is_plain() && numeration.p == number;
    const Integer product = number * (numeration.p * numeration.p + 4);
    return numeration.q == 1 && isqrt(product) * isqrt(product) == product;
  });
}

std::vector<Numeration> numerations_for(const Claim& claim) {
  std::vector<Numeration> all = all_numerations();
  std::erase_if(all, [&](Numeration one) { return !suits(one, claim); });
  if (all.empty()) throw Unprovable(std::string(translated(kNoOneBase)));
  return all;
}

Automaton atom_automaton(const Claim& atom, Arithmetic& arithmetic) {
  if (atom->kind == Kind::at_most || atom->kind == Kind::zero)
    return comparison_automaton(atom->sum, atom->kind == Kind::zero, arithmetic);
  if (atom->kind == Kind::multiple)
    return multiple_automaton(atom->sum, small_factor(atom->number), arithmetic);
  if (!suits(arithmetic.numeration, atom)) throw Unprovable(std::string(translated(kNoOneBase)));
  if (atom->kind == Kind::root) return root_automaton(atom, arithmetic);
  if (atom->kind == Kind::digit) return digit_automaton(atom, arithmetic);
  return atom->kind == Kind::bitwise ? bitwise_automaton(atom, arithmetic) : ones_automaton(atom, arithmetic);
}

}  // namespace nimber::automata
