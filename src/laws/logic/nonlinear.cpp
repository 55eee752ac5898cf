// The facts of products and of xors that a model goes against.
#include <numeric>
#include <set>

#include "laws/logic/model.hpp"

namespace nimber::logic {
namespace {

/// A set of small numbers, in which a number that comes twice cancels.
using Odd = std::vector<std::size_t>;

Odd operator^(const Odd& a, const Odd& b) {
  Odd both;
  std::ranges::set_symmetric_difference(a, b, std::back_inserter(both));
  return both;
}

/// Gaussian elimination over bits. An equation says that the xor of some terms is 0.
class XorSpan {
 public:
  struct Combination {
    Odd terms;
    /// The equalities that it rests on.
    Odd reasons{};
  };

  void add(const Combination& equation) {
    if (Combination rest = reduced(equation); !rest.terms.empty()) rows_.emplace(rest.terms.back(), rest);
  }
  [[nodiscard]] Combination reduced(Combination own) const {
    for (auto row = rows_.rbegin(); row != rows_.rend(); ++row) {
      if (std::ranges::binary_search(own.terms, row->first))
        own = {own.terms ^ row->second.terms, own.reasons ^ row->second.reasons};
    }
    return own;
  }

 private:
  /// By the last term of each.
  std::map<std::size_t, Combination> rows_;
};

}  // namespace

/// Products with a common factor y, added up with small weights, are y times the same sum of their other
/// factors. Where that is near 0, it shows how the other factors must lie.
std::vector<Instance> facts_of_products(Model& model, const Store& store) {
  constexpr int kLargestStep = 3;
  constexpr int kLargestStepOfOne = 6;
  constexpr std::size_t kMostForTriples = 14;
  struct Multiple {
    Term product;
    Term other;
  };
  // The common factor has no constant divisor, and is not negative in the model.
  std::vector<std::pair<Term, std::vector<Multiple>>> groups;
  for (const Model::Entry* entry : model.calls_of(store.operation(Role::times))) {
    for (std::size_t side = 0; side < 2; ++side) {
      Term factor = entry->call->terms[side];
      Integer unit = magnitude(factor.constant);
      for (const auto& [part, own] : factor.parts) unit = common_divisor(unit, magnitude(own));
      if (entry->operands[side] < 0) unit = -unit;
      factor.constant = factor.constant / unit;
      for (auto& [part, own] : factor.parts) own = own / unit;
      auto group = std::ranges::find(groups, factor, [](const auto& own) { return own.first; });
      if (group == groups.end()) group = groups.insert(group, {factor, {}});
      group->second.push_back({Term::of(entry->call), entry->call->terms[1 - side] * unit});
    }
  }

  std::vector<Instance> broken;
  const auto compare = [&](const Term& factor, const Multiple& sum, bool needs_small) {
    store.budget.spend(16);
    const int largest = sum.product.parts.size() == 1 ? kLargestStepOfOne : kLargestStep;
    const Integer size = model.value_of(factor).value();
    for (const int sign : {1, -1}) {
      const Integer product = model.value_of(sum.product).value() * sign;
      const Integer step =
          size == 0 ? 0 : std::max<Integer>(product / size + 1, needs_small ? product / size : -largest);
      if (magnitude(step) > largest || model.value_of(sum.other).value() * sign < step ||
          product >= size * step)
        continue;
      broken.push_back(
          {Instance::Source::products, implies(at_most(0, factor) & at_most(step, sum.other * sign),
                                               at_most(factor * step, sum.product * sign))});
    }
  };
  const auto less = [](const Multiple& a, const Multiple& b, int weight = 1) {
    return Multiple{a.product - b.product * weight, a.other - b.other * weight};
  };
  for (const bool has_three : {false, true}) {
    for (const auto& [factor, all] : groups) {
      for (std::size_t i = 0;
           i < all.size() && (!has_three || (broken.empty() && all.size() <= kMostForTriples)); ++i) {
        if (!has_three) compare(factor, all[i], false);
        for (std::size_t j = 0; j < i; ++j) {
          if (!has_three)
            compare(factor, less(all[i], all[j]), false), compare(factor, less(all[i], all[j], -1), true);
          for (std::size_t k = 0; has_three && k < all.size(); ++k) {
            for (const int weight : {1, -1}) {
              if (k != i && k != j) compare(factor, less(less(all[i], all[j]), all[k], weight), true);
            }
          }
        }
      }
    }
  }
  return broken;
}

/// Equalities that were stated go before those that only happen to hold, which gives the stronger facts.
std::vector<Instance> facts_of_xors(const Model& model, const Store& store,
                                    absl::FunctionRef<bool(Fact)> is_stated) {
  std::vector<Instance> broken;
  for (const Model::Entry* entry : model.calls_of(store.operation(Role::bit_xor))) {
    // Of an xor and its two operands, one is 0 just where the other two are equal.
    const std::array three{entry->call->terms[0], entry->call->terms[1], Term::of(entry->call)};
    const std::array own{entry->operands[0], entry->operands[1], entry->value};
    for (std::size_t i = 0; i < 3; ++i) {
      if ((own[i] == 0) != (own[(i + 1) % 3] == own[(i + 2) % 3]))
        broken.push_back({Instance::Source::xors,
                          same(equal(three[i], 0), equal(three[(i + 1) % 3], three[(i + 2) % 3])),
                          nullptr,
                          {three[i], 0, three[(i + 1) % 3], three[(i + 2) % 3]}});
    }
  }
  if (!broken.empty()) return broken;

  Terms terms{0};
  Numbers values{0};
  const auto place_of = [&](const Term& term, const Integer& value) {
    const auto place = static_cast<std::size_t>(std::ranges::find(terms, term) - terms.begin());
    if (place == terms.size()) terms.push_back(term), values.push_back(value);
    return Odd{place};
  };
  XorSpan span;
  span.add({{0}});
  for (const Model::Entry* entry : model.calls_of(store.operation(Role::bit_xor))) {
    const Odd left = place_of(entry->call->terms[0], entry->operands[0]);
    const Odd right = place_of(entry->call->terms[1], entry->operands[1]);
    span.add({left ^ right ^ place_of(Term::of(entry->call), entry->value)});
  }
  store.budget.spend(terms.size() * terms.size());

  std::vector<Odd> pairs;
  std::size_t fewest = SIZE_MAX;
  const auto find_broken = [&] {
    std::map<Odd, std::pair<std::size_t, Odd>> firsts;
    for (std::size_t i = 0; i < terms.size(); ++i) {
      const XorSpan::Combination own = span.reduced({{i}});
      const auto& [first, reasons] = firsts.try_emplace(own.terms, i, own.reasons).first->second;
      if (values[first] == values[i]) continue;
      const std::size_t count = (reasons ^ own.reasons).size();
      if (count > fewest) continue;
      if (count < std::exchange(fewest, count)) broken.clear();
      Facts given;
      for (const std::size_t reason : reasons ^ own.reasons)
        given.push_back(equal(terms[pairs[reason][0]], terms[pairs[reason][1]]));
      broken.push_back({Instance::Source::xors,
                        implies(all_of(given), equal(terms[first], terms[i])),
                        nullptr,
                        {terms[first], terms[i]}});
    }
  };
  find_broken();
  for (const bool is_by_chance : {false, true}) {
    if (!broken.empty()) break;
    for (std::size_t i = 0; i < terms.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (values[i] != values[j] || (!is_by_chance && !is_stated(equal(terms[i], terms[j])))) continue;
        span.add({{j, i}, {pairs.size()}});
        pairs.push_back({j, i});
        if (is_by_chance) break;
      }
    }
    find_broken();
  }
  return broken;
}

}  // namespace nimber::logic
