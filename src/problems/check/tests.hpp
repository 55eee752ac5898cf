// The tests of a problem: their inputs, their right outputs, and how to make one smaller.
#pragma once

#include "core/generator.hpp"
#include "problems/check/referee.hpp"

namespace nimber {

class Tests {
 public:
  /// Without a law, all answers come from the search.
  Tests(Problem& problem, std::unique_ptr<CaseLaw> law);

  /// In order: all tiny cases; those that the file aims; random ones as far as the referee reaches, about
  /// half of them losses; the ends of the ranges; and the largest inputs. Throws InputError if no case meets
  /// the limits.
  Generator<Input> inputs(std::uint64_t seed);
  [[nodiscard]] std::string text(const Input& input) const;
  [[nodiscard]] std::size_t count_cases(const Input& input) const {
    return layout_.shared_inputs == 0 ? input.size() : queries_in(input[0], layout_);
  }
  /// Whether one input may have any number of cases.
  [[nodiscard]] bool has_open_count() const { return !layout_.bounds_cases() && layout_.shared_inputs == 0; }

  /// The right output of a case, whose number counts from 1. Empty if that is out of reach.
  std::optional<std::vector<Stretch>> answer(const Case& one, std::size_t number);
  /// The position that explains the case, if any, and whether play is misere.
  std::optional<std::pair<Position, bool>> position(const Case& one);

  // The rest is for shrinking.

  /// Repairs the cases, and says whether the statement then allows them.
  bool make_valid(Input& input);
  /// Changes a valid case, if it can, into one that the mover loses. It may then need repair.
  void make_losing(Case& one);
  /// Visits each number, with the simplest value that its place allows.
  void each_number(Case& one, absl::FunctionRef<void(Word& number, Word simplest)> visit);
  /// The lengths of all lists in the case that can be made shorter.
  std::vector<std::size_t> lengths(Case& one);
  /// Removes the items [from, to) of the list at index `which` in `lengths`.
  void cut(Case& one, std::size_t which, std::size_t from, std::size_t to);

  Referee referee;

 private:
  using Cut = absl::FunctionRef<void(std::size_t from, std::size_t to)>;

  Case closing_case();
  void each_list(Case& one, absl::FunctionRef<void(std::size_t length, Cut cut)> visit);
  [[nodiscard]] bool reads(const Node* node, std::size_t input) const;
  /// The blocks after this one that belong to the same query, or all of them if it comes before the queries.
  [[nodiscard]] std::size_t end_of_scope(const Case& one, std::size_t block) const;
  void cut_queries(Case& one, std::size_t from, std::size_t to) const;
  void cut_count(Case& one, std::size_t count, std::size_t from, std::size_t to);
  void cut_vertices(Case& one, std::size_t edges, std::size_t count, Word from, Word to);

  Problem& problem_;
  const ProblemProgram& layout_;
  /// The text of the case that closes an input, if one does.
  std::string closing_;
  Dice dice_{1};
};

/// How many lines from the start of `got` are a right output, if any are.
std::optional<std::size_t> right_lines(std::span<const Stretch> expected, std::span<const std::string> got);

void erase_stretch(auto& list, std::size_t from, std::size_t to) {
  const auto at = [&](std::size_t place) {
    return list.begin() + static_cast<std::ptrdiff_t>(std::min(place, list.size()));
  };
  list.erase(at(from), at(to));
}

}  // namespace nimber
