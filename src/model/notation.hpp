// How a game is read, written and drawn. The defaults suit a game whose states are a few numbers each.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/side.hpp"
#include "core/text.hpp"
#include "model/board.hpp"
#include "model/fields.hpp"
#include "model/move.hpp"
#include "syntax/lists.hpp"

namespace nimber {

/// What was typed after a game's name.
struct Operands {
  /// The words as one list of numbers, with any files read.
  [[nodiscard]] Numbers numbers(Signs signs = Signs::none) const {
    return lists.numbers_in_words(words, signs);
  }

  std::span<const std::string_view> words;
  ListReader& lists;
};

/// The names that a formula about a game's table may use.
struct Vocabulary {
  [[nodiscard]] bool has_signs() const { return !signed_fields.empty(); }
  [[nodiscard]] bool is_signed(std::size_t field) const {
    return std::ranges::count(signed_fields, field) > 0;
  }
  /// From now on it is a variable, and no constant.
  void add_parameter(const std::string& name) {
    coordinates.push_back(name);
    kinds.push_back(FieldKind::number);
    constants.erase(name);
  }

  /// One for each field of a state; none if the game has no table.
  std::vector<std::string> coordinates;
  std::map<std::string, std::int64_t> constants{};
  /// One for each coordinate; may be empty if all are numbers.
  std::vector<FieldKind> kinds{};
  /// What the strings of a table are made of.
  Words alphabet{};
  /// False if play leaves the table, as it does where a cell is an empty board.
  bool has_all_states = true;
  /// The indices of the fields that may be negative.
  std::vector<std::size_t> signed_fields{};
};

class Notation {
 public:
  Notation(std::vector<const Wording*> move_wordings, Vocabulary names = {})
      : wordings(std::move(move_wordings)), vocabulary(std::move(names)) {}
  virtual ~Notation() = default;

  /// With its parameter: "bash:3".
  [[nodiscard]] virtual std::string name(Detail detail) const = 0;

  /// Checks what was typed after the name. By default, all of the numbers form one state.
  [[nodiscard]] virtual StateList read(const Operands& typed) const;

  /// The text that `read` turns into these states, name and all. By default, the name and the numbers.
  [[nodiscard]] virtual std::string write(const StateRange& states, Detail detail) const;

  /// The move in words. `index` counts the states of its part from 0. By default, the label's pattern.
  [[nodiscard]] virtual std::string describe(const Label& label, std::size_t index, Detail detail) const {
    return worded(label, index, detail, {});
  }

  /// Descriptions of a move that replace its label's; usually none. The first is shown, and all may be typed.
  [[nodiscard]] virtual std::vector<std::string> words_for(StateView /*state*/, Side /*side*/,
                                                           const Move& /*move*/) const {
    return {};
  }

  [[nodiscard]] virtual bool has_own_words() const { return has_lists(); }

  [[nodiscard]] virtual Board board(const StateList& /*states*/) const { return {}; }

  /// Most games write a state in the same way whoever moves. A game that writes the mover's numbers first
  /// overrides these two: `turn_for_right` converts between a state and Right's view of it, both ways.
  [[nodiscard]] virtual bool depends_on_mover() const { return false; }
  virtual void turn_for_right(State& /*state*/) const {}

  /// The state that a cell of the table stands for. The result is a view of `coordinates` or of `storage`.
  virtual StateView state_at(NumberSpan coordinates, State& /*storage*/) const { return coordinates; }

  /// One state, for a message.
  [[nodiscard]] std::string brief(StateView state) const {
    return write(States{copy_of(state)}, Detail::brief);
  }

  [[nodiscard]] bool has_lists() const { return !are_all_numbers(vocabulary.kinds); }
  [[nodiscard]] std::size_t axes() const { return has_lists() ? 0 : vocabulary.coordinates.size(); }

  /// What one state is called, where a part has several.
  [[nodiscard]] std::string_view state_noun() const;

  /// Every wording that the game's labels use.
  const std::vector<const Wording*> wordings;
  const Vocabulary vocabulary;

 protected:
  /// The label's pattern, filled in. Any `lists` stand for its marks {...}, in turn.
  static std::string worded(const Label& label, std::size_t index, Detail detail,
                            std::initializer_list<std::string_view> lists);

  /// The typed numbers. Throws if nothing was typed; "[]" is the empty list.
  [[nodiscard]] Numbers expect_numbers(const Operands& typed) const;

  /// Throws unless there are exactly `count` numbers.
  void expect_count(NumberSpan numbers, std::size_t count, std::string_view what) const;
};

/// With `Detail::brief`, cuts a long name short.
std::string shortened_name(std::string_view name, Detail detail);

/// The name of a player, in prose.
inline std::string side_in_words(Side side) { return side == Side::left ? tr("Left") : tr("Right"); }

/// "1, 2 and 3". There must be at least one item.
std::string join_with_and(std::size_t count, Detail detail, absl::FunctionRef<std::string(std::size_t)> item);

/// Whether the piece of a pattern is the mark of one number of the label.
inline bool is_number_mark(std::string_view piece) {
  return piece == "{}" || (piece.size() == 3 && piece[0] == '{' && is_digit(piece[1]));
}

/// For each of the `count` numbers that a pattern shows in turn, its index in the label.
std::vector<std::size_t> order_of_numbers(std::string_view pattern, std::size_t count);

/// The label's numbers in the order in which the pattern shows them.
Numbers shown_numbers(std::string_view pattern, const Label& label);

/// The message that a mark such as {in heap} stands for.
std::string_view place_message(std::string_view mark);

/// Calls `visit` with each piece of a wording's pattern: a mark, with its braces, or the text between two.
template <typename Visit>
void each_piece(std::string_view pattern, Visit visit) {
  while (!pattern.empty()) {
    const std::string_view piece =
        pattern.substr(0, pattern[0] == '{' ? pattern.find('}') + 1 : pattern.find('{'));
    visit(piece);
    pattern.remove_prefix(piece.size());
  }
}

}  // namespace nimber
