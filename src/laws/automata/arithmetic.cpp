#include "laws/automata/arithmetic.hpp"

#include "laws/automata/atoms.hpp"
#include "laws/automata/members.hpp"

namespace nimber::automata {
namespace {

void add_conjuncts(const Claim& claim, std::set<Claim>& seen, std::vector<Claim>& conjuncts) {
  if (!seen.insert(claim).second) return;
  if (claim->kind != Claim::Kind::all) return conjuncts.push_back(claim);
  for (const Claim& part : claim->parts) add_conjuncts(part, seen, conjuncts);
}

bool reads(const Automaton& set, Track track) { return std::ranges::binary_search(set.tracks(), track); }

/// The sets with few tracks go first, since a bound on one number often shrinks all that follows.
Automaton intersection(std::vector<Automaton> sets) {
  std::ranges::stable_sort(sets, {},
                           [](const Automaton& set) { return std::pair(set.tracks().size(), set.size()); });
  for (std::size_t i = 1; i < sets.size(); ++i) sets[0] = Arithmetic::both(sets[0], sets[i]);
  return sets[0];
}

}  // namespace

Automaton Arithmetic::of(const Claim& claim) {
  if (const auto known = claims_.find(claim); known != claims_.end()) return known->second;
  return claims_.try_emplace(claim, build(claim)).first->second;
}

Automaton Arithmetic::build(const Claim& claim) {
  using Kind = Claim::Kind;
  if (claim.is(true) || claim.is(false))
    return Automaton::constant(claim.is(true), numeration.radix(), budget);
  if (claim->kind == Kind::all) return of_conjunction(claim, {});
  if (claim->kind == Kind::exists) return of_conjunction(claim->parts[0], claim->tracks);
  if (claim->kind == Kind::any) return of_disjunction(claim->parts);
  if (claim->kind == Kind::negation) return difference(everything(claim->free), of(claim->parts[0]));
  if (!claim->tracks.empty()) return atom_automaton(claim, *this);
  Claim::Form form{.kind = claim->kind, .sum = claim->sum.constant, .number = claim->number};
  for (const auto& [variable, factor] : claim->sum.factors)
    form.sum.factors.emplace(static_cast<Track>(form.sum.factors.size()), factor);
  const std::tuple key(form.kind, form.sum, form.number);
  if (!sums_.contains(key)) sums_.try_emplace(key, atom_automaton(Claim(std::move(form)), *this));
  return sums_.at(key).moved_to(claim->free);
}

Automaton Arithmetic::of_disjunction(std::span<const Claim> parts) {
  if (parts.size() == 1) return of(parts[0]);
  return either(of_disjunction(parts.first(parts.size() / 2)),
                of_disjunction(parts.subspan(parts.size() / 2)));
}

/// Variable elimination: a hidden variable is projected away as soon as all conjuncts that read it have been
/// intersected. The variable with the fewest neighbours goes first.
Automaton Arithmetic::of_conjunction(const Claim& claim, Tracks hidden) {
  std::vector<Claim> conjuncts;
  std::set<Claim> seen;
  add_conjuncts(claim, seen, conjuncts);
  std::vector<Automaton> sets;
  for (const Claim& conjunct : conjuncts) {
    if (sets.emplace_back(of(conjunct)).is_empty())
      return both(of(Claim::truth(false)), everything(without(claim->free, hidden)));
  }
  const auto neighbours = [&](Track track) {
    Tracks tracks;
    for (const Automaton& set : sets) {
      if (reads(set, track)) tracks = united(tracks, set.tracks());
    }
    return tracks;
  };
  while (!hidden.empty()) {
    const Tracks near =
        neighbours(std::ranges::min(hidden, {}, [&](Track track) { return neighbours(track).size(); }));
    const auto joining = std::ranges::stable_partition(
        sets, [&](const Automaton& set) { return !std::ranges::includes(near, set.tracks()); });
    const Automaton joined = intersection({joining.begin(), joining.end()});
    sets.erase(joining.begin(), joining.end());
    Tracks done;
    std::ranges::copy_if(hidden, std::back_inserter(done),
                         [&](Track track) { return neighbours(track).empty(); });
    sets.push_back(joined.projected(done));
    hidden = without(hidden, done);
  }
  return intersection(std::move(sets));
}

Automaton Arithmetic::everything(const Tracks& tracks) {
  if (!proper_by_width_.contains(tracks.size())) {
    // The memory has each track's last digit, where that limits the next. An improper digit empties it.
    const auto step = [&](Automaton::Memory& last, std::size_t index, int digit) {
      if (last.empty() || !numeration.may_follow(static_cast<int>(last[index]), digit)) return last.clear();
      last[index] = numeration.may_follow(digit, numeration.p) ? 0 : digit;
    };
    proper_by_width_.try_emplace(
        tracks.size(),
        Automaton::of_machine(
            first_tracks(tracks.size()), numeration.radix(), Automaton::Memory(tracks.size() + 1), step,
            [](const Automaton::Memory& last) { return !last.empty(); }, budget));
  }
  return proper_by_width_.at(tracks.size()).moved_to(tracks);
}

Automaton Arithmetic::proper(const Automaton& set, const Tracks& tracks) {
  return numeration.is_plain() || tracks.empty() ? set : both(set, everything(tracks));
}

Automaton Arithmetic::of_machine(const Tracks& tracks, const Automaton::Memory& start, Automaton::Step step,
                                 absl::FunctionRef<bool(const Automaton::Memory&)> accepts) {
  return proper(Automaton::of_machine(tracks, numeration.radix(), start, step, accepts, budget), tracks);
}

Automaton Arithmetic::both(const Automaton& a, const Automaton& b) {
  return a.combined(b, [](bool x, bool y) { return x && y; });
}

Automaton Arithmetic::either(const Automaton& a, const Automaton& b) {
  return proper(a, without(b.tracks(), a.tracks()))
      .combined(proper(b, without(a.tracks(), b.tracks())), [](bool x, bool y) { return x || y; });
}

Automaton Arithmetic::difference(const Automaton& a, const Automaton& b) {
  return proper(a, without(b.tracks(), a.tracks())).combined(b, [](bool x, bool y) { return x && !y; });
}

Automaton Arithmetic::disagreement(const Automaton& a, const Automaton& b) {
  return either(difference(a, b), difference(b, a));
}

bool Arithmetic::contains(const Automaton& set, NumberSpan numbers) const {
  return set.accepts(aligned_digits(numbers, numeration, budget));
}

std::optional<Numbers> Arithmetic::member_of(const Automaton& set) const {
  const std::optional<std::vector<Digits>> rows = set.shortest_member();
  if (!rows) return std::nullopt;
  Numbers numbers;
  for (const Digits& row : *rows) numbers.push_back(numeration.number_of(row, budget));
  return numbers;
}

/// Of the equally long runs of digits that lead to a state, only the largest matters.
std::optional<Integer> Arithmetic::largest(const Automaton& set, Track track) const {
  const Automaton numbers = set.projected(without(set.tracks(), {track}));
  // Runs of one length and the states that they lead to, the largest run first.
  std::vector<std::pair<Automaton::StateId, Digits>> layer{{0, {}}};
  std::optional<Digits> found;
  if (!Members(numbers, {}, numeration, budget).are_finite()) return std::nullopt;
  while (!layer.empty()) {
    const auto accepted =
        std::ranges::find_if(layer, [&](const auto& run) { return numbers.accepts(run.first); });
    if (accepted != layer.end()) found = accepted->second;
    std::set<Automaton::StateId> seen{0};
    for (const auto& [state, digits] : std::exchange(layer, {})) {
      for (int digit = numeration.radix(); digit-- > 0;) {
        budget.spend(8 + digits.size() / 8);
        const Automaton::StateId to = numbers.next(state, Column{static_cast<Digit>(digit)});
        if (!numbers.is_dead(to) && seen.insert(to).second)
          layer.emplace_back(to, digits).second.push_back(static_cast<Digit>(digit));
      }
    }
  }
  return found ? std::optional(numeration.number_of(*found, budget)) : std::nullopt;
}

}  // namespace nimber::automata
