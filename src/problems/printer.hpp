// The output of the case that a problem's frame is at.
#pragma once

#include "problems/problem.hpp"

namespace nimber {

/// Says how a position comes out: by the search, by a law, or as was found before.
using Oracle = absl::FunctionRef<CaseOutcome(const Asked&)>;

/// Some lines of an output, with all that may stand in their place.
struct Stretch {
  /// The first is what is printed. Each ends in a line end.
  std::vector<std::string> forms;
  bool is_in_any_order = false;
};

class Printer {
 public:
  explicit Printer(Problem& problem) : problem_(problem), layout_(problem.layout), frame_(problem.frame) {}

  /// Cases count from 1. The text lasts until the next call. The oracle hears of the start first, if at all.
  std::string_view text(std::size_t case_number, Oracle oracle, std::vector<Stretch>* stretches = nullptr) {
    if (!layout_.prints_only_winner || !frame_.large_numbers.empty() || stretches != nullptr)
      return compute(case_number, oracle, stretches);
    try {
      return text_for(oracle({layout_.start}).winner);
    } catch (const Overflow&) {
      return compute(case_number, oracle, stretches);
    }
  }

  /// For a problem that prints only who wins.
  const std::string& text_for(Winner winner) {
    const std::optional<std::string>& known = by_winner_[static_cast<std::size_t>(winner)];
    return known ? *known : first_text_for(winner);
  }

 private:
  const std::string& first_text_for(Winner winner);
  std::string_view compute(std::size_t case_number, Oracle oracle, std::vector<Stretch>* stretches);
  void write_in_words(std::size_t case_number, Oracle oracle);
  void write_exactly(std::size_t case_number, Oracle oracle);
  void write_lines(auto& evaluator);

  Problem& problem_;
  const ProblemProgram& layout_;
  CaseFrame& frame_;
  std::string text_;
  std::vector<Stretch>* stretches_ = nullptr;
  std::array<std::optional<std::string>, 3> by_winner_;
};

/// Appends the numbers and strings of a value, with a space between each two.
void write_spaced(Datum value, Type type, std::string& text);

}  // namespace nimber
