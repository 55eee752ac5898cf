// How games on lists, strings and grids are typed. A part may hold any number of states, one after another.
#pragma once

#include "model/notation.hpp"

namespace nimber {

/// A grid for each field of each state.
Board board_of_fields(const StateList& states, const Vocabulary& vocabulary);

class FieldNotation final : public Notation {
 public:
  /// `start` is the position to use when none is typed.
  FieldNotation(std::string name, Vocabulary names, std::optional<StateList> start = std::nullopt)
      : Notation({}, std::move(names)), name_(std::move(name)), start_(std::move(start)) {}

  [[nodiscard]] std::string name(Detail detail) const override { return shortened_name(name_, detail); }
  [[nodiscard]] StateList read(const Operands& typed) const override;
  [[nodiscard]] std::string write(const StateRange& states, Detail detail) const override;
  [[nodiscard]] std::vector<std::string> words_for(StateView state, Side side,
                                                   const Move& move) const override;
  [[nodiscard]] Board board(const StateList& states) const override {
    return board_of_fields(states, vocabulary);
  }

 private:
  [[nodiscard]] bool is_lone_list() const {
    return vocabulary.kinds.size() == 1 && vocabulary.kinds[0] < FieldKind::string;
  }
  /// How a part without states is typed. Where a state is one list, "[]" already means the empty list.
  [[nodiscard]] std::string_view no_state() const {
    return is_lone_list() || vocabulary.kinds[0] == FieldKind::matrix ? "none" : "[]";
  }

  [[nodiscard]] std::vector<std::string_view> field_words(std::span<const std::string_view> words) const;
  [[nodiscard]] Numbers read_field(std::string_view word, std::size_t index, ListReader& lists) const;
  [[nodiscard]] std::string form() const;

  std::string name_;
  std::optional<StateList> start_;
};

/// One state's fields as they are typed, with each list in brackets.
std::string write_fields(StateView state, std::span<const FieldKind> kinds, Detail detail);

}  // namespace nimber
