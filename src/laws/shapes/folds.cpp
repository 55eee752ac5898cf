// Laws that go through a list once. Without its first item a list is a smaller game, so the step from that
// game's result to the whole's can be fitted. The result is the answer itself, or a threshold: the amount of
// one number from which on the winner is another.
#include <numeric>

#include "core/dice.hpp"
#include "laws/shapes/shapes.hpp"

namespace nimber::shapes {
namespace {

/// The order in which a list loses its items.
struct Order {
  std::string_view pattern;
  bool is_sorted;
  bool is_reversed;
};

constexpr auto kOrders = std::to_array<Order>({{"{}", false, false},
                                               {"reversed({})", false, true},
                                               {"reversed(sorted({}))", true, true},
                                               {"sorted({})", true, false}});

/// The game on each tail of a list. An *amount* goes with it, from which each item is taken off in turn.
struct Tails {
  /// Empty if the tail has no result.
  std::function<std::optional<Word>(Fields fields, Word amount)> result;
  Formula first_amount;
  std::function<Word(const Fields&, Dice&)> draw_amount;
  /// The numbers that stay the same.
  std::vector<std::size_t> fixed;
  Quantity subject;
  int effort;
};

class FoldFitter {
 public:
  FoldFitter(const Target& target, std::size_t list, Order order, const Tails& tails)
      : target_(target), list_(list), order_(order), tails_(tails) {}

  /// Offers each formula for the result of the whole list, until one is taken.
  Formula fit(absl::FunctionRef<Formula(const Formula&)> take) {
    if (!solve_chains()) return {};
    const Task end = step_of(target_.task, {{"left__", FieldKind::number}}, tails_.fixed, tails_.subject);
    std::map<Words, Word> at_end;
    for (const Chain& chain : chains_) {
      if (chain.amounts.back() >= 0 && chain.results.back())
        at_end[with_fixed({{chain.amounts.back()}}, chain, end)] = *chain.results.back();
    }
    std::vector<Example> examples;
    for (const auto& [point, result] : at_end) examples.push_back({point, result});
    // Some rules have no empty list. The first step then has to do with any start.
    const Formula last = examples.empty() ? Formula(0) : fit_formula(end, examples, 0, target_.budget);
    if (!last) return {};
    CompiledFormula beyond(last.text(), end.variables, target_.budget);
    for (Chain& chain : chains_) {
      for (std::size_t i = 0; i < chain.results.size(); ++i) {
        if (!chain.results[i])
          chain.results[i] = beyond.number_at(with_fixed({{chain.amounts[i]}}, chain, end)).value_or(0);
      }
    }
    if (Formula taken = take(with_next(last))) return taken;
    if (tails_.subject == Quantity::winner) return {};
    for (const std::size_t number : tails_.fixed) {
      for (const bool is_greatest : {true, false}) {
        if (Formula taken = take(with_extreme(last, number, is_greatest))) return taken;
      }
    }
    std::set<Word> widths{2, 3};
    widths.insert(
        target_.task.numbers.begin(),
        target_.task.numbers.begin() + std::min<std::ptrdiff_t>(std::ssize(target_.task.numbers), 3));
    for (const Word width : widths) {
      if (Formula taken = take(with_window(last, width))) return taken;
    }
    return {};
  }

 private:
  /// For each item, and then for the end: the amount there, and the result of the tail from there on.
  struct Chain {
    Fields fields;
    Words items;
    Words amounts;
    std::vector<std::optional<Word>> results;
  };

  [[nodiscard]] Words with_fixed(Fields own, const Chain& chain, const Task& task) const {
    for (const std::size_t i : tails_.fixed) own.push_back(chain.fields[i]);
    return joined_fields(own, task.variables.kinds);
  }

