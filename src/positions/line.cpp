#include "positions/line.hpp"

#include "language/front/compiler.hpp"
#include "language/run/interpreter.hpp"
#include "model/tuples.hpp"

namespace nimber {
namespace {

std::string typed_field(Datum value, Type type, bool has_signs) {
  if (depth_of(type) > 2)
    throw InputError(tr("{}: a {} is no part of a position", control("--at"), name_of(type)));
  if (type == Type::number ? value.number < 0 && !has_signs
                           : is_list(type) && checked::has_negative(value.list))
    throw NoSuchPosition(tr("the position has a negative number"));
  return typed_form(value, type);
}

/// The game reads the fields as if they had been typed.
Position position_at(const GamePointer& game, Interpreter& fields, WordSpan at, Budget& budget) {
  std::string text;
  std::vector<std::size_t> starts;
  for (const Node* field : fields.program().formulas) {
    starts.push_back(text.size());
    text += typed_field(fields.value_at(at, *field), field->type, game->traits().has_signs) + ' ';
  }
  starts.push_back(text.size());
  std::vector<std::string_view> words;
  for (std::size_t i = 1; i < starts.size(); ++i)
    words.push_back(std::string_view(text).substr(starts[i - 1], starts[i] - starts[i - 1] - 1));
  budget.spend(16 + text.size());
  const auto lists = std::make_shared<ListReader>(budget, false);
  try {
    Position position{{{game, game->notation->read({words, *lists})}}, Side::left, lists};
    // A short text may stand for a large board.
    budget.spend(4 * position.parts[0].states.numbers().size());
    return position;
  } catch (const NoSuchPosition&) {
    throw;
  } catch (const InputError& error) {
    // Nobody typed these numbers: the line's formula made them.
    throw RuleError(error.what());
  }
}

Domain line_at(const GamePointer& game, const std::string& at, Budget& budget) {
  const ProgramPointer program =
      compile_position(rule_text(at, std::string(control("--at")), RuleSource::Form::formula),
                       game->notation->vocabulary, budget);
  Vocabulary names{program->vocabulary.coordinates, game->notation->vocabulary.constants};
  for (const std::string& name : names.coordinates) names.constants.erase(name);
  const auto cell = [game, fields = std::make_shared<Interpreter>(program, budget), &budget](
                        WordSpan numbers, CellFinder find) {
    return find(position_at(game, *fields, numbers, budget));
  };
  const std::string name = fmt::format("{} at {}", game->name(Detail::full), trim(at));
  return {game, {std::make_shared<TupleNotation>(name, std::move(names)), cell}};
}

Domain line_over(std::string text, const std::string& parameter, PositionReader& reader, Budget& budget) {
  const Position usual = reader.position(text);
  if (!reader.parameters().contains(parameter)) {
    throw InputError(tr("{}: no rule file here has a parameter {}{}", control("--over"), quote(parameter),
                        suggestion(parameter, {reader.parameters().begin(), reader.parameters().end()})));
  }
  const Game& game = *usual.parts[0].game;
  if (game.name(Detail::full).find(" " + parameter + "=") != std::string::npos)
    throw InputError(tr("{}: {} cannot both run and be set", control("--over"), quote(parameter)));
  Vocabulary names{{parameter}, game.notation->vocabulary.constants};
  if (names.constants.erase(parameter) == 0 && usual.parts.size() == 1)
    throw InputError(tr("{}: the parameter {} is not a number", control("--over"), quote(parameter)));
  std::string name = fmt::format("{} over {}", trim(text).empty() ? "rules" : trim(text), parameter);
  const auto cell = [text = std::move(text), parameter, &reader, &budget](WordSpan at, CellFinder find) {
    budget.poll();
    PositionReader own = reader.with_setting(parameter, std::to_string(at[0]));
    try {
      return find(own.position(text));
    } catch (const NoSuchPosition&) {
      throw;
    } catch (const InputError& error) {
      // The text was read with the parameter's own value, so it is the rules that cannot take this one.
      throw RuleError(tr("with {} = {}: {}", parameter, at[0], error.what()));
    }
  };
  return {usual.parts[0].game,
          {std::make_shared<TupleNotation>(std::move(name), std::move(names)), cell,
           usual.is_partizan() ? std::optional(usual.to_move) : std::nullopt}};
}

}  // namespace

Domain read_domain(std::string_view text, const LineRequest& request, PositionReader& reader,
                   Budget& budget) {
  if (request.at && request.over)
    throw InputError(tr("ask for a line {} a position or {} a parameter, not for both", control("--at"),
                        control("--over")));
  if (request.over) return line_over(std::string(text), std::string(trim(*request.over)), reader, budget);
  const GamePointer game = reader.game(text);
  return request.at ? line_at(game, *request.at, budget) : Domain(game);
}

}  // namespace nimber
