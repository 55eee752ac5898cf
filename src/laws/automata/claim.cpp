#include "laws/automata/claim.hpp"

namespace nimber::automata {
namespace {

Claim joined(const std::vector<Claim>& parts, bool is_conjunction) {
  Claim::Form form{is_conjunction ? Claim::Kind::all : Claim::Kind::any};
  for (const Claim& part : parts) {
    if (part.is(!is_conjunction)) return part;
    if (!part.is(is_conjunction)) form.parts.push_back(part);
  }
  return form.parts.size() == 1 ? form.parts[0] : Claim(std::move(form));
}

/// Divides the factors by their greatest common divisor, and returns the divisor.
Integer reduce(Linear& sum) {
  Integer divisor;
  for (const auto& [variable, factor] : sum.factors) divisor = common_divisor(divisor, magnitude(factor));
  for (auto& [variable, factor] : sum.factors) factor = factor / divisor;
  return divisor;
}

}  // namespace

Linear Linear::of(Track variable) {
  Linear sum;
  sum.factors[variable] = 1;
  return sum;
}

bool Linear::is_natural() const {
  return constant >= 0 && std::ranges::all_of(factors, [](const auto& term) { return term.second > 0; });
}

Tracks Linear::variables() const {
  Tracks tracks;
  for (const auto& [variable, factor] : factors) tracks.push_back(variable);
  return tracks;
}

Claim::Claim(Form form) {
  constexpr int kHighest = 1000;
  Tracks own = form.tracks;
  sort_unique(own);
  form.free = form.sum.variables();
  for (const Claim& part : form.parts) {
    form.free = united(form.free, part->free);
    form.height = std::max(form.height, part->height + 1);
    form.needs.insert(part->needs.begin(), part->needs.end());
  }
  if (form.kind == Kind::bitwise || form.kind == Kind::ones) form.needs.emplace(Kind::digit, 2);
  if (form.kind == Kind::digit || form.kind == Kind::root) form.needs.emplace(form.kind, form.number);
  form.free = form.kind == Kind::exists ? without(form.free, own) : united(form.free, own);
  if (!form.free.empty() && form.free[0] < 0) throw std::logic_error("not a track");
  if (form.height > kHighest)
    throw Unprovable(tr("its conditions are past the limit of 1,000 levels for a proof"));
  form_ = std::make_shared<const Form>(std::move(form));
}

Claim all_of(const std::vector<Claim>& parts) { return joined(parts, true); }
Claim any_of(const std::vector<Claim>& parts) { return joined(parts, false); }

Claim operator!(const Claim& claim) {
  if (claim.is(true) || claim.is(false)) return Claim::truth(claim.is(false));
  if (claim->kind == Claim::Kind::at_most) return below(0, claim->sum);
  return claim->kind == Claim::Kind::negation ? claim->parts[0] : Claim({Claim::Kind::negation, {claim}});
}

Claim exists(const Tracks& variables, const Claim& claim) {
  Tracks bound = without(claim->free, without(claim->free, variables));
  return bound.empty() ? claim : Claim({Claim::Kind::exists, {claim}, std::move(bound)});
}

Claim at_most(const Linear& a, const Linear& b) {
  if ((b - a).is_natural()) return Claim::truth(true);
  if ((a - b - 1).is_natural()) return Claim::truth(false);
  Linear sum = a - b;
  const Integer divisor = reduce(sum);
  sum.constant = ceil_divide(sum.constant, divisor);
  return Claim({.kind = Claim::Kind::at_most, .sum = std::move(sum)});
}

Claim equal(const Linear& a, const Linear& b) {
  if (a == b || (a - b - 1).is_natural() || (b - a - 1).is_natural()) return Claim::truth(a == b);
  Linear sum = a - b;
  const Integer divisor = reduce(sum);
  if (sum.constant % divisor != 0) return Claim::truth(false);
  sum.constant = sum.constant / divisor;
  return Claim({.kind = Claim::Kind::zero, .sum = std::move(sum)});
}

Claim is_multiple(const Linear& sum, const Integer& modulus) {
  Linear rest = sum.constant % modulus;
  for (const auto& [variable, factor] : sum.factors) rest = rest + Linear::of(variable) * (factor % modulus);
  if (rest.is_constant()) return Claim::truth(rest.constant == 0);
  return Claim({.kind = Claim::Kind::multiple, .sum = std::move(rest), .number = modulus});
}

}  // namespace nimber::automata
