#include "games/boards/board_notation.hpp"

namespace nimber {

StateList BoardNotation::read(const Operands& typed) const try {
  const std::vector<std::string> words = board_words(typed.words, typed.lists);
  if (words.empty())
    throw InputError(tr("expected a board after \"{}\", such as {}", name_, translated(letters_.forms)));
  StateList states;
  if (std::ranges::none_of(words, looks_like_board)) {
    const Numbers sides = typed.numbers();
    expect_count(sides, 2, tr("a board such as {}", translated(letters_.forms)));
    states.push_back(start(sides[0], sides[1]));
    return states;
  }
  for (const std::string& word : words) {
    const auto sides = read_board_size(word);
    states.push_back(sides ? start((*sides)[0], (*sides)[1])
                           : drawn(read_drawing(word, letters_, typed.lists)));
    typed.lists.keep(states[states.size() - 1].size_bytes());
  }
  return states;
} catch (const InputError& error) {
  throw InputError(error.what() + other_forms_);
}

std::string BoardNotation::write(const StateRange& states, Detail detail) const {
  return name_ + " " + join_items(states.size(), " ", detail, [&](std::size_t i) {
           const StateView state = states[i];
           if (is_start(state)) return show(state[0], detail) + "x" + show(state[1], detail);
           const std::string letters = letters_of(state);
           const std::size_t columns = saturated_size(state[1]);
           const auto row = [&](std::size_t number) { return letters.substr(number * columns, columns); };
           return shortened_name(join_items(saturated_size(state[0]), "/", Detail::full, row), detail);
         });
}

Board BoardNotation::board(const StateList& states) const {
  Board picture;
  for (std::size_t i = 0; i < std::min(states.size(), Board::kMostStates); ++i) {
    if (std::max(states[i][0], states[i][1]) > Board::kLongestSide) continue;
    const std::string letters = letters_of(states[i]);
    const std::size_t columns = saturated_size(states[i][1]);
    picture.add(
        {pieces_, i, states.size() > 1 ? tr("board {}", i + 1) : ""}, saturated_size(states[i][0]), columns,
        [&](std::size_t row, std::size_t column) { return letters.substr(row * columns + column, 1); });
  }
  return picture;
}

}  // namespace nimber
