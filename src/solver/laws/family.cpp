#include "solver/laws/family.hpp"

#include <numeric>

#include "games/user/rule_game.hpp"
#include "laws/formula_parts.hpp"
#include "laws/points.hpp"
#include "planner/tuning.hpp"
#include "solver/survey/survey.hpp"
#include "solver/table.hpp"

namespace nimber {
namespace {

Word largest_value(std::size_t parameters) { return parameters == 1 ? 40 : parameters == 2 ? 18 : 7; }

/// Empty unless the table shows its period several times over.
std::optional<Member> member_with(const Words& values, Words cells, Budget& budget) {
  const Period period = shortest_period(cells, false, budget);
  if (3 * (period.preperiod + period.length) > cells.size()) return std::nullopt;
  cells.resize(period.preperiod + period.length);
  return Member{values, period, std::move(cells)};
}

}  // namespace

std::map<Quantity, std::vector<Member>> members_of(const LawSetting& setting,
                                                   const std::vector<std::string>& names, Budget& budget) {
  constexpr Word kLongest = 10'000;
  std::map<Quantity, std::vector<Member>> members;
  const auto add = [&](const Words& values) {
    ParameterValues set;
    for (std::size_t i = 0; i < names.size(); ++i) set[names[i]] = Words{values[i]};
    budget.spend(2000);
    const GamePointer game = with_parameters(*setting.game, set, budget);
    for (Word last = 16 * std::ranges::max(values) + 30; last < kLongest; last *= 4) {
      Table table(game, {.to = last, .misere = setting.scope.misere, .may_prove = false}, budget);
      const auto codes = table.codes();
      const Words cells(codes.begin(), codes.end());
      Words losses;
      for (const Word cell : cells) losses.push_back(Cell{table.quantity(), cell}.is_losing() ? 1 : 0);
      if (std::ranges::count(cells, Cell::kGap) > 0 ||
          (table.quantity() == Quantity::winner && std::ranges::count(cells, kDrawn) > 0))
        return false;
      std::optional<Member> own =
          member_with(values, table.quantity() == Quantity::winner ? losses : cells, budget);
      if (!own) continue;
      members[table.quantity()].push_back(std::move(*own));
      if (table.quantity() == Quantity::value)
        members[Quantity::winner].push_back(member_with(values, losses, budget).value());
      return true;
    }
    return false;
  };
  const Words ends(names.size(), largest_value(names.size()));
  Words point(names.size());
  Word largest = ends[0];
  do {
    Words values = point;
    for (Word& value : values) ++value;
    const Word size = std::ranges::max(values);
    if (size > largest) continue;
    bool is_periodic = false;
    rules_fail_in([&] { is_in_reach(tuning::kPeriodOfMember, budget, [&] { is_periodic = add(values); }); });
    if (!is_periodic) largest = size - 1;
    if (3 * largest < ends[0]) return {};
  } while (next_point(point, ends));
  for (auto& [quantity, own] : members)
    std::erase_if(own, [&](const Member& member) { return std::ranges::max(member.values) > largest; });
  return members;
}

Family::Family(std::vector<Member> own_members, std::vector<std::string> own_names, Budget& own_budget)
    : members(std::move(own_members)), names(std::move(own_names)), budget(own_budget) {
  const auto has_twin = [&](const Member& own) {
    const auto twin = std::ranges::find(members, Words{own.values[1], own.values[0]}, &Member::values);
    return twin != members.end() && twin->cells == own.cells;
  };
  is_in_order_ = names.size() == 2 && std::ranges::all_of(members, has_twin);
  if (is_in_order_) std::erase_if(members, [](const Member& own) { return own.values[0] > own.values[1]; });
  for (std::size_t i = 0; i < members.size(); ++i) all.set(i);
  list_terms();
}

Family::Column Family::column_of(const Formula& formula) {
  Column column{formula, {}};
  budget.spend(32 * members.size());
  for (const Member& member : members)
    column.numbers.push_back(
        word_in(formula.at(names, Numbers(member.values.begin(), member.values.end())).value()));
  return column;
}

/// The remainders that a period may have in it, and the tests of those that may divide the cases.
void Family::list_terms() {
  const auto add_condition = [&](const Formula& test) {
    Games games;
    const Words numbers = column_of(test).numbers;
    for (std::size_t i = 0; i < numbers.size(); ++i) games[i] = numbers[i] != 0;
    if (std::ranges::count(cases_, games, &Case::games) == 0) cases_.push_back({test, games});
  };
  cases_ = {{{}, all}};
  for (const std::string& one : names) {
    const Formula x = Formula::name(one);
    remainders_.push_back(column_of(Formula::of("{} % 2", x)));
    for (const char* test : {"{} % 2 == 0", "{} % 2 == 1", "{} > 1"}) add_condition(Formula::of(test, x));
    for (const std::string& other : names) {
      const Formula y = Formula::name(other);
      if (one == other) continue;
      for (const char* test : {"{} <= {}", "{} < {}"}) add_condition(Formula::of(test, x, y));
      for (const char* rest :
           {"{0} % {1}", "{0} % (2*{1})", "(2*{1} - {0}) % (2*{1})", "({0} - {1}) % (2*{1})"}) {
        const Formula own = remainders_.emplace_back(column_of(Formula::of(rest, x, y))).formula;
        for (const char* test :
             {"{0} == 0", "{0} > 0", "{0} <= {1}", "{0} < {1}", "{0} > {1}", "0 < {0} < {1}"})
          add_condition(Formula::of(test, own, y));
      }
    }
  }
}

void Family::each_sum(bool has_products, Visit visit) {
  constexpr Word kMostFactor = 3;
  const std::size_t count = names.size();
  std::vector<Words> choices{{}};
  for (std::size_t i = 0; i <= count; ++i) {
    for (const Words& start : std::exchange(choices, {})) {
      for (Word factor = i == count ? -1 : 0; factor <= (i == count ? 2 : kMostFactor); ++factor)
        choices.emplace_back(start).push_back(factor);
    }
  }
  std::ranges::stable_sort(choices, {}, [](const Words& own) {
    return std::accumulate(own.begin(), own.end(), std::abs(own.back()) - own.back());
  });
  Words numbers(members.size());
  for (std::size_t times = 0; times <= (has_products ? count : 0); ++times) {
    for (std::size_t extra = 0; extra <= 2 * remainders_.size(); ++extra) {
      const Column* const rest = extra == 0 ? nullptr : &remainders_[(extra - 1) / 2];
      const Word sign = extra % 2 == 1 ? 1 : -1;
      for (const Words& factors : choices) {
        budget.spend(members.size());
        for (std::size_t i = 0; i < members.size(); ++i) {
          const Words& values = members[i].values;
          numbers[i] = std::inner_product(values.begin(), values.end(), factors.begin(),
                                          factors.back() + (rest == nullptr ? 0 : sign * rest->numbers[i])) *
                       (times == 0 ? 1 : values[times - 1]);
        }
        visit(numbers, [&] {
          std::vector<Addend> addends;
          for (std::size_t i = 0; i < count; ++i) addends.emplace_back(factors[i], Formula::name(names[i]));
          addends.emplace_back(factors.back(), Formula());
          if (rest != nullptr) addends.emplace_back(sign, rest->formula);
          return times == 0 ? linear_sum(addends)
                            : Formula::of("{} * {}", Formula::name(names[times - 1]), linear_sum(addends));
        });
      }
    }
  }
}

Family::Case Family::widest_case(const Games& allowed, const Games& wanted) {
  budget.spend(8 * cases_.size());
  Case best;
  for (const Case& own : cases_) {
    if ((own.games & ~allowed).none() && (own.games & wanted).count() > (best.games & wanted).count())
      best = own;
  }
  return best;
}

Formula Family::in_full(const Formula& formula, bool has_names) const {
  if (!formula || !is_in_order_) return formula;
  const Formula first = Formula::name(names[0]);
  const Formula second = Formula::name(names[1]);
  if (formula.text() == Formula::of("{} + {}", first, second).text()) return formula;
  if (formula->kind != Formula::Node::Kind::name && formula.own_variables().empty())
    return formula.rebuilt([&](const Formula& part) { return in_full(part, has_names); });
  const auto extreme = [&](std::string_view function, std::string_view name) {
    const Formula own = Formula::applied(function, {first, second});
    return has_names ? Formula::let(name, own) : own;
  };
  return formula.with({{names[0], extreme("min", "low__")}, {names[1], extreme("max", "high__")}});
}

}  // namespace nimber