  /// False if a tail has no result, although its amount is not used up.
  bool solve_chains() {
    constexpr std::size_t kLongestList = 9;
    Dice dice(1);
    for (std::size_t steps = 0, tries = 0; steps < kEnoughSteps && tries < 4 * kEnoughSteps; ++tries) {
      Chain chain{target_.points.fields_in(dice.pick(target_.examples).point), {}, {}, {}};
      chain.items = chain.fields[list_];
      if (chain.items.size() > kLongestList || (chain.items.size() < 3 && !dice.one_in(4))) continue;
      if (order_.is_sorted) std::ranges::sort(chain.items);
      if (order_.is_reversed) std::ranges::reverse(chain.items);
      Word amount = tails_.draw_amount(chain.fields, dice);
      for (std::size_t i = 0; i <= chain.items.size();
           amount -= i < chain.items.size() ? chain.items[i] : 0, ++i) {
        Fields fields = chain.fields;
        fields[list_].assign(chain.items.begin() + static_cast<std::ptrdiff_t>(i), chain.items.end());
        if (order_.is_reversed) std::ranges::reverse(fields[list_]);
        chain.amounts.push_back(amount);
        chain.results.push_back(tails_.result(std::move(fields), amount));
        if (!chain.results.back() && amount >= 0 && i < chain.items.size()) return false;
      }
      steps += chain.items.size();
      chains_.push_back(std::move(chain));
    }
    return true;
  }

  /// The results of so many tails after an item. Past the end, they are that of the end.
  static Words results_after(const Chain& chain, std::size_t item, Word count) {
    Words results;
    while (std::ssize(results) < count)
      results.push_back(*chain.results[std::min(item + 1 + results.size(), chain.items.size())]);
    return results;
  }

  /// A formula for the result at an item. `later` gives what it sees of the tails after that, as `t`, and
  /// of the items there, as `taken`.
  Formula fit_step(FieldKind kind, absl::FunctionRef<Fields(const Chain&, std::size_t item)> later) {
    const Task step = step_of(
        target_.task,
        {{"t__", kind}, {"taken__", kind}, {"left__", FieldKind::number}, {"count__", FieldKind::number}},
        tails_.fixed, tails_.subject);
    std::map<Words, Word> steps;
    for (const Chain& chain : chains_) {
      for (std::size_t i = 0; i < chain.items.size(); ++i) {
        Fields fields = later(chain, i);
        fields.insert(fields.end(), {{chain.amounts[i]}, {static_cast<Word>(chain.items.size() - i)}});
        if (steps.try_emplace(with_fixed(std::move(fields), chain, step), *chain.results[i]).first->second !=
            chain.results[i])
          return {};
      }
    }
    std::vector<Example> examples;
    for (const auto& [point, result] : steps) examples.push_back({point, result});
    const Formula found = fit_formula(step, examples, tails_.effort, target_.budget);
    return found.reads("t__") ? found.with({{"left__", Formula::of("{}[i__]", left())},
                                            {"count__", Formula::of("len({}) - i__", items())}})
                              : Formula();
  }

  [[nodiscard]] Formula items() const { return Formula::of(order_.pattern, target_.task.variable(list_)); }
  [[nodiscard]] Formula left() const {
    return Formula::let("left__",
                        Formula::of("scan(r__ = {}, r__ - x__ for x__ in {})", tails_.first_amount, items()));
  }
  [[nodiscard]] Formula at_end(const Formula& last) const {
    return last.with("left__", Formula::of("{}[-1]", left()));
  }

  Formula with_next(const Formula& last) {
    const Formula step = fit_step(FieldKind::number, [](const Chain& chain, std::size_t i) {
      return Fields{{*chain.results[i + 1]}, {chain.items[i]}};
    });
    if (step && !step.reads("i__"))
      return Formula::of("fold(t__ = {}, {} for x__ in reversed({}))", at_end(last),
                         step.with("taken__", Formula::name("x__")), items());
    return Formula::of("fold(t__ = {0}, {1} for i__ in reversed(indices({2})))", at_end(last),
                       step.with("taken__", Formula::of("{}[i__]", items())), items());
  }

