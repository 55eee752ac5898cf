// A game typed as its value. A state is that text, and a move leads to the canonical form of an option.
#include "games/partizan/partizan_games.hpp"
#include "values/partizan/spelling.hpp"

namespace nimber {
namespace {

/// The label's numbers are the packed text of the option.
constexpr Wording kMoveToOption{translatable("move to {...}")};

constexpr std::size_t kCharactersInNumber = 7;

State packed_text(std::string_view text) {
  State state;
  for (std::size_t first = 0; first < text.size(); first += kCharactersInNumber) {
    std::int64_t bits = 0;
    for (const char c : text.substr(first, kCharactersInNumber)) bits = bits << 8 | c;
    state.emplace_back(bits);
  }
  return state;
}

std::string unpacked_text(StateView state) {
  std::string text;
  for (const Integer& number : state) {
    for (int shift = 8 * kCharactersInNumber; (shift -= 8) >= 0;) {
      if (word(number) >> shift != 0) text += static_cast<char>(word(number) >> shift);
    }
  }
  return text;
}

Move move_to_option(Form option, Forms& forms) {
  Move move(Label(kMoveToOption), packed_text(write_form(option, forms)));
  move.label.numbers.assign(move.after[0].begin(), move.after[0].end());
  return move;
}

/// Null unless the value is a number plus a nonzero nimber, with just its canonical options.
const Plain* as_nimber(const TypedValue& value, const Forms& forms) {
  const Plain* const plain = forms.plain(value.form);
  return !value.options && plain != nullptr && plain->ups == 0 && plain->star > 0 ? plain : nullptr;
}

class ValueRules final : public Ruleset {
 public:
  explicit ValueRules(Budget& budget)
      : Ruleset(
            {.why_no_misere = translatable("a value says only how a game is played when the last move wins"),
             .is_partizan = true,
             .is_like_nim = true}),
        budget_(budget) {}

  [[nodiscard]] Generator<Move> moves(StateView state, Side side) const override {
    Forms forms(budget_);
    const TypedValue value = read_value(unpacked_text(state), forms);
    if (const Plain* const nimber = as_nimber(value, forms)) {
      for (Plain lower{nimber->number}; lower.star < nimber->star; ++lower.star)
        co_yield move_to_option(forms.of(lower), forms);
      co_return;
    }
    FormList options = value.options ? (*value.options)[side] : forms.options(value.form, side);
    if (!value.options) sort_as_written(options, forms);
    for (const Form option : options) co_yield move_to_option(option, forms);
  }

 private:
  Budget& budget_;
};

class ValueNotation final : public Notation {
 public:
  explicit ValueNotation(Budget& budget) : Notation({}), budget_(budget) {}

  [[nodiscard]] std::string name(Detail /*detail*/) const override {
    return std::string(translated_in("the name of a game", "a value"));
  }

  [[nodiscard]] StateList read(const Operands& typed) const override {
    const std::string_view text = typed.words[0];
    Forms forms(budget_);
    std::string note;
    const TypedValue value = read_value(text, forms, note);
    if (!note.empty()) typed.lists.note(std::move(note));
    const std::string spelled =
        value.options ? write_options(*value.options, forms) : write_form(value.form, forms);
    typed.lists.keep(2 * spelled.size());
    return StateList::of_one(packed_text(spelled));
  }

  [[nodiscard]] std::string write(const StateRange& states, Detail detail) const override {
    return shortened_name(unpacked_text(states[0]), detail);
  }

  [[nodiscard]] std::string describe(const Label& label, std::size_t index, Detail detail) const override {
    return worded(label, index, detail, {shortened_name(unpacked_text(label.numbers), detail)});
  }

  [[nodiscard]] std::vector<std::string> words_for(StateView /*state*/, Side /*side*/,
                                                   const Move& move) const override {
    return {describe(move.label, 0, Detail::brief), unpacked_text(move.after[0])};
  }
  [[nodiscard]] bool has_own_words() const override { return true; }

 private:
  Budget& budget_;
};

class ValueForms final : public FormTheory {
 public:
  using FormTheory::FormTheory;

  std::optional<Form> form(StateView state) override { return read_value(unpacked_text(state), forms_).form; }
};

/// Lets the moves of a huge nimber be found as those of a heap are.
class NimberPart final : public ValueTheory {
 public:
  using ValueTheory::ValueTheory;

  Integer value(StateView state) override {
    Forms forms(budget_);
    const Plain* const nimber = as_nimber(read_value(unpacked_text(state), forms), forms);
    return nimber != nullptr ? nimber->star : 0;
  }

  void find_moves(StateView state, const Integer& target, MoveTally& tally) override {
    Forms forms(budget_);
    const Plain* const nimber = as_nimber(read_value(unpacked_text(state), forms), forms);
    if (nimber != nullptr && target < nimber->star)
      tally.add(move_to_option(forms.of(Plain{nimber->number, 0, target}), forms));
  }
};

}  // namespace

Game make_typed_value(Budget& budget) {
  const auto rules = std::make_shared<ValueRules>(budget);
  return {.rules = rules,
          .notation = std::make_shared<ValueNotation>(budget),
          .values = std::make_shared<NimberPart>(rules, budget),
          .forms = [](Forms& forms) { return std::make_unique<ValueForms>(forms); }};
}

}  // namespace nimber
