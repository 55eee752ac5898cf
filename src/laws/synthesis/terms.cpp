#include "laws/synthesis/terms.hpp"

#include <numeric>

namespace nimber::synthesis {
namespace {

constexpr int kHighestTermCost = 40;
/// No term is built on with a dearer one, or with a function.
constexpr int kDearestCombined = 14;
constexpr int kDearestOperandOfFunction = 3;

int atom_cost(const Term& term) { return term.is_atom ? term.cost : term.dearest_atom; }

Word size_of(const Term& term) { return std::max<Word>(-term.low, term.high); }

}  // namespace

std::uint64_t weight_of_row(std::size_t row) {
  std::uint64_t mixed = (row + 1) * 0x9E3779B97F4A7C15;
  mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
  return (mixed ^ mixed >> 27) * 0x94D049BB133111EB | 1;
}

std::uint64_t fingerprint(Column column) {
  thread_local std::vector<std::uint64_t> weights;
  while (weights.size() < column.size()) weights.push_back(weight_of_row(weights.size()));
  return std::inner_product(column.begin(), column.end(), weights.begin(), std::uint64_t{0});
}

bool Operation::admits(const Term& left, const Term& right) const {
  if (left.is_test || right.is_test ||
      (right.is_constant() && (cost_with_constant == 0 || left.is_constant())))
    return false;
  if (left.is_constant() && (!has_order || divides)) return false;
  return divides ? left.low >= 0 && right.low > 0
                 : !multiplies || size_of(left) * size_of(right) < kColumnBound;
}

int Operation::cost(const Term& left, const Term& right) const {
  if (!left.is_constant() && !right.is_constant()) return left.cost + right.cost + own_cost;
  // Constants would soon fill the bank, so only the likeliest come cheap: n + 1, n / 2, n % 3.
  const bool is_likely = left.cost <= 2 && right.is_constant() && (divides || multiplies || right.low == 1);
  // A test has remainders of its own, and they are seldom wanted in arithmetic.
  const bool is_odd_remainder = !left.is_atom && pattern == "{} % {}";
  return left.cost + right.cost + cost_with_constant + (is_odd_remainder ? 2 : is_likely ? 0 : 1);
}

TermBank::TermBank(std::size_t rows, const Grammar& own_grammar, Budget& budget)
    : grammar(own_grammar),
      budget_(budget),
      memory_(&budget),
      terms_(&memory_),
      by_cost_(kHighestTermCost + 1),
      known_(&memory_),
      scratch_(rows) {
  const auto add_constant = [&](Word number, int cost) {
    std::ranges::fill(scratch_, static_cast<Cell32>(number));
    add({[number] { return Formula(number); }, cost, false, true, false}, scratch_);
  };
  for (const Word number : {0, 1, 2, 3})
    add_constant(number, number < 3 || std::ranges::count(grammar.numbers, number) > 0 ? 0 : 1);
  for (const Word number : grammar.numbers) add_constant(number, 1);
}

const Term* TermBank::add(Term term, Column values) {
  budget_.spend(1 + values.size() / 16);
  if (term.cost > kHighestTermCost || values.empty()) return nullptr;
  term.print = fingerprint(values);
  const auto known = known_.find(term.print);
  if (known != known_.end() && known->second->cost <= term.cost) return nullptr;
  term.low = term.high = values[0];
  for (const Cell32 value : values)
    term.low = std::min(term.low, value), term.high = std::max(term.high, value);
  // What is the same in all examples is of no use, unless it is a plain number.
  if (!fits_column(size_of(term)) || (term.is_constant() && (term.varies || !term.is_atom))) return nullptr;
  if (known != known_.end()) {
    term.values = known->second->values;
    // Other terms may be spelt with the old one, so that stays, out of sight.
    std::erase(by_cost_[known->second->cost], known->second);
  } else {
    auto* const copy = static_cast<Cell32*>(memory_.allocate(values.size_bytes(), alignof(Cell32)));
    term.values = {copy, std::ranges::copy(values, copy).out};
  }
  Term& kept = terms_.emplace_back(std::move(term));
  by_cost_[kept.cost].push_back(&kept);
  return known_[kept.print] = &kept;
}

const Term* TermBank::add(const Operation& operation, const Term& left, const Term& right) {
  budget_.spend(rows() / (operation.pattern.starts_with("gcd") ? 2 : 16));
  operation.apply(left.values, right.values, scratch_.data());
  // Such a quotient is a comparison, which nobody would write so.
  if (operation.divides && !right.is_constant() && std::ranges::max(scratch_) <= 1) return nullptr;
  return add({[&] { return Formula::of(operation.pattern, left.spell(), right.spell()); },
              operation.cost(left, right), false, left.is_plain && right.is_plain,
              left.varies || right.varies, false, std::max(atom_cost(left), atom_cost(right))},
             scratch_);
}

void TermBank::apply(const NumberFunction& function, const Term& term) {
  if (term.is_test || term.is_constant() || term.low < 0) return;
  budget_.spend(rows() / 2);
  for (std::size_t i = 0; i < rows(); ++i) {
    const std::optional<Word> value = function.at(term.values[i]);
    if (!value || !fits_column(*value)) return;
    scratch_[i] = static_cast<Cell32>(*value);
  }
  add({[&] { return Formula::of(function.pattern, term.spell()); }, term.cost + function.cost,
       function.is_test, false, term.varies, false, atom_cost(term)},
      scratch_);
}

/// Lists give thousands of dear atoms, so the cheap ones get most of the room to themselves first.
void TermBank::grow(std::size_t more, bool with_functions) {
  constexpr int kCheapAtom = 3;
  constexpr std::size_t kFewOperands = 60;
  const bool has_dear_atoms = by_cost_[kCheapAtom + 1].size() > kFewOperands / 4;
  std::size_t most_terms = terms_.size() + (has_dear_atoms ? more - more / 3 : more);
  for (int cost = 2; cost <= kDearestCombined && terms_.size() < most_terms; ++cost) {
    for (const NumberFunction& function :
         std::span(grammar.functions).first(with_functions ? grammar.functions.size() : 0)) {
      const int rest = cost - function.cost;
      if (rest < 1 || rest > kDearestOperandOfFunction) continue;
      for (const Term* term : by_cost_[rest]) {
        if (terms_.size() < most_terms && (term->is_plain || by_cost_[rest].size() <= kFewOperands))
          apply(function, *term);
      }
    }
    combine_at(cost, {0, has_dear_atoms ? kCheapAtom : kHighestTermCost}, most_terms);
  }
  most_terms += has_dear_atoms ? more / 3 : 0;
  for (int cost = kCheapAtom + 2; cost <= kDearestCombined && has_dear_atoms; ++cost)
    combine_at(cost, {kCheapAtom + 1, kHighestTermCost}, most_terms);
}

/// Simple operations, and operands of about equal cost, come first, in case there is no room for all.
void TermBank::combine_at(int cost, std::pair<int, int> atom_costs, std::size_t most_terms) {
  constexpr int kDearestOperation = 4;
  const auto combine = [&](const Term& dear, const Term& cheap, bool is_in_order) {
    const int atoms = std::max(atom_cost(dear), atom_cost(cheap));
    if (atoms < atom_costs.first || atoms > atom_costs.second) return;
    // In a loop, what does not vary is only there to be combined with the item.
    if (!dear.varies && !cheap.varies && (cost > 2 || !cheap.is_constant())) return;
    budget_.spend(4);
    const bool is_twice = dear.cost == cheap.cost && !cheap.is_constant() && !dear.is_constant();
    for (const Operation& operation : grammar.operations) {
      if (operation.cost(dear, cheap) == cost && (operation.has_order || !is_twice || is_in_order) &&
          operation.admits(dear, cheap))
        add(operation, dear, cheap);
      if (operation.has_order && dear.cost != cheap.cost && operation.cost(cheap, dear) == cost &&
          operation.admits(cheap, dear))
        add(operation, cheap, dear);
    }
  };
  for (int own_cost = 1; own_cost <= std::min(cost, kDearestOperation); ++own_cost) {
    for (int cheap_cost = (cost - own_cost) / 2; cheap_cost >= 0; --cheap_cost) {
      for (const Term* dear : by_cost_[cost - own_cost - cheap_cost]) {
        if (terms_.size() >= most_terms) return;
        // Of two with one cost, the earlier is written first.
        bool is_in_order = false;
        for (const Term* cheap :
             atom_cost(*dear) > atom_costs.second ? std::span<const Term*>() : by_cost_[cheap_cost])
          combine(*dear, *cheap, is_in_order = is_in_order || cheap == dear);
      }
    }
  }
}

std::vector<const Term*> TermBank::in_order() const {
  std::vector<const Term*> all;
  for (const std::vector<const Term*>& level : by_cost_) all.insert(all.end(), level.begin(), level.end());
  return all;
}

const Term* TermBank::with_fingerprint(std::uint64_t print) const {
  const auto known = known_.find(print);
  return known == known_.end() ? nullptr : known->second;
}

std::uint64_t Subset::print_of(Bits bits) {
  std::uint64_t print = 0;
  for (const std::uint64_t word : bits) {
    print = (print ^ word) * 0xBF58476D1CE4E5B9;
    print ^= print >> 29;
  }
  return print;
}

}  // namespace nimber::synthesis
