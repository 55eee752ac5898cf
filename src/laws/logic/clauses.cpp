#include "laws/logic/clauses.hpp"

namespace nimber::logic {

Clauses::Clauses(Budget& budget, std::uint64_t seed)
    : budget_(budget), simplex_(budget, seed), memory_(budget) {
  add({add_switch()});
}

Clauses::Literal Clauses::add_switch() {
  constexpr std::size_t kBytesOfSwitch = 600;
  memory_.add(kBytesOfSwitch);
  switches_.emplace_back();
  values_.resize(2 * switches_.size());
  watchers_.resize(2 * switches_.size());
  bump(switches_.size() - 1);
  last_open_ = turns_.size() - 1;
  return static_cast<Literal>(2 * (switches_.size() - 1));
}

Clauses::Literal Clauses::at_most(Simplex::Sum sum, Integer bound) {
  if (sum.empty()) return bound >= 0 ? kTrue : kTrue ^ 1;
  Integer divisor;
  for (const auto& [variable, factor] : sum) divisor = common_divisor(divisor, magnitude(factor));
  const bool is_negated = sum[0].second < 0;
  for (auto& [variable, factor] : sum) factor = factor / (is_negated ? -divisor : divisor);
  bound = is_negated ? -(bound / divisor) - 1 : bound / divisor;
  if (sum.size() > 1 && !sums_.contains(sum)) sums_.emplace(sum, simplex_.add_sum(sum));
  const std::pair key(sum.size() == 1 ? sum[0].first : sums_.at(sum), bound);

  const auto [entry, is_new] = bounds_.try_emplace(key);
  if (is_new) {
    entry->second = add_switch();
    switches_.back().bound = key;
    // Each bound implies the next wider one.
    if (entry != bounds_.begin() && std::prev(entry)->first.first == key.first)
      add({std::prev(entry)->second ^ 1, entry->second});
    if (const auto next = std::next(entry); next != bounds_.end() && next->first.first == key.first)
      add({entry->second ^ 1, next->second});
  }
  return entry->second ^ (is_negated ? 1 : 0);
}

Clauses::ClauseId Clauses::keep(Clause clause) {
  memory_.add(2 * sizeof(Clause) + 8 * (clause.literals.size() + clause.learnt_from.size()));
  budget_.spend(4 + clause.literals.size());
  clauses_.push_back(std::move(clause));
  return static_cast<ClauseId>(clauses_.size() - 1);
}

void Clauses::add(std::vector<Literal> literals, int tag) {
  go_back(0);
  sort_unique(literals);
  const auto open =
      std::ranges::stable_partition(literals, [&](Literal own) { return values_[own] >= 0; }).begin() -
      literals.begin();
  const ClauseId id = keep({literals, tag});
  if (open == 0 && contradiction_ == kNoClause) contradiction_ = id;
  if (open == 1 && values_[literals[0]] == 0) assign(literals[0], id);
  for (int i = 0; open > 1 && i < 2; ++i) watchers_[literals[i]].push_back(id);
}

void Clauses::assign(Literal literal, ClauseId reason) {
  values_[literal] = 1;
  values_[literal ^ 1] = -1;
  Switch& own = switches_[literal / 2];
  own.level = levels_.size();
  own.reason = reason;
  own.was_on = literal % 2 == 0;
  trail_.push_back(literal);
}

void Clauses::go_back(std::size_t level) {
  if (levels_.size() <= level) return;
  for (; trail_.size() > levels_[level].trail; trail_.pop_back()) {
    values_[trail_.back()] = values_[trail_.back() ^ 1] = 0;
    last_open_ = std::max(last_open_, switches_[trail_.back() / 2].turn);
  }
  propagated_ = trail_.size();
  simplex_.undo(levels_[level].bounds);
  levels_.resize(level);
}

Clauses::ClauseId Clauses::propagate_clauses(Literal failed) {
  std::vector<ClauseId>& watchers = watchers_[failed];
  budget_.spend(1 + watchers.size() / 2);
  ClauseId conflict = kNoClause;
  std::erase_if(watchers, [&](ClauseId id) {
    std::vector<Literal>& literals = clauses_[id].literals;
    if (literals[0] == failed) std::swap(literals[0], literals[1]);
    if (conflict != kNoClause || holds(literals[0])) return false;
    const auto other =
        std::find_if(literals.begin() + 2, literals.end(), [&](Literal own) { return values_[own] >= 0; });
    if (other == literals.end()) {
      values_[literals[0]] == 0 ? assign(literals[0], id) : void(conflict = id);
      return false;
    }
    std::swap(literals[1], *other);
    watchers_[literals[1]].push_back(id);
    return true;
  });
  return conflict;
}

Clauses::ClauseId Clauses::propagate() {
  bool bounds_hold = true;
  while (bounds_hold && propagated_ < trail_.size()) {
    const Literal literal = trail_[propagated_++];
    if (const ClauseId conflict = propagate_clauses(literal ^ 1); conflict != kNoClause) return conflict;
    if (const auto& bound = switches_[literal / 2].bound)
      bounds_hold =
          simplex_.set_bound(bound->first, literal % 2 == 0, bound->second + literal % 2, literal ^ 1);
  }
  return bounds_hold && simplex_.check() ? kNoClause : keep({simplex_.conflict});
}

void Clauses::bump(std::size_t own) {
  switches_[own].turn = turns_.size();
  turns_.push_back(own);
}

/// Resolves the conflict until one literal of its last level is left, and goes back to where that one
/// follows.
void Clauses::learn(ClauseId conflict) {
  const auto level_of = [&](Literal literal) { return switches_[literal / 2].level; };
  const std::size_t level = level_of(std::ranges::max(clauses_[conflict].literals, {}, level_of));
  if (level == 0) return void(contradiction_ = conflict);
  go_back(level);

  Clause learnt{{kTrue}};
  std::vector<bool> is_seen(switches_.size());
  std::vector<std::size_t> seen;
  std::size_t open = 0;
  auto last = trail_.rbegin();
  for (ClauseId next = conflict;; next = switches_[*last++ / 2].reason) {
    learnt.learnt_from.push_back(next);
    budget_.spend(clauses_[next].literals.size());
    for (const Literal literal : clauses_[next].literals) {
      if (is_seen[literal / 2] || level_of(literal) == 0) continue;
      is_seen[seen.emplace_back(literal / 2)] = true;
      level_of(literal) == level ? void(++open) : learnt.literals.push_back(literal);
    }
    while (!is_seen[*last / 2]) ++last;
    if (--open == 0) break;
  }
  std::vector<Literal>& literals = learnt.literals;
  literals[0] = *last ^ 1;
  std::ranges::stable_sort(literals, std::greater{}, level_of);
  std::ranges::sort(seen, {}, [&](std::size_t own) { return switches_[own].turn; });
  for (const std::size_t own : seen) bump(own);
  last_open_ = turns_.size() - 1;

  go_back(literals.size() == 1 ? 0 : level_of(literals[1]));
  const ClauseId id = keep(learnt);
  for (int i = 0; literals.size() > 1 && i < 2; ++i) watchers_[literals[i]].push_back(id);
  assign(literals[0], id);
}

/// A bound goes the way that the numbers lie, which costs the simplex method nothing. Where either way would
/// move them, it goes toward 0.
std::optional<Clauses::Literal> Clauses::next_decision() {
  const auto is_open = [&](std::size_t turn) {
    return switches_[turns_[turn]].turn == turn && values_[2 * turns_[turn]] == 0;
  };
  const std::size_t before = last_open_;
  while (last_open_ > 0 && !is_open(last_open_)) --last_open_;
  budget_.spend(1 + (before - last_open_) / 16);
  if (!is_open(last_open_)) return std::nullopt;
  const Switch& own = switches_[turns_[last_open_]];
  bool is_on = own.was_on;
  if (own.bound) {
    const auto& [variable, most] = *own.bound;
    const Integer floor = simplex_.floor_of(variable);
    is_on = floor < most || (floor == most && (most >= 0 || simplex_.is_whole(variable)));
  }
  return static_cast<Literal>(2 * turns_[last_open_] + (is_on ? 0 : 1));
}

bool Clauses::can_hold(std::span<const Literal> assumed) {
  go_back(0);
  while (contradiction_ == kNoClause) {
    if (const ClauseId conflict = propagate(); conflict != kNoClause) {
      learn(conflict);
      continue;
    }
    const std::optional<Literal> next =
        levels_.size() < assumed.size() ? assumed[levels_.size()] : next_decision();
    if (next) {
      if (values_[*next] < 0) return false;
      levels_.push_back({trail_.size(), simplex_.mark()});
      if (values_[*next] == 0) assign(*next, kNoClause);
    } else if (std::optional<std::pair<Simplex::Sum, Integer>> cut = simplex_.split()) {
      at_most(std::move(cut->first), std::move(cut->second));
    } else {
      simplex_.scatter();
      return true;
    }
  }
  return false;
}

std::set<int> Clauses::tags_used() const {
  std::set<int> tags;
  std::vector<bool> is_seen(clauses_.size());
  for (std::vector<ClauseId> open{contradiction_}; !open.empty();) {
    const ClauseId id = open.back();
    open.pop_back();
    if (id == kNoClause || is_seen[id]) continue;
    is_seen[id] = true;
    const Clause& clause = clauses_[id];
    if (clause.tag != kNoTag) tags.insert(clause.tag);
    open.insert(open.end(), clause.learnt_from.begin(), clause.learnt_from.end());
    for (const Literal literal : clause.literals) {
      if (values_[literal] < 0 && switches_[literal / 2].level == 0)
        open.push_back(switches_[literal / 2].reason);
    }
  }
  return tags;
}

}  // namespace nimber::logic
