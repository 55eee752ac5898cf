// The canonical forms of states of any games, all in one store: by a game's own theory, as the nimber of a
// Grundy value, or from the forms of the options.
#pragma once

#include <map>

#include "games/game.hpp"
#include "search/follower_walk.hpp"

namespace nimber {

class PieceForms {
 public:
  explicit PieceForms(Budget& budget) : forms(budget), pieces(budget), known_(&budget), walk_(budget) {}

  /// Throws CycleError if play can come back.
  Form of(const GamePointer& game, StateView state);
  Form of(PieceId piece);
  std::optional<Form> by_theory(const GamePointer& game, StateView state);
  /// The same for who wins the state alone.
  std::optional<bool> wins_by_theory(const GamePointer& game, StateView state, Side side);

  /// The piece's form, if it has been computed already.
  [[nodiscard]] std::optional<Form> known(PieceId piece) const {
    return piece < std::ssize(known_) ? known_[piece] : std::nullopt;
  }

  /// Splits a state into pieces, which can then be asked about. The game must not be a negative.
  PieceList pieces_of(const GamePointer& game, StateView state);
  /// Null if the piece's game has no FormTheory.
  FormTheory* theory_of(PieceId piece) { return games_.at(&pieces[piece].first).theory.get(); }

  Forms forms;
  Pieces pieces;

 private:
  struct Entry {
    GamePointer game;
    std::unique_ptr<FormTheory> theory;
  };

  Entry& entry_of(const GamePointer& game);
  void keep(PieceId piece, Form form);
  Form sum_of(PieceView parts);

  std::map<const Ruleset*, Entry> games_;
  std::pmr::vector<std::optional<Form>> known_;
  FollowerWalk walk_;
};

/// A sum that keeps its plain terms apart, since a huge nimber may be cheap to compare but too costly to add.
struct SplitSum {
  void add(Form term, Forms& forms) {
    Form& own = forms.plain(term) != nullptr ? plain : other;
    own = forms.sum(own, term);
  }
  void add(const SplitSum& terms, Forms& forms) {
    add(terms.plain, forms);
    add(terms.other, forms);
  }

  Form plain = Form::zero;
  Form other = Form::zero;
};

}  // namespace nimber
