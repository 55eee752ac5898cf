#include <map>
#include <numeric>

#include "language/built_ins/checked.hpp"
#include "laws/features/synthesis.hpp"
#include "laws/formula_parts.hpp"

namespace nimber::synthesis {
namespace {

using Form = Term::Form;

constexpr int kHighestTermCost = 16;
constexpr std::array kOperations{Form::subtract, Form::add,     Form::modulo, Form::divide,
                                 Form::distance, Form::min,     Form::max,    Form::bit_xor,
                                 Form::multiply, Form::bit_and, Form::gcd};

/// Calls `use` with the operation as a function, which gives kColumnBound where it is undefined.
auto with_function(Form form, auto use) {
  switch (form) {
    case Form::add:
      return use([](Word a, Word b) { return a + b; });
    case Form::subtract:
      return use([](Word a, Word b) { return a - b; });
    case Form::distance:
      return use([](Word a, Word b) { return std::abs(a - b); });
    case Form::min:
      return use([](Word a, Word b) { return std::min(a, b); });
    case Form::max:
      return use([](Word a, Word b) { return std::max(a, b); });
    case Form::bit_xor:
      return use([](Word a, Word b) { return a ^ b; });
    case Form::modulo:
      return use([](Word a, Word b) { return b > 0 ? checked::modulo(a, b) : kColumnBound; });
    case Form::divide:
      return use([](Word a, Word b) { return b > 0 ? checked::divide(a, b) : kColumnBound; });
    case Form::multiply:
      return use([](Word a, Word b) { return a * b; });
    case Form::bit_and:
      return use([](Word a, Word b) { return a & b; });
    default:
      return use([](Word a, Word b) { return checked::gcd(a, b); });
  }
}

/// What the operation adds to the cost of its operands; 0 if it is not worth a try.
int cost_of(Form form, const Term& left, const Term& right) {
  const bool is_plain = left.is_plain && right.is_plain;
  const bool has_number = left.form == Form::number || right.form == Form::number;
  const bool has_order = form == Form::subtract || form == Form::modulo || form == Form::divide;
  if ((left.form == Form::number && (form != Form::subtract || right.form == Form::number)) ||
      left.is_test() || right.is_test())
    return 0;
  if (!has_order && !has_number && left.cost < right.cost) return 0;
  if (form == Form::modulo || form == Form::divide)
    return is_plain || has_number ? 1 : right.is_plain ? 2 : 3;
  // A test compares with small numbers anyway.
  if (has_number)
    return form > Form::subtract && form != Form::multiply ? (is_plain ? 3 : 0) : is_plain ? 1 : 2;
  if (form <= Form::subtract) return 1;
  if (form <= Form::bit_xor) return is_plain ? 2 : 1;
  return is_plain ? 2 : 3;
}

}  // namespace

Formula Term::formula() const {
  // In the order of Form, from `add` on.
  static constexpr auto kPatterns = std::to_array<std::string_view>(
      {"{} + {}", "{} - {}", "abs({} - {})", "min({}, {})", "max({}, {})", "{} xor {}", "{} % {}", "{} / {}",
       "{} * {}", "{} & {}", "gcd({}, {})"});
  if (form == Form::feature) return Formula::parse(feature->text);
  if (form == Form::number) return values[0];
  return Formula::of(kPatterns[static_cast<int>(form) - static_cast<int>(Form::add)], left->formula(),
                     right->formula());
}

TermBank::TermBank(std::span<const Feature> features, const Words& numbers, const Effort& effort,
                   Budget& budget)
    : budget_(budget), terms_(&budget), by_cost_(2 * kHighestTermCost) {
  for (const Word number : {0, 1, 2, 3}) add_number(number, number < 3 ? 1 : 2);
  for (const Word number : numbers) add_number(number, 2);
  std::multimap<std::pair<int, std::size_t>, const Feature*> in_order;
  for (const Feature& feature : features)
    in_order.emplace(std::pair(feature.cost, feature.text.size()), &feature);
  std::size_t most_terms = effort.most_terms;
  for (int cost = 1; cost <= kHighestTermCost; ++cost) {
    for (; !in_order.empty() && in_order.begin()->first.first == cost; in_order.erase(in_order.begin())) {
      const Feature& feature = *in_order.begin()->second;
      // Features do not count against the limit.
      const std::size_t before = terms_.size();
      add({Form::feature, cost, feature.is_variable, &feature, nullptr, nullptr, feature.values});
      most_terms += terms_.size() - before;
    }
    combine_at(cost, most_terms);
  }
}

void TermBank::add_number(Word number, int cost) {
  Term term{Form::number, cost, true, nullptr, nullptr, nullptr, {}};
  term.values.fill(static_cast<std::int32_t>(number));
  add(term);
}

/// Operands of about equal cost come first, in case there is no room for all.
void TermBank::combine_at(int cost, std::size_t most_terms) {
  for (int own_cost = 1; own_cost <= 3; ++own_cost) {
    for (int cheap_cost = (cost - own_cost) / 2; cheap_cost >= 1; --cheap_cost) {
      for (const Term* costly : by_cost_[cost - own_cost - cheap_cost]) {
        if (terms_.size() >= most_terms) return;
        budget_.spend(by_cost_[cheap_cost].size());
        for (const Term* cheap : by_cost_[cheap_cost]) {
          for (const Form form : kOperations) {
            if (cost_of(form, *costly, *cheap) == own_cost) combine(form, *costly, *cheap, cost);
            if (costly->cost != cheap_cost && cost_of(form, *cheap, *costly) == own_cost)
              combine(form, *cheap, *costly, cost);
          }
        }
      }
    }
  }
}

void TermBank::combine(Form form, const Term& left, const Term& right, int cost) {
  budget_.spend(kExamplesSeen / 8);
  Term term{form, cost, left.is_plain && right.is_plain, nullptr, &left, &right, {}};
  const bool has_values = with_function(form, [&](auto function) {
    for (std::size_t i = 0; i < kExamplesSeen; ++i) {
      const Word value = function(left.values[i], right.values[i]);
      if (!fits_column(value)) return false;
      term.values[i] = static_cast<std::int32_t>(value);
    }
    return true;
  });
  if (has_values) add(term);
}

void TermBank::add(const Term& term) {
  if (seen_.insert(fingerprint(term.values)).second)
    by_cost_[term.cost].push_back(&terms_.emplace_back(term));
}

void TermBank::reach_for(const Column& answers) {
  constexpr std::size_t kProbes = 12;
  constexpr std::size_t kMostPartners = 60;
  constexpr std::size_t kMostNew = 2000;
  // The larger answers are the hardest to hit by chance.
  std::vector<std::size_t> probes(kExamplesSeen);
  std::iota(probes.begin(), probes.end(), 0);
  std::ranges::stable_sort(probes, std::greater{},
                           [&](std::size_t i) { return std::min(std::abs(answers[i]), 3); });
  probes.resize(kProbes);
  const std::size_t count = terms_.size();
  const auto reach = [&](Form form, const Term& left, const Term& right) {
    const int own_cost = cost_of(form, left, right);
    if (own_cost == 0) return;
    const bool is_near = with_function(form, [&](auto function) {
      std::size_t misses = 0;
      for (std::size_t i = 0; i < kProbes && 3 * misses <= kProbes; ++i)
        misses += function(left.values[probes[i]], right.values[probes[i]]) == answers[probes[i]] ? 0 : 1;
      return 3 * misses <= kProbes;
    });
    if (is_near && left.cost + right.cost + own_cost < 2 * kHighestTermCost)
      combine(form, left, right, left.cost + right.cost + own_cost);
  };
  for (std::size_t i = 0; i < count && terms_.size() < count + kMostNew; ++i) {
    budget_.spend(8 * kMostPartners);
    for (std::size_t j = 0; j < std::min(count, kMostPartners); ++j) {
      for (const Form form : kOperations) {
        reach(form, terms_[i], terms_[j]);
        reach(form, terms_[j], terms_[i]);
      }
    }
  }
}

}  // namespace nimber::synthesis
