// A case of a problem, as `check` and the search for laws make and change it.
#pragma once

#include <span>
#include <vector>

#include "language/form/problem_program.hpp"

namespace nimber {

/// One row for a number, a list or a string, and else a row for each line.
using Rows = std::vector<Words>;

/// A block for each input. Where inputs come before `cases`, a Case is a whole input: those, and then the
/// blocks of each query in turn.
struct Case {
  friend bool operator==(const Case&, const Case&) = default;

  std::vector<Rows> blocks;
};

using Input = std::vector<Case>;

inline Rows single_number(Word number) { return {Words{number}}; }

inline std::size_t inputs_in_query(const ProblemProgram& layout) {
  return layout.inputs.size() - layout.shared_inputs;
}

inline std::size_t queries_in(const Case& one, const ProblemProgram& layout) {
  return (one.blocks.size() - layout.shared_inputs) / inputs_in_query(layout);
}

/// The index of the input that a block is for.
inline std::size_t input_of(std::size_t block, const ProblemProgram& layout) {
  const std::size_t shared = layout.shared_inputs;
  return block < shared ? block : shared + (block - shared) % inputs_in_query(layout);
}

/// Orders cases by how many numbers they have, and then by the sum of their sizes.
inline std::pair<std::size_t, __int128_t> weight(std::span<const Case> cases) {
  std::pair<std::size_t, __int128_t> total;
  for (const Case& one : cases) {
    for (const Rows& rows : one.blocks) {
      for (const Words& row : rows) {
        total.first += 1 + row.size();
        for (const __int128_t number : row) total.second += number < 0 ? -number : number;
      }
    }
  }
  return total;
}

inline auto weight(const Case& one) { return weight(std::span(&one, 1)); }

/// The case as it stands in an input. A closing case may lack its last blocks.
std::string text_of(const Case& one, const ProblemProgram& layout);

/// Without white space at the ends of lines, or blank lines at the end.
std::vector<std::string> lines_of(const std::string& text);
/// The lines of the text as one quoted line, for a message.
std::string in_a_line(const std::string& text);

}  // namespace nimber
