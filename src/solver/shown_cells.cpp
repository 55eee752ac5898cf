#include "solver/shown_cells.hpp"

#include "solver/solve.hpp"
#include "values/partizan/spelling.hpp"

namespace nimber {

Show parse_show(const std::optional<std::string>& word, std::string_view flag) {
  static const std::map<std::string, Show> kShows{
      {"value", Show::value}, {"outcome", Show::outcome}, {"genus", Show::genus}};
  if (!word) return Show::usual;
  if (const auto known = kShows.find(lower_case(*word)); known != kShows.end()) return known->second;
  throw InputError(tr("{}: expected value, outcome or genus, found {}", flag, quote(*word)));
}

ShownCells::ShownCells(Show show, const Game& game, bool misere, Budget& budget)
    : quantity_(show == Show::outcome ? Quantity::outcome
                : show == Show::genus ? Quantity::genus
                : misere              ? Quantity::value
                                      : Quantity::form),
      misere_(misere),
      budget_(budget),
      partizan_(budget),
      misere_sums_(budget),
      words_(&budget),
      codes_(&budget),
      memory_(budget) {
  const Traits& traits = game.traits();
  if (traits.quantity != Quantity::value && (quantity_ != Quantity::outcome || !traits.is_partizan))
    throw InputError(tr("{} has no {}, since {}", game.name(Detail::brief), noun_of(quantity_),
                        translated(traits.why_no_value)));
  if (traits.is_partizan && (quantity_ == Quantity::genus || quantity_ == Quantity::value))
    throw InputError(
        tr("a genus or a misere nim-value needs a game in which both players have the same moves"));
}

Cell ShownCells::at(const Position& position) try {
  if (quantity_ == Quantity::value)
    return {quantity_, cell_code(misere_sums_.genus(position).misere_value())};
  if (quantity_ == Quantity::genus) return {quantity_, code_of(misere_sums_.genus(position).text())};
  if (quantity_ == Quantity::form) {
    const Form form = partizan_.form_of(position);
    return {quantity_, code_of(write_form(form, partizan_.values().forms))};
  }
  bool is_plain_play = !misere_ && position.game({}).traits().quantity == Quantity::value;
  position.each_state([&](Place /*place*/, const Game& game, StateView state) {
    is_plain_play = is_plain_play && !game.can_cycle(state);
  });
  BySide<Winner> winners;
  for (const Side side : kSides) {
    Position own = position;
    own.to_move = side;
    winners[side] = is_plain_play ? first_if(partizan_.wins_first(own, side))
                                  : solve(own, {.misere = misere_, .ask = Ask::winner}, budget_).winner;
  }
  return {quantity_, code_of({outcome_of(winners).value_or('D')})};
} catch (const CycleError& cycle) {
  throw InputError(
      tr("{}, so {} has no {}", cycle.what(), quote(position.text(Detail::brief)), noun_of(quantity_)));
} catch (const LimitError& limit) {
  throw LimitError(tr("the {} of {} is out of reach: {}", noun_of(quantity_),
                      quote(position.text(Detail::brief)), limit.what()));
}

std::int64_t ShownCells::code_of(const std::string& word) {
  if (const auto known = codes_.find(word); known != codes_.end()) return known->second;
  memory_.add(2 * word.size());
  words_.push_back(word);
  return codes_[word] = std::ssize(words_) - 1;
}

}  // namespace nimber
