#include "solver/laws/parameter_periods.hpp"

#include <bitset>
#include <numeric>

#include "games/user/rule_game.hpp"
#include "laws/formula_parts.hpp"
#include "laws/synthesis/fit.hpp"
#include "planner/tuning.hpp"
#include "solver/survey/survey.hpp"
#include "solver/table.hpp"

namespace nimber {
namespace {

constexpr std::size_t kMostGames = 400;
using Games = std::bitset<kMostGames>;

/// The game for some values of the parameters.
struct Member {
  [[nodiscard]] Word at(Word heap) const {
    const auto first = static_cast<Word>(period.preperiod);
    return cells[heap < first ? heap : first + (heap - first) % static_cast<Word>(period.length)];
  }

  Words values;
  Period period;
  /// What a formula must give, up to the end of the first period.
  Words cells{};
};

/// A formula of the parameters, with its number for each member.
struct Column {
  Formula formula;
  Words numbers;
};

Word largest_value(std::size_t parameters) { return parameters == 1 ? 40 : parameters == 2 ? 18 : 7; }

/// Empty unless the table shows its period several times over.
std::optional<Member> member_with(const Words& values, Words cells, Budget& budget) {
  const Period period = shortest_period(cells, false, budget);
  if (3 * (period.preperiod + period.length) > cells.size()) return std::nullopt;
  cells.resize(period.preperiod + period.length);
  return Member{values, period, std::move(cells)};
}

/// None if some game shows no period.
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
  Words values(names.size(), 1);
  for (std::size_t last = 0; last < values.size();) {
    bool is_periodic = false;
    rules_fail_in([&] { is_in_reach(tuning::kPeriodOfMember, budget, [&] { is_periodic = add(values); }); });
    if (!is_periodic) return {};
    for (last = 0; last < values.size() && values[last]++ == largest_value(names.size()); ++last)
      values[last] = 1;
  }
  return members;
}

class PeriodFit {
 public:
  PeriodFit(std::vector<Member> members, std::vector<std::string> names, Budget& budget)
      : members_(std::move(members)), names_(std::move(names)), budget_(budget) {
    // Where the order of two parameters does not matter, the formulas speak of the smaller and the larger.
    const auto has_twin = [&](const Member& own) {
      const auto twin = std::ranges::find(members_, Words{own.values[1], own.values[0]}, &Member::values);
      return twin != members_.end() && twin->cells == own.cells;
    };
    if (names_.size() == 2 && std::ranges::all_of(members_, has_twin)) {
      std::erase_if(members_, [](const Member& own) { return own.values[0] > own.values[1]; });
      for (std::size_t i = 0; i < 2; ++i)
        in_full_[names_[i]] = Formula::of(i == 0 ? "min({}, {})" : "max({}, {})", Formula::name(names_[0]),
                                          Formula::name(names_[1]));
    }
    for (std::size_t i = 0; i < members_.size(); ++i) all_.set(i);
    list_terms();
  }

  /// The largest first. With `is_linear`, only such periods count.
  std::vector<std::pair<ParameterPeriods::Case, Games>> cases(bool is_linear) {
    constexpr std::size_t kMostCases = 3;
    constexpr std::size_t kFewest = 12;
    std::vector<std::pair<ParameterPeriods::Case, Games>> found;
    for (Games open = all_; open.count() >= kFewest && found.size() < kMostCases;) {
      std::pair<ParameterPeriods::Case, Games> best;
      each_period(is_linear, [&](const Words& lengths, absl::FunctionRef<Formula()> formula) {
        Games valid;
        for (std::size_t i = 0; i < members_.size(); ++i) {
          const Period& period = members_[i].period;
          valid[i] = lengths[i] > 0 && lengths[i] % static_cast<Word>(period.length) == 0 &&
                     (!is_linear || period.preperiod <= 1);
        }
        if ((valid & open).count() <= (best.second & open).count()) return;
        budget_.spend(8 * conditions_.size());
        for (const auto& [where, games] : conditions_) {
          if ((games & ~valid).none() && (games & open).count() > (best.second & open).count())
            best = {{where, formula()}, games};
        }
      });
      if ((best.second & open).count() < std::max(kFewest, all_.count() / 8)) break;
      open &= ~found.emplace_back(std::move(best)).second;
    }
    return found;
  }

