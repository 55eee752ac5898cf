#include "laws/shapes/shapes.hpp"

#include "core/rule_error.hpp"
#include "planner/tuning.hpp"

namespace nimber::shapes {

Points::Points(const Task& task, std::span<const Example> examples) : kinds_(task.variables.kinds) {
  const auto is_always = [&](const Count& count) {
    return std::ranges::all_of(examples, [&](const Example& example) {
      const Fields fields = fields_in(example.point);
      return fields[count.number][0] == length_of(fields, count.list) + count.more;
    });
  };
  for (std::size_t i = 0; i < kinds_.size(); ++i) {
    const bool is_graph = std::ranges::count(task.graphs, i, &GraphVariable::variable) > 0;
    const bool is_list = type_of(kinds_[i]) == Type::list && !is_graph;
    if (is_list) lists.push_back(i);
    if ((is_list || kinds_[i] == FieldKind::string) &&
        std::ranges::count(kinds_, FieldKind::number) + 1 == std::ssize(kinds_))
      lone_row = i;
    if (kinds_[i] != FieldKind::number) continue;
    const std::size_t before = counts_.size();
    for (std::size_t list = 0; list < kinds_.size(); ++list) {
      for (const Count count : {Count{i, list, 0}, Count{i, list, 1}}) {
        if (kinds_[list] != FieldKind::number && is_always(count)) counts_.push_back(count);
      }
    }
    if (counts_.size() == before) numbers.push_back(i);
  }
}

Word Points::length_of(const Fields& fields, std::size_t list) const {
  return static_cast<Word>(has_rows(kinds_[list]) ? rows_of(fields[list]).size() : fields[list].size());
}

Fields Points::fields_in(const Words& point) const { return nimber::fields_in(point, kinds_); }

Words Points::point_of(Fields fields) const {
  for (const auto& [number, list, more] : counts_) fields[number] = {length_of(fields, list) + more};
  return joined_fields(fields, kinds_);
}

std::optional<Word> Target::answer_at(const Words& point) const {
  const std::optional<Word> answer = puzzle.solve(point, task.subject);
  return answer && task.subject == Quantity::winner ? std::optional<Word>(answer == marked ? 1 : 0) : answer;
}

Formula Target::of_lead(const Formula& lead) const {
  return task.subject == Quantity::score ? lead
                                         : Formula::of(marked == kAnswerOfDraw ? "{} == 0" : "{} < 0", lead);
}

Formula Target::checked(const Formula& formula, std::vector<const Example*>* missed) const {
  constexpr std::size_t kGlance = 200;
  const Formula tidy = tidied(formula, task.variables);
  const auto fits = [&](std::span<const Example> some, Steps steps) {
    std::optional<std::vector<const Example*>> own;
    rules_fail_in([&] {
      budget.finishes_within(
          steps, [&] { own = misses_of(tidy, task, some, budget, missed == nullptr ? 1 : kFewMisses); });
    });

    if (own && missed != nullptr) std::ranges::copy(*own, std::back_inserter(*missed));
    return own && own->empty();
  };
  // A program may take exponential time, so it gets all examples only once it is known to be quick.
  const std::span<const Example> all = examples;
  const std::size_t glance = std::min(all.size(), kGlance);
  return tidy && fits(all.first(glance), tuning::kGlanceAtShape) && puzzle.is_quick(tidy) &&
                 fits(all.subspan(glance), tuning::kShapeOfLaw)
             ? tidy
             : Formula();
}

Task step_of(const Task& whole, std::initializer_list<std::pair<std::string, FieldKind>> own,
             std::span<const std::size_t> numbers, Quantity subject) {
  Task step{{.coordinates = {}, .constants = whole.variables.constants}, subject, whole.numbers, whole.words};
  for (const auto& [name, kind] : own) {
    step.variables.coordinates.push_back(name);
    step.variables.kinds.push_back(kind);
  }
  for (const std::size_t i : numbers) {
    step.variables.coordinates.push_back(whole.variables.coordinates[i]);
    step.variables.kinds.push_back(FieldKind::number);
  }
  return step;
}

std::vector<std::optional<std::size_t>> sources_of_start(const Target& target) {
  const std::vector<std::string>& names = target.task.variables.coordinates;
  std::vector<std::optional<std::size_t>> sources;
  for (const Formula& field : target.puzzle.rules->start) {
    const Formula& own =
        field->kind == Formula::Node::Kind::built_in && (field->word == "sorted" || field->word == "set")
            ? field->operands[0]
            : field;
    const auto found = std::ranges::find(names, own.text());
    sources.push_back(found == names.end() ? std::nullopt
                                           : std::optional<std::size_t>(found - names.begin()));
  }
  return sources;
}

std::optional<Words> Calculator::at(const Formula& formula, const Words& point) {
  const Vocabulary& variables = target_.task.variables;
  const auto [entry, is_new] = compiled_.try_emplace(formula.operator->(), formula, nullptr);
  std::unique_ptr<CompiledFormula>& compiled = entry->second.second;
  if (is_new)
    rules_fail_in(
        [&] { compiled = std::make_unique<CompiledFormula>(formula.text(), variables, target_.budget); });
  const std::optional<Datum> value =
      compiled ? compiled->at(values_at(point, variables.kinds)) : std::nullopt;
  if (!value) return std::nullopt;
  return is_list(compiled->program().formulas[0]->type) ? Words(value->list.begin(), value->list.end())
                                                        : Words{value->number};
}

}  // namespace nimber::shapes
