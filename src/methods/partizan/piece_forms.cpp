#include "methods/partizan/piece_forms.hpp"

namespace nimber {

PieceForms::Entry& PieceForms::entry_of(const GamePointer& game) {
  const auto known = games_.find(game->rules.get());
  if (known != games_.end()) return known->second;
  return games_[game->rules.get()] = {game, game->forms ? game->forms(forms) : nullptr};
}

PieceList PieceForms::pieces_of(const GamePointer& game, StateView state) {
  PieceList list;
  pieces.add(*entry_of(game).game->rules, States{copy_of(state)}, list);
  return list;
}

std::optional<Form> PieceForms::by_theory(const GamePointer& game, StateView state) {
  FormTheory* const theory = entry_of(game->positive ? game->positive : game).theory.get();
  const std::optional<Form> form = theory != nullptr ? theory->form(state) : std::nullopt;
  return form && game->positive ? forms.negative(*form) : form;
}

std::optional<bool> PieceForms::wins_by_theory(const GamePointer& game, StateView state, Side side) {
  if (game->positive) return wins_by_theory(game->positive, state, opponent_of(side));
  FormTheory* const theory = entry_of(game).theory.get();
  return theory != nullptr ? theory->wins_first(side, state, Form::zero) : std::nullopt;
}

Form PieceForms::of(const GamePointer& game, StateView state) {
  if (game->positive) return forms.negative(of(game->positive, state));
  if (!game->traits().is_partizan) {
    if (game->can_cycle(state)) throw_cycle(join(state, ", "));
    return forms.of(Plain{.star = game->values->value(state)});
  }
  if (const std::optional<Form> form = by_theory(game, state)) return *form;
  const PieceList parts = pieces_of(game, state);
  for (const PieceId piece : parts) of(piece);
  return sum_of(parts);
}

Form PieceForms::of(PieceId piece) {
  FormTheory* const theory = theory_of(piece);
  const auto is_finished = [&](PieceId id) {
    if (known(id) || theory == nullptr) return known(id).has_value();
    const std::optional<Form> form = theory->form(pieces[id].second);
    if (form) keep(id, *form);
    return form.has_value();
  };
  walk_.run(piece, pieces, is_finished, [&](PieceId id, std::span<const FollowerWalk::Option> options) {
    BySide<FormList> lists;
    for (const auto& [side, parts] : options) lists[side].push_back(sum_of(parts));
    keep(id, forms.of(std::move(lists)));
    forms.budget().report(translatable("positions"), pieces.size());
  });
  return *known(piece);
}

void PieceForms::keep(PieceId piece, Form form) {
  if (piece >= std::ssize(known_)) known_.resize(pieces.size());
  known_[piece] = form;
}

Form PieceForms::sum_of(PieceView parts) {
  SplitSum total;
  for (const PieceId piece : parts) total.add(*known(piece), forms);
  return forms.sum(total.plain, total.other);
}

}  // namespace nimber