  /// Empty if the cells within a period have no short formula.
  Formula formula_in(const Formula& length, const Games& games, Quantity subject, const Formula& heap) {
    constexpr std::size_t kMostExamples = 4000;
    const std::string rest = "rest__";
    bool has_preperiod = false;
    for (std::size_t i = 0; i < members_.size(); ++i)
      has_preperiod = has_preperiod || (games[i] && members_[i].period.preperiod > 0);
    Task task{{names_, {}, std::vector(names_.size() + 1, FieldKind::number)}, subject, {2}, {"%", "/"}};
    task.variables.coordinates.push_back(rest);
    for (const std::string& name : names_)
      task.seeds.push_back({Formula::of("{} / {} % 2", Formula::name(rest), Formula::name(name)), 2});
    std::vector<Example> examples;
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const Member& member = members_[i];
      const Word end =
          games[i] ? word_in(length.at(names_, Numbers(member.values.begin(), member.values.end())).value())
                   : 0;
      for (Word place = 0; place < end; ++place)
        examples.emplace_back(Example{member.values, member.at(place + has_preperiod)})
            .point.push_back(place);
    }
    Dice(1).shuffle(examples);
    Formula found;
    const std::span<const Example> seen =
        std::span(examples).first(std::min(examples.size() / 2, kMostExamples));
    budget_.finishes_within(tuning::kFormulaInPeriod, [&] {
      for (int effort = 0; !found && effort <= kHighestEffort; ++effort)
        found = fit_formula(task, seen, effort, budget_);
    });
    if (!found || !misses_of(found, task, examples, budget_).empty()) return {};
    const Formula place = Formula::of("{} % {}", has_preperiod ? Formula::of("{} - 1", heap) : heap, length);
    found = found.with(rest, place);
    const Word at_zero = members_[0].cells[0];
    return !has_preperiod ? found
           : subject == Quantity::winner
               ? Formula::of(at_zero == 1 ? "{} == 0 or {}" : "{} > 0 and {}", heap, found)
               : Formula::of("{} if {} == 0 else {}", at_zero, heap, found);
  }

  /// With the parameters in any order.
  [[nodiscard]] Formula in_full(const Formula& formula) const {
    if (!formula || in_full_.empty()) return formula;
    const Formula both = Formula::of("{} + {}", Formula::name(names_[0]), Formula::name(names_[1]));
    return formula.text() == both.text() ? formula
           : formula->operands.empty() || !formula.own_variables().empty()
               ? formula.with(in_full_)
               : formula.rebuilt([&](const Formula& part) { return in_full(part); });
  }
  [[nodiscard]] const Games& all() const { return all_; }
  [[nodiscard]] const std::vector<Member>& members() const { return members_; }

 private:
  Column column_of(const Formula& formula) {
    Column column{formula, {}};
    budget_.spend(32 * members_.size());
    for (const Member& member : members_)
      column.numbers.push_back(
          word_in(formula.at(names_, Numbers(member.values.begin(), member.values.end())).value()));
    return column;
  }

  /// The remainders that a period may have in it, and the tests of those that may divide the cases.
  void list_terms() {
    const auto add_condition = [&](const Formula& test) {
      Games games;
      const Words numbers = column_of(test).numbers;
      for (std::size_t i = 0; i < numbers.size(); ++i) games[i] = numbers[i] != 0;
      if (std::ranges::count(conditions_, games, &std::pair<Formula, Games>::second) == 0)
        conditions_.emplace_back(test, games);
    };
    conditions_ = {{{}, all_}};
    for (const std::string& one : names_) {
      const Formula x = Formula::name(one);
      remainders_.push_back(column_of(Formula::of("{} % 2", x)));
      for (const char* test : {"{} % 2 == 0", "{} % 2 == 1", "{} > 1"}) add_condition(Formula::of(test, x));
      for (const std::string& other : names_) {
        const Formula y = Formula::name(other);
        if (one == other) continue;
        for (const char* test : {"{} <= {}", "{} < {}"}) add_condition(Formula::of(test, x, y));
        for (const char* rest : {"{0} % {1}", "{0} % (2*{1})", "-{0} % (2*{1})", "({0} - {1}) % (2*{1})"}) {
          const Formula own = remainders_.emplace_back(column_of(Formula::of(rest, x, y))).formula;
          for (const char* test :
               {"{0} == 0", "{0} > 0", "{0} <= {1}", "{0} < {1}", "{0} > {1}", "0 < {0} < {1}"})
            add_condition(Formula::of(test, own, y));
        }
      }
    }
  }

