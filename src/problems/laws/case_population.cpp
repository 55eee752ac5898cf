// A problem's cases, as the solver's searches for laws want them.
#include "model/tuples.hpp"
#include "problems/cases/case_maker.hpp"
#include "problems/laws/case_laws.hpp"
#include "solver/solve.hpp"

namespace nimber {
namespace {

class SpecimenMaker : public std::enable_shared_from_this<SpecimenMaker> {
 public:
  SpecimenMaker(Problem& problem, LawScope scope)
      : maker(problem.frame, CaseMaker::Purpose::law), problem_(problem), scope_(std::move(scope)) {}

  /// The frame must be at the case.
  std::optional<Specimen> specimen_of(std::optional<Case> one) try {
    if (!one) return std::nullopt;
    Specimen specimen{{}, problem_.position()};
    const std::vector<FieldKind>& kinds = scope_.variables.kinds;
    std::size_t index = 0;
    if (scope_.has_position) {
      const Words state = words_in(specimen.position.state({}));
      for (const WordSpan field : fields_of(WordSpan(state), problem_.game->program->vocabulary.kinds))
        append_field(field, kinds, index++, specimen.point);
      specimen.moved = [self = shared_from_this(), one = std::move(*one)](StateView next) {
        return self->moved(one, next);
      };
    }
    for (const std::size_t input : scope_.inputs) {
      const Datum value = problem_.frame.input(input);
      append_field(value.as_field(kinds[index]), kinds, index, specimen.point);
      ++index;
    }
    return specimen;
  } catch (const NoSuchPosition&) {
    return std::nullopt;
  }

  CaseMaker maker;

 private:
  std::optional<Specimen> moved(const Case& one, StateView state) {
    const Case draft = problem_.with_state(one, state);
    std::optional<Case> made = maker.nearest(draft);
    const auto is_kept = [&](std::size_t input) { return made->blocks[input] == one.blocks[input]; };
    if (!made || !std::ranges::all_of(problem_.rule_inputs(), is_kept)) return std::nullopt;
    std::optional<Specimen> next = specimen_of(std::move(made));
    return next && std::ranges::equal(next->position.state({}), state) ? next : std::nullopt;
  }

  Problem& problem_;
  LawScope scope_;
};

}  // namespace

Population population_of_cases(Problem& problem, const LawScope& scope) {
  const auto specimens = std::make_shared<SpecimenMaker>(problem, scope);
  const std::size_t count = scope.variables.kinds.size();
  Population population{.domain = problem.game,
                        .variables = scope.variables,
                        .position_fields = scope.has_position ? count - scope.inputs.size() : count,
                        .has_many_games = !problem.rule_inputs().empty(),
                        .has_cases = true};
  for (std::size_t i = 0; i < scope.inputs.size(); ++i) {
    const InputField& field = problem.layout.inputs[scope.inputs[i]];
    if (field.is_number() && (field.parameter != nullptr || field.is_count))
      population.parameters.push_back(count - scope.inputs.size() + i);
  }
  population.each_within = [specimens](Extent extent, auto visit) {
    specimens->maker.each_within(extent, SIZE_MAX, [&](Case one) {
      if (std::optional<Specimen> specimen = specimens->specimen_of(std::move(one)))
        visit(std::move(*specimen));
      return true;
    });
  };
  population.draw = [specimens](Extent extent, Dice& dice) {
    return specimens->specimen_of(specimens->maker.random(extent, dice));
  };
  return population;
}

Population population_of_parts(Problem& problem) {
  std::vector<std::string> names;
  for (const std::size_t input : problem.rule_inputs())
    names.emplace_back(problem.layout.inputs[input].name());
  const auto draw = [&problem](Word size, Dice& dice) -> std::optional<Words> {
    if (!CaseMaker(problem.frame, CaseMaker::Purpose::law).random({size, size}, dice)) return std::nullopt;
    Words values;
    for (const std::size_t input : problem.rule_inputs()) values.push_back(problem.frame.input(input).number);
    return values;
  };
  return across_parameters(problem.game, names, draw, problem.budget);
}

Domain line_of_cases(Problem& problem, const LawScope& scope) {
  const auto cell = [&problem, inputs = scope.inputs](WordSpan at, CellFinder find) -> std::optional<Cell> {
    Case draft{std::vector<Rows>(problem.layout.inputs.size())};
    for (std::size_t i = 0; i < inputs.size(); ++i) draft.blocks[inputs[i]] = single_number(at[i]);
    if (!CaseMaker(problem.frame, CaseMaker::Purpose::law).nearest(std::move(draft))) return std::nullopt;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (problem.frame.input(inputs[i]).number != at[i]) return std::nullopt;
    }
    return find(problem.position());
  };
  const Game& game = *problem.game;
  Line line{std::make_shared<TupleNotation>(game.name(Detail::full), scope.variables), cell};
  if (game.unused_rule && game.notation->axes() > 0 && problem.rule_inputs().empty()) {
    line.unused_rule = [&game](std::int64_t seen, NumberSpan reach) {
      return game.unused_rule(seen, Numbers(game.notation->axes(), std::ranges::max(reach)));
    };
  }
  return {problem.game, std::move(line)};
}

}  // namespace nimber
