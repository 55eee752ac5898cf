// The tests of a problem that a rule file states.
#pragma once

#include "check/tests.hpp"
#include "check/user/referee.hpp"

namespace nimber {

class UserTests final : public Tests {
 public:
  UserTests(UserProblem& problem, bool conjectures);

  /// In order: all tiny cases; random ones as far as the referee reaches, about half of them losses; the ends
  /// of the ranges; and the largest inputs. Throws InputError if no case meets the limits.
  Generator<Input> inputs(std::uint64_t seed) override;
  std::string text(const Input& input) override;
  [[nodiscard]] bool bounds_cases() const override { return layout_.bounds_cases(); }
  std::optional<std::string> answer(const Case& one, std::size_t number) override;
  std::optional<std::pair<Position, bool>> position(const Case& one) override;

  bool make_valid(Input& input) override;
  void make_losing(Case& one) override;
  void each_number(Case& one, absl::FunctionRef<void(Integer&, std::int64_t)> visit) override;
  std::vector<std::size_t> lengths(const Case& one) override;
  void cut(Case& one, std::size_t which, std::size_t from, std::size_t to) override;

  /// Without the count of cases, or the closing one.
  [[nodiscard]] std::string text_of_case(const Case& one) const;
  Referee& referee() { return referee_; }

 private:
  void write_case(const Case& one, Output& out) const;
  Case closing_case();
  [[nodiscard]] bool reads(const Node* node, std::size_t input) const;
  void cut_count(Case& one, std::size_t count, std::size_t from, std::size_t to);
  void cut_vertices(Case& one, std::size_t edges, std::size_t count, Word from, Word to);

  UserProblem& problem_;
  const ProblemProgram& layout_;
  /// The case that closes an input. It has only the first `closing_fields` blocks.
  Case closing_;
  Referee referee_;
  Dice dice_{1};
};

}  // namespace nimber
