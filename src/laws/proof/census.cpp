#include "laws/proof/census.hpp"

namespace nimber::automata {
namespace {

void fill_where(Census& census, const Automaton& points, std::int32_t cell, RuleAutomata& rules) {
  Members(points, {}, rules.numeration, rules.budget).each_below({}, census.extents, [&](WordSpan point) {
    census.cells[census.index_of(point)] = cell;
  });
}

void mark_gaps(Census& census, RuleAutomata& rules) {
  fill_where(census, rules.difference(rules.everything(rules.layout.tracks()), rules.positions), Census::kGap,
             rules);
}

}  // namespace

Census::Census(Topic of, Word own_side, const Largest& largest, Budget& budget)
    : topic(of), side(own_side), cells(&budget) {
  constexpr Word kShortAxis = 8;
  Integer count = 1;
  for (const std::optional<Integer>& last : largest) {
    is_whole.push_back(last && *last < std::max(side, kShortAxis));
    count *= extents.emplace_back(is_whole.back() ? word(*last) + 1 : side);
  }
  budget.require_room(saturated_size(count), 4 * sizeof cells[0]);
  budget.spend(saturated_size(count) / 8);
  cells.resize(saturated_size(count));
}

std::size_t Census::index_of(WordSpan point) const {
  std::size_t index = 0;
  for (std::size_t axis = 0; axis < extents.size(); ++axis) index = index * extents[axis] + point[axis];
  return index;
}

void Census::each_member(absl::FunctionRef<void(WordSpan)> visit) const {
  Words point(extents.size() + (topic.is_value() ? 1 : 0));
  for (const std::int32_t cell : cells) {
    if (topic.is_value()) point.back() = cell;
    if (topic.is_value() ? cell != kGap : cell == 1) visit(point);
    next_point(point, extents);
  }
}

std::size_t Census::member_count() const {
  return topic.is_value() ? cells.size() - std::ranges::count(cells, kGap) : std::ranges::count(cells, 1);
}

void fill_by_search(Census& census, const Ruleset& rules, Searcher& search, const Layout& layout,
                    Budget& budget) {
  const Topic topic = census.topic;
  Words point(layout.axes());
  for (std::int32_t& cell : census.cells) {
    budget.spend(32);
    const Numbers numbers(point.begin(), point.end());
    next_point(point, census.extents);
    const std::optional<State> state = layout.state_if_any(numbers);
    if (!state || !rules.exists(*state)) {
      cell = Census::kGap;
      continue;
    }
    const Cell found = search.evaluate({topic.subject, topic.misere}, *state);
    cell = topic.is_value() ? static_cast<std::int32_t>(found.code) : found.is_losing() ? 1 : 0;
  }
}

void fill_from_law(Census& census, const Automaton& law, RuleAutomata& rules) {
  mark_gaps(census, rules);
  if (!census.topic.is_value()) return fill_where(census, law, 1, rules);
  Members members(law, rules.layout.tracks(), rules.numeration, rules.budget);
  const Integer most =
      rules.numeration.places(members.extra_digits() + 2).back() * std::ranges::max(census.extents);
  Words ends = census.extents;
  ends.push_back(word(std::min<Integer>(most, INT32_MAX)));
  Members(law, {}, rules.numeration, rules.budget).each_below({}, ends, [&](WordSpan point) {
    census.cells[census.index_of(point)] = static_cast<std::int32_t>(point.back());
  });
}

std::unique_ptr<LossSieve> LossSieve::of(RuleAutomata& rules, bool misere) {
  std::vector<Claim> rises;
  for (const Track track : rules.layout.tracks())
    rises.push_back(below(Linear::of(track), Linear::of(track + 1)));
  for (const Automaton& moves : rules.moves) {
    for (const Claim& rise : rises) {
      if (!Arithmetic::both(moves, rules.of(rise)).is_empty()) return nullptr;
    }
  }
  return std::unique_ptr<LossSieve>(new LossSieve(rules, misere));
}

LossSieve::LossSieve(RuleAutomata& rules, bool misere) : rules_(rules), won_(rules.won_at_once(misere)) {
  for (const Automaton& moves : rules.moves)
    moves_.emplace_back(moves, rules.layout.tracks(true), rules.numeration, rules.budget);
}

void LossSieve::fill(Census& census) {
  std::ranges::fill(census.cells, 1);
  mark_gaps(census, rules_);
  fill_where(census, won_, 0, rules_);
  Words point(census.extents.size());
  for (const std::int32_t& cell : census.cells) {
    for (std::size_t i = 0; cell == 1 && i < moves_.size(); ++i)
      moves_[i].each_below(point, census.extents,
                           [&](WordSpan from) { census.cells[census.index_of(from)] = 0; });
    next_point(point, census.extents);
  }
}

}  // namespace nimber::automata
