// What a check needs to know of a problem, whether nimber knows it or a rule file states it.
#pragma once

#include <absl/functional/function_ref.h>

#include "core/dice.hpp"
#include "core/generator.hpp"
#include "judge/layout.hpp"
#include "positions/position.hpp"

namespace nimber {

using Input = std::vector<Case>;

class Tests {
 public:
  virtual ~Tests() = default;

  /// The simplest inputs come first.
  virtual Generator<Input> inputs(std::uint64_t seed) = 0;
  virtual std::string text(const Input& input) = 0;
  /// Whether the statement says how many cases an input may have.
  [[nodiscard]] virtual bool bounds_cases() const = 0;

  /// The right output of a case, whose number counts from 1. Empty if that is out of reach.
  virtual std::optional<std::string> answer(const Case& one, std::size_t number) = 0;
  /// How many lines from the start of `got` are a right output for the case, if any are.
  virtual std::optional<std::size_t> right_lines(const Case& one, const std::string& expected,
                                                 std::span<const std::string> got);
  /// The position that explains the case, if any, and whether play is misere.
  virtual std::optional<std::pair<Position, bool>> position(const Case& one) = 0;

  // The rest is for shrinking.

  /// Repairs the cases, and says whether the statement then allows them.
  virtual bool make_valid(Input& input) = 0;
  /// Changes a valid case, if it can, into one that the mover loses. It may then need repair.
  virtual void make_losing(Case& one) = 0;
  /// Visits each number, with the simplest value that its place allows.
  virtual void each_number(Case& one,
                           absl::FunctionRef<void(Integer& number, std::int64_t simplest)> visit) = 0;
  /// The lengths of all lists in the case that can be made shorter.
  virtual std::vector<std::size_t> lengths(const Case& one) = 0;
  /// Removes the items [from, to) of the list at index `which` in `lengths`.
  virtual void cut(Case& one, std::size_t which, std::size_t from, std::size_t to) = 0;
};

/// Without white space at the ends of lines, or blank lines at the end.
std::vector<std::string> lines_of(const std::string& text);
/// The lines of the text as one quoted line, for a message.
std::string in_a_line(const std::string& text);

/// Keeps the first cases, and a random choice of the rest.
void keep_at_most(std::size_t most, Input& cases, Dice& dice);

void erase_stretch(auto& list, std::size_t from, std::size_t to) {
  const auto at = [&](std::size_t place) {
    return list.begin() + static_cast<std::ptrdiff_t>(std::min(place, list.size()));
  };
  list.erase(at(from), at(to));
}

}  // namespace nimber
