#include "solver/position.hpp"

namespace nimber {
namespace {

std::string write_parts(const Position& position, const PlacedMove* move, Detail detail) {
  return join_items(position.parts.size(), " + ", detail, [&](std::size_t i) {
    const auto& [game, numbers] = position.parts[i];
    if (move == nullptr || move->place.part != i) return game->write(Splice(numbers), detail);
    return game->write(Splice(numbers, position.component(move->place), move->move.after), detail);
  });
}

}  // namespace

std::size_t Position::component_count() const {
  std::size_t count = 0;
  for (const auto& [game, numbers] : parts) count += game->component_count(numbers);
  return count;
}

std::string Position::text(Detail detail) const { return write_parts(*this, nullptr, detail); }

std::string Position::text_after(const PlacedMove& move, Detail detail) const {
  return write_parts(*this, &move, detail);
}

std::string Position::describe(const PlacedMove& move, Detail detail) const {
  const std::string text =
      game(move.place).describe(component(move.place), move.move, move.place.component, detail);
  return parts.size() == 1 ? text : fmt::format("in part {}, {}", move.place.part + 1, text);
}

Position Position::after(const PlacedMove& move) const {
  Position next = *this;
  const Splice numbers(parts[move.place.part].numbers, component(move.place), move.move.after);
  Numbers& changed = next.parts[move.place.part].numbers;
  changed.resize(numbers.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) changed[i] = numbers[i];
  return next;
}

}  // namespace nimber
