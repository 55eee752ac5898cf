#include "methods/partizan/partizan_solver.hpp"
#include "values/partizan/spelling.hpp"

namespace nimber {
namespace {

std::string spelled(Form form, Forms& forms) {
  return shortened_name(write_form(form, forms), Detail::brief);
}

/// A reversed option gives way to that side's options of the reply.
std::string replacement_in_words(Form reply, Side side, Forms& forms) {
  constexpr int kFewOptions = 8;
  const Plain* const plain = forms.plain(reply);
  if (plain != nullptr && plain->ups == 0 && plain->star > kFewOptions)
    return tr("and replaced by {}'s options there", side_in_words(side));
  FormList options = forms.options(reply, side);
  if (options.empty()) return tr("where {} has no move, so it is dropped", side_in_words(side));
  sort_as_written(options, forms);
  return tr("and replaced by {}'s options there: {}", side_in_words(side),
            join_items(options.size(), ", ", Detail::brief,
                       [&](std::size_t i) { return spelled(options[i], forms); }));
}

/// Why the canonical form does without an option, or that it has it.
std::string fate_of(Form option, Form game, Side side, const FormList& all, Forms& forms) {
  for (const Form other : all) {
    if (other != option && forms.is_as_good(side, other, option))
      return tr("dominated by {}", spelled(other, forms));
  }
  for (const Form reply : forms.representative_options(option, opponent_of(side), {&game, 1})) {
    if (!forms.is_as_good(opponent_of(side), reply, game)) continue;
    return tr("reversed by {}'s reply to {}, {}", side_in_words(opponent_of(side)), spelled(reply, forms),
              replacement_in_words(reply, side, forms));
  }
  return tr("kept");
}

void explain_options(const Position& position, Place place, Form form, Side side, PieceForms& values,
                     Explanation& out) {
  constexpr std::size_t kMostMoves = 2000;
  Forms& forms = values.forms;
  const GamePointer& game = position.parts[place.part].game;
  Position alone = Position::of_one(game, position.state(place));
  alone.to_move = side;
  FormList options;
  std::vector<std::string> words;
  std::size_t count = 0;
  for (Move& move : alone.moves({})) {
    if (++count > kMostMoves) return out.say("  {} has too many moves to list.", side_in_words(side));
    Form option = Form::zero;
    for (const State& state : move.after) option = forms.sum(option, values.of(game, state));
    if (std::ranges::count(options, option) > 0) continue;
    options.push_back(option);
    words.push_back(printable(alone.describe({{}, std::move(move)}, Detail::brief)));
  }
  if (options.empty()) return out.say("  {} has no move.", side_in_words(side));
  out.say("  {}'s options:", side_in_words(side));
  out.rows(options.size(), [&](std::size_t i) {
    const std::string value = spelled(options[i], forms);
    const std::string fate = fate_of(options[i], form, side, options, forms);
    // TRANSLATORS: how "move to {...}" and "move from {...} to {...}" end.
    words[i].ends_with(tr(" to {}", value)) ? out.say("    {}: {}", words[i], fate)
                                            : out.say("    {}, of value {}: {}", words[i], value, fate);
  });
}

std::string outcome_in_words(char outcome) {
  return outcome == 'L'   ? tr("greater than 0, so Left wins whoever starts")
         : outcome == 'R' ? tr("less than 0, so Right wins whoever starts")
         : outcome == 'P' ? tr("0, so whoever starts loses")
                          : tr("confused with 0, so whoever starts wins");
}

}  // namespace

void explain_forms(const Position& position, const PartizanValue& value, Explanation& out, Budget& budget) {
  PieceForms values(budget);
  out.say(
      "A game's value is {{Left's options | Right's options}}. An option is dropped if another is as good,\n"
      "and bypassed if a reply to it leaves the mover no better off than at the start.");
  std::vector<Place> places;
  position.each_state(
      [&](Place place, const Game& /*game*/, StateView /*state*/) { places.push_back(place); });
  out.rows(places.size(), [&](std::size_t i) {
    const GamePointer& game = position.parts[places[i].part].game;
    const StateView state = position.state(places[i]);
    const Form form = values.of(game, state);
    std::string name = printable(game->notation->brief(state));
    if (game->positive) name = tr("The negative of {}", name);
    if (!game->traits().is_partizan)
      return out.say("{} has the same moves for both, and the value {}.", name, spelled(form, values.forms));
    out.say("{} has the value {}.", name, spelled(form, values.forms));
    for (const Side side : kSides) explain_options(position, places[i], form, side, values, out);
  });
  const std::string outcome = outcome_in_words(value.outcome.value());
  places.size() == 1 ? out.say("The value is {}.", outcome) : out.say("The sum is {}.", outcome);
}

}  // namespace nimber
