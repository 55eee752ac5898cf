// How the positions of a rule file are typed, and what its moves are called.
#include "games/user/rule_game.hpp"
#include "language/run/move_list.hpp"
#include "model/field_notation.hpp"
#include "model/tuples.hpp"

namespace nimber {
namespace {

/// The usual notation for its kind of position, with what `as` and `require` add.
class RuleNotation final : public Notation {
 public:
  RuleNotation(NotationPointer usual, const ProgramPointer& program, Budget& budget)
      : Notation(usual->wordings, usual->vocabulary),
        usual_(std::move(usual)),
        budget_(budget),
        interpreter_(program, budget, Listing::named_moves) {}

  [[nodiscard]] std::string name(Detail detail) const override { return usual_->name(detail); }
  [[nodiscard]] bool has_own_words() const override {
    return has_lists() || interpreter_.program().has_names();
  }
  [[nodiscard]] Board board(const StateList& states) const override { return usual_->board(states); }
  [[nodiscard]] std::string write(const StateRange& states, Detail detail) const override {
    return usual_->write(states, detail);
  }
  [[nodiscard]] std::string describe(const Label& label, std::size_t index, Detail detail) const override {
    return usual_->describe(label, index, detail);
  }

  [[nodiscard]] StateList read(const Operands& typed) const override {
    StateList states = usual_->read(typed);
    for (std::size_t i = 0; i < states.size(); ++i) {
      // Only a proof can answer for numbers past 64 bits, and it checks the requirements itself.
      if (std::ranges::any_of(states[i], [](const Integer& number) { return !number.to_int64(); })) continue;
      if (const std::optional<std::size_t> offset = failed_requirement(interpreter_, states[i]))
        throw NoSuchPosition(interpreter_.program().source.point_at(
            *offset, tr("the position {} does not exist, since it fails this", quote(brief(states[i])))));
    }
    return states;
  }

  [[nodiscard]] std::vector<std::string> words_for(StateView state, Side side,
                                                   const Move& move) const override {
    std::vector<std::string> names;
    if (interpreter_.program().has_names()) {
      if (!names_ || !std::ranges::equal(state, named_state_) || side != named_side_) {
        names_.emplace(interpreter_, state, side, budget_);
        named_side_ = side;
        named_state_ = copy_of(state);
      }
      names = names_->of(move);
    }
    return names.empty() ? usual_->words_for(state, side, move) : names;
  }

 private:
  NotationPointer usual_;
  Budget& budget_;
  mutable Interpreter interpreter_;
  // The names for the last state, since moves are mostly described one state at a time.
  mutable State named_state_;
  mutable Side named_side_ = Side::left;
  mutable std::optional<MoveNames> names_;
};

}  // namespace

NotationPointer make_rule_notation(const std::string& name, const ProgramPointer& program, Budget& budget) {
  NotationPointer usual;
  if (program->is_all_numbers()) {
    usual = std::make_shared<TupleNotation>(name, program->vocabulary, program->start);
  } else {
    usual = std::make_shared<FieldNotation>(name, program->vocabulary, program->start);
  }
  if (!program->has_names() && program->requirements.empty()) return usual;
  return std::make_shared<RuleNotation>(std::move(usual), program, budget);
}

}  // namespace nimber