  /// Sums of small multiples of the parameters, a constant and a remainder, the simplest first. Or else those
  /// times a parameter.
  void each_period(bool is_linear,
                   absl::FunctionRef<void(const Words&, absl::FunctionRef<Formula()>)> visit) {
    constexpr Word kMostFactor = 3;
    const std::size_t count = names_.size();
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
    Words lengths(members_.size());
    for (std::size_t times = 0; times <= (is_linear ? 0 : count); ++times) {
      for (std::size_t extra = 0; extra <= 2 * remainders_.size(); ++extra) {
        const Column* const rest = extra == 0 ? nullptr : &remainders_[(extra - 1) / 2];
        const Word sign = extra % 2 == 1 ? 1 : -1;
        for (const Words& factors : choices) {
          budget_.spend(members_.size());
          for (std::size_t i = 0; i < members_.size(); ++i) {
            const Words& values = members_[i].values;
            lengths[i] =
                std::inner_product(values.begin(), values.end(), factors.begin(),
                                   factors.back() + (rest == nullptr ? 0 : sign * rest->numbers[i])) *
                (times == 0 ? 1 : values[times - 1]);
          }
          visit(lengths, [&] {
            std::vector<Addend> addends;
            for (std::size_t i = 0; i < count; ++i)
              addends.emplace_back(factors[i], Formula::name(names_[i]));
            addends.emplace_back(factors.back(), Formula());
            if (rest != nullptr) addends.emplace_back(sign, rest->formula);
            return times == 0 ? linear_sum(addends)
                              : Formula::of("{} * {}", Formula::name(names_[times - 1]), linear_sum(addends));
          });
        }
      }
    }
  }

  std::vector<Member> members_;
  std::vector<std::string> names_;
  Budget& budget_;
  Games all_;
  Formula::Replacements in_full_;
  std::vector<Column> remainders_;
  std::vector<std::pair<Formula, Games>> conditions_;
};

std::string opening_for(Quantity subject) {
  return subject == Quantity::winner  ? tr("Who wins")
         : subject == Quantity::value ? tr("The value")
                                      : tr("The score");
}

/// One for each case, or a single one if the cases cover all.
std::vector<Law> laws_by_cases(PeriodFit& fit, Quantity subject, const Vocabulary& variables,
                               Word checked_to) {
  std::vector<Law> laws;
  Games covered;
  for (const auto& [own, games] : fit.cases(true)) {
    const Formula formula =
        fit.formula_in(own.length, games, subject, Formula::name(variables.coordinates[0]));
    if (!formula) continue;
    covered |= games;
    laws.push_back(
        {.kind = "features",
         .subject = subject,
         .text = tr("{} repeats with period {}.", opening_for(subject), fit.in_full(own.length).text()),
         .formula = fit.in_full(formula),
         .where = fit.in_full(own.where),
         .is_synthesised = true,
         .evidence = {.survey = tr("all heaps, with parameters up to {}", checked_to)}});
  }
  if (covered == fit.all() && laws.size() > 1) {
    for (; laws.size() > 1; laws.pop_back()) {
      Law& before = laws[laws.size() - 2];
      before.formula = Formula::of("{} if {} else {}", before.formula, before.where, laws.back().formula);
    }
    laws[0].where = {};
    laws[0].text = tr("{} has a formula.", opening_for(subject));
  }
  for (Law& law : laws) law.formula = tidied(law.formula, variables);
  return laws;
}

ParameterPeriods periods_of(PeriodFit& fit, ParameterPeriods periods) {
  constexpr Word kLargestInTable = 8;
  Games covered;
  for (const auto& [own, games] : fit.cases(false)) {
    periods.cases.push_back({fit.in_full(own.where), fit.in_full(own.length)});
    covered |= games;
  }
  for (std::size_t i = 0; i < fit.members().size(); ++i) {
    const Member& member = fit.members()[i];
    if (!covered[i] &&
        std::ranges::max(member.values) <= (periods.names.size() == 1 ? 3 : 1) * kLargestInTable)
      periods.table.push_back({member.values, member.period});
  }
  std::ranges::sort(periods.table, {}, &ParameterPeriods::Row::values);
  return periods;
}

}  // namespace

PeriodLaws periods_across(Inductions& inductions, const std::vector<std::string>& names,
                          std::optional<Quantity> subject, Budget& budget) {
  constexpr std::size_t kMostParameters = 3;
  PeriodLaws found;
  if (names.size() > kMostParameters) return found;
  const Word checked_to = largest_value(names.size());
  std::map<Quantity, std::vector<Member>> members = members_of(inductions.setting, names, budget);
  for (const Quantity own : {Quantity::value, Quantity::score, Quantity::winner}) {
    if (!members.contains(own) || subject.value_or(own) != own) continue;
    PeriodFit fit(std::move(members[own]), names, budget);
    for (Law& law : laws_by_cases(fit, own, inductions.setting.variables, checked_to)) {
      inductions.prove(law);
      found.laws.push_back(std::move(law));
    }
    if (!found.periods && !subject) found.periods = periods_of(fit, {own, names, checked_to});
  }
  return found;
}

}  // namespace nimber
