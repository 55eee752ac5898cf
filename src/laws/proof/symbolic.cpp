// Branches, and the operations on numbers.
#include "laws/proof/symbolic.hpp"

#include <absl/cleanup/cleanup.h>

#include "core/text.hpp"

namespace nimber::automata {
namespace {

bool counts_ones(const Linear& number) { return !number.is_constant() && number.factors.begin()->first < 0; }

bool reads_any(const Shape& shape, const Tracks& tracks) {
  const auto is_read = [&](const auto& term) {
    return std::ranges::binary_search(tracks, term.first < 0 ? ~term.first : term.first);
  };
  return std::ranges::any_of(shape.number.factors, is_read) ||
         std::ranges::any_of(shape.items, [&](const Shape& item) { return reads_any(item, tracks); });
}

/// The number with a constant in place of its first count of ones.
Linear with_ones(Linear number, const Integer& ones) {
  number.constant += number.factors.begin()->second * ones;
  number.factors.erase(number.factors.begin());
  return number;
}

Claim has_ones(const Linear& number, const Integer& ones, const Integer& modulus) {
  return Claim({.kind = Claim::Kind::ones,
                .tracks = {~number.factors.begin()->first},
                .sum = ones,
                .number = modulus});
}

constexpr int kMostOnes = 128;

[[noreturn]] void refuse_ones() {
  throw BeyondLogic{tr("a count of bits, other than in a remainder or a comparison with a small constant")};
}

}  // namespace

Symbolic Algebra::number_for(const Claim& claim) {
  if (claim.is(true) || claim.is(false)) return just(claim.is(true));
  return {{{1}, claim}, {{0}, !claim}};
}

Claim Algebra::has_value(const Symbolic& value) {
  std::vector<Claim> guards;
  for (const Branch& branch : value) guards.push_back(exists(branch.hidden, branch.guard));
  return any_of(guards);
}

Symbolic Algebra::where(const Claim& guard, absl::FunctionRef<Symbolic()> make, const Tracks& hidden) {
  if (guard.is(false)) return {};
  path_.push_back(guard);
  const absl::Cleanup leave = [&] { path_.pop_back(); };
  Symbolic value = make();
  for (Branch& branch : value) {
    budget_.spend(64);
    branch.guard = guard & branch.guard;
    branch.hidden = united(branch.hidden, hidden);
  }
  return value;
}

Claim Algebra::assuming(const Claim& guard, absl::FunctionRef<Claim()> make) {
  if (guard.is(false)) return Claim::truth(false);
  path_.push_back(guard);
  const absl::Cleanup leave = [&] { path_.pop_back(); };
  return make();
}

Symbolic Algebra::then(const Symbolic& value, OfShape use) {
  constexpr std::size_t kMostBranches = 20'000;
  Symbolic all;
  for (const Branch& branch : value) {
    std::ranges::move(
        where(branch.guard, [&] { return use(branch.shape); }, branch.hidden), std::back_inserter(all));
    if (all.size() > kMostBranches) throw BeyondLogic{tr("more than 20,000 cases")};
  }
  merge_branches(all);
  return all;
}

Symbolic Algebra::then(std::span<const Symbolic> values, OfShapes use) {
  if (values.empty()) return use({});
  // One step at a time, since a long list would nest too deeply.
  Symbolic lists = list({});
  for (const Symbolic& value : values) {
    lists = then(lists, [&](const Shape& before) {
      return then(value, [&](const Shape& item) {
        budget_.spend(8 * before.items.size());
        Symbolic longer = list(before.items);
        longer[0].shape.items.push_back(item);
        return longer;
      });
    });
  }
  return then(lists, [&](const Shape& all) { return use(all.items); });
}

/// Branches of one shape become one.
void Algebra::merge_branches(Symbolic& value) {
  constexpr std::size_t kMostShapes = 64;
  Symbolic kept;
  std::vector<std::vector<Claim>> guards;
  for (Branch& branch : value) {
    if (!reads_any(branch.shape, branch.hidden))
      branch.guard = exists(std::exchange(branch.hidden, {}), branch.guard);
    std::size_t i = kept.size() > kMostShapes ? kept.size() : 0;
    while (i < kept.size() && (kept[i].hidden != branch.hidden || kept[i].shape != branch.shape)) ++i;
    guards.resize(std::max(guards.size(), i + 1));
    guards[i].push_back(branch.guard);
    if (i == kept.size()) kept.push_back(std::move(branch));
  }
  for (std::size_t i = 0; i < kept.size(); ++i) kept[i].guard = any_of(guards[i]);
  value = std::move(kept);
  // Sums of choices would have ever more branches.
  constexpr std::size_t kMostSums = 8;
  const auto is_sum = [](const Branch& branch) { return !branch.shape.number.is_constant(); };
  if (std::cmp_greater(std::ranges::count_if(value, is_sum), kMostSums) &&
      std::ranges::none_of(value, [](const Branch& branch) { return counts_ones(branch.shape.number); }))
    value = {merged(value)};
}

Branch Algebra::merged(const Symbolic& number) {
  const Track plus = new_track();
  Branch one{{Linear::of(plus)}, Claim::truth(true), {plus}};
  if (!std::ranges::all_of(number, [](const Branch& branch) { return branch.shape.number.is_natural(); })) {
    const Linear minus = Linear::of(one.hidden.emplace_back(new_track()));
    one.guard = equal(one.shape.number, 0) | equal(minus, 0);
    one.shape.number = one.shape.number - minus;
  }
  std::vector<Claim> ways;
  for (const auto& [shape, guard, hidden] : number)
    ways.push_back(exists(hidden, guard & compare(Op::equal, one.shape.number, shape.number)));
  one.guard = one.guard & any_of(ways);
  return one;
}

Symbolic Algebra::choice(const Claim& condition, absl::FunctionRef<Symbolic()> yes,
                         absl::FunctionRef<Symbolic()> no) {
  return then(number_for(condition), [&](const Shape& holds) { return holds.number == 1 ? yes() : no(); });
}

Claim Algebra::test(const Symbolic& value, absl::FunctionRef<Claim(const Shape&)> passes) {
  return has_value(then(value, [&](const Shape& shape) { return defined_where(passes(shape)); }));
}

Symbolic Algebra::fail(std::string cause, const Claim& claim) {
  if (const Claim here = all_of(path_) & claim; !here.is(false))
    errors.push_back({here, std::move(cause), offset});
  return {};
}

Claim Algebra::compare(Op test, const Linear& a, const Linear& b) {
  budget_.spend(32);
  const Linear excess = a - b;
  if (counts_ones(excess)) {
    // From some count on, the answer stays the same.
    const bool is_rising = excess.factors.begin()->second > 0;
    const Integer enough = (excess.constant < 0) == is_rising ? magnitude(excess.constant) + 1 : 1;
    const auto is_alike = [&](const auto& term) { return term.first < 0 && (term.second > 0) == is_rising; };
    if (enough > kMostOnes || !std::ranges::all_of(excess.factors, is_alike)) refuse_ones();
    std::vector<Claim> fewer;
    std::vector<Claim> ways;
    for (Integer ones = 0; ones < enough; ++ones)
      ways.push_back(fewer.emplace_back(has_ones(excess, ones, 0)) &
                     compare(test, with_ones(excess, ones), 0));
    return any_of(ways) | ((!any_of(fewer)) & compare(test, with_ones(excess, enough), 0));
  }
  if (test == Op::equal || test == Op::unequal) return test == Op::equal ? equal(a, b) : !equal(a, b);
  if (test == Op::less || test == Op::at_most) return test == Op::less ? below(a, b) : at_most(a, b);
  return test == Op::greater ? below(b, a) : at_most(b, a);
}

Claim Algebra::same(const Shape& a, const Shape& b) {
  if (a.items.size() != b.items.size()) return Claim::truth(false);
  std::vector<Claim> parts{compare(Op::equal, a.number, b.number)};
  for (std::size_t i = 0; i < a.items.size(); ++i) parts.push_back(same(a.items[i], b.items[i]));
  return all_of(parts);
}

Symbolic Algebra::as_variable(const Linear& number, absl::FunctionRef<Symbolic(Track)> use) {
  if (!number.is_constant() && !counts_ones(number) && number == Linear::of(number.factors.begin()->first))
    return use(number.factors.begin()->first);
  const Track track = new_track();
  return where(compare(Op::equal, Linear::of(track), number), [&] { return use(track); }, {track});
}

Symbolic Algebra::on_numbers(Op op, const Linear& a, const Linear& b) {
  constexpr int kLongestShift = 62;
  const auto by_constant = [&](std::string_view what) {
    if (!b.is_constant()) throw BeyondLogic{tr("{} by a number that varies", what)};
    return b.constant;
  };
  switch (op) {
    case Op::add:
      return just(a + b);
    case Op::subtract:
      return just(a - b);
    case Op::multiply:
      if (a.is_constant()) return just(b * a.constant);
      if (!b.is_constant()) throw BeyondLogic{tr("a product of two numbers that vary")};
      return just(a * b.constant);
    case Op::divide:
    case Op::modulo: {
      const Integer divisor = by_constant(tr("a division"));
      if (divisor == 0) return fail(tr("a division by zero"));
      const int sign = divisor < 0 ? -1 : 1;
      if (op == Op::divide) return divide(a * sign, divisor * sign);
      return then(modulo(a * sign, divisor * sign),
                  [&](const Shape& rest) { return just(rest.number * sign); });
    }
    case Op::shift_left:
    case Op::shift_right:
      if (by_constant(tr("a shift")) < 0 || b.constant > kLongestShift)
        return fail(tr("a shift outside 0 to 62"));
      return on_numbers(op == Op::shift_left ? Op::multiply : Op::divide, a,
                        power(2, saturated_size(b.constant)));
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor:
      return bitwise(op, a, b);
    case Op::min:
    case Op::max:
      return choice(
          compare(op == Op::min ? Op::at_most : Op::at_least, a, b), [&] { return just(a); },
          [&] { return just(b); });
    case Op::abs:
      return on_numbers(Op::max, a, a * -1);
    case Op::index:
      fail(tr("a negative index"), compare(Op::less, a, 0));
      return just(a);
    case Op::popcount:
      fail(tr("the bits of a negative number"), compare(Op::less, a, 0));
      if (a.is_constant()) return just(count_bits(magnitude(a.constant)));
      return as_variable(a, [](Track track) { return just(Linear::of(~track)); });
    default:
      throw BeyondLogic{tr("{} of a number that varies", quote(name_of(op)))};
  }
}

Symbolic Algebra::divide(const Linear& number, const Integer& divisor) {
  if (divisor == 1) return just(number);
  if (number.is_constant()) return just(number.constant / divisor);
  const auto with_sign = [&](bool is_negative) {
    const Track track = new_track();
    const Linear quotient = is_negative ? -1 - Linear::of(track) : Linear::of(track);
    const Linear rest = number - quotient * divisor;
    return where(compare(Op::at_least, rest, 0) & compare(Op::less, rest, divisor),
                 [&] { return just(quotient); }, {track});
  };
  return choice(
      compare(Op::less, number, 0), [&] { return with_sign(true); }, [&] { return with_sign(false); });
}

Symbolic Algebra::modulo(const Linear& number, const Integer& modulus) {
  constexpr int kMostConstants = 4;
  if (number.is_constant()) return just(number.constant % modulus);
  if (!counts_ones(number) && modulus > kMostConstants) {
    const Track rest = new_track();
    return {{{Linear::of(rest)},
             below(Linear::of(rest), modulus) & is_multiple(number - Linear::of(rest), modulus),
             {rest}}};
  }
  if (modulus > kMostOnes) refuse_ones();
  Symbolic rests;
  for (Integer rest = 0; rest < modulus; ++rest) {
    const Claim guard =
        counts_ones(number) ? has_ones(number, rest, modulus) : is_multiple(number - rest, modulus);
    rests.push_back({{rest}, guard});
  }
  return then(rests, [&](const Shape& rest) {
    return counts_ones(number) ? modulo(with_ones(number, rest.number.constant), modulus) : just(rest.number);
  });
}

/// A negative number is the complement of a natural one, and so is the result if its sign bit is set.
Symbolic Algebra::bitwise(Op op, const Linear& a, const Linear& b) {
  const auto apply = [op](const Integer& x, const Integer& y) {
    return op == Op::bit_and ? x & y : op == Op::bit_xor ? x ^ y : x ^ y ^ (x & y);
  };
  if (a.is_constant() && b.is_constant()) return just(apply(a.constant, b.constant));
  if (a.is_constant()) return bitwise(op, b, a);
  if (b == 0) return just(op == Op::bit_and ? b : a);
  // A small mask is a remainder, which any numeration has.
  if (op == Op::bit_and && b.is_constant() && b.constant > 0 && b.constant < 16 &&
      (b.constant & (b.constant + 1)) == 0)
    return modulo(a, b.constant + 1);
  const std::array signs{number_for(compare(Op::less, a, 0)), number_for(compare(Op::less, b, 0))};
  return then(signs, [&](const std::vector<Shape>& is_negative) {
    const Integer& sign_a = is_negative[0].number.constant;
    const Integer& sign_b = is_negative[1].number.constant;
    const Integer sign = apply(sign_a, sign_b);
    Integer table;
    for (int bits = 3; bits >= 0; --bits)
      table = 2 * table + (apply(sign_a ^ (bits / 2), sign_b ^ (bits % 2)) ^ sign);
    const auto complement = [](const Linear& number, const Integer& own_sign) {
      return own_sign == 1 ? -1 - number : number;
    };
    return as_variable(complement(a, sign_a), [&](Track x) {
      return as_variable(complement(b, sign_b), [&](Track y) {
        const Track z = new_track();
        return Symbolic{{{complement(Linear::of(z), sign)},
                         Claim({.kind = Claim::Kind::bitwise, .tracks = {x, y, z}, .number = table}),
                         {z}}};
      });
    });
  });
}

Symbolic Algebra::root_of(const std::vector<Shape>& factors) {
  Integer constant = 1;
  std::vector<Linear> varying;
  for (const Shape& factor : factors) {
    if (factor.number.is_constant()) {
      constant *= factor.number.constant;
    } else {
      varying.push_back(factor.number);
    }
  }
  if (varying.empty())
    return constant < 0 ? fail(tr("the root of a negative number")) : just(isqrt(constant));
  const std::string cause = tr("a square root, other than of a constant times a square");
  if (varying.size() != 2 || constant < 0) throw BeyondLogic{cause};
  fail(cause, compare(Op::unequal, varying[0], varying[1]));
  return then(on_numbers(Op::abs, varying[0], 0), [&](const Shape& size) {
    if (isqrt(constant) * isqrt(constant) == constant) return just(size.number * isqrt(constant));
    return as_variable(size.number, [&](Track x) {
      const Track y = new_track();
      return Symbolic{
          {{Linear::of(y)}, Claim({.kind = Claim::Kind::root, .tracks = {x, y}, .number = constant}), {y}}};
    });
  });
}

}  // namespace nimber::automata
