#include "methods/partizan/winning_moves.hpp"

namespace nimber {
namespace {

constexpr std::size_t kFewMoves = 64;

std::string too_many_moves() { return tr("past the limit of what is tried of a huge heap's moves"); }

}  // namespace

void WinningMoves::count_moves() {
  constexpr std::size_t kManyMoves = 1 << 17;
  std::size_t index = 0;
  position_.each_state([&](Place place, const Game& game, StateView state) {
    if (index++ < states_.size()) return;
    const bool has_values =
        !game.traits().is_partizan || (game.traits().is_like_nim && game.values->value(state) > 0);
    const std::size_t most = !has_values ? SIZE_MAX
                             : moves_counted_ > kManyMoves || (game.traits().is_like_nim &&
                                                               game.values->value(state) > kManyMoves / 64)
                                 ? kFewMoves
                                 : kManyMoves;
    std::size_t count = 0;
    for (Generator<Move> moves = position_.moves(place); count <= most && moves.next() != nullptr; ++count)
      budget_.spend(1 + state.size());
    moves_counted_ += count;
    states_.push_back({.place = place,
                       .fates = std::pmr::vector<Fate>(count > most ? kFewMoves : count, &budget_),
                       .has_too_many_moves = count > most});
  });
}

bool WinningMoves::decide_open(StateMoves& state, absl::FunctionRef<Fate(Move&)> decide) {
  if (std::ranges::count(state.fates, Fate::open) == 0) return true;
  Generator<Move> moves = position_.moves(state.place);
  for (Fate& fate : state.fates) {
    if (has_enough()) return true;
    Move& move = *moves.next();
    budget_.spend(1 + position_.state(state.place).size());
    if (fate == Fate::open) fate = decide(move);
    has_win_ = has_win_ || fate == Fate::wins;
  }
  return has_enough() || std::ranges::count(state.fates, Fate::open) == 0;
}

void WinningMoves::decide_by_forms(PieceForms& values) {
  count_moves();
  Forms& forms = values.forms;
  const auto form_at = [&](Place place) {
    return values.of(position_.parts[place.part].game, position_.state(place));
  };
  std::pmr::vector<SplitSum> later(states_.size(), &budget_);
  for (std::size_t i = states_.size(); i-- > 1;)
    (later[i - 1] = later[i]).add(form_at(states_[i].place), forms);
  SplitSum earlier;
  for (std::size_t i = 0; i < states_.size() && !has_enough(); ++i) {
    if (i > 0) earlier.add(form_at(states_[i - 1].place), forms);
    SplitSum others = earlier;
    others.add(later[i], forms);
    if (states_[i].has_too_many_moves) {
      find_targets(states_[i], others, values);
      continue;
    }
    decide_open(states_[i], [&](const Move& move) {
      SplitSum total = others;
      for (const State& state : move.after)
        total.add(values.of(position_.parts[states_[i].place.part].game, state), forms);
      return forms.wins_first(opponent_of(position_.to_move), total.other, total.plain) ? Fate::loses
                                                                                        : Fate::wins;
    });
  }
}

/// Compares the rest of the sum with the nimber that a move leaves, only where the outcome can change.
void WinningMoves::find_targets(StateMoves& state, const SplitSum& others, PieceForms& values) {
  Forms& forms = values.forms;
  const GamePointer& game = position_.parts[state.place.part].game;
  const Plain rest =
      *forms.plain(others.plain) + Plain{forms.plain(values.of(game, position_.state(state.place)))->number};
  const auto wins = [&](const Integer& star) {
    return !forms.wins_first(opponent_of(position_.to_move), others.other,
                             forms.of(rest + Plain{.star = star}));
  };
  std::vector<std::pair<Integer, std::optional<Integer>>> targets;
  const std::vector<Integer> totals = forms.nimber_breakpoints({&others.other, 1});
  std::pmr::vector<Integer> starts(1, &budget_);
  for (std::size_t i = 0; i < totals.size(); ++i) {
    const Integer own = totals[i] ^ rest.star;
    // Whether a total is below one that follows a gap depends on the first bit in which the two differ.
    const bool follows_gap = i > 0 && totals[i] > totals[i - 1] + 1;
    for (Integer block = 1; block == 1 || (follows_gap && block <= 2 * std::max(own, totals[i]));
         block *= 2) {
      budget_.spend();
      starts.insert(starts.end(), {own / block * block, own / block * block + block});
    }
  }
  sort_unique(starts);
  for (std::size_t i = 0; i < starts.size(); ++i) {
    if (wins(starts[i]))
      targets.emplace_back(starts[i], i + 1 < starts.size() ? std::optional(starts[i + 1]) : std::nullopt);
  }
  state.targets = std::move(targets);
}

void WinningMoves::decide_by_search(absl::FunctionRef<bool(const Position&)> mover_wins) {
  count_moves();
  // A move that wins is mostly quick to confirm, so none may hold up the others.
  for (;; steps_for_move_ *= 4) {
    bool is_done = true;
    for (StateMoves& state : states_) {
      const auto decide = [&](Move& move) {
        Fate fate = Fate::open;
        const Position next = position_.after({state.place, std::move(move)});
        budget_.finishes_within(steps_for_move_, [&] { fate = mover_wins(next) ? Fate::loses : Fate::wins; });
        return fate;
      };
      if (!state.targets && !decide_open(state, decide)) is_done = false;
    }
    if (is_done || has_enough()) break;
  }
  const auto is_left_open = [](const StateMoves& state) {
    return state.has_too_many_moves && !state.targets;
  };
  if (!has_enough() && std::ranges::any_of(states_, is_left_open)) throw LimitError(too_many_moves());
}

void WinningMoves::list_by_targets(const StateMoves& state) {
  const Game& game = position_.game(state.place);
  const StateView own = position_.state(state.place);
  const Integer value = game.values->value(own);
  for (const auto& [first, end] : *state.targets) {
    Integer target = first;
    const std::size_t most = kFewMoves + std::min<std::size_t>(tally_.room(), 1 << 16);
    for (; target != end && target - first < most && (!game.traits().is_like_nim || target < value);
         ++target) {
      budget_.spend();
      if (target != value) game.values->find_moves(own, target, tally_);
    }
    if (game.traits().is_like_nim) {
      tally_.count(std::max<Integer>(std::min(end.value_or(value), value) - target, 0));
    } else if (target != end) {
      tally_.stop_at(too_many_moves());
    }
  }
}

void WinningMoves::list() {
  for (const StateMoves& state : states_) {
    tally_.set_place(state.place);
    if (state.targets) {
      list_by_targets(state);
      continue;
    }
    if (state.has_too_many_moves || std::ranges::count(state.fates, Fate::open) > 0)
      tally_.give_up_counting();
    tally_.count(std::ranges::count(state.fates, Fate::wins));
    Generator<Move> moves = position_.moves(state.place);
    for (auto fate = state.fates.begin();
         tally_.wants_more() && std::find(fate, state.fates.end(), Fate::wins) != state.fates.end(); ++fate) {
      Move& move = *moves.next();
      if (*fate == Fate::wins) tally_.list(std::move(move));
    }
  }
}

}  // namespace nimber
