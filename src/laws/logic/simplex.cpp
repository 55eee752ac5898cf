#include "laws/logic/simplex.hpp"

namespace nimber::logic {
namespace {

using Sum = Simplex::Sum;

/// p * a + q * b.
Sum combined(const Integer& p, const Sum& a, const Integer& q, const Sum& b) {
  Sum sum;
  sum.reserve(a.size() + b.size());
  auto other = b.begin();
  for (const auto& [variable, own] : a) {
    for (; other != b.end() && other->first < variable; ++other)
      sum.emplace_back(other->first, q * other->second);
    const bool is_shared = other != b.end() && other->first == variable;
    if (Integer factor = is_shared ? p * own + q * (other++)->second : p * own; factor != 0)
      sum.emplace_back(variable, std::move(factor));
  }
  for (; other != b.end(); ++other) sum.emplace_back(other->first, q * other->second);
  return sum;
}

const Integer& factor_in(const Sum& sum, Simplex::Variable variable) {
  return std::ranges::lower_bound(sum, variable, {}, &Sum::value_type::first)->second;
}

}  // namespace

Simplex::Variable Simplex::add_variable() {
  variables_.push_back({.is_free = true});
  return variables_.size() - 1;
}

Simplex::Variable Simplex::add_sum(const Sum& sum) {
  for (const auto& [own, factor] : sum) variables_[own].sums.push_back(variables_.size());
  variables_.push_back({sum});
  return variables_.size() - 1;
}

std::pair<Integer, Integer> Simplex::value_of(Variable variable) const {
  const Entry& entry = variables_[variable];
  if (entry.is_free || entry.meaning.empty()) return {entry.value, entry.row.scale};
  Integer total;
  Integer scale = 1;
  for (const auto& [own, factor] : entry.meaning) {
    const Entry& part = variables_[own];
    if (part.row.scale == scale) {
      total += factor * part.value;
    } else {
      total = total * part.row.scale + factor * part.value * scale;
      scale *= part.row.scale;
    }
  }
  return {total, scale};
}

Integer Simplex::floor_of(Variable variable) const {
  const auto [total, scale] = value_of(variable);
  return scale == 1 ? total : total / scale;
}

bool Simplex::is_whole(Variable variable) const {
  const auto [total, scale] = value_of(variable);
  return scale == 1 || total % scale == 0;
}

std::optional<bool> Simplex::excess_of(Variable variable) const {
  const auto& [low, high] = variables_[variable].bounds;
  const auto [total, scale] = value_of(variable);
  if (high && total > high->number * scale) return true;
  return low && total < low->number * scale ? std::optional(false) : std::nullopt;
}

Simplex::Row Simplex::row_of(Variable variable) const {
  Row row = variables_[variable].row;
  for (const auto& [own, factor] : variables_[variable].meaning) {
    const Entry& part = variables_[own];
    row = {row.scale * part.row.scale, combined(part.row.scale, row.sum, factor * row.scale,
                                                part.is_free ? Sum{{own, 1}} : part.row.sum)};
  }
  return row;
}

void Simplex::doubt(Variable variable) {
  Entry& entry = variables_[variable];
  if (!entry.is_free && (entry.bounds[0] || entry.bounds[1]) && !std::exchange(entry.is_doubtful, true))
    doubtful_.push(variable);
}

void Simplex::note_change(Variable own) {
  budget_.spend(1 + variables_[own].sums.size() / 4);
  doubt(own);
  for (const Variable sum : variables_[own].sums) doubt(sum);
}

std::optional<std::pair<Simplex::Variable, bool>> Simplex::first_excess() {
  for (; !doubtful_.empty(); doubtful_.pop()) {
    budget_.spend(2);
    if (const std::optional<bool> is_high = excess_of(doubtful_.top()))
      return std::pair(doubtful_.top(), *is_high);
    variables_[doubtful_.top()].is_doubtful = false;
  }
  return std::nullopt;
}

void Simplex::set_row(Variable own, Row row) {
  budget_.spend(2 * row.sum.size() + 4);
  Integer divisor = row.scale;
  for (auto part = row.sum.begin(); part != row.sum.end() && divisor != 1; ++part)
    divisor = common_divisor(divisor, magnitude(part->second));
  row.scale = row.scale / divisor;
  Entry& entry = variables_[own];
  const auto lacks = [](const Sum& sum, Variable free) {
    return !std::ranges::binary_search(sum, free, {}, &Sum::value_type::first);
  };
  for (const auto& [free, factor] : entry.row.sum) {
    if (lacks(row.sum, free)) std::erase(variables_[free].column, own);
  }
  entry.value = 0;
  for (auto& [free, factor] : row.sum) {
    if (divisor != 1) factor = factor / divisor;
    entry.value += factor * variables_[free].value;
    if (lacks(entry.row.sum, free)) variables_[free].column.push_back(own);
  }
  entry.row = std::move(row);
  note_change(own);
}

void Simplex::move(Variable variable, const Integer& value) {
  const Integer step = value - std::exchange(variables_[variable].value, value);
  note_change(variable);
  for (const Variable own : variables_[variable].column) {
    variables_[own].value += factor_in(variables_[own].row.sum, variable) * step;
    note_change(own);
  }
}

/// The row is solved for the entering variable, and the one that leaves is free at the value.
void Simplex::pivot(Variable leaving, const Row& row, Variable entering, const Integer& value) {
  const Integer& factor = factor_in(row.sum, entering);
  const Integer size = magnitude(factor);
  // This sum is 0, and has the entering variable with the factor `size`.
  const Sum balance = combined(factor < 0 ? -1 : 1, row.sum, factor < 0 ? 1 : -1, {{leaving, row.scale}});
  variables_[leaving].is_free = true;
  variables_[entering].is_free = false;
  set_row(leaving, {});
  variables_[leaving].value = value;
  for (const Variable own : std::vector(variables_[entering].column)) {
    const Row& old = variables_[own].row;
    set_row(own, {old.scale * size, combined(size, old.sum, -factor_in(old.sum, entering), balance)});
  }
  if (variables_[entering].meaning.empty())
    set_row(entering, {size, combined(-1, balance, 1, {{entering, size}})});
  doubt(entering);
}

bool Simplex::set_bound(Variable variable, bool is_upper, const Integer& number, Reason reason) {
  Entry& own = variables_[variable];
  const auto is_tighter = [&](const Integer& other) { return is_upper ? number < other : number > other; };
  if (own.bounds[is_upper] && !is_tighter(own.bounds[is_upper]->number)) return true;
  if (own.bounds[!is_upper] && is_tighter(own.bounds[!is_upper]->number)) {
    conflict = {reason, own.bounds[!is_upper]->reason};
    return false;
  }
  trail_.push_back({variable, is_upper, std::exchange(own.bounds[is_upper], Bound{number, reason})});
  own.is_free&& is_tighter(own.value) ? move(variable, number) : doubt(variable);
  return true;
}

void Simplex::undo(std::size_t mark) {
  for (; trail_.size() > mark; trail_.pop_back())
    variables_[trail_.back().variable].bounds[trail_.back().is_upper] = std::move(trail_.back().before);
}

/// A variable that few others depend on disturbs the least. If that takes long, Bland's rule makes it end.
bool Simplex::check() {
  constexpr int kBeforeBland = 60;
  for (int pivots = 0;; ++pivots) {
    const auto excess = first_excess();
    if (!excess) return true;
    const auto [leaving, is_high] = *excess;
    const Bound passed = *variables_[leaving].bounds[is_high];
    const Row row = row_of(leaving);
    budget_.spend(8 + 4 * row.sum.size());
    conflict = {passed.reason};
    std::optional<std::pair<std::size_t, Variable>> best;
    for (const auto& [variable, factor] : row.sum) {
      const Entry& own = variables_[variable];
      if (const std::optional<Bound>& stop = own.bounds[(factor < 0) == is_high];
          stop && stop->number == own.value) {
        conflict.push_back(stop->reason);
        continue;
      }
      const std::size_t cost = (magnitude(factor) == 1 ? 0 : 16) + 4 * own.column.size() + own.sums.size();
      const std::pair choice(pivots < kBeforeBland ? cost : 0, variable);
      best = std::min(best.value_or(choice), choice);
    }
    if (!best) return false;
    pivot(leaving, row, best->second, passed.number);
  }
}

void Simplex::scatter() {
  for (Variable variable = 0; variable < variables_.size(); ++variable) {
    const Entry& entry = variables_[variable];
    const auto& [low, high] = entry.bounds;
    if (!entry.is_free || (low && high && low->number == high->number)) continue;
    Integer unit = 1;
    for (const Variable own : entry.column) {
      const Row& row = variables_[own].row;
      if (row.scale != 1)
        unit *= row.scale / common_divisor(row.scale, magnitude(factor_in(row.sum, variable)) * unit);
    }
    const Integer old = entry.value;
    const bool goes_down = (high && high->number == old) || (!(low && low->number == old) && dice_.one_in(2));
    for (const int farthest : {40, 3}) {
      const Integer value = old + unit * dice_.between(1, farthest) * (goes_down ? -1 : 1);
      if ((low && value < low->number) || (high && value > high->number)) continue;
      move(variable, value);
      if (!first_excess()) break;
      move(variable, old);
    }
  }
}

/// A variable with close bounds has few cases. For any other, as in Gomory's cuts, whole multiples of its row
/// are taken away. What is left is bounded in a strip such as 1 <= 2x - 2y <= 1, where x is not.
std::optional<std::pair<Sum, Integer>> Simplex::split() {
  constexpr int kWide = 1000;
  budget_.spend(variables_.size() / 8);
  std::optional<std::pair<Integer, Variable>> best;
  for (Variable own = 0; own < variables_.size(); ++own) {
    if (variables_[own].row.scale == 1 || is_whole(own)) continue;
    const auto& [low, high] = variables_[own].bounds;
    const std::pair choice(low && high ? std::min<Integer>(high->number - low->number, kWide) : kWide, own);
    best = std::min(best.value_or(choice), choice);
  }
  if (!best) return std::nullopt;
  const Row& row = variables_[best->second].row;
  std::pair found(Sum{{best->second, 1}}, floor_of(best->second));
  if (best->first < kWide || ++splits_ % 4 == 0) return found;
  for (const auto& [variable, factor] : row.sum) {
    const Entry& entry = variables_[variable];
    const auto& [low, high] = entry.bounds;
    const Integer nearest = (2 * factor + row.scale) / (2 * row.scale);
    if (nearest == 0 || (low && high && low->number == high->number)) continue;
    found = {combined(1, found.first, -nearest, entry.meaning.empty() ? Sum{{variable, 1}} : entry.meaning),
             found.second - nearest * entry.value};
  }
  return found;
}

}  // namespace nimber::logic
