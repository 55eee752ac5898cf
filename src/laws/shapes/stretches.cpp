// Laws that go through a list from both ends. The result of each stretch follows from those of the two that
// are one item shorter, so all stretches of one length are computed together.
#include <numeric>

#include "laws/shapes/shapes.hpp"

namespace nimber::shapes {
namespace {

class StretchFitter {
 public:
  explicit StretchFitter(const Target& target) : target_(target), list_(target.points.lists[0]) {}

  Formula fit() {
    constexpr FieldKind kNumber = FieldKind::number;
    const Task& task = target_.task;
    const std::vector<std::size_t>& fixed = target_.points.numbers;
    Task step = step_of(task,
                        {{"first__", kNumber},
                         {"last__", kNumber},
                         {"but_first__", kNumber},
                         {"but_last__", kNumber},
                         {"total__", kNumber},
                         {"k__", kNumber}},
                        fixed, task.subject);
    for (const std::string_view rest : {"total__ - first__", "total__ - last__"})
      step.seeds.push_back({Formula::of(rest), 1});
    if (!solve_steps()) return {};
    const Formula lone =
        fit_formula(step_of(task, {{"x__", kNumber}}, fixed, task.subject), lone_items_, 0, target_.budget);
    const Formula found = lone ? fit_formula(step, steps_, 1, target_.budget) : lone;
    if (!found.reads("but_first__") || !found.reads("but_last__")) return {};

    const Formula items = task.variable(list_);
    const Formula sums = Formula::let("sums__", Formula::of("scan(r__ = 0, r__ + x__ for x__ in {})", items));
    const Formula next = found.with({{"first__", Formula::of("{}[i__]", items)},
                                     {"last__", Formula::of("{}[i__ + k__ - 1]", items)},
                                     {"but_first__", Formula::of("t__[i__ + 1]")},
                                     {"but_last__", Formula::of("t__[i__]")},
                                     {"total__", Formula::of("{0}[i__ + k__] - {0}[i__]", sums)}});
    Formula whole = Formula::of(
        "fold(t__ = [{1} for x__ in {0}], [{2} for i__ in 0..len({0}) - k__] for k__ in 2..len({0}))[0]",
        items, lone, next);
    if (empty_lists_.empty()) return whole;
    return Formula::of("{} if len({}) > 0 else {}", whole, items,
                       fit_formula(task, empty_lists_, 0, target_.budget));
  }

 private:
  /// False if a stretch has no result, or the shorter ones do not decide it.
  bool solve_steps() {
    constexpr std::size_t kLongestList = 9;
    std::map<Words, Word> steps;
    for (const Example& example : target_.examples) {
      const Fields fields = target_.points.fields_in(example.point);
      const WordSpan items = fields[list_];
      if (items.empty()) empty_lists_.push_back(example);
      if (items.size() < 2 || items.size() > kLongestList || steps_.size() >= kEnoughSteps) continue;
      const auto result = [&](WordSpan stretch) {
        Fields own = fields;
        own[list_].assign(stretch.begin(), stretch.end());
        return target_.answer_at(target_.points.point_of(std::move(own)));
      };
      const auto with_fixed = [&](Words point) {
        for (const std::size_t i : target_.points.numbers) point.push_back(fields[i][0]);
        return point;
      };
      const std::optional<Word> lone = result(items.first(1));
      const std::optional<Word> but_first = result(items.subspan(1));
      const std::optional<Word> but_last = result(items.first(items.size() - 1));
      if (!lone || !but_first || !but_last) return false;
      lone_items_.push_back({with_fixed({items[0]}), *lone});
      const Words point =
          with_fixed({items.front(), items.back(), *but_first, *but_last,
                      std::accumulate(items.begin(), items.end(), Word{0}), std::ssize(items)});
      if (steps.try_emplace(point, example.answer).first->second != example.answer) return false;
      steps_.push_back({point, example.answer});
    }
    return true;
  }

  const Target& target_;
  std::size_t list_;
  std::vector<Example> empty_lists_;
  std::vector<Example> lone_items_;
  std::vector<Example> steps_;
};

}  // namespace

Fit by_stretches(const Target& target) {
  if (!target.points.has_lone_list() || !target.task.has_order(target.points.lists[0])) return {};
  return {target.checked(StretchFitter(target).fit()), "stretches",
          tr("The result of each stretch of {} follows from those of the two that are one item shorter.",
             target.task.variables.coordinates[target.points.lists[0]])};
}

}  // namespace nimber::shapes