  /// The step sees the next few results, and the totals of the items before each.
  Formula with_window(const Formula& last, Word width) {
    const Formula step = fit_step(FieldKind::list, [&](const Chain& chain, std::size_t i) {
      Words taken;
      while (std::ssize(taken) < width)
        taken.push_back(chain.amounts[i] - chain.amounts[std::min(i + 1 + taken.size(), chain.items.size())]);
      return Fields{results_after(chain, i, width), taken};
    });
    const Formula taken = Formula::of("[sum({}[i__:i__ + k__]) for k__ in 1..{}]", items(), width);
    const Formula next = step.reads("taken__") && !step.reads("i__")
                             ? Formula::def("step__", {"t__", "taken__"}, step, {Formula::name("t__"), taken})
                             : step.with("taken__", taken);
    return Formula::of("fold(t__ = [{}] * {}, [{}] + t__[:-1] for i__ in reversed(indices({})))[0]",
                       at_end(last), width, next, items());
  }

  /// The step sees the extreme of as many results as a variable says. To stay linear, the items go in blocks
  /// of that many: such a window is an end of the block before and a beginning of this one.
  Formula with_extreme(const Formula& last, std::size_t number, bool is_greatest) {
    const Formula found = fit_step(FieldKind::number, [&](const Chain& chain, std::size_t i) {
      const Words results =
          results_after(chain, i, std::clamp<Word>(chain.fields[number][0], 1, std::ssize(chain.items)));
      return Fields{{is_greatest ? std::ranges::max(results) : std::ranges::min(results)}, {chain.items[i]}};
    });
    if (!found) return {};
    const auto best = [&](const Formula& a, const Formula& b) {
      return Formula::applied(is_greatest ? "max" : "min", {a, b});
    };
    const Formula so_far = Formula::name("e__");
    const Formula top = Formula::name("top__");
    const Formula width = Formula::let(
        "width__", Formula::of("max(min({}, len({})), 1)", target_.task.variable(number), items()));
    const Formula step_body = found.with("taken__", Formula::of("{}[i__]", items()));
    const auto step = [&](const Formula& newer) {
      return Formula::def("step__", {"t__", "i__"}, step_body,
                          {best(newer, Formula::of("old__[j__]")), Formula::of("top__ - j__")});
    };
    const Formula places = Formula::of("[0 for j__ in 0..min({} - 1, top__)]", width);
    const Formula older =
        Formula::def("older__", {"block__"},
                     Formula::of("reversed(scan(e__ = block__[-1], {} for x__ in reversed(block__)))",
                                 best(so_far, Formula::name("x__"))),
                     {Formula::name("block__")});
    const Formula newer =
        Formula::def("newer__", {"old__", "top__"},
                     Formula::of("scan(e__ = old__[-1], {} for j__ in 0..min({} - 1, top__))",
                                 best(so_far, step(so_far)), width),
                     {older, top});
    const Formula block = Formula::def("results__", {"old__", "new__", "top__"},
                                       places.listing(step(Formula::of("new__[j__]"))), {older, newer, top});
    return Formula::of(
        "fold(block__ = [{0}] * {1}, {2} for top__ in reversed(indices({3})) if (len({3}) - 1 - top__) % {1} "
        "== 0)[-1]",
        at_end(last), width, block, items());
  }

