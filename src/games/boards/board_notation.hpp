// Boards that are typed by their size or drawn, any number of them after the game's name.
#pragma once

#include "model/notation.hpp"
#include "syntax/boards.hpp"

namespace nimber {

inline constexpr Wording kCoverCells{translatable("cover ({}, {}) and ({}, {}){in board}")};

/// A state begins with its numbers of rows and columns.
class BoardNotation : public Notation {
 public:
  /// `other_forms` is added to each error, since text that is no board may have been meant as something else.
  BoardNotation(std::string_view name, const Wording& wording, CellLetters letters, Grid::Pieces pieces,
                std::string_view other_forms = "")
      : Notation({&wording}, {.coordinates = {"rows", "columns"}, .has_all_states = false}),
        name_(name),
        letters_(letters),
        pieces_(pieces),
        other_forms_(other_forms) {}

  [[nodiscard]] std::string name(Detail /*detail*/) const final { return name_; }
  [[nodiscard]] StateList read(const Operands& typed) const final;
  [[nodiscard]] std::string write(const StateRange& states, Detail detail) const final;
  [[nodiscard]] Board board(const StateList& states) const final;
  StateView state_at(NumberSpan sides, State& storage) const override {
    return storage = start(sides[0], sides[1]);
  }

 private:
  /// The board that a size stands for.
  [[nodiscard]] virtual State start(const Integer& rows, const Integer& columns) const = 0;
  [[nodiscard]] virtual bool is_start(StateView state) const = 0;
  [[nodiscard]] virtual State drawn(const Drawing& drawing) const = 0;
  /// A letter for each cell, row after row.
  [[nodiscard]] virtual std::string letters_of(StateView state) const = 0;

  std::string name_;
  CellLetters letters_;
  Grid::Pieces pieces_;
  std::string other_forms_;
};

}  // namespace nimber