  const Target& target_;
  std::size_t list_;
  Order order_;
  const Tails& tails_;
  std::vector<Chain> chains_;
};

Formula fit_in_some_order(const Target& target, const Tails& tails,
                          absl::FunctionRef<Formula(const Formula&)> take) {
  const std::size_t list = target.points.lists[0];
  for (const Order& order : std::span(kOrders).subspan(target.task.has_order(list) ? 0 : 2, 2)) {
    if (Formula found = FoldFitter(target, list, order, tails).fit([&](const Formula& fold) {
          return fold ? take(fold) : fold;
        }))
      return found;
  }
  return {};
}

/// `own` goes from 0 up, and `other`, if there is one, gets the rest of the amount.
Fit with_threshold_of(const Target& target, std::size_t own, std::optional<std::size_t> other,
                      Word answer_below) {
  constexpr Word kLargestAmount = 48;
  const Formula purse = target.task.variable(own);
  Tails tails{nullptr,
              other ? Formula::of("{} + {}", purse, target.task.variable(*other))
                    : Formula::of("sum({})", target.task.variable(target.points.lists[0])),
              nullptr,
              target.points.numbers,
              Quantity::score,
              1};
  std::erase_if(tails.fixed, [&](std::size_t i) { return i == own || i == other; });
  tails.draw_amount = [&](const Fields& fields, Dice& dice) {
    const Words& items = fields[target.points.lists[0]];
    const Word total = std::accumulate(items.begin(), items.end(), Word{0});
    return other ? dice.between(0, std::clamp<Word>(total + total / 2, 4, kLargestAmount)) : total;
  };
  tails.result = [&](Fields fields, Word amount) -> std::optional<Word> {
    std::optional<Word> threshold;
    const Word most = other ? amount : std::min(2 * amount + 8, 4 * kLargestAmount);
    for (Word held = 0; held <= most; ++held) {
      fields[own] = {held};
      if (other) fields[*other] = {amount - held};
      const std::optional<Word> answer = target.answer_at(target.points.point_of(fields));
      if (!answer || (threshold && answer == answer_below)) return std::nullopt;
      if (!threshold && answer != answer_below) threshold = held;
    }
    return threshold || !other || amount < 0 ? threshold : amount + 1;
  };
  const Formula found = fit_in_some_order(target, tails, [&](const Formula& fold) {
    return target.checked(
        Formula::of(answer_below == 1 ? "{} < {}" : "{} >= {}", purse, Formula::let("threshold__", fold)));
  });
  const std::string& list = target.task.variables.coordinates[target.points.lists[0]];
  return {found, "threshold",
          tr("Who wins changes once as {} grows. Where it does follows item by item, from one end of {}.",
             purse.text(), list)};
}

}  // namespace

Fit by_threshold(const Target& target) {
  constexpr std::size_t kMostNumbers = 4;
  const std::vector<std::size_t>& numbers = target.points.numbers;
  if (target.task.subject != Quantity::winner || !target.points.has_lone_list() ||
      numbers.size() > kMostNumbers)
    return {};
  std::vector<std::pair<std::size_t, std::optional<std::size_t>>> roles;
  for (std::size_t j = 0; j < numbers.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) roles.emplace_back(numbers[i], numbers[j]);
  }
  for (const std::size_t number : numbers) roles.emplace_back(number, std::nullopt);
  for (const auto& [own, other] : roles) {
    for (const Word answer_below : {1, 0}) {
      if (Fit found = with_threshold_of(target, own, other, answer_below); found.formula) return found;
    }
  }
  return {};
}

Fit by_fold(const Target& target) {
  if (!target.points.has_lone_list()) return {};
  const std::size_t list = target.points.lists[0];
  const Tails tails{[&](Fields fields, Word /*amount*/) {
                      return target.answer_at(target.points.point_of(std::move(fields)));
                    },
                    Formula::of("sum({})", target.task.variable(list)),
                    [&](const Fields& fields, Dice& /*dice*/) {
                      return std::accumulate(fields[list].begin(), fields[list].end(), Word{0});
                    },
                    target.points.numbers,
                    target.task.subject,
                    target.effort - 1};
  return {
      fit_in_some_order(target, tails, [&](const Formula& fold) { return target.checked(fold); }), "fold",
      tr("The result follows item by item, from one end of {}.", target.task.variables.coordinates[list])};
}

}  // namespace nimber::shapes
